"""Help for whatever has the focus: what it is, what choosing it would do, or why it cannot be."""

from ....core import Game, Move
from ....core.forecast import Visit, forfeits, leads_to_action, visit
from ....core.public import NOTHING_KNOWN, Public
from ....core.snapshot_types import Snapshot
from ...device import is_touch
from ...i18n import _
from ...keymap import PLACE_KEYS
from ...symbols import GOOD_GLYPHS, GOVERNOR, SMUGGLER
from ..menu import Item, Prompt
from ..targets import Zone
from ..user_text import mention
from ..words import names
from ..words.holdings import what_seat_has, who_is_on
from ..words.labels import action_label, brief_changes, changes, coins, gains
from ..words.offers import present_offer, tile_offer
from ..words.previews import Note, Tone, preview_notes, refusal_note
from .cursor import Cursor
from .turn import action_row

_MEETINGS = {"governor": GOVERNOR, "smuggler": SMUGGLER}
# Their labels say no more than the Place's description, which comes next on the board.
_OPEN_ENDED = ("bet", "send", "draw")


def details(game: Game, cursor: Cursor, public: Public = NOTHING_KNOWN) -> list[Note]:
    """The most useful first, since a small screen shows only the first."""
    (zone, at), choice, now = cursor.focus, cursor.choice, game.snapshot()
    notes = _choice_notes(game, choice) if choice else []
    match zone:
        case Zone.BOARD:
            about = [names.place_description(at), *present_offer(now, at), *who_is_on(now, at)]
            if choice and choice.refusal and cursor.focus == cursor.prompt.start:
                here = [Note(""), Note(names.place_name(at), Tone.HEADING), *_asides(about)]
                # A finger would try the list, whose lines are too low: it waits for the help page.
                gap = [Note("")] * is_touch()
                return [*_how_to_move(now), *gap, *_overview(game, cursor.prompt), *here]
            if cursor.prompt.help and cursor.focus == cursor.prompt.start:
                return [Note(cursor.prompt.help, Tone.ADVICE)]
            return [Note(names.place_name(at), Tone.HEADING), *notes, *_asides(about)]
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
        notes += _asides([names.place_description(now["site"]), *present_offer(now, now["site"])])
    return notes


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
            ahead = visit(game, choice.move)
            yields = _yield_of(game, place, ahead)
            name = names.place_short_name(place)
            label = name if is_touch() else f"{key} {name}"
            net = f"−{coins(ahead.toll)} {yields}".rstrip() if ahead.toll else yields
            notes.append(Note(label, Tone.PLAIN if yields else Tone.ASIDE, net or _("nothing")))
    return sorted(notes, key=lambda note: note.tone is Tone.ASIDE)


def _yield_of(game: Game, place: int, ahead: Visit) -> str:
    """The gains and the price in lira, in few cells. Empty if the visit is in vain."""
    action, done = ahead.action, ahead.effect
    if action is None or done is None or (action.verb == "fill" and not gains(done)):
        return ""
    if action.verb == "mosque":
        return action_label(ahead.game, action)
    if action.verb == "trade":
        return f"+{GOOD_GLYPHS['any']} {GOOD_GLYPHS['jewel']}?"
    return brief_changes(done) if gains(done) else tile_offer(game.snapshot(), place)[0]


def _asides(sentences: list[str]) -> list[Note]:
    return [Note(sentence, Tone.ASIDE) for sentence in sentences]


def _choice_notes(game: Game, choice: Item) -> list[Note]:
    if choice.refusal:
        notes = [refusal_note(choice.refusal)]
    elif choice.move and not choice.opens:
        notes = preview_notes(game, choice.move)
        notes[1:1] = _forfeits(game, choice.move)
        notes += _what_follows(game, choice.move)
    else:
        notes = _forfeits(game, choice.covers[0]) if choice.covers else []
    return [*notes, Note(choice.help)] if choice.help else notes


def _what_follows(game: Game, move: Move) -> list[Note]:
    if not leads_to_action(game, move):
        return []
    ahead, notes = visit(game, move), []
    if ahead.to_catch:
        reward = _("You catch the family of {names}, for a reward.")
        notes.append(Note(reward.format(names=names.listed(map(mention, ahead.to_catch)))))
    action, done = ahead.action, ahead.effect
    if action and not done:
        reason = action_row(ahead.game, action).refusal
        notes.append(Note(_("No action there yet: {reason}").format(reason=reason), Tone.WARNING))
    elif action and done and (move.verb == "pay" or action.verb not in _OPEN_ENDED):
        then = changes(done) if gains(done) else action_label(ahead.game, action)
        notes.append(Note(_("Then: {action}").format(action=then), Tone.GAIN))
    return notes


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
