"""The analysis board, on findings that are made up."""

import contextlib
from dataclasses import replace
from types import SimpleNamespace

import pytest

from istanbul.core.bots.analysis.findings import Grade
from istanbul.tui import keymap, routes
from istanbul.tui.device import set_served
from istanbul.tui.present.targets import Command, Moment, Spot, Zone
from istanbul.tui.present.text import text_of
from istanbul.tui.present.words.names import card_name
from istanbul.tui.screens.board.analysis import AnalysisScreen
from istanbul.tui.screens.board.game import GameScreen
from istanbul.tui.screens.board.puzzles import PuzzleScreen
from istanbul.tui.screens.board.trial import TrialScreen
from istanbul.tui.screens.room.result import ResultScreen
from tests.helpers.board import after, part, position_of, press_move
from tests.helpers.findings import MadeUp, best_turns, make_up, thought
from tests.helpers.pilot import (
    LARGE,
    LOW,
    PATIENCE,
    SMALL,
    UPRIGHT,
    assert_snapshot,
    brisk,
    click,
    press,
    prose,
    screen_text,
    until,
)
from tests.helpers.tables import EXAMPLE, Tables
from tests.helpers.taps import tap, tap_move, targets

TELEVISION = (200, 50)


@pytest.fixture(autouse=True)
def made_up(monkeypatch):
    make_up(monkeypatch)


@contextlib.asynccontextmanager
async def analysing(record=EXAMPLE, seats=(0,), at=None, **overrides):
    async with brisk(routes.ShowAnalysis(record, seats, at), **overrides) as pilot:
        yield pilot, await thought(pilot)


async def after_keys(pilot, *keys):
    await press(pilot, *keys)
    return await thought(pilot)


async def try_moves(pilot, moves):
    for move in moves:
        await press_move(pilot, move)
    return await thought(pilot)


def badges_on(screen, place):
    lines = screen.query_one("#board").lines
    runs = (run for line in lines for run in line if run.target == Spot(Zone.BOARD, place))
    return "".join(run.text for run in runs if "reverse" in run.style)


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("size", [SMALL, LARGE, TELEVISION, UPRIGHT, LOW], ids=str)
async def test_the_board_matches_its_snapshots(size, language):
    touch = size in (UPRIGHT, LOW)
    async with analysing(size=size, language=language, touch=touch) as (pilot, _screen):
        name = f"analysis/{{}}-{size[0]}x{size[1]}-{language}"
        if size != TELEVISION:
            assert_snapshot(pilot.app, name.format("end"))
        await after_keys(pilot, "n")
        assert_snapshot(pilot.app, name.format("mistake"))


async def test_each_screen_answers_to_its_keymap_and_to_nothing_else():
    def keys_of(bindings):
        return {key for each in bindings if each is not keymap.BETS for key in each.keys}

    async with analysing() as (pilot, screen):
        assert set(screen.actions()) == keys_of(keymap.ANALYSIS)
        assert set((await after_keys(pilot, "n", "t")).actions()) == keys_of(keymap.TRIAL)
        assert set((await after_keys(pilot, "q", "z")).actions()) == keys_of(keymap.PUZZLE)


async def test_keys_step_by_turn_and_by_round_and_stop_at_the_ends():
    async with analysing() as (pilot, screen):
        end, stops = len(screen.study.turns), []
        for key in ("right", "left", "home", "left", "right", "pagedown", "pageup", "end"):
            await press(pilot, key)
            stops.append(screen.turn)
        assert stops == [end, end - 1, 0, 0, 1, 4, 1, end]


async def test_a_key_goes_round_the_marked_turns_of_whoever_is_followed():
    async with analysing() as (pilot, screen):
        own, stops = sorted(screen.study.bad_turns([0])), []
        for key in "nnbb":
            await press(pilot, key)
            stops.append(screen.turn)
        assert stops == [own[0], own[1], own[0], own[-1]]
        assert "A??" in part(screen, "chart") and "B?" not in part(screen, "chart")
        await press(pilot, "f")
        await click(pilot, "Everyone")
        await press(pilot, "home", "n", "n")
        assert screen.turn == sorted(screen.study.bad_turns(range(3)))[1]
        assert "B?" in part(screen, "chart")


async def test_a_click_on_the_chart_goes_there_and_a_click_on_a_mark_to_its_turn():
    async with analysing(size=LARGE) as (pilot, screen):
        await pilot.click(offset=position_of(screen, lambda target: target == Moment(0)))
        assert screen.turn == 0
        await click(pilot, "A??")
        assert screen.study.review_of(screen.turn).grade is Grade.BLUNDER


async def test_the_chart_gives_each_chance_in_figures_and_without_colour_a_lane_each(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with analysing() as (pilot, screen):
        await press(pilot, "n")
        rows = [text_of(line) for line in screen.query_one("#chart").lines]
        chances = screen.study.chances()[screen.turn]
        assert [row.split()[-2:] for row in rows[:3]] == [
            [letter, f"{round(100 * chance)}%"]
            for letter, chance in zip("ABC", chances, strict=True)
        ]
        assert "??" in rows[0] and "?" not in rows[1]


async def test_the_board_fills_in_while_keys_work_and_its_analysis_stops_on_leaving(monkeypatch):
    stops = []

    class Slow(MadeUp):
        def run(self, stop):
            self.fill(20)
            stops.append(stop)
            stop.wait(PATIENCE)

    make_up(monkeypatch, Slow)
    async with brisk(routes.ShowAnalysis(EXAMPLE, [0])) as pilot:
        await until(pilot, "Analysing… 16%")
        screen = pilot.app.screen
        await press(pilot, "z")
        assert "once the analysis is done" in prose(pilot.app)
        await press(pilot, "left")
        assert "Thinking…" in part(screen, "panel") and "·····" in part(screen, "chart")
        screen.study.analysis.fill(len(screen.study.turns))
        await until(pilot, lambda: "·" not in part(screen, "chart"))
        assert "Played" in part(screen, "panel") and not stops[0].is_set()
        await press(pilot, "q")
        await until(pilot, stops[0].is_set)


async def test_an_analysis_that_fails_says_so_and_leaves_the_game_to_look_at(monkeypatch):
    def fail(_analysis, stop):
        stop.set()
        raise MemoryError

    monkeypatch.setattr(MadeUp, "run", fail)
    async with analysing() as (pilot, screen):
        await until(pilot, "The analysis has failed.")
        await press(pilot, "home", "right")
        assert screen.game.seat == 1


async def test_the_best_turns_are_listed_and_drawn_and_enter_plays_one_out_whole():
    async with analysing(size=LARGE) as (pilot, screen):
        await after_keys(pilot, "n")
        found, at = best_turns(screen.game), screen.scrubber.at
        for rank, candidate in enumerate(found, 1):
            badge = f"{rank} {round(100 * candidate.chance)}%"
            assert badge in badges_on(screen, candidate.moves[0].places[0])
        assert "Best turn:" in part(screen, "panel")
        trial = await after_keys(pilot, "down", "down", "enter")
        assert trial.history.events[at:] == [*found[1].moves, *found[1].sequel]
        assert await after_keys(pilot, "q") is screen
        assert (screen.scrubber.at, screen.history.events) == (at, list(EXAMPLE.events))


async def test_a_turn_with_a_roll_in_it_has_a_decision_after_it():
    async with analysing() as (pilot, screen):
        study = screen.study
        turn = next(n for n, each in enumerate(study.analysis.reviews) if len(each.decisions) > 1)
        await press(pilot, "home", *["right"] * turn, "d")
        assert (screen.turn, screen.scrubber.at) == (
            turn,
            sorted(study.review_of(turn).decisions)[1],
        )
        assert any("Decision 2 of" in note.text for note in screen.notes())


async def test_a_line_is_judged_and_goes_on_through_dice_into_the_next_turn_and_back():
    async with analysing(after("move 2; fill; end"), seats=()) as (pilot, _screen):
        trial = await after_keys(pilot, "home", "t")
        start = trial.game
        await try_moves(pilot, ["move 9", "bet 5"])
        assert "Mistake −8" in part(trial, "banner")
        assert "It leaves 38% to win, and the best turn 46%." in part(trial, "panel")
        await press(pilot, "enter")
        assert trial.history.events[-1].verb == "roll"
        await after_keys(pilot, "e", "enter")
        assert trial.viewer == 1 and "Long walk" in part(trial, "hand")
        await press(pilot, *"uuuuu")
        assert (trial.game, trial.viewer) == (start, 0)
        await press(pilot, "u")
        assert "Nothing to undo" in part(trial, "banner")


async def test_a_click_on_a_place_begins_a_line_there_and_a_key_shows_the_best_instead():
    async with analysing() as (pilot, screen):
        await after_keys(pilot, "n")
        best, at = best_turns(screen.game)[0], screen.scrubber.at
        await click(pilot, "7 Fountain")
        trial = await thought(pilot)
        assert isinstance(trial, TrialScreen) and trial.cursor.focus == Spot(Zone.BOARD, 7)
        await try_moves(pilot, screen.study.decision_at(at).played.moves)
        assert "what was played in the game" in part(trial, "panel")
        await after_keys(pilot, "i")
        assert trial.history.events[at:] == [*best.moves, *best.sequel]


async def test_a_puzzle_keeps_its_answer_back_says_how_near_you_were_and_counts_the_solved():
    async with analysing(size=LARGE) as (pilot, screen):
        first, second, *others = screen.study.analysis.puzzles(0)
        puzzle = await after_keys(pilot, "z")
        assert isinstance(puzzle, PuzzleScreen) and len(puzzle.history.events) == first.at
        assert puzzle.game == puzzle.game.seen_by(0)
        await try_moves(pilot, best_turns(puzzle.game)[1].moves)
        assert "best turn 46%. The one played in the game left 29%." in part(puzzle, "panel")
        assert "Best turn:" not in prose(pilot.app)
        await press(pilot, "enter")
        await try_moves(pilot, first.decision.best.moves)
        assert "There is no better turn" in part(puzzle, "panel")
        await press(pilot, "enter", "i")
        assert puzzle.history.events[second.at] == second.decision.best.moves[0]
        await press(pilot, "c")
        await try_moves(pilot, second.decision.best.moves)
        await press(pilot, *"p" * (1 + len(others)))
        await until(pilot, f"Puzzles solved: 1 of {2 + len(others)}.")
        assert pilot.app.screen is screen


async def test_the_narrowest_scoreboard_still_says_whose_each_row_is():
    async with analysing(language="fr") as (_pilot, screen):
        _title, headings, *rows = (
            text_of(line).split() for line in screen.query_one("#panel").lines
        )
        assert headings == ["précision", "hasard", "choix"]
        assert [row[0] for row in rows[:3]] == ["A", "B", "C"]


async def test_with_no_seat_of_your_own_you_choose_whose_puzzles():
    async with analysing(seats=()) as (pilot, _screen):
        assert (await after_keys(pilot, "z", "down", "enter")).viewer == 1


async def test_the_summary_has_each_seats_figures_and_the_dice_beside_the_expected():
    async with analysing(size=TELEVISION) as (pilot, screen):
        await press(pilot, "s")
        own, dice = screen.study.analysis.summary(0), screen.study.analysis.dice()
        rows = [row.replace("−", "-").split() for row in screen_text(pilot.app).split("\n")]
        accuracy, luck, skill = next(row[3:6] for row in rows if row[:2] == ["A", "Player"])
        assert (int(accuracy), int(luck)) == (round(own.accuracy), round(100 * own.luck))
        assert int(skill) == -round(100 * own.loss)
        assert ["7", str(dice.rolled[5]), f"{dice.count / 6:.1f}"] in [row[:3] for row in rows]


@pytest.mark.parametrize("size", [UPRIGHT, LOW], ids=str)
async def test_a_finger_steps_picks_a_turn_on_the_chart_and_solves_a_puzzle(size):
    set_served(True)
    async with analysing(size=size, touch=True) as (pilot, screen):
        await tap(pilot, Command("left"), times=3, quickly=True)
        assert screen.turn == len(screen.study.turns) - 3
        marked = screen.study.bad_turns([0])
        moment = next(each for each in targets(screen) if getattr(each, "turn", -1) in marked)
        await tap(pilot, moment)
        await thought(pilot)
        assert screen.turn == moment.turn
        await tap(pilot, "Option 2")
        assert pilot.app.screen is screen
        await tap(pilot, "Option 2")
        await until(pilot, TrialScreen)
        await tap(pilot, "Leave")
        await tap(pilot, "Menu")
        assert "Play on" not in prose(pilot.app) and "p" not in screen.actions()
        await tap(pilot, "Puzzles")
        puzzle = await thought(pilot)
        for move in screen.study.analysis.puzzles(0)[0].decision.best.moves:
            await tap_move(pilot, move)
        assert "There is no better turn" in part(puzzle, "panel")


@pytest.mark.parametrize("events", [0, 3, 7, 8], ids=["none", "in the deal", "dealt", "mid-turn"])
async def test_a_record_that_has_hardly_begun_takes_every_key(events):
    async with analysing(replace(EXAMPLE, events=EXAMPLE.events[:events])) as (pilot, screen):
        for key in set(screen.actions()) - set(keymap.LEAVE.keys):
            for end in ("home", "end"):
                await press(pilot, end, key)
                while pilot.app.screen is not screen:
                    await press(pilot, "escape")
        assert "Fountain" in part(screen, "board")


@pytest.mark.parametrize(
    ("seats", "shown"), [((0,), {"lira"}), ((0, 1), set()), ((), {"lira", "far"})]
)
async def test_until_the_game_is_over_its_players_see_no_other_hand(seats, shown):
    async with analysing(after("move 2; fill; end; move 3; fill; end"), seats) as (pilot, screen):
        assert {event.card for event in screen.record.events if event.verb == "drew"} - {
            "?",
            None,
        } == shown
        await press(pilot, "home", "right")
        assert (card_name("far") in prose(pilot.app)) == ("far" in shown)


async def test_the_result_leads_to_the_analysis_which_is_made_only_once():
    async with Tables() as tables, brisk() as pilot:
        pilot.app.post(routes.SitDown(await tables.local()))
        await until(pilot, ResultScreen)
        first = await after_keys(pilot, "v")
        assert isinstance(first, AnalysisScreen) and "wins!" in part(first, "panel")
        assert first.record.events == EXAMPLE.events  # with the hands that the table had hidden
        assert (await after_keys(pilot, "q", "v")).study is first.study


async def test_a_replay_leads_to_the_analysis_of_its_turn_but_only_if_the_game_is_over():
    async with brisk(routes.ShowReplay(EXAMPLE)) as pilot:
        screen = await after_keys(pilot, "right", "right", "v")
        assert isinstance(screen, AnalysisScreen) and screen.turn == 2
        pilot.app.post(routes.ShowReplay(replace(EXAMPLE, events=EXAMPLE.events[:50])))
        replay = await thought(pilot)
        assert await after_keys(pilot, "v") is replay
        assert "not over" in part(replay, "banner")


async def test_a_table_without_hints_opens_no_analysis_during_its_game():
    async with Tables() as tables, brisk() as pilot:
        session = await tables.local(events=7)
        session.controls.set_options(replace(session.table.options, hints=False))
        pilot.app.post(routes.SitDown(session))
        await until(pilot, GameScreen)
        pilot.app.post(routes.ShowAnalysis(session.record()))
        await until(pilot, "without hints")
        assert isinstance(pilot.app.screen, GameScreen)


async def test_playing_on_starts_a_game_at_the_position_in_your_seat():
    async with analysing() as (pilot, screen):
        await press(pilot, "n", "p")
        at, shown = screen.scrubber.at, screen.game
        await click(pilot, "easy bot")
        await until(pilot, GameScreen)
        session = pilot.app.screen.session
        assert (len(session.events), session.seats, session.view(0)) == (at, (0,), shown)
        assert {seat.bot for seat in session.table.seats[1:]} == {"easy"}


async def test_a_host_is_warned_before_playing_on_closes_the_guests_screens():
    async with Tables() as tables, brisk() as pilot:
        session = await tables.local()
        pilot.app.post(routes.SitDown(session))
        await until(pilot, ResultScreen)
        await after_keys(pilot, "v")
        screen = await after_keys(pilot, "n")
        pilot.app.server = SimpleNamespace(is_open=True, has_guests=True)
        await press(pilot, "p", "enter")
        await until(pilot, "lose their screens")
        assert await after_keys(pilot, "enter") is screen
        assert pilot.app.router.follower.session is session
        await press(pilot, "p", "enter", "l")
        await until(pilot, GameScreen)
        assert pilot.app.router.follower.session is not session
