from dataclasses import replace

from istanbul.core.record import parse_record
from istanbul.tui import keymap, routes
from istanbul.tui.i18n import LANGUAGES, set_language
from istanbul.tui.present.keyboard import Mode
from istanbul.tui.present.lessons import FAREWELL, LEARNER, chapters
from istanbul.tui.present.text import Run, wrap
from istanbul.tui.screens.board.guide import GuideScreen
from istanbul.tui.screens.board.replay import ReplayScreen
from istanbul.tui.screens.home import HomeScreen
from tests.helpers.board import part, press_move
from tests.helpers.pilot import brisk, click, until
from tests.helpers.tables import EXAMPLE

NAMES = {"me": "A", "assistant": "a", **keymap.NAMES}


async def replaying(pilot, record=EXAMPLE, at=0):
    await pilot.app.push_screen(ReplayScreen(record, at))
    await pilot.pause()
    return pilot.app.screen


async def test_a_replay_steps_by_turn_by_round_and_by_event_both_ways():
    async with brisk(routes.ShowReplay(EXAMPLE)) as pilot:
        await until(pilot, ReplayScreen)
        screen = pilot.app.screen
        stops = []
        for keys in (["right"], ["down", "right"], ["down", "right"], ["up", "left"], ["left"]):
            await pilot.press(*keys)
            stops.append(screen.scrubber.at)
            assert screen.game == replace(EXAMPLE, events=EXAMPLE.events[: stops[-1]]).game()
        assert stops == [9, 13, 14, 13, 7]
        for key, at in (("pagedown", 13), ("end", len(EXAMPLE.events)), ("home", 0)):
            await pilot.press(key)
            assert screen.scrubber.at == at
        await click(pilot, "To the end")
        assert f"Player {EXAMPLE.game().winners[0] + 1} wins!" in part(screen, "banner")
        await click(pilot, "To the start")
        assert screen.scrubber.at == 0
        await pilot.press("q")
        await until(pilot, HomeScreen)


async def test_autoplay_runs_to_the_end_of_an_unfinished_record_and_stops():
    async with brisk() as pilot:
        screen = await replaying(pilot, replace(EXAMPLE, events=EXAMPLE.events[:12]))
        await pilot.press(*["down"] * 4, "left", "left", "p")
        await until(pilot, "The record stops here.")
        assert screen.scrubber.at == 12 and "p autoplay" in part(screen, "keys")


async def test_a_record_with_no_events_opens():
    async with brisk() as pilot:
        screen = await replaying(pilot, replace(EXAMPLE, events=()))
        await pilot.press("right", "left", "tab", "down", "down", "left", "p")
        assert "Fountain" in part(screen, "board")


async def test_an_export_is_the_same_record_and_overwrites_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "istanbul-game-1.txt").write_text("mine")
    async with brisk() as pilot:
        await replaying(pilot, at=40)
        await pilot.press("e")
        await until(pilot, "Exported to")
    assert (tmp_path / "istanbul-game-1.txt").read_text() == "mine"
    assert parse_record((tmp_path / "istanbul-game-2.txt").read_bytes()) == EXAMPLE


async def test_an_export_that_cannot_be_written_says_so(tmp_path, monkeypatch):
    def refuse(path, *_how, **_more):
        raise PermissionError(13, "Permission denied", str(path))

    monkeypatch.chdir(tmp_path)
    async with brisk() as pilot:
        await replaying(pilot)
        with monkeypatch.context() as patch:
            patch.setattr("pathlib.Path.open", refuse)
            await pilot.press("e")
        await until(pilot, "Cannot write")


async def test_the_guided_game_is_won_by_following_its_lessons():
    async with brisk() as pilot:
        pilot.app.post(routes.ShowGuide())
        screen = None
        for chapter in chapters():
            await until(
                pilot,
                lambda last=screen: (
                    isinstance(pilot.app.screen, GuideScreen) and pilot.app.screen is not last
                ),
            )
            await pilot.pause()
            screen = pilot.app.screen
            for index, (event, lesson) in enumerate(chapter.steps, len(chapter.opening)):
                await until(
                    pilot,
                    lambda s=screen: (
                        s.keyboard.mode is not Mode.WAITING and s.game == s.keyboard.view()
                    ),
                )
                if len(screen.history.events) == index:
                    assert lesson.text.format(**NAMES)[-30:] in part(screen, "log")
                    await press_move(pilot, event)
        await until(pilot, "Play a real game")
        assert len(screen.history.events) == len(chapter.events) and screen.game.winners == [
            LEARNER
        ]
        await pilot.press("down", "enter")
        await until(pilot, HomeScreen)


async def test_the_guide_turns_a_stray_move_down_kindly_and_can_be_left():
    async with brisk() as pilot:
        pilot.app.post(routes.ShowGuide())
        await until(pilot, "Welcome!")
        await pilot.press("right", "enter")
        await until(pilot, "For this lesson, choose: Fabric Warehouse")
        await pilot.press("i", "enter")
        await until(pilot, "You left an assistant")
        await pilot.press("q")
        await click(pilot, "Leave the guide")
        await until(pilot, HomeScreen)


def test_every_lesson_leaves_room_for_the_log_at_80_columns():
    lessons = {FAREWELL, *(lesson for chapter in chapters() for _event, lesson in chapter.steps)}
    for language in LANGUAGES:
        set_language(language)
        assert max(len(wrap([Run(lesson.told().format(**NAMES))], 78)) for lesson in lessons) <= 4
