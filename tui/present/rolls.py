"""The latest roll of the dice: its faces, what it was for, and what came of it."""

from typing import NamedTuple

from ...core import Game, Move
from ...core.components import RED_TILE_FACE, Place
from ...core.effects import effect
from ..i18n import _
from ..symbols import GOOD_GLYPHS, GOVERNOR, NEUTRAL, SMUGGLER
from .history import History
from .user_text import mention
from .words.labels import changes
from .words.names import place_short_name


class Roll(NamedTuple):
    faces: tuple[int, int]
    purpose: str
    outcome: str
    is_recent: bool = True  # of the turn played last


def latest_roll(history: History, at: int) -> Roll | None:
    """Among the first `at` events."""
    events = history.events
    index = next((n for n in reversed(range(at)) if events[n].verb == "roll"), None)
    if index is None:
        return None
    game, roll = history.position(index), events[index]
    now, (low, high) = game.snapshot(), map(int, roll.args)
    wanderers = {
        "roll_governor": f"{GOVERNOR} " + _("Governor"),
        "roll_smuggler": f"{SMUGGLER} " + _("Smuggler"),
        "roll_neutral": f"{NEUTRAL} " + _("Neutral merchant"),
    }
    if purpose := wanderers.get(now["step"]):
        outcome = f"{low + high} → {place_short_name(low + high)}"
    else:
        if now["site"] == Place.TEA_HOUSE:
            purpose = _("{name} bets on {total}").format(name=mention(game.seat), total=now["bet"])
        else:
            purpose = _("{name} rolls for {jewel}")
            purpose = purpose.format(name=mention(game.seat), jewel=GOOD_GLYPHS["jewel"])
        decision = events[index + 1 : min(index + 2, at)]
        if decision == [Move("four")]:
            low = RED_TILE_FACE
        gain = _gain(game, roll, decision)
        outcome = f"{low + high} → {gain}" if gain else f"{low + high}…"
    return Roll((low, high), purpose, outcome, history.turn_at(index) == history.turn_at(at - 1))


def _gain(game: Game, roll: Move, decision: list[Move]) -> str:
    """Empty until the owner of a red tile has settled for these dice."""
    done = effect(game, roll)
    game.play(roll)
    if game.snapshot()["step"] == "red_tile":
        if decision in ([], [Move("reroll")]):
            return ""
        done = effect(game, decision[0])
    return changes(done) or _("nothing")
