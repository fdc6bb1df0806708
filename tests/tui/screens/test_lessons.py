import json

import pytest

from istanbul.tui import routes
from istanbul.tui.present.keyboard import Mode
from istanbul.tui.present.lessons import FIRST_GAME, LESSONS, lesson_named
from istanbul.tui.present.lessons.lesson import LEARNER
from istanbul.tui.screens.board.game import GameScreen
from istanbul.tui.screens.board.guide import GuideScreen
from istanbul.tui.screens.home import HomeScreen
from istanbul.tui.screens.lessons import LessonsScreen
from istanbul.tui.screens.room.lobby import LobbyScreen
from istanbul.tui.settings import load_settings, settings_path
from tests.helpers.board import hosting, part, press_move, settled
from tests.helpers.lessons import follow, next_guide, opened, play, shows
from tests.helpers.pilot import LARGE, LOW, SMALL, UPRIGHT, brisk, click, press, prose, until
from tests.helpers.tables import Tables
from tests.helpers.taps import is_large_enough, tap, targets

DICE, POLICE = lesson_named("dice"), lesson_named("police")
WINDOWS = [(SMALL, False), ((80, 21), False), (LARGE, False), (UPRIGHT, True), (LOW, True)]


def stack_of(app):
    return [type(screen) for screen in app.screen_stack[1:]]


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize(("size", "touch"), WINDOWS)
@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
async def test_a_lesson_is_played_through_with_each_text_whole(lesson, size, touch, language):
    async with brisk(size=size, touch=touch, language=language) as pilot:
        await opened(pilot, lesson)
        async for screen, chapter, step in follow(pilot):
            assert shows(screen, chapter, step), prose(pilot.app)
            assert not touch or all(map(is_large_enough, targets(screen).values()))
        assert [event.masked() for event in screen.history.events] == [
            event.masked() for event in chapter.events
        ]
        assert screen.game.winners in ([], [LEARNER])
        assert load_settings()[0].lessons == [lesson.name]


async def test_the_first_game_leads_to_the_next_lesson_and_that_to_the_list():
    async with brisk() as pilot:
        await press(pilot, "g")
        await until(pilot, GuideScreen)
        await play(pilot)
        finished = pilot.app.screen
        await press(pilot, "enter")
        assert (await next_guide(pilot, finished)).lesson is LESSONS[1]
        await play(pilot)
        await click(pilot, "All the lessons")
        await until(pilot, "Done: 2 of 10")
        assert stack_of(pilot.app) == [HomeScreen, LessonsScreen]


async def test_the_list_remembers_what_is_done_and_points_at_what_is_not():
    settings_path().parent.mkdir(parents=True, exist_ok=True)
    settings_path().write_text(json.dumps({"lessons": [FIRST_GAME.name, "of a later release"]}))
    async with brisk() as pilot:
        await press(pilot, "l")
        await until(pilot, LESSONS[1].teaches[:40])
        assert "✓ Guided first game" in prose(pilot.app) and "Done: 1 of" in prose(pilot.app)
        await press(pilot, "enter")
        await until(pilot, GuideScreen)
        await play(pilot)
        await click(pilot, "All the lessons")
        await until(pilot, LESSONS[2].teaches[:40])
        assert stack_of(pilot.app) == [HomeScreen, LessonsScreen]
    assert load_settings()[0].lessons == [FIRST_GAME.name, "of a later release", LESSONS[1].name]


@pytest.mark.parametrize("size", [UPRIGHT, LOW])
async def test_a_finger_reaches_the_last_lesson_in_the_list(size):
    async with brisk(size=size, touch=True) as pilot:
        pilot.app.post(routes.ShowLessons())
        await until(pilot, LessonsScreen)
        for _row in range(size[1]):
            pilot.app.screen.menu.on_mouse_scroll_down()
        await until(pilot, LESSONS[-1].title)
        await tap(pilot, LESSONS[-1].title)
        assert (await next_guide(pilot, None)).lesson is LESSONS[-1]


async def test_a_finished_lesson_plays_no_further_and_offers_a_real_game():
    async with brisk() as pilot:
        screen = await opened(pilot, DICE)
        await play(pilot)
        await press(pilot, "e", "y", "i", "u", "a")
        assert len(screen.history.events) == len(DICE.chapters[0].events)
        await click(pilot, "Play a real game")
        await until(pilot, GameScreen)
        assert stack_of(pilot.app) == [GameScreen]


async def test_another_move_is_turned_down_by_name_and_a_hint_finds_the_right_one():
    async with brisk() as pilot:
        screen = await opened(pilot, POLICE)
        await press_move(pilot, "move 7")
        assert "For this lesson, choose: Police Station" in part(screen, "banner")
        await press(pilot, "i", "enter")
        await press_move(pilot, "send 5")
        assert "For this lesson, choose: Errand: Tea House" in part(screen, "banner")
        await press(pilot, "i", "enter")
        assert [str(move) for move in screen.session.draft] == ["move 12", "send 9"]


async def test_an_undo_goes_back_to_the_earlier_text_even_from_the_end():
    lesson = lesson_named("small-mosque")
    [chapter], steps = lesson.chapters, lesson.parts[0].steps
    async with brisk() as pilot:
        screen = await opened(pilot, lesson)
        await play(pilot, 2)
        assert shows(screen, chapter, steps[1])
        await press(pilot, "u", "u")
        assert shows(screen, chapter, steps[0])
        await play(pilot)
        await press(pilot, "u")
        assert shows(screen, chapter, steps[-2]) and "Next lesson" not in prose(pilot.app)
        await press_move(pilot, "green jewel")
        assert shows(screen, chapter, steps[-1]) and "Next lesson" in prose(pilot.app)


async def test_undoing_after_a_roll_or_a_turn_leaves_the_lesson_on_its_course():
    async with brisk() as pilot:
        screen = await opened(pilot, DICE)
        for moves in (2, 2):
            await play(pilot, moves)
            await press(pilot, "u")
            await settled(pilot, screen)
            assert pilot.app.screen is screen and screen.keyboard.mode is Mode.DECIDING
        await play(pilot)
        assert screen.game == DICE.chapters[0].before(DICE.farewell).seen_by(LEARNER)


async def test_a_lesson_left_halfway_is_not_done_and_can_be_started_again():
    async with brisk() as pilot:
        first = await opened(pilot, DICE)
        await play(pilot, 2)
        await press(pilot, "q")
        await click(pilot, "Start it again")
        again = await next_guide(pilot, first)
        assert len(again.history.events) == len(DICE.chapters[0].opening)
        await press(pilot, "q")
        await click(pilot, "Leave the lessons")
        assert stack_of(pilot.app) == [HomeScreen] and not load_settings()[0].lessons


async def test_the_rules_offer_no_lesson_from_within_one():
    async with brisk() as pilot:
        await opened(pilot, DICE)
        await press(pilot, "r", "l")
        assert LessonsScreen not in stack_of(pilot.app)


async def lesson_in_a_lobby(pilot, tables):
    host = await tables.host("Hana", seats=2, save=False)
    guest = await tables.join(host, "Ada")
    pilot.app.post(routes.SitDown(guest))
    await until(pilot, LobbyScreen)
    for label in ("Rules", "Lessons", "Black Market"):
        await until(pilot, label)
        await tap(pilot, label)
    await next_guide(pilot, None)
    return host, guest


@pytest.mark.parametrize("size", [UPRIGHT, LOW])
async def test_a_lesson_taken_in_a_lobby_leads_back_to_the_same_seat(size):
    async with Tables() as tables, brisk(size=size, touch=True) as pilot:
        host, guest = await lesson_in_a_lobby(pilot, tables)
        await play(pilot)
        assert "real game" not in prose(pilot.app)
        await tap(pilot, "Back to the table", 2)
        assert stack_of(pilot.app) == [LobbyScreen] and pilot.app.screen.session is guest
        assert [(seat.name, seat.presence) for seat in host.table.seats][1] == ("Ada", "here")


async def test_the_game_that_starts_takes_the_place_of_a_lesson():
    async with Tables() as tables, brisk(size=UPRIGHT, touch=True) as pilot:
        host, guest = await lesson_in_a_lobby(pilot, tables)
        await play(pilot, 2)
        host.controls.start()
        await until(pilot, GameScreen)
        assert stack_of(pilot.app) == [GameScreen] and pilot.app.screen.session is guest
        assert guest.seats and not load_settings()[0].lessons


async def test_a_lesson_over_a_game_says_when_the_table_waits_and_plays_nothing_there():
    def pass_turn(session):
        session.play(next(move for move in session.game.legal_moves() if "idle" in move.args))
        session.play("end")

    async with hosting() as (pilot, game, bob):
        ada = game.session
        if ada.can_play:
            pass_turn(ada)
        await until(pilot, lambda: bob.can_play)
        await press(pilot, "r", "l", "enter")
        screen, before = await next_guide(pilot, None), list(ada.events)
        await play(pilot, 3)
        assert "real table" not in part(screen, "banner") and list(ada.events) == before
        pass_turn(bob)
        await until(pilot, "The real table is waiting for you.")
        await press(pilot, "m")
        await click(pilot, "Back to the table")
        assert pilot.app.screen is game and ada.can_play
