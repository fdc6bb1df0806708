"""What the analysis board says of one position: the turn that was played, beside the best few."""

from collections.abc import Sequence
from typing import NamedTuple

from ....core import Game
from ....core.bots.analysis.findings import Candidate, Decision, Grade
from ...device import is_touch
from ...i18n import _
from ..drawings.analysis_panel import Choice, Listed
from ..drawings.chances import Chart, Mark
from ..drawings.scene import Trail
from ..study import BEST_FEW, Study
from ..text import Run
from ..user_text import mention
from ..words.analysis import (
    brief_turn,
    candidate_notes,
    cost,
    decision_notes,
    grade_colour,
    grade_sign,
    turn_notes,
    verdict,
)
from ..words.coach import grade_mark, percent
from ..words.previews import Note, Tone


class Way(NamedTuple):
    """To go on from the position."""

    candidate: Candidate
    badge: str  # its rank, or the sign of its grade if it was played
    colour: str
    played: bool = False

    @property
    def name(self) -> str:
        if self.played:
            return f"{_('Played')} {self.badge}"
        return _("Option {rank}").format(rank=self.badge)

    def choice(self, view: Game) -> Choice:
        label, chance = brief_turn(view, self.candidate.moves), percent(self.candidate.chance)
        return Choice(self.badge, self.colour, label, chance, self.played)

    def trail(self, view: Game, drawn: bool) -> Trail:
        start, moves = view.snapshot()["seats"][view.seat]["place"], self.candidate.moves
        goal = next((move.places[0] for move in moves if move.verb in ("move", "send")), start)
        return Trail(start, goal, self.badge, self.colour, percent(self.candidate.chance), drawn)


def ways(decision: Decision | None, found: Sequence[Candidate]) -> list[Way]:
    """The played one first. The verdict's two keep the figures that it has given them."""
    judged = (decision.best, decision.played) if decision else ()
    figures = {each.moves: each for each in (*found, *judged)}
    ranked = list(dict.fromkeys(each.moves for each in (*judged[:1], *found)))[:BEST_FEW]
    best = [
        Way(figures[moves], str(rank), grade_colour(Grade.GOOD if rank > 1 else Grade.BEST))
        for rank, moves in enumerate(ranked, 1)
    ]
    if decision is None:
        return best
    grade = decision.grade
    return [Way(decision.played, grade_sign(grade), grade_colour(grade), played=True), *best]


def trails(view: Game, among: Sequence[Way], chosen: int) -> tuple[Trail, ...]:
    """Beside the way of the played turn, that of the best is drawn too."""
    drawn = {chosen, chosen + 1} if among and among[chosen].played else {chosen}
    return tuple(way.trail(view, row in drawn) for row, way in enumerate(among))


def position_notes(study: Study, at: int, view: Game, way: Way | None) -> list[Note]:
    if way and not way.played:
        return candidate_notes(view, way.candidate)
    index = study.turn_at(at)
    turn, review, decision = study.turns[index], study.review_of(index), study.decision_at(at)
    history = study.history
    story = history.turns[history.turn_at(at)].told(turn.seat, turn.stop).full
    return [
        *(decision_notes(view, decision) if decision else ()),
        *([Note(story, Tone.ASIDE)] if story else ()),
        *(turn_notes(review, turn.seat, at) if review else ()),
    ]


def overview_notes(study: Study, seats: Sequence[int]) -> list[Note]:
    """The turn that cost these seats most, and how to go on."""
    if is_touch():
        notes = [Note(_("Tap the chart to see any turn."), Tone.ADVICE)]
    else:
        notes = [Note(_("Left and right go through the turns, as does a click on the chart."))]
    reviews = {index: study.review_of(index) for index in study.bad_turns(seats)}
    losses = {study.turns[n]: each.gravest for n, each in reviews.items() if each and each.gravest}
    if study.is_done and losses:
        worst = max(losses, key=lambda turn: losses[turn].loss)
        costliest = _("The costliest turn: {name} in round {round}, {points}.").format(
            name=mention(worst.seat), round=worst.round, points=cost(losses[worst])
        )
        notes.insert(0, Note(costliest))
    about = _("The chart has each player's chance of winning. Luck and skill are in points of it.")
    return [*notes, Note(about, Tone.ASIDE)]


def chart_of(study: Study, seats: Sequence[int], turn: int) -> Chart:
    marks = (
        Mark(index, study.turns[index].seat, grade_mark(grade), grade_colour(grade), grade)
        for index, grade in study.bad_turns(seats).items()
    )
    return Chart(study.chances(), tuple(each.round for each in study.turns), tuple(marks), turn)


def turn_labels(study: Study) -> list[str]:
    history, events = study.history, study.record.events
    return [
        brief_turn(history.position(turn.start), events[turn.start : turn.stop])
        for turn in study.turns
    ]


def listed_turns(study: Study, labels: Sequence[str]) -> list[Listed]:
    listed = []
    for index, (turn, label) in enumerate(zip(study.turns, labels, strict=True)):
        review, sign = study.review_of(index), Run("")
        if review and review.grade > Grade.FORCED:
            sign = Run(grade_sign(review.grade), f"bold {grade_colour(review.grade)}")
        listed.append(Listed(index, turn.seat, turn.round, label, sign))
    return listed


def headline(study: Study, at: int) -> Run:
    """Of the decision that is shown; elsewhere in its turn, of the worst."""
    if review := study.review_of(study.turn_at(at)):
        decision = review.decisions.get(at) or review.gravest
        colour = grade_colour(decision.grade if decision else Grade.FORCED)
        return Run(verdict(decision), f"bold {colour}")
    return Run(_("Thinking…"), "muted")
