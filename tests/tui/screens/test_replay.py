from dataclasses import replace

from istanbul.core.record import parse_record
from istanbul.tui import routes
from istanbul.tui.screens.board.replay import ReplayScreen
from istanbul.tui.screens.home import HomeScreen
from tests.helpers.board import part
from tests.helpers.pilot import brisk, click, until
from tests.helpers.tables import EXAMPLE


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
