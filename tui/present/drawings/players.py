"""A row for each player, and the viewer's hand."""

from ....core.components import CARDS, FULL_CAPACITY, GOODS
from ....core.snapshot_types import SeatSnapshot
from ....net.machine.lobby import BOT_NAMES
from ....net.protocol.text import MAX_NAME
from ...cells import reach
from ...i18n import _
from ...symbols import CARD, GOOD_GLYPHS, LIRA, POINTER, RUBY, seat_role
from ..namesakes import SHORTEST_NAME, told_apart
from ..targets import Reveal, Sheet, Spot, Zone
from ..text import (
    Line,
    Run,
    fit,
    joined,
    over,
    spread,
    styled,
    text_of,
    unbroken,
    under,
    width_of,
    wrap,
)
from ..words.holdings import hand_of
from ..words.names import card_description, copies_of, good_name
from ..words.stacks import at_a_glance, card_list, pile_sizes, rivals_cards
from .people import LEAST_NAME
from .plan import Plan
from .scene import Scene

# Cells for rubies, lira, each good, the stack, cards and Mosque tiles.
_WIDE = (8, 9, *[FULL_CAPACITY + 3] * len(GOODS), 6, 7, 6)
_NAME_WIDTH, _LEAST_FOR_OPEN_CARDS = 28, 15  # cells
_CHIP_WIDTH = 17
_NARROW = 55  # cells; with fewer, a row has no room to spare for anything
_CHANGED = "bold underline"


def draw_players(scene: Scene, plan: Plan) -> list[Line]:
    width = plan.regions["players"].width
    seen = _room_for_open_cards(plan)
    rows = [_headings(width, seen)] if plan.framed else []
    narrow = width < _NARROW
    for seat in range(len(scene.people)):
        spot = Spot(Zone.PLAYERS, seat)
        holdings = _wide_holdings(scene, seat) if plan.framed else _holdings(scene, seat, narrow)
        if seen:
            holdings += fit(_open_cards(scene, seat), seen)
        row = [*_name(scene, seat, width - width_of(holdings), narrow), *holdings]
        shade = 28 if scene.focus == spot else 12 if _is_playing(scene, seat) else 0
        rows.append(
            under(row, f"on-{seat_role(seat)}/{shade}", Sheet.HOLDINGS if scene.touch else spot)
        )
    return rows


def _room_for_open_cards(plan: Plan) -> int:
    room = plan.regions["players"].width - sum(_WIDE) - _NAME_WIDTH
    return room if plan.framed and room >= _LEAST_FOR_OPEN_CARDS else 0


def _open_cards(scene: Scene, seat: int) -> Line:
    return [Run(" " + card_list(scene.public.cards.get(seat, ())))]


def _is_playing(scene: Scene, seat: int) -> bool:
    return scene.now["seat"] == seat and scene.now["step"] != "over"


def _name(scene: Scene, seat: int, width: int, narrow: bool) -> Line:
    person = scene.people[seat]
    focused = scene.focus == Spot(Zone.PLAYERS, seat)

    def name(cells: int) -> Line:
        shown = told_apart([each.given for each in scene.people], min(cells, MAX_NAME))[seat]
        return [Run(shown, f"bold {seat_role(seat)}" + " reverse" * focused)]

    note = person.note
    aside = [Run(f" {note}", "bold warning" if person.absent else "muted")] if note else []
    pointer = Run(POINTER if _is_playing(scene, seat) else " ", "bold accent")
    start = [pointer, scene.merchant(seat, padded=not narrow), Run(" ")]
    room = width - width_of(start) - 1
    beside = room - width_of(aside)
    if reach(text_of(name(MAX_NAME))) <= beside or (person.absent and beside >= SHORTEST_NAME):
        label = name(beside) + aside
    elif person.absent:
        label = [Run("≈" if person.stood_in else "✗", "bold warning"), *name(room - 1)]
    elif note == _("bot") and person.given not in BOT_NAMES:  # it could pass for a person
        label = name(beside) + aside if beside >= LEAST_NAME else [Run(note, "muted")]
    else:
        label = name(room)
    return [*start, *fit(label, room), Run(" ")]


def _holdings(scene: Scene, seat: int, narrow: bool) -> Line:
    player, was = scene.now["seats"][seat], scene.before["seats"][seat]
    seats = scene.now["seats"]
    stack = max(4, *(each["stack"] for each in seats)) if narrow else 5
    tiles = max(len(each["tiles"]) for each in seats) if narrow else 5

    def figure(text: str, now: object, before: object) -> Line:
        return styled(text, _CHANGED if now != before else "" if now else "muted")

    goods = [
        figure(f"{count}{GOOD_GLYPHS[good]}", count, before)
        for good, count, before in zip(GOODS, player["goods"], was["goods"], strict=True)
    ]
    lira = figure(f"{player['lira']}{LIRA}", player["lira"], was["lira"])
    grown = player["capacity"] > was["capacity"]
    return [
        *figure(f"{player['rubies']}{RUBY}", player["rubies"], was["rubies"]),
        *spread([], lira, 5 - narrow),
        Run(" " if narrow else "  "),
        *joined(goods),
        Run(f"/{player['capacity']}", _CHANGED if grown else "muted"),
        Run(" "),
        *fit(_stack(scene, seat), stack),
        *spread([], _card_count(player, was), 3),
        Run(" " * bool(tiles)),
        *fit(_tiles(player, was), tiles),
    ]


def _wide_holdings(scene: Scene, seat: int) -> Line:
    player, was = scene.now["seats"][seat], scene.before["seats"][seat]

    def gauge(glyph: str, count: int, before: int, room: int, added: int = 0) -> Line:
        kept, free = min(count, before), room - count
        added = min(max(added, 0), free)
        return [
            Run(str(count), _CHANGED if count != before else "bold" if count else "muted"),
            Run(" "),
            *styled(glyph * kept),
            *styled(glyph * (count - kept), _CHANGED),
            Run("·" * (free - added), "muted"),
            Run("·" * added, _CHANGED),
        ]

    grown = player["capacity"] - was["capacity"]
    gain = player["lira"] - was["lira"]
    lira = [Run(" " * (1 + (player["lira"] < 10)))]
    lira += styled(f"{player['lira']}{LIRA}", _CHANGED if gain else "bold")
    lira.append(Run(f" {gain:+}" if gain else "", "success" if gain > 0 else "error"))
    cells = [
        gauge(RUBY, player["rubies"], was["rubies"], scene.now["goal"]),
        lira,
        *(
            gauge(GOOD_GLYPHS[good], count, before, player["capacity"], grown)
            for good, count, before in zip(GOODS, player["goods"], was["goods"], strict=True)
        ),
        _stack(scene, seat),
        _card_count(player, was),
        _tiles(player, was),
    ]
    return [run for cell, width in zip(cells, _WIDE, strict=True) for run in fit(cell, width)]


def _stack(scene: Scene, seat: int) -> Line:
    count = scene.now["seats"][seat]["stack"]
    kept = min(count, scene.before["seats"][seat]["stack"])
    back = over([scene.small_letter(seat, count - kept)], _CHANGED)
    return [scene.small_letter(seat, kept), *back]


def _card_count(player: SeatSnapshot, was: SeatSnapshot) -> Line:
    count = len(player["cards"])
    return styled(
        f"{count}{CARD}", _CHANGED if count != len(was["cards"]) else "" if count else "muted"
    )


def _tiles(player: SeatSnapshot, was: SeatSnapshot) -> Line:
    return [
        run
        for good in player["tiles"]
        for run in styled(
            GOOD_GLYPHS[good], "reverse" if good in was["tiles"] else f"reverse {_CHANGED}"
        )
    ]


def _headings(width: int, seen: int) -> Line:
    titles = [
        _("rubies"),
        " " + _("lira"),
        *map(good_name, GOODS),
        _("stack"),
        _("cards"),
        _("tiles"),
    ]
    cells = [Run(title.ljust(size)) for title, size in zip(titles, _WIDE, strict=True)]
    cells += fit([Run(" " + _("known cards"))], seen)
    return over(spread([], cells, width), "muted")


def draw_hand(scene: Scene, plan: Plan) -> list[Line]:
    """Rows that the hand leaves go to what everyone knows of the other cards, and of demands."""
    width, height = plan.regions["hand"].size
    rows = _hand(scene, width, height)
    held = "" if _room_for_open_cards(plan) else _held_by_rivals(scene)
    spare = len(rows) < height
    rows[0] = _with_piles(scene, rows[0], "" if spare else held, width)
    for sentence in filter(None, (held, *at_a_glance(scene.now, scene.public))):
        if room := height - len(rows):
            line = styled(sentence, "muted", scene.names)
            whole = wrap(line, width - 2, indent=2)
            rows += [
                [Run(" "), *row]
                for row in (whole if len(whole) <= room else [fit(line, width - 2)])
            ]
    return rows


def hand_rows(scene: Scene, width: int) -> int:
    """How many it takes to name every card."""
    return len(_hand(scene, width, len(CARDS), described=False))


def hand_lines(scene: Scene, width: int, height: int) -> list[Line]:
    first, *others = _hand(scene, width, height)
    return [_with_piles(scene, first, _held_by_rivals(scene), width), *others]


def _held_by_rivals(scene: Scene) -> str:
    return " ".join(rivals_cards(scene.public, scene.viewer))


def _with_piles(scene: Scene, row: Line, held: str, width: int) -> Line:
    """With what fits of the cards that rivals are known to hold, and of the piles' sizes."""
    sizes = pile_sizes(scene.now)
    for text in filter(None, (f"{held} {sizes}".lstrip(), held, sizes)):
        aside = styled(f" {text}", "muted", scene.names)
        if width_of(row + aside) + 2 * bool(row) <= width:
            return spread(row, aside, width - 1) if row else aside
    return row


def _hand(scene: Scene, width: int, height: int, described: bool = True) -> list[Line]:
    if (viewer := scene.viewer) is None:
        return [[]]
    label = [Run(" " + _("Cards in hand:"), seat_role(viewer))]
    hand = hand_of(scene.now, viewer)
    chips = [_chip(scene, viewer, index, *kind) for index, kind in enumerate(hand)]
    if described and 0 < len(hand) < height:
        return [label, *map(_described, chips, hand, [width] * len(hand))]
    whole = joined([label, *(chips or [[Run(_("no card"), "muted")]])])
    if len(rows := wrap(whole, width - 1, indent=1)) <= height:
        return rows
    # One row, scrolled as far as the focus, which counts the cards that it leaves out.
    last = scene.focus.at if scene.focus.zone is Zone.HAND else 0
    room = width - len(" +26 ")
    first = next(
        n for n in range(last + 1) if width_of(joined([label, *chips[n : last + 1]])) <= room
    )
    while width_of(joined([label, *chips[first : last + 2]])) <= room and last + 1 < len(chips):
        last += 1
    hidden = sum(count for _card, count in hand[:first] + hand[last + 1 :])
    more = Run(f"+{hidden}", "bold", Reveal(Spot(Zone.HAND, (last + 1) % len(hand))))
    return [joined([label, *chips[first : last + 1], [more]])]


def _described(chip: Line, kind: tuple[str, int], width: int) -> Line:
    about = Run(card_description(kind[0]), "muted", chip[0].target)
    return fit([Run(" "), *fit(chip, _CHIP_WIDTH), about], width)


def _chip(scene: Scene, viewer: int, index: int, card: str, count: int) -> Line:
    spot = Spot(Zone.HAND, index)
    choice = scene.prompt.cards.get(card)
    style = "bold on-panel" if choice and not choice.refusal else "muted on-surface"
    if count > scene.before["seats"][viewer]["cards"].count(card):
        style += " underline"
    text = unbroken(f"{CARD} {copies_of(card, count)}")
    return [Run(text, "bold reverse accent" if scene.focus == spot else style, spot)]
