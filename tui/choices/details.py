"""Help for whatever has the focus: what it is, what choosing it would do, or why it cannot be."""

import re
from typing import NamedTuple

from ...core import Game, Move
from ...core.effects import effect
from ...core.view import Snapshot
from ..i18n import _
from ..symbols import GOOD_GLYPHS, GOVERNOR, LIRA, SMUGGLER
from ..words import names
from ..words.holdings import what_seat_has, who_is_on
from ..words.labels import changes, coins
from ..words.offers import present_offer, tile_offer
from ..words.people import mention
from ..words.previews import Note, Tone, preview_notes, refusal_note
from .cursor import PLACE_KEYS, Cursor
from .prompt import Choice, Prompt, Zone
from .turn import best_action

_MEETINGS = {"governor": GOVERNOR, "smuggler": SMUGGLER}


class _Ahead(NamedTuple):
    toll: int
    to_catch: list[int]
    action: Choice | None
    gain: str


def details(game: Game, cursor: Cursor) -> list[Note]:
    """The most useful first, since a small screen shows only the first."""
    (zone, at), choice, now = cursor.focus, cursor.choice, game.snapshot()
    notes = _choice_notes(game, choice) if choice else []
    match zone:
        case Zone.BOARD:
            about = [names.place_description(at), *present_offer(now, at), *who_is_on(now, at)]
            if choice and choice.refusal and cursor.focus == cursor.prompt.start:
                here = [Note(""), Note(names.place_name(at), Tone.HEADING), *_asides(about)]
                return [*_how_to_move(now), *_overview(game, cursor.prompt), *here]
            if cursor.prompt.help and cursor.focus == cursor.prompt.start:
                return [Note(cursor.prompt.help, Tone.ADVICE)]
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
    how = Note(_("Use the arrows, or type a letter:"), Tone.ADVICE)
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
            ahead = _look_ahead(game, choice.move)
            yields = _yield_of(game, place, ahead)
            label = f"{key} {names.place_short_name(place)}"
            net = f"−{coins(ahead.toll)} {yields}".rstrip() if ahead.toll else yields
            notes.append(Note(label, Tone.PLAIN if yields else Tone.ASIDE, net or _("nothing")))
    return sorted(notes, key=lambda note: note.tone is Tone.ASIDE)


def _yield_of(game: Game, place: int, ahead: _Ahead) -> str:
    """The gains and the price in lira, in few cells. Empty if the visit is in vain."""
    if ahead.action is None or ahead.action.refusal:
        return ""
    verb = ahead.action.move.verb if ahead.action.move else ""
    if verb == "fill" and not ahead.gain:
        return ""
    if verb == "mosque":
        return ahead.action.label
    if verb == "trade":
        return f"+{GOOD_GLYPHS['any']} {GOOD_GLYPHS['jewel']}?"
    if "+" in ahead.gain:
        parts = [part for part in ahead.gain.split() if part[0] == "+" or part[-1] == LIRA]
        return re.sub(rf"\+1(?![\d{LIRA}])", "+", " ".join(parts))
    return tile_offer(game.snapshot(), place)[0]


def _asides(sentences: list[str]) -> list[Note]:
    return [Note(sentence, Tone.ASIDE) for sentence in sentences]


def _choice_notes(game: Game, choice: Choice) -> list[Note]:
    if choice.refusal:
        notes = [refusal_note(choice.refusal)]
    elif choice.move and not choice.opens:
        notes = preview_notes(game, choice.move)
        notes[1:1] = _forfeits(game, choice.move)
        notes += _what_follows(game, choice.move)
    else:
        notes = _forfeits(game, choice.covers[0]) if choice.covers else []
    return [*notes, Note(choice.help)] if choice.help else notes


def _look_ahead(game: Game, move: Move) -> _Ahead:
    """Plays on from a move or a toll to the Place's action, paying and catching on the way."""
    ahead = _after(game, move)
    toll = ahead.snapshot()["toll"]
    if toll and ahead.is_legal("pay"):
        ahead = _after(ahead, Move("pay"))
    to_catch = ahead.snapshot()["to_catch"]
    while ahead.encounters == "before" and ahead.is_legal("catch lira"):
        ahead.play("catch lira")
    action = best_action(ahead)
    taken = action.move if action and not action.refusal else None
    return _Ahead(toll, to_catch, action, changes(effect(ahead, taken)) if taken else "")


def _what_follows(game: Game, move: Move) -> list[Note]:
    if move.verb not in ("move", "send") and (move.verb, game.snapshot()["step"]) != (
        "pay",
        "toll",
    ):
        return []
    _toll, to_catch, action, gain = _look_ahead(game, move)
    notes = []
    if to_catch:
        reward = _("You catch the family of {names}, for a reward.")
        notes.append(Note(reward.format(names=names.listed(map(mention, to_catch)))))
    if action and action.refusal:
        hindrance = _("No action there yet: {reason}").format(reason=action.refusal)
        notes.append(Note(hindrance, Tone.WARNING))
    elif action and (move.verb == "pay" or not _is_open_ended(action)):
        then = _("Then: {action}").format(action=gain if "+" in gain else action.label.rstrip("…"))
        notes.append(Note(then, Tone.GAIN))
    return notes


def _is_open_ended(action: Choice) -> bool:
    """Its label says no more than the Place's description, which comes next on the board."""
    return action.move is None or action.move.verb == "draw"


def _after(game: Game, move: Move) -> Game:
    """The position at the next decision, whichever way the dice go."""
    ahead = game.copy()
    ahead.play(move)
    while ahead.is_chance:
        ahead.play(ahead.legal_moves()[0])
    return ahead


def _forfeits(game: Game, move: Move) -> list[Note]:
    """What is open now, but no longer once this move has been seen through."""
    if move.verb == "end" or game.snapshot()["step"] != "visit":
        return []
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
    return [Note(warning, Tone.WARNING) for warning in warnings]


def _meetings(game: Game) -> set[str]:
    return {move.verb for move in game.legal_moves()} & set(_MEETINGS)
