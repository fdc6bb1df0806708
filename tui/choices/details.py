"""Help for whatever has the focus: what it is, what choosing it would do, or why it cannot be."""

from ...core import Game, Move
from ...core.effects import preview
from ...core.view import Snapshot
from ..i18n import _
from ..symbols import GOVERNOR, SMUGGLER
from ..words import names
from ..words.holdings import what_seat_has, who_is_on
from ..words.labels import changes
from ..words.offers import present_offer
from ..words.people import mention
from ..words.previews import Note, Tone, preview_notes, refusal_note
from .cursor import Cursor
from .prompt import Choice, Zone
from .turn import best_action

_MEETINGS = {"governor": GOVERNOR, "smuggler": SMUGGLER}


def details(game: Game, cursor: Cursor) -> list[Note]:
    """The most useful first, since a small screen shows only the first."""
    (zone, at), choice, now = cursor.focus, cursor.choice, game.snapshot()
    notes = _choice_notes(game, choice) if choice else []
    match zone:
        case Zone.BOARD:
            about = [names.place_description(at), *present_offer(now, at), *who_is_on(now, at)]
            if choice and choice.refusal and cursor.focus == cursor.prompt.start:
                notes = _how_to_move(now)
            return [Note(names.place_name(at), Tone.HEADING), *notes, *_asides(about)]
        case Zone.PLAYERS:
            return [Note(mention(at)), *map(Note, what_seat_has(now, at))]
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
        notes += _asides([names.place_description(now["site"]), *present_offer(now, now["site"])])
    return notes


def _how_to_move(now: Snapshot) -> list[Note]:
    notes = [Note(_("Pick a Place marked » with the arrows, then Enter."), Tone.ADVICE)]
    if now["step"] == "move" and not now["seats"][now["seat"]]["stack"]:
        empty = _("Your stack is empty: go back to an assistant, or to the Fountain.")
        notes.append(Note(empty, Tone.WARNING))
    return notes


def _asides(sentences: list[str]) -> list[Note]:
    return [Note(sentence, Tone.ASIDE) for sentence in sentences]


def _choice_notes(game: Game, choice: Choice) -> list[Note]:
    notes = []
    if choice.refusal:
        notes.append(refusal_note(choice.refusal))
    elif choice.move and not choice.opens:
        notes += preview_notes(game, choice.move)
        if choice.move.verb in ("move", "send") or game.snapshot()["step"] == "toll":
            notes += _what_follows(game, choice.move)
        elif game.snapshot()["step"] == "visit" and choice.move.verb != "end":
            notes[1:1] = [Note(text, Tone.WARNING) for text in _forfeits(game, choice.move)]
    return [*notes, Note(choice.help)] if choice.help else notes


def _what_follows(game: Game, move: Move) -> list[Note]:
    """The action that this move, or this toll, leads to."""
    if move.verb not in ("move", "send", "pay"):
        return []
    ahead = _after(game, move)
    if ahead.snapshot()["step"] == "toll" and ahead.is_legal("pay"):
        ahead = _after(ahead, Move("pay"))
    notes = []
    if to_catch := ahead.snapshot()["to_catch"]:
        reward = _("You catch the family of {names}, for a reward.")
        notes.append(Note(reward.format(names=names.listed(map(mention, to_catch)))))
    while ahead.encounters == "before" and ahead.is_legal("catch lira"):
        ahead.play("catch lira")
    action = best_action(ahead)
    if action is None:
        return notes
    if action.refusal:
        return [
            *notes,
            Note(_("No action there yet: {reason}").format(reason=action.refusal), Tone.WARNING),
        ]
    gain = changes(preview(ahead, action.move).effect) if action.move else ""
    then = _("Then: {action}").format(action=gain if "+" in gain else action.label.rstrip("…"))
    return [*notes, Note(then, Tone.GAIN)]


def _after(game: Game, move: Move) -> Game:
    """The position at the next decision, whichever way the dice go."""
    ahead = game.copy()
    ahead.play(move)
    while ahead.is_chance:
        ahead.play(ahead.legal_moves()[0])
    return ahead


def _forfeits(game: Game, move: Move) -> list[str]:
    """What is open now, but no longer once this move has been seen through."""
    ahead = _after(game, move)
    while ahead.snapshot()["step"] != "visit":
        ahead = _after(ahead, ahead.legal_moves()[0])
    warnings = []
    if missed := sorted(_meetings(game) - _meetings(ahead) - {move.verb}):
        warning = _("You will no longer be able to meet {visitors}.")
        warnings.append(warning.format(visitors=" ".join(_MEETINGS[verb] for verb in missed)))
    if (action := best_action(game)) and not action.refusal and not best_action(ahead):
        taking = action.move or action.covers[0]
        if taking.verb != move.verb:
            warnings.append(_("You give up this Place's action."))
    return warnings


def _meetings(game: Game) -> set[str]:
    return {move.verb for move in game.legal_moves()} & set(_MEETINGS)
