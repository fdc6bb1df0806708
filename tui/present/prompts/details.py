"""Help for whatever has the focus: what it is, what choosing it would do, or why it cannot be."""

from ....core import Game, Move
from ....core.components import Place
from ....core.forecast import forfeits
from ....core.public import NOTHING_KNOWN, Public
from ....core.snapshot_types import Snapshot
from ...device import is_touch
from ...i18n import _
from ...keymap import PLACE_KEYS
from ...symbols import GOVERNOR, SMUGGLER
from ..menu import Item, Prompt
from ..targets import Zone
from ..user_text import mention
from ..words import names
from ..words.holdings import what_seat_has, who_is_on
from ..words.offers import present_offer
from ..words.previews import Note, Tone, preview_notes, refusal_note
from ..words.stacks import stacks_at
from .cursor import Cursor
from .prospects import card_prospects, summary_of_visit, what_follows

_MEETINGS = {"governor": GOVERNOR, "smuggler": SMUGGLER}


def details(game: Game, cursor: Cursor, public: Public = NOTHING_KNOWN) -> list[Note]:
    """The most useful first, since a small screen shows only the first."""
    (zone, at), choice, now = cursor.focus, cursor.choice, game.snapshot()
    notes = _choice_notes(game, choice) if choice else []
    match zone:
        case Zone.BOARD:
            about = [*_about(now, public, at), *who_is_on(now, at)]
            heading = Note(names.numbered_place(at), Tone.HEADING)
            if choice and choice.refusal and cursor.focus == cursor.prompt.start:
                here = [Note(""), heading, *_asides(about)]
                # A finger would try the list, whose lines are too low: it waits for the help page.
                gap = [Note("")] * is_touch()
                return [*_how_to_move(now), *gap, *_overview(game, cursor.prompt), *here]
            if cursor.prompt.help and cursor.focus == cursor.prompt.start:
                return [Note(cursor.prompt.help, Tone.ADVICE)]
            return [heading, *notes, *_asides(about)]
        case Zone.PLAYERS:
            return [Note(mention(at)), *map(Note, what_seat_has(now, at, public))]
        case Zone.HAND:
            card = cursor.hand[at]
            notes = [note for note in notes if note.text != names.card_description(card)]
            return [
                Note(names.card_name(card), Tone.HEADING),
                Note(names.card_description(card)),
                *notes,
            ]
    if cursor.prompt.help:
        notes.append(Note(cursor.prompt.help, Tone.ADVICE))
    if choice and choice.refusal and now["step"] == "visit" and now["action_open"]:
        notes += _asides(_about(now, public, now["site"]))
    elif choice and choice.move and choice.move.verb == "draw":
        told = {note.text for note in notes}
        notes += _asides([line for line in stacks_at(now, public, now["site"]) if line not in told])
    elif choice and choice.move and choice.move.verb == "sell":
        notes += _asides(stacks_at(now, public, now["site"]))
    return notes


def _about(now: Snapshot, public: Public, place: int) -> list[str]:
    """What no tile has room for comes before the description, unless that is still unknown."""
    description, stacks = names.place_description(place), stacks_at(now, public, place)
    offer, stack = present_offer(now, place), public.stacks.get(place)
    if place == Place.CARAVANSARY or (stack and not stack.shuffled):
        return [*offer, *stacks, description]
    return [description, *offer, *stacks]


def _how_to_move(now: Snapshot) -> list[Note]:
    way = (
        _("Tap a Place marked » to look at it.")
        if is_touch()
        else _("Use the arrows, or type a letter:")
    )
    how = Note(way, Tone.ADVICE)
    if now["step"] == "move" and not now["seats"][now["seat"]]["stack"]:
        empty = _("Your stack is empty: go back to an assistant, or to the Fountain.")
        return [Note(empty, Tone.WARNING), how]
    return [how]


def _overview(game: Game, prompt: Prompt) -> list[Note]:
    """A line for each Place that can be chosen with what it would bring, the fruitless last."""
    notes = []
    for key, place in zip(PLACE_KEYS, game.layout, strict=True):
        choice = prompt.places.get(place)
        if choice and choice.move and not choice.refusal:
            summary, fruitful = summary_of_visit(game, choice.move)
            name = names.place_short_name(place)
            label = name if is_touch() else f"{key} {name}"
            notes.append(Note(label, Tone.PLAIN if fruitful else Tone.ASIDE, summary))
    return sorted(notes, key=lambda note: note.tone is Tone.ASIDE)


def _asides(sentences: list[str]) -> list[Note]:
    return [Note(sentence, Tone.ASIDE) for sentence in sentences]


def _choice_notes(game: Game, choice: Item) -> list[Note]:
    if choice.refusal:
        notes = [refusal_note(choice.refusal), *card_prospects(game, choice.move)]
    elif choice.move and not choice.opens:
        notes = preview_notes(game, choice.move)
        notes[1:1] = _forfeits(game, choice.move)
        ahead = [*what_follows(game, choice.move), *card_prospects(game, choice.move)]
        asides = (n for n, note in enumerate(notes) if note.tone is Tone.ASIDE)
        before = next(asides, len(notes))
        notes[before:before] = ahead
    else:
        notes = _forfeits(game, choice.covers[0]) if choice.covers else []
    return [*notes, Note(choice.help)] if choice.help else notes


def _forfeits(game: Game, move: Move) -> list[Note]:
    lost, warnings = forfeits(game, move), []
    if lost.encounters:
        visitors = " ".join(_MEETINGS[verb] for verb in lost.encounters)
        warnings.append(
            _("You will no longer be able to meet {visitors}.").format(visitors=visitors)
        )
    if lost.action:
        warnings.append(_("You give up this Place's action."))
    return [Note(warning, Tone.WARNING) for warning in warnings]
