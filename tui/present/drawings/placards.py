"""The players side by side under a shared board, with rubies that can be counted from afar."""

from ....core.components import GOODS
from ....net.protocol.text import MAX_NAME
from ...symbols import CARD, GOOD_GLYPHS, LIRA, POINTER, RUBY, good_glyphs, seat_role
from ..namesakes import told_apart
from ..targets import Spot, Zone
from ..text import Line, Run, fit, joined, spread, styled, under, width_of
from .pieces import Medium
from .plan import Plan
from .scene import Scene
from .sprites import CLEAR, Cell, Sprite, dotted, stamp

_WIDEST = 40  # cells
_GEM_ROWS = 3
_GEMS = {  # by the cells that each has
    5: "..... .###. ##### .###. ..#.. .....",
    3: "... ... ### ### .#. ...",
    1: ". . # # . .",
}
_CHANGED = "bold underline"


def draw_placards(scene: Scene, plan: Plan) -> list[Line]:
    room, seats = plan.regions["players"].width, range(len(scene.people))
    width = min(room // len(seats), _WIDEST)
    placards = [_placard(scene, seat, width - 1) for seat in seats]
    return [fit(joined(row), room) for row in zip(*placards, strict=True)]


def _placard(scene: Scene, seat: int, width: int) -> list[Line]:
    spot, colour = Spot(Zone.PLAYERS, seat), seat_role(seat)
    playing = scene.now["seat"] == seat and scene.now["step"] != "over"
    shade = 24 if scene.focus == spot else 16 if playing else 6
    rows = [*[[]] * _GEM_ROWS, *_holdings(scene, seat, width - 2)]
    body = [under(fit([Run(" "), *row], width), f"on-{colour}/{shade}") for row in rows]
    rubies = scene.now["seats"][seat]["rubies"]
    places = max(rubies, scene.now["goal"])
    pitch = min(width // places, max(_GEMS) + 1)
    for number in range(places):
        gem = _gem(pitch, scene.medium, won=number < rubies)
        stamp(body, gem, (width + 1 - places * pitch) // 2 + number * pitch, 0)
    return [under(line, target=spot) for line in (_heading(scene, seat, width, playing), *body)]


def _heading(scene: Scene, seat: int, width: int, playing: bool) -> Line:
    player, was = scene.now["seats"][seat], scene.before["seats"][seat]
    person, colour = scene.people[seat], seat_role(seat)
    score = [Run(" "), Run(f"{player['rubies']}{RUBY}", _mark(player["rubies"], was["rubies"]))]
    note = [Run(f" {person.note}")] if person.note else []
    room = width - width_of(score) - 6
    if person.absent and width_of(note) <= room // 2:
        room -= width_of(note)
    name = told_apart([each.given for each in scene.people], min(room, MAX_NAME))[seat]
    focus = " underline" * (scene.focus == Spot(Zone.PLAYERS, seat))
    label = [Run(POINTER if playing else "✗" if person.absent else " ")]
    label += [Run(f" {person.letter} ", f"bold reverse {colour}"), Run(" ")]
    label.append(Run(name, f"bold {colour}{focus}"))
    if width_of([*label, *note, *score]) < width:
        label += note
    style = f"bold reverse {colour}" if playing else f"on-{colour}/18"
    return under(spread(label, [*score, Run(" ")], width), style)


def _holdings(scene: Scene, seat: int, width: int) -> list[Line]:
    player, was = scene.now["seats"][seat], scene.before["seats"][seat]
    gain, cards = player["lira"] - was["lira"], len(player["cards"])
    lira = styled(f"{player['lira']}{LIRA}", "bold")
    lira.append(Run(f" {gain:+}" if gain else "", "success" if gain > 0 else "error"))
    goods = (
        styled(f"{count}{GOOD_GLYPHS[good]}", _mark(count, before) or ("" if count else "muted"))
        for good, count, before in zip(GOODS, player["goods"], was["goods"], strict=True)
    )
    capacity = Run(f"/{player['capacity']}", _mark(player["capacity"], was["capacity"]) or "muted")
    hand = [Run(f"{cards}{CARD}", _mark(cards, len(was["cards"])))]
    tiles = styled(good_glyphs(player["tiles"]), f"reverse {_mark(player['tiles'], was['tiles'])}")
    stack = [scene.small_letter(seat, player["stack"])]
    return [
        spread(lira, joined([stack, hand]), width),
        spread([*joined(goods), capacity], tiles, width),
    ]


def _mark(now: object, before: object) -> str:
    return _CHANGED * (now != before)


def _gem(width: int, medium: Medium, *, won: bool) -> Sprite:
    """Or the empty setting of one that is still to win."""
    size = max(size for size in _GEMS if size <= width)
    if medium is Medium.COLOUR or (won and medium is Medium.OUTLINE):
        rows = _GEMS[size].split()
        return dotted(rows, {"#": "ruby" if won else "line"})
    cell = Cell("", "", RUBY, "bold reverse ruby") if won else Cell("", "", "·", "muted")
    return ((), (CLEAR,) * (size // 4) + (cell,) * min(size, 3))
