from dataclasses import replace
from random import Random

import pytest

from istanbul.tui.present.prompts.turn import turn_prompt
from istanbul.tui.present.study import Study, is_open, open_to
from istanbul.tui.present.trial import Trial
from tests.helpers.tables import EXAMPLE

UNFINISHED = replace(EXAMPLE, events=EXAMPLE.events[:-1])


@pytest.mark.parametrize("seats", [(), (0,), (0, 1)], ids=["every hand", "one", "none"])
def test_any_line_stays_a_legal_game_shows_no_rivals_card_and_can_be_undone(seats):
    study, rng = Study(open_to(UNFINISHED, seats)), Random(1)
    for turn in (*study.turns[::6], *study.turns[-4:]):
        trial = Trial(study, turn.start)
        start = trial.now
        for _step in range(40):
            now = trial.now
            assert now.view == now.view.seen_by(now.seat)
            if trial.can_go_on:
                trial.go_on()
            elif not now.closed and is_open(now.view):
                assert now.view.seat == now.seat and turn_prompt(now.view).title
                trial.play(rng.choice(list(filter(now.game.is_legal, now.view.legal_moves()))))
        assert replace(EXAMPLE, events=trial.now.events).game() == trial.now.game
        while trial.has_begun:
            trial.undo()
        assert trial.now is start
