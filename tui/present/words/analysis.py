"""What the analysis board says around the coach's own sentences."""

from collections.abc import Sequence

from ....core import Game, Move
from ....core.bots.analysis.findings import Candidate, Decision, Grade, Review
from ...i18n import _
from ..user_text import mention
from .coach import (
    NOTABLE_DELAY,
    comparison,
    grade_mark,
    grade_name,
    percent,
    points,
    reason,
    turn_count,
    whole_turn,
)
from .labels import describe_turn
from .names import place_name, place_short_name
from .previews import Note, Tone

_NOTICEABLE, _IN_TURNS = 0.005, 0.02  # of the chance of winning

_COLOURS = {
    Grade.FORCED: "muted",
    Grade.BEST: "success",
    Grade.GOOD: "primary",
    Grade.INACCURACY: "secondary",
    Grade.MISTAKE: "warning",
    Grade.BLUNDER: "error",
}


def grade_colour(grade: Grade) -> str:
    return _COLOURS[grade]


def grade_sign(grade: Grade) -> str:
    return grade_mark(grade) or "✓"


def verdict(decision: Decision | None) -> str:
    """Such as "?? Blunder −12". In a game that is all but decided, the cost is in turns."""
    grade = decision.grade if decision else Grade.FORCED
    told = f"{grade_sign(grade)} {grade_name(grade)}"
    if not decision or grade < Grade.INACCURACY:
        return told
    if decision.loss < _IN_TURNS and decision.delay >= NOTABLE_DELAY:
        return f"{told} −{turn_count(decision.delay)}"
    return f"{told} {cost(decision)}"


def cost(decision: Decision) -> str:
    """In points: the difference of the two percentages as they are shown."""
    return points(round(decision.played.chance, 2) - round(decision.best.chance, 2))


def brief_turn(view: Game, moves: Sequence[Move]) -> str:
    """To tell it from the other turns of a list."""
    text = describe_turn(view, moves)
    for place in (place for move in moves for place in move.places):
        text = text.replace(place_name(place), place_short_name(place))
    return text


def candidate_notes(view: Game, candidate: Candidate) -> list[Note]:
    return [Note(whole_turn(view, candidate), Tone.HEADING), Note(reason(candidate))]


def decision_notes(view: Game, decision: Decision) -> list[Note]:
    """The better turn and why; or what the played one was for, if it was good enough."""
    if decision.grade < Grade.INACCURACY:
        return [Note(reason(decision.played))]
    better = _("{term}: {text}").format(term=_("Best turn"), text=whole_turn(view, decision.best))
    return [Note(better, Tone.GAIN), Note(comparison(decision))]


def turn_notes(review: Review, seat: int, at: int) -> list[Note]:
    """What holds for the whole turn, of which the decision `at` is shown."""
    notes = []
    if abs(review.luck[seat]) >= _NOTICEABLE:
        luck = _("Luck of this turn's dice and draws: {points}")
        notes.append(Note(luck.format(points=points(review.luck[seat])), Tone.ADVICE))
    if len(review.decisions) > 1 and at in review.decisions:
        number, count = sorted(review.decisions).index(at) + 1, len(review.decisions)
        which = _("Decision {number} of {count} in this turn.")
        notes.append(Note(which.format(number=number, count=count), Tone.ASIDE))
    if review.guessed:
        notes.append(Note(guess_warning(seat), Tone.ASIDE))
    return notes


def guess_warning(seat: int) -> str:
    return _("The record hides cards that {name} held, so this is less sure.").format(
        name=mention(seat)
    )


def nearness(tried: Decision, in_game: Decision | None) -> str:
    """How a turn that has been tried stands to the best, and to the one that the game had."""
    mine, best = percent(tried.played.chance), percent(tried.best.chance)
    if tried.grade <= Grade.BEST:
        told = _("There is no better turn: it leaves {mine} to win.").format(mine=mine)
    elif mine == best:
        told = _("It leaves {mine} to win, but the best turn is quicker.").format(mine=mine)
    else:
        told = _("It leaves {mine} to win, and the best turn {best}.").format(mine=mine, best=best)
    if in_game is None:
        return told
    if in_game.played.moves == tried.played.moves:
        return f"{told} " + _("It is what was played in the game.")
    played = _("The one played in the game left {chance}.")
    return f"{told} {played.format(chance=percent(in_game.played.chance))}"
