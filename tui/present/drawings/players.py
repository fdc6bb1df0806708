"""A row for each player, and the viewer's hand."""

from ....core.components import CARDS, FULL_CAPACITY, GOODS
from ....net.protocol.text import MAX_NAME
from ...cells import reach
from ...i18n import _
from ...symbols import CARD, GOOD_GLYPHS, LIRA, POINTER, RUBY, good_glyphs, seat_role
from ..namesakes import SHORTEST_NAME, told_apart
from ..targets import Reveal, Sheet, Spot, Zone
from ..text import Line, Run, fit, joined, over, spread, styled, text_of, under, width_of, wrap
from ..words.holdings import hand_of
from ..words.names import card_description, card_name, good_name
from .plan import Plan
from .scene import Scene

# Cells for rubies, lira, each good, the stack, cards and Mosque tiles.
_WIDE = (8, 9, *[FULL_CAPACITY + 3] * len(GOODS), 6, 7, 6)
_CHIP_WIDTH = 17
_NARROW = 55  # cells; with fewer, a row has no room to spare for anything
_CHANGED = "bold underline"


def draw_players(scene: Scene, plan: Plan) -> list[Line]:
    width = plan.regions["players"].width
    rows = [_headings(width)] if plan.framed else []
    narrow = width < _NARROW
    for seat in range(len(scene.people)):
        spot = Spot(Zone.PLAYERS, seat)
        holdings = _wide_holdings(scene, seat) if plan.framed else _holdings(scene, seat, narrow)
        row = [*_name(scene, seat, width - width_of(holdings), narrow), *holdings]
        shade = 28 if scene.focus == spot else 12 if _is_playing(scene, seat) else 0
        rows.append(
            under(row, f"on-{seat_role(seat)}/{shade}", Sheet.HOLDINGS if scene.touch else spot)
        )
    return rows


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
        label = [Run("✗", "bold warning"), *name(room - 1)]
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
    cards = figure(f"{len(player['cards'])}{CARD}", len(player["cards"]), len(was["cards"]))
    return [
        *figure(f"{player['rubies']}{RUBY}", player["rubies"], was["rubies"]),
        *spread([], lira, 5 - narrow),
        Run(" " if narrow else "  "),
        *joined(goods),
        Run(f"/{player['capacity']} ", "muted"),
        *fit([scene.small_letter(seat, player["stack"])], stack),
        *spread([], cards, 3),
        Run(" " * bool(tiles)),
        *fit(_tiles(player["tiles"]), tiles),
    ]


def _wide_holdings(scene: Scene, seat: int) -> Line:
    player, was = scene.now["seats"][seat], scene.before["seats"][seat]

    def gauge(glyph: str, count: int, before: int, room: int) -> Line:
        kept = min(count, before)
        gained = styled(glyph * (count - kept), _CHANGED)
        return [
            Run(f"{count} ", "bold" if count else "muted"),
            *styled(glyph * kept),
            *gained,
            Run("·" * (room - count), "muted"),
        ]

    gain = player["lira"] - was["lira"]
    lira = styled(f" {player['lira']:>2}{LIRA}", "bold")
    lira.append(Run(f" {gain:+}" if gain else "", "success" if gain > 0 else "error"))
    cells = [
        gauge(RUBY, player["rubies"], was["rubies"], scene.now["goal"]),
        lira,
        *(
            gauge(GOOD_GLYPHS[good], count, before, player["capacity"])
            for good, count, before in zip(GOODS, player["goods"], was["goods"], strict=True)
        ),
        [scene.small_letter(seat, player["stack"])],
        [Run(f"{len(player['cards'])}{CARD}")],
        _tiles(player["tiles"]),
    ]
    return [run for cell, width in zip(cells, _WIDE, strict=True) for run in fit(cell, width)]


def _tiles(goods: list[str]) -> Line:
    return styled(good_glyphs(goods), "reverse")


def _headings(width: int) -> Line:
    titles = [
        _("rubies"),
        " " + _("lira"),
        *map(good_name, GOODS),
        _("stack"),
        _("cards"),
        _("tiles"),
    ]
    cells = [Run(title.ljust(size)) for title, size in zip(titles, _WIDE, strict=True)]
    return over(spread([], cells, width), "muted")


def draw_hand(scene: Scene, plan: Plan) -> list[Line]:
    return hand_lines(scene, *plan.regions["hand"].size)


def hand_rows(scene: Scene, width: int) -> int:
    """How many it takes to name every card."""
    return len(hand_lines(scene, width, len(CARDS), described=False))


def hand_lines(scene: Scene, width: int, height: int, described: bool = True) -> list[Line]:
    if scene.viewer is None:
        piles = _("Deck {deck} · discard pile {pile}")
        text = piles.format(deck=scene.now["deck"], pile=len(scene.now["pile"]))
        return [[Run(f" {text}", "muted")]]
    label = [Run(" " + _("Cards in hand:"), seat_role(scene.viewer))]
    hand = hand_of(scene.now, scene.viewer)
    chips = [_chip(scene, index, *kind) for index, kind in enumerate(hand)]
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


def _chip(scene: Scene, index: int, card: str, count: int) -> Line:
    spot = Spot(Zone.HAND, index)
    choice = scene.prompt.cards.get(card)
    style = "bold on-panel" if choice and not choice.refusal else "muted on-surface"
    if scene.viewer is not None and count > scene.before["seats"][scene.viewer]["cards"].count(
        card
    ):
        style += " underline"
    text = (
        CARD
        + "\u00a0"
        + card_name(card).replace(" ", "\u00a0")
        + (f"×{count}" if count > 1 else "")
    )
    return [Run(text, "bold reverse accent" if scene.focus == spot else style, spot)]
