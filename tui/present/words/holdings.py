"""Who stands on a Place, and what a player has, spelled out."""

from collections import Counter
from typing import NamedTuple

from ....core.components import PAYOUTS, Place
from ....core.public import NOTHING_KNOWN, Public
from ....core.snapshot_types import Snapshot
from ...i18n import _, ngettext
from ...symbols import CARD, GOOD_GLYPHS, GOVERNOR, NEUTRAL, RUBY, SMUGGLER
from ..user_text import mention
from . import names
from .offers import present_offer, spelled_goods
from .previews import Note, Tone
from .stacks import open_cards, rivals_cards, stacks_at


class Pieces(NamedTuple):
    """Seats, but for the visitors' glyphs."""

    merchants: list[int]
    assistants: list[int]
    family: list[int]
    visitors: str


def pieces_on(now: Snapshot, place: int) -> Pieces:
    seats = list(enumerate(now["seats"]))
    return Pieces(
        [seat for seat, player in seats if player["place"] == place],
        [seat for seat, player in seats if place in player["assistants"]],
        [seat for seat, player in seats if player["family"] == place],
        GOVERNOR * (now["governor"] == place)
        + SMUGGLER * (now["smuggler"] == place)
        + NEUTRAL * now["neutrals"].count(place),
    )


def hand_of(now: Snapshot, seat: int | None) -> list[tuple[str, int]]:
    """The kinds of card that the seat holds, and how many of each."""
    return [] if seat is None else list(Counter(now["seats"][seat]["cards"]).items())


def who_is_on(now: Snapshot, place: int) -> list[str]:
    pieces = pieces_on(now, place)
    merchants, assistants, family = (len(seats) for seats in pieces[:3])
    kinds = [
        (ngettext("Merchant: {names}.", "Merchants: {names}.", merchants), pieces.merchants),
        (ngettext("Assistant: {names}.", "Assistants: {names}.", assistants), pieces.assistants),
        (ngettext("Family member: {names}.", "Family members: {names}.", family), pieces.family),
    ]
    return [
        *(line.format(names=", ".join(map(mention, seats))) for line, seats in kinds if seats),
        *(
            f"{glyph} {names.visitor_description(glyph)}"
            for glyph in dict.fromkeys(pieces.visitors)
        ),
    ]


def what_seat_has(now: Snapshot, seat: int, public: Public) -> list[str]:
    player = now["seats"][seat]
    goal = _("{rubies} of {goal}").format(rubies=names.rubies(player["rubies"]), goal=now["goal"])
    away = ", ".join(map(names.place_short_name, player["assistants"]))
    return [
        f"{RUBY} {goal}, {names.lira(player['lira'])}, {names.cards(len(player['cards']))}.",
        *open_cards(public, seat),
        _("Wheelbarrow ({capacity} of each): {goods}.").format(
            capacity=player["capacity"], goods=spelled_goods(player["goods"]) or _("empty")
        ),
        _("Assistants in the stack: {count}.").format(count=player["stack"]),
        *([_("On the board: {places}.").format(places=away.removesuffix("."))] if away else []),
        *(f"{GOOD_GLYPHS[good]} {names.tile_description(good)}" for good in player["tiles"]),
    ]


def all_holdings(now: Snapshot, viewer: int | None, public: Public = NOTHING_KNOWN) -> list[Note]:
    """The viewer's cards and what they do, what each player has, and what lies on the table."""
    notes = []
    for card, count in hand_of(now, viewer):
        name = f"{CARD} {names.card_name(card)}" + (f" ×{count}" if count > 1 else "")
        notes += [Note(name, Tone.HEADING), Note(names.card_description(card)), Note("")]
    for seat in sorted(range(len(now["seats"])), key=lambda seat: seat != viewer):
        notes += [Note(mention(seat)), *map(Note, what_seat_has(now, seat, public)), Note("")]
    return [*notes, *_sections(_on_the_table(now, public, []))[1:]]


def with_the_table(
    notes: list[Note], now: Snapshot, viewer: int | None, public: Public
) -> list[Note]:
    """For the help page: the notes, then whatever they omit of the cards and demands in view."""
    told = {note.text for note in notes}
    parts = _on_the_table(now, public, rivals_cards(public, viewer)).items()
    untold = {title: [line for line in lines if line not in told] for title, lines in parts}
    return [*notes, *_sections(untold)]


def _on_the_table(now: Snapshot, public: Public, held: list[str]) -> dict[str, list[str]]:
    parts = {f"{CARD} " + _("Bonus cards"): [*stacks_at(now, public, Place.CARAVANSARY), *held]}
    for market in PAYOUTS:
        demands = [*present_offer(now, market), *stacks_at(now, public, market)]
        parts[names.numbered_place(market)] = demands
    return parts


def _sections(parts: dict[str, list[str]]) -> list[Note]:
    """Each follows a gap."""
    return [
        note
        for title, lines in parts.items()
        if lines
        for note in (Note(""), Note(title, Tone.HEADING), *map(Note, lines))
    ]
