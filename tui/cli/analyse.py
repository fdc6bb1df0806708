"""`istanbul analyse`: what to open, and the analysis as text or as JSON."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from typing import Any, Final

from ...core.bots.analysis.analysis import Analysis
from ...core.bots.analysis.findings import Candidate, Decision, Dice, Grade, Review, Turn
from ..i18n import _
from ..present.drawings.scene import people_in
from ..present.drawings.summary import report
from ..present.namesakes import told_apart
from ..present.study import open_to
from ..present.text import Line, hanging, paragraph, plain, styled, text_of
from ..present.user_text import mention
from ..present.words import coach
from ..present.words.analysis import brief_turn, guess_warning, verdict
from ..routes import ShowAnalysis
from ..symbols import set_simplifier, to_ascii
from ..terminal.streams import as_prose
from . import console
from .records import load_unguarded_game

_WIDTH, _NAME, _INDENT = 79, 12, 6  # cells
_DIGITS: Final = 4


def analysis_route(args: Namespace) -> ShowAnalysis:
    """Raises CommandError, or Failure for an unsound save."""
    record, saved = load_unguarded_game(args.file)
    return ShowAnalysis(record, saved.table.seats_of(saved.role.key) if saved else ())


def run_analyse(args: Namespace) -> None:
    route = analysis_route(args)
    analysis = Analysis(open_to(route.record, route.seats))
    analysis.run()
    if args.json:
        console.write(json.dumps(_figures(analysis)) + "\n")
        return
    if as_prose("é", sys.stdout) != "é":
        set_simplifier(to_ascii)  # so that names are spelled out rather than lost
    console.show("".join(f"{text_of(line).rstrip()}\n" for line in _page(analysis)))


def _reviewed(analysis: Analysis) -> list[tuple[Turn, Review]]:
    pairs = zip(analysis.turns, analysis.reviews, strict=True)
    return [(turn, review) for turn, review in pairs if review]


def _page(analysis: Analysis) -> Iterator[Line]:
    """The summary comes last, where a terminal leaves it in sight."""
    people = people_in(analysis.record)
    names = told_apart([person.given for person in people], _NAME)
    round_, chances = 0, analysis.opening or ()
    for turn, review in _reviewed(analysis):
        if turn.round != round_:
            round_ = turn.round
            yield from _standing(_("Round {round}").format(round=round_), chances, names)
        yield from _turn(analysis, turn, review, names)
        chances = review.chances
    is_over = analysis.record.game().is_over
    yield from _standing(_("The end") if is_over else _("Now"), chances, names)
    yield []
    summaries = [analysis.summary(seat) for seat in range(len(people))]
    yield from report(people, summaries, analysis.dice(), _WIDTH)
    for seat in sorted({turn.seat for turn, review in _reviewed(analysis) if review.guessed}):
        yield from ([], *paragraph(styled(guess_warning(seat), names=names), _WIDTH))


def _standing(title: str, chances: Sequence[float], names: Sequence[str]) -> list[Line]:
    each = (f"{mention(seat)}\u00a0{coach.percent(chance)}" for seat, chance in enumerate(chances))
    return [[], *paragraph(styled(" · ".join((title, *each)), names=names), _WIDTH)]


def _turn(analysis: Analysis, turn: Turn, review: Review, names: Sequence[str]) -> Iterator[Line]:
    events = analysis.record.events[turn.start : turn.stop]
    parts = [f"{mention(turn.seat)} {verdict(review.gravest)}"]
    parts.append(brief_turn(analysis.game_at(turn.start), events))
    if round(100 * review.luck[turn.seat]):
        parts.append(f"{_('luck')}\u00a0{coach.points(review.luck[turn.seat])}")
    yield from hanging(plain(""), styled(" · ".join(filter(None, parts)), names=names), 2, _WIDTH)
    for at, decision in review.decisions.items():
        if decision.grade >= Grade.INACCURACY:
            better = coach.whole_turn(analysis.view_at(at), decision.best)
            told = _("{better} ({best}, against {played}).").format(
                better=_("{term}: {text}").format(term=_("Best turn"), text=better),
                best=coach.percent(decision.best.chance),
                played=coach.percent(decision.played.chance),
            )
            if at > turn.start:
                done = brief_turn(analysis.game_at(turn.start), events[: at - turn.start])
                after = _("After {moves}: {verdict}.").format(moves=done, verdict=verdict(decision))
                told = f"{after} {told}"
            for text in (told, coach.comparison(decision)):
                yield from hanging(plain(""), text, _INDENT, _WIDTH)


def _figures(analysis: Analysis) -> dict[str, Any]:
    record, game = analysis.record, analysis.record.game()
    return {
        "format": 1,
        "over": game.is_over,
        "winners": game.winners,
        "opening": _rounded(analysis.opening or ()),
        "players": [_player(analysis, seat) for seat in range(record.players)],
        "turns": [
            {
                "seat": turn.seat,
                "round": turn.round,
                "at": turn.start,
                "events": list(map(str, record.events[turn.start : turn.stop])),
                "verdict": review.grade.name.lower(),
                "loss": round(review.loss, _DIGITS),
                "luck": _rounded(review.luck),
                "chances": _rounded(review.chances),
                "guessed": review.guessed,
                "decisions": [_decision(*each) for each in review.decisions.items()],
            }
            for turn, review in _reviewed(analysis)
        ],
        "dice": _dice(analysis.dice()),
    }


def _player(analysis: Analysis, seat: int) -> dict[str, Any]:
    summary = analysis.summary(seat)
    return {
        "seat": seat,
        "name": analysis.record.headers.get(f"seat {seat}"),
        "accuracy": summary.accuracy and round(summary.accuracy, 1),
        "luck": round(summary.luck, _DIGITS),
        "loss": round(summary.loss, _DIGITS),
        "verdicts": {grade.name.lower(): count for grade, count in summary.grades.items()},
        "dice": _dice(summary.dice),
    }


def _decision(at: int, decision: Decision) -> dict[str, Any]:
    return {
        "at": at,
        "verdict": decision.grade.name.lower(),
        "loss": round(decision.loss, _DIGITS),
        "played": _candidate(decision.played),
        "best": _candidate(decision.best),
        "why": coach.comparison(decision),
    }


def _candidate(candidate: Candidate) -> dict[str, Any]:
    return {
        "moves": list(map(str, candidate.moves)),
        "sequel": list(map(str, candidate.sequel)),
        "chance": round(candidate.chance, _DIGITS),
        "finish": round(candidate.finish, 2),
    }


def _dice(dice: Dice) -> dict[str, Any]:
    return {"rolled": dice.rolled, "expected": _rounded(dice.expected)}


def _rounded(numbers: Sequence[float]) -> list[float]:
    return [round(number, _DIGITS) for number in numbers]
