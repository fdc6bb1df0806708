"""Who stands on a Place, and what a player has, spelled out."""

from collections import Counter
from typing import NamedTuple

from ....core.snapshot_types import Snapshot
from ...i18n import _, ngettext
from ...symbols import CARD, GOOD_GLYPHS, GOVERNOR, NEUTRAL, RUBY, SMUGGLER
from ..user_text import mention
from . import names
from .offers import spelled_goods
from .previews import Note, Tone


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


def what_seat_has(now: Snapshot, seat: int) -> list[str]:
    player = now["seats"][seat]
    goal = _("{rubies} of {goal}").format(rubies=names.rubies(player["rubies"]), goal=now["goal"])
    away = ", ".join(map(names.place_short_name, player["assistants"]))
    return [
        f"{RUBY} {goal}, {names.lira(player['lira'])}, {names.cards(len(player['cards']))}.",
        _("Wheelbarrow ({capacity} of each): {goods}.").format(
            capacity=player["capacity"], goods=spelled_goods(player["goods"]) or _("empty")
        ),
        _("Assistants in the stack: {count}.").format(count=player["stack"]),
        *([_("On the board: {places}.").format(places=away.removesuffix("."))] if away else []),
        *(f"{GOOD_GLYPHS[good]} {names.tile_description(good)}" for good in player["tiles"]),
    ]


def all_holdings(now: Snapshot, viewer: int | None) -> list[Note]:
    """The viewer's cards and what they do, then what each player has."""
    notes = []
    for card, count in hand_of(now, viewer):
        name = f"{CARD} {names.card_name(card)}" + (f" ×{count}" if count > 1 else "")
        notes += [Note(name, Tone.HEADING), Note(names.card_description(card)), Note("")]
    for seat in sorted(range(len(now["seats"])), key=lambda seat: seat != viewer):
        notes += [Note(mention(seat)), *map(Note, what_seat_has(now, seat)), Note("")]
    return notes[:-1]
