"""The deck, the discard pile, cards taken openly and the demands to come, in sentences."""

from collections.abc import Sequence
from itertools import groupby

from ....core.components import PAYOUTS, Place
from ....core.public import Public
from ....core.snapshot_types import Snapshot
from ...i18n import _
from ..text import unbroken
from ..user_text import mention
from . import names
from .offers import counted_glyphs


def card_list(cards: Sequence[str]) -> str:
    """In their order, such as "Purse×2, Long walk"."""
    return ", ".join(
        unbroken(names.copies_of(card, len(list(copies)))) for card, copies in groupby(cards)
    )


def pile_sizes(now: Snapshot) -> str:
    return _("Deck {deck} · discard pile {pile}").format(deck=now["deck"], pile=len(now["pile"]))


def deck_sentence(now: Snapshot) -> str:
    if now["pile"] and not now["deck"]:
        return _("The deck is empty: a draw shuffles the discard pile into a new one.")
    return _("Deck: {cards}.").format(cards=names.cards(now["deck"]))


def pile_sentence(now: Snapshot) -> str:
    if not now["pile"]:
        return _("The discard pile is empty.")
    return _("Discard pile, from the top: {cards}.").format(cards=card_list(now["pile"][::-1]))


def open_cards(public: Public, seat: int) -> list[str]:
    """A sentence, if there are any."""
    cards = card_list(public.cards.get(seat, ()))
    return [_("Taken openly, still in hand: {cards}.").format(cards=cards)] if cards else []


def rivals_cards(public: Public, viewer: int | None) -> list[str]:
    return [
        _("{name} holds {cards}.").format(name=mention(seat), cards=card_list(cards))
        for seat, cards in public.cards.items()
        if seat != viewer
    ]


def coming_demands(public: Public, market: int) -> list[str]:
    """A sentence, if this is a Market with a demand."""
    if market not in public.stacks:
        return []
    shuffled, ordered = (", ".join(map(counted_glyphs, tiles)) for tiles in public.stacks[market])
    if not shuffled:
        return [_("Next, in this order: {tiles}.").format(tiles=ordered)]
    first = _("Next, in an unknown order: {tiles}.").format(tiles=shuffled)
    return [f"{first} " + _("After those: {tiles}.").format(tiles=ordered) if ordered else first]


def stacks_at(now: Snapshot, public: Public, place: int) -> list[str]:
    if place == Place.CARAVANSARY:
        return [deck_sentence(now), pile_sentence(now)]
    return coming_demands(public, place)


def at_a_glance(now: Snapshot, public: Public) -> list[str]:
    """For spare rows: the pile, if there is one, and the demands whose order is known."""
    demands = [
        _("{market}, next: {tiles}.").format(
            market=names.place_name(market), tiles=", ".join(map(counted_glyphs, stack.ordered))
        )
        for market in PAYOUTS
        if (stack := public.stacks.get(market)) and not stack.shuffled
    ]
    return [pile_sentence(now), *demands] if now["pile"] else demands
