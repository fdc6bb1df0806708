"""The rules reference, page by page. Places, cards and tiles keep the words that the board uses."""

from collections.abc import Callable
from typing import NamedTuple

from ....core.components import CARDS, GOODS, Place
from ... import keymap, symbols
from ...device import is_touch
from ...i18n import N_, _, pgettext
from ..text import NO_BREAK
from . import names
from .figures import with_figures

_GLYPHS = {
    "ruby": symbols.RUBY,
    "lira": symbols.LIRA,
    "card": symbols.CARD,
    "neutral": symbols.NEUTRAL,
    "goods": symbols.good_glyphs(GOODS),
}


class Entry(NamedTuple):
    """A term and what it means. With no term it is a paragraph, and with no text a heading."""

    term: str = ""
    text: str = ""
    style: str = "bold"


def _goal() -> list[Entry]:
    return [
        Entry(
            text=_(
                "You are a merchant in a bazaar of {places} Places. Each turn you walk to one and "
                "do what it offers. Whoever has most rubies {ruby} at the end wins."
            )
        ),
        Entry(_("Four ways to a ruby")),
        Entry(
            names.place_name(Place.GEMSTONE_DEALER),
            _("Pay lira {lira}. The price rises with every sale."),
        ),
        Entry(
            names.place_name(Place.SULTANS_PALACE),
            _("Deliver goods {goods}. He asks for one more each time."),
        ),
        Entry(_("The Mosques"), _("Take both tiles of one Mosque. Each tile is also a power.")),
        Entry(names.place_name(Place.WAINWRIGHT), _("Extend your wheelbarrow three times.")),
        Entry(_("A first plan")),
        Entry(
            text=_(
                "Gather goods at the Post Office and the Warehouses. Win a Mosque's ruby while it "
                "is cheap, then sell at the Markets and buy the others. Go back to the Fountain "
                "when you run out of assistants."
            )
        ),
        Entry(_("The end")),
        Entry(
            text=_(
                "Once someone has {goal} rubies, or {goal_of_two} in a game of two, the round is "
                "played to its end. Leftover cards that give lira or goods are then cashed. Ties "
                "go to most lira, then most goods, then most cards; beyond that the win is shared."
            )
        ),
    ]


def _turn() -> list[Entry]:
    return [
        Entry(
            _("1. Move"),
            _(
                "Go one or two steps, never diagonally. To do anything there you need an "
                "assistant: leave one from your stack, or collect the one that you left there "
                "earlier. Without that you may still go, but only to stand idle. The Fountain "
                "takes no assistant."
            ),
        ),
        Entry(
            _("2. Toll"),
            _(
                "Pay {toll} {lira} to each other merchant there, or end your turn. Nobody pays at "
                "the Fountain. In a game of two, neutral merchants {neutral} take their toll and "
                "move on by the dice."
            ),
        ),
        Entry(_("3. Act"), _("Take the Place's action, if you wish.")),
        Entry(_("Encounters")),
        Entry(
            text=_(
                "They come before the action, unless the table has chosen to have them after it."
            )
        ),
        Entry(
            _("Family"),
            _(
                "Another player's family member must be caught and sent back to the Police "
                "Station. Your reward is {reward} {lira} or a card."
            ),
        ),
        Entry(
            f"{symbols.GOVERNOR} " + _("Governor"),
            _("You may draw a card, for {fee} {lira} or a card. Then the dice move him."),
        ),
        Entry(
            f"{symbols.SMUGGLER} " + _("Smuggler"),
            _("You may take a good, for {fee} {lira} or a good. Then the dice move him."),
        ),
        Entry(_("Good to know")),
        Entry(
            _("Wheelbarrow"),
            _(
                "It holds {first_capacity} of each good, and up to {full_capacity} once extended. "
                "Any more is lost."
            ),
        ),
        Entry(
            _("Errands"),
            _(
                "A family member sent from the Police Station pays no toll, meets nobody and stays "
                "where it went."
            ),
        ),
        Entry(
            _("Secrets"),
            _("Only the cards in a hand are hidden, unless they came from the discard pile."),
        ),
        Entry(
            _("Undo"),
            _(
                "You can undo any step of your turn, until dice are rolled or something "
                "hidden is shown."
            ),
        ),
        *_manners(),
    ]


def _manners() -> list[Entry]:
    return [
        Entry(_("At the table")),
        Entry(
            _("Taking back"),
            _(
                "After a slip that is past undoing, undo once more to ask the others. Each agrees "
                "or refuses, and bots always agree. The host can forbid it."
            ),
        ),
        Entry(
            _("Time"),
            _(
                "The top line shows how long this turn has taken, and you can nudge a slow player "
                "while you wait. If the host sets a clock, a bot finishes a turn that runs out."
            ),
        ),
        Entry(
            _("Breaks"),
            _(
                "In the menu, choose to step away, and a bot plays for you until you are back. The "
                "host can adjourn the game, which is saved for another day."
            ),
        ),
    ]


def _places() -> list[Entry]:
    numbers = Entry(
        text=_(
            "A Place's number is the dice total that sends the Governor, the Smuggler or a neutral "
            "merchant there."
        )
    )
    return [numbers] + [
        Entry(f"{place:>2} {names.place_name(place)}", names.place_description(place))
        for place in Place
    ]


def _cards() -> list[Entry]:
    return [
        Entry(
            text=_(
                "Everyone starts with one bonus card {card}. More come from the Caravansary, the "
                "Governor and catching family members. Play as many as you like in your turn."
            )
        ),
        *(
            Entry(f"{copies}× {names.card_name(card)}", names.card_description(card))
            for card, copies in CARDS.items()
        ),
    ]


def _tiles() -> list[Entry]:
    return [
        Entry(
            text=_(
                "To take a Mosque tile, hold as many of its good as the Mosque shows, and pay just "
                "one. The next player will need more. You may own one tile of each colour, and the "
                "two tiles of one Mosque bring a ruby {ruby}."
            )
        ),
        *(
            Entry(
                f"{symbols.GOOD_GLYPHS[good]} {names.tile_name(good)}", names.tile_description(good)
            )
            for good in GOODS
        ),
    ]


def _legend() -> list[Entry]:
    goods = "   ".join(
        f"{glyph}{NO_BREAK}{names.good_name(good)}" for good, glyph in symbols.GOOD_GLYPHS.items()
    )
    return [
        Entry(text=goods),
        Entry(
            text="   ".join(
                (
                    f"{symbols.RUBY} " + _("rubies"),
                    f"{symbols.LIRA} " + _("lira"),
                    f"{symbols.CARD}{NO_BREAK}" + _("bonus cards"),
                )
            )
        ),
        Entry(_("On the board")),
        Entry(
            " A ", _("A merchant, marked with its player's letter."), "bold background on-seat-0"
        ),
        Entry("a", _("An assistant of that player."), "bold seat-0"),
        Entry("(a)", _("That player's family member."), "bold seat-0"),
        Entry(
            f"{symbols.GOVERNOR} {symbols.SMUGGLER} {symbols.NEUTRAL}",
            _("The Governor, the Smuggler and a neutral merchant."),
        ),
        Entry("7", _("A Place's number, by which the dice name it.")),
        Entry("+3", _("Three more pieces than there is room to show.")),
        _reachable(),
        Entry("← ↑ ↓ →", _("The last merchant to move left that way."), "bold seat-0"),
        Entry(
            symbols.POINTER,
            _("What you last tapped, or the player whose turn it is.")
            if is_touch()
            else _("Your cursor, or the player whose turn it is."),
        ),
        Entry(symbols.CHANGED, _("This Place has changed since your last turn.")),
        Entry(
            text=_(
                "In a large window the pieces are figures with the same letters: a merchant has "
                "its stack beside it, and an assistant is a disc."
            )
        ),
        Entry(_("In a player's row")),
        Entry("1■ 0▲/2", _("The goods in the wheelbarrow, and how many of each it can hold.")),
        Entry("aaa", _("The assistants still in the stack."), "bold seat-0"),
        Entry("■▲", _("The Mosque tiles owned."), "reverse"),
        Entry(
            f"7{symbols.LIRA}", _("This figure has changed since your last turn."), "bold underline"
        ),
        Entry("✗", _("This player is away."), "bold warning"),
        Entry("≈", _("This player is away, and a bot stands in."), "bold warning"),
        Entry(_("In the log")),
        Entry("▎", _("What has happened since your last turn."), "accent"),
    ]


def _reachable() -> Entry:
    if is_touch():
        return Entry(symbols.REACHABLE, _("You can reach this Place. Tap it twice to go there."))
    return Entry(
        f"{symbols.REACHABLE}a", _("You can reach this Place. Press that letter to go there.")
    )


def _gestures() -> list[tuple[str, str]]:
    return [
        (_("Tap"), _("Look at a Place, a choice, a player or a card. Nothing is played yet")),
        (_("Tap again"), _("Play what you have just tapped")),
        (_("Drag"), _("Scroll a long text")),
        (pgettext("tab", "Undo"), _(keymap.UNDO.help)),
        (_("End turn"), _("It is among the choices, once you have moved")),
        (pgettext("tab", "Hint"), _(keymap.HINT.help)),
        (pgettext("tab", "Help"), _(keymap.HELP.help)),
        (pgettext("tab", "Log"), _(keymap.LOG.help)),
        (pgettext("tab", "Chat"), _("Write to the whole table")),
        (pgettext("tab", "Menu"), _("Players, rules, settings, and leaving the table")),
    ]


def controls(*, served: bool) -> list[tuple[str, str]]:
    """Each key or gesture of the board, and what it does. A served guest exports nothing."""
    if is_touch():
        return _gestures()
    instead = {keymap.END_TURN.key: _("End your turn")} if served else {}
    return [(key, instead.get(key, does)) for key, does in keymap.help_rows()]


_PAGES: dict[str, tuple[str, Callable[[], list[Entry]]]] = {
    "goal": (N_("Goal"), _goal),
    "turn": (N_("Your turn"), _turn),
    "places": (N_("Places"), _places),
    "cards": (N_("Cards"), _cards),
    "tiles": (N_("Mosque tiles"), _tiles),
    "legend": (N_("Legend"), _legend),
}
CONTROLS = "keys"
TOPICS = (*_PAGES, CONTROLS)


def title_of(topic: str) -> str:
    if topic == CONTROLS:
        return _("Gestures") if is_touch() else _("Keys")
    return _(_PAGES[topic][0])


def entries_on(topic: str, *, served: bool = False) -> list[Entry]:
    if topic == CONTROLS:
        return [Entry(term, does, "bold accent") for term, does in controls(served=served)]
    _title, entries = _PAGES[topic]
    page = [entry._replace(text=with_figures(entry.text, **_GLYPHS)) for entry in entries()]
    if topic == "turn" and not served:  # a served guest has no saves, and no home screen
        records = _("On the home screen: who has won most, with ratings and head to head.")
        page.append(Entry(_("Club book"), records))
    return page
