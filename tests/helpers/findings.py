"""An analysis that is made up, so that screens look the same whatever the bot has learnt."""

import math
from collections import Counter
from random import Random

from istanbul.core.actions import is_final
from istanbul.core.bots.analysis.findings import (
    Candidate,
    Decision,
    Dice,
    Grade,
    Kind,
    Plan,
    Prize,
    Puzzle,
    Review,
    Summary,
    Turn,
)
from istanbul.core.components import Place
from istanbul.tui.present.history import History
from istanbul.tui.present.study import is_open
from tests.helpers.pilot import at_rest, until

LOSSES = {Grade.GOOD: 0.01, Grade.INACCURACY: 0.04, Grade.MISTAKE: 0.08, Grade.BLUNDER: 0.17}
BAD_TURNS = {11: Grade.BLUNDER, 7: Grade.MISTAKE, 13: Grade.INACCURACY}  # by what divides an index


def make_up(monkeypatch, analysis=None):
    monkeypatch.setattr("istanbul.tui.present.study.Analysis", analysis or MadeUp)
    monkeypatch.setattr("istanbul.tui.present.study.best_turns", best_turns)
    monkeypatch.setattr("istanbul.tui.present.study.judge", judge)


async def thought(pilot):
    """Waits until the bot has answered all that the screens have asked, and returns the top one."""
    await at_rest(pilot)
    await until(pilot, lambda: not pilot.app.workers)
    await at_rest(pilot)
    return pilot.app.screen


def _run(game, first):
    """From this decision on, the first in the alphabet that does something."""
    moves = [first]
    game.play(first)
    while not is_final(moves[-1], game):
        moves.append(min(game.legal_moves(), key=lambda m: (m.verb in ("end", "card"), str(m))))
        game.play(moves[-1])
    return moves


def candidate(view, moves, chance, wait=1):
    game, sequel, rng = view.copy(), [], Random(0)
    for move in moves:
        game.play(move)
    while (sequel or moves)[-1].verb != "end":
        if game.is_chance:
            sequel.append(game.sample_chance(rng))
            game.play(sequel[-1])
        else:
            sequel += _run(game, min(game.legal_moves(), key=lambda m: (m.verb != "end", str(m))))
    route = (Place(game.snapshot()["seats"][view.seat]["place"]), Place.GEMSTONE_DEALER)
    prizes = (Prize(Kind.RUBY, Place.GEMSTONE_DEALER, wait),)
    plan = Plan(route, prizes, 2, (0, 0, 0, 0), 0, -1, 0)
    return Candidate(tuple(moves), tuple(sequel), chance, view.round + 8 + wait, plan)


def best_turns(view, most=3, stop=None):
    firsts = sorted(view.legal_moves(), key=lambda m: (m.verb != "move", len(m.args), str(m)))
    return [
        candidate(view, _run(view.copy(), first), 0.46 - 0.02 * rank, 1 + rank)
        for rank, first in enumerate(firsts[:most])
    ]


def judge(view, moves, stop=None, grade=Grade.MISTAKE):
    best = best_turns(view, 1)[0]
    if grade is Grade.BEST or tuple(moves) == best.moves:
        played = candidate(view, moves, best.chance)
        return Decision(played, played, 0, 0, Grade.BEST, 100)
    loss = LOSSES[grade]
    played = candidate(view, moves, best.chance - loss, 3)
    return Decision(played, best, loss, 10 * loss, grade, 100 - 400 * loss)


class MadeUp:
    def __init__(self, record, effort=1.0):
        self.record, self._history = record, History(record.start())
        self._history.follow(record.events)
        self.turns = tuple(
            Turn(turn.start.seat, turn.start.round, turn.first, turn.first + len(turn.events))
            for turn in self._history.turns[1:]
            if turn.events and is_open(turn.start)
        )
        self.opening, self.reviews, self.progress = None, [None] * len(self.turns), 0.0

    def run(self, stop=None):
        self.fill(len(self.turns))

    def fill(self, count):
        """So many turns."""
        self.opening = self._chances(0)
        self.reviews[:count] = map(self._review, range(count))
        self.progress = count / len(self.turns) if self.turns else 1.0

    def view_at(self, at):
        game = self._history.position(at)
        return game.seen_by(game.seat)

    def summary(self, seat):
        reviews = [each for each in self.reviews if each]
        own = [self.reviews[n] for n, turn in enumerate(self.turns) if turn.seat == seat]
        own = [each for each in own if each]
        scores = [decision.accuracy for each in own for decision in each.decisions.values()]
        return Summary(
            sum(scores) / len(scores) if scores else None,
            sum(each.luck[seat] for each in reviews),
            sum(each.loss for each in own),
            Counter(each.grade for each in own),
            self.dice(slice(seat, None, 2 * self.record.players)),
        )

    def dice(self, which=slice(None)):
        totals = [sum(event.args) for event in self.record.events if event.verb == "roll"]
        return Dice(tuple(map(totals[which].count, range(2, 13))))

    def puzzles(self, seat, most=5):
        found = [
            Puzzle(index, review.worst, review.decisions[review.worst])
            for index, review in enumerate(self.reviews)
            if review and review.grade >= Grade.MISTAKE and self.turns[index].seat == seat
        ]
        return sorted(found, key=lambda puzzle: -puzzle.decision.loss)[:most]

    def _chances(self, index):
        gone, seats = index / max(len(self.turns), 1), range(self.record.players)
        swings = (gone**0.5 * math.sin(index / (5 + 2 * seat) + 2 * seat) for seat in seats)
        weights = [math.exp(swing + 4 * gone**4 * (n == 1)) for n, swing in enumerate(swings)]
        return tuple(weight / sum(weights) for weight in weights)

    def _review(self, index):
        turn, decisions = self.turns[index], {}
        bad = (grade for each, grade in BAD_TURNS.items() if index % each == each - 1)
        grade = next(bad, Grade.GOOD if index % 2 else Grade.BEST)
        game, start = self._history.position(turn.start), turn.start
        for at, event in enumerate(self.record.events[turn.start : turn.stop], turn.start + 1):
            game.play(event)
            if not event.is_chance and is_final(event, game):
                view, moves = self.view_at(start), self.record.events[start:at]
                if len(view.legal_moves()) > 1:
                    decisions[start] = judge(view, moves, grade=Grade.BEST if decisions else grade)
            start = at if event.is_chance else start
        rolled = sum(sum(e.args) - 7 for e in self._events(turn) if e.verb == "roll") / 100
        luck = tuple(rolled * (seat == turn.seat) for seat in range(game.players))
        return Review(decisions, self._chances(index + 1), luck, guessed=False)

    def _events(self, turn):
        return self.record.events[turn.start : turn.stop]
