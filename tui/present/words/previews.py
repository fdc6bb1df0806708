"""What a decision would do, in short notes. The core works it out."""

from enum import StrEnum
from typing import NamedTuple

from ....core import Game, Move
from ....core.components import Place
from ....core.effects import Effect, Outcome, Preview, Toll, after_playing, preview
from ....core.forecast import cards_cover_toll
from ...i18n import _, ngettext
from ...symbols import GOOD_GLYPHS, GOVERNOR, LIRA
from ..user_text import mention
from . import names
from .figures import with_figures
from .labels import changes, coins, percentage, tenths
from .offers import spelled_goods
from .stacks import deck_sentence

# When a roll follows these, the screen waits for the player to make it, so that they can be undone.
AWAIT_THE_ROLL = ("discard", "give")


class Tone(StrEnum):
    """The value is a style."""

    HEADING = "bold"
    PLAIN = ""
    ASIDE = "muted"
    GAIN = "bold success"
    WARNING = "bold warning"
    REFUSAL = "error"
    ADVICE = "accent"


class Note(NamedTuple):
    text: str
    tone: Tone = Tone.PLAIN
    aside: str = ""  # at the right of the same line
    verbatim: bool = False  # shown as it is, since it may hold someone's name


def refusal_note(sentence: str) -> Note:
    return Note(f"✗ {sentence}", Tone.REFUSAL)


def preview_notes(game: Game, move: Move) -> list[Note]:
    """For a legal move."""
    seen = preview(game, move)
    notes = _assistant_notes(game, move, seen.effect)
    if not (seen.toll and move.verb == "pay"):
        notes += _gain_notes(seen.effect)
    if seen.toll:
        notes += _toll_notes(seen.toll, after_playing(game, move))
    notes += _odds_notes(seen)
    if move.verb == "fill" and not notes:
        notes.append(Note(_("You are full already."), Tone.WARNING))
    if move.verb in ("keep", "four") and not notes:
        notes.append(Note(_("The dice bring nothing.")))
    if seen.draws:
        notes.append(Note(deck_sentence(game.snapshot())))
    notes += [Note(text, Tone.ASIDE) for text in _explanations(game, move, seen.effect)]
    if seen.final and move.verb not in AWAIT_THE_ROLL:
        notes.append(Note(_("This cannot be undone."), Tone.ASIDE))
    return notes


def _assistant_notes(game: Game, move: Move, done: Effect) -> list[Note]:
    if "idle" in move.args:
        return [Note(_("With no assistant: no toll, but no action."), Tone.WARNING)]
    if done.left:
        stack = game.snapshot()["seats"][done.seat]["stack"] - 1
        if not stack:
            return [Note(_("Leaves your last assistant."), Tone.WARNING)]
        leaves = ngettext(
            "Leaves an assistant; {count} stays with you.",
            "Leaves an assistant; {count} stay with you.",
            stack,
        )
        return [Note(leaves.format(count=stack))]
    if done.collected and move.verb == "move":
        return [Note(_("Picks up your assistant."))]
    if done.collected:
        places = ", ".join(map(names.place_short_name, done.collected))
        return [Note(_("Back from: {places}.").format(places=places))]
    return []


def _toll_notes(toll: Toll, after: Game) -> list[Note]:
    payees = [*map(mention, toll.seats), *([_("the bank")] if toll.neutrals else [])]
    due = _("Toll: {price} to {payees}.").format(
        price=coins(toll.lira), payees=names.listed(payees)
    )
    notes = [Note(due, Tone.WARNING)]
    if toll.affordable:
        return notes
    if cards_cover_toll(after):
        return [*notes, Note(_("To pay it you must play a card."), Tone.WARNING)]
    return [*notes, refusal_note(_("You cannot pay it, so no action."))]


def _gain_notes(done: Effect) -> list[Note]:
    notes = [Note(changed, Tone.HEADING)] if (changed := changes(done)) else []
    if done.capacity:
        notes.append(Note(_("Room for one more of each good.")))
    if done.taken:
        notes.append(Note(f"{names.card_name(done.taken)}. {names.card_description(done.taken)}"))
    if done.caught is not None:
        caught = _("Sends {name}'s family member back to the police.")
        notes.append(Note(caught.format(name=mention(done.caught))))
    if any(done.lost):
        lost = _("No room for {goods}.").format(goods=spelled_goods(done.lost))
        notes.append(Note(lost, Tone.WARNING))
    return notes


def _odds_notes(seen: Preview) -> list[Note]:
    notes = [*map(_odds_note, reversed(seen.odds))]
    if len(seen.odds) > 1:
        jewels = any(seen.odds[-1].effect.goods)
        mean = tenths(seen.luck) + (GOOD_GLYPHS["jewel"] if jewels else LIRA)
        notes.append(Note(_("On average: {gain}.").format(gain=mean), Tone.ASIDE))
    if seen.red_tile and seen.chance:
        notes.append(Note(_("With the best use of your red tile."), Tone.ASIDE))
    return notes


def _odds_note(outcome: Outcome) -> Note:
    full = " " + _("(full)") if any(outcome.effect.lost) else ""
    return Note(
        f"{percentage(outcome.chance)} {changes(outcome.effect) or _('nothing more')}{full}"
    )


def _explanations(game: Game, move: Move, done: Effect) -> list[str]:
    if done.tile:
        return [f"{GOOD_GLYPHS[done.tile]} {names.tile_description(done.tile)}"]
    if move.verb == "draw":
        return [names.place_description(Place.CARAVANSARY)]
    if move.verb == "end" and after_playing(game, move).snapshot()["step"] in ("settle", "over"):
        return [_("This is the last turn of the game.")]
    if move.verb == "end":
        return [_("Passes play to the next merchant.")]
    if move.verb == "governor":
        return [f"{GOVERNOR} {names.visitor_description(GOVERNOR)}"]
    if move.verb == "smuggler":
        return [with_figures(_("Then pay {fee} lira, or give a good."))]
    return [names.card_description(move.card)] if move.card else []
