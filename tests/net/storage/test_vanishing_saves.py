"""Whatever happens to a save while it is open, and whatever was unconfirmed on quitting."""

import shutil
import sys

import pytest

from istanbul.net.machine.status import Status
from istanbul.net.protocol.limits import CHAT_KEPT
from istanbul.net.storage import saves, store
from tests.helpers.sessions import (
    eventually,
    finish,
    join,
    live,
    local_game,
    opened,
    play_turn,
    public,
    resume,
    table_of,
    watch,
)

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be deleted")


def block_folder(path):
    shutil.rmtree(path.parent)
    path.parent.write_text("in the way")


def replace_with_old_copy(path):
    old = b"".join(path.read_bytes().splitlines(keepends=True)[:2])
    path.unlink()
    path.write_bytes(old)


MISHAPS = {
    "deleted": lambda path: path.unlink(),
    "renamed": lambda path: path.rename(path.with_suffix(".moved")),
    "emptied": lambda path: path.write_bytes(b""),
    "overwritten": lambda path: path.write_bytes(b"x" * path.stat().st_size),
    "added to": lambda path: path.write_bytes(path.read_bytes() + b'junk"}\n'),
    "an old copy put back": replace_with_old_copy,
    "folder deleted": lambda path: shutil.rmtree(path.parent),
    "folder renamed": lambda path: path.parent.rename(path.parent.with_name("elsewhere")),
    "folder blocked": block_folder,
    "home deleted": lambda path: shutil.rmtree(path.parent.parent),
}


def local(**options):
    return local_game(["Ada", "Ben"], [], shuffle=False, **options)


@pytest.mark.parametrize("mishap", MISHAPS)
@pytest.mark.parametrize("then", ["a move", "quitting", "nothing"])
@live
async def test_the_game_is_on_disk_again(mishap, then):
    session = await opened(local())
    await play_turn(session)
    MISHAPS[mishap](session.save_path)
    if then == "a move":
        await play_turn(session)
        assert saves.read_record(session.save_path).events == session.events
    elif then == "nothing":
        await eventually(lambda: any(info.game for info in saves.all_saves()))
    await session.close()
    assert session.save_failure is None
    assert (await opened(resume())).events == session.events


@live
async def test_a_file_that_someone_puts_in_its_place_is_left_alone():
    session = await opened(local())
    path = session.save_path
    path.unlink()
    path.write_text("mine")
    await play_turn(session)
    assert path.read_text() == "mine"
    assert saves.read_record(session.save_path).events == session.events


@live
async def test_a_guest_whose_home_is_deleted_keeps_the_save_and_the_key_to_its_seat(istanbul_home):
    ada, ben = await table_of("Ben")
    shutil.rmtree(istanbul_home)
    await play_turn(ada)
    await ben.close()
    again = await opened(resume(ben.save_path))
    await again.until(lambda: again.status is Status.CONNECTED)
    assert (again.seats, public(again)) == ((1,), public(ada))


@pytest.mark.parametrize("spoil", [lambda end: end[:-1], lambda end: end[:-2] + b"|\n"])
@live
async def test_a_save_with_a_spoilt_end_is_whole_and_can_be_played_on(spoil):
    first = await opened(local())
    await play_turn(first)
    await first.close()
    first.save_path.write_bytes(spoil(first.save_path.read_bytes()))
    again = await opened(resume())
    assert again.events == first.events
    await play_turn(again)
    assert saves.read_record(first.save_path).events == again.events


@live
async def test_a_save_that_others_keep_adding_to_stays_small(monkeypatch):
    monkeypatch.setattr(store, "COMPACT_SAVE", 8000)
    session = await opened(local())
    for n in range(100):
        session.controls.rename(1, f"Ben {n}")
        assert session.save_path.stat().st_size < 10_000
    await finish(session)
    assert saves.read_record(session.save_path) == session.record()


@pytest.mark.parametrize("way_back", ["resume", "join"])
@live
async def test_a_turn_submitted_while_the_host_was_away_is_played_after_quitting(way_back):
    ada, ben = await table_of("Ben")
    await play_turn(ada)
    await ben.until(lambda: ben.can_play)
    await ada.close()
    await ben.until(lambda: ben.status is Status.HOST_GONE)
    ben.play(next(move for move in ben.game.legal_moves() if "idle" in move.args))
    ben.play("end")
    turn = list(ben.draft)
    await ben.close()
    ada = await opened(resume(ada.save_path, port=0 if way_back == "join" else None))
    await opened(join(ada.addresses[0], "Ben") if way_back == "join" else resume(ben.save_path))
    await ada.until(lambda: list(ada.events[-2:]) == turn)


@live
async def test_a_move_that_awaited_its_roll_still_does_after_quitting():
    session = await opened(local())
    session.play("move 9")
    session.play("bet 7", submit=False)
    await session.close()
    again = await opened(resume())
    assert (again.draft, again.can_submit, again.can_undo) == (session.draft, True, True)
    again.submit()
    assert again.events[-1].verb == "roll"


@live
async def test_two_games_that_part_are_two_saves_and_the_one_set_aside_can_be_played_on():
    ada, ben = await table_of("Ben")
    await ada.close()
    await ben.until(lambda: ben.can_take_over)
    ben.take_over()
    await ben.until(lambda: ben.is_host)
    ben.controls.stand_in(0, "easy")
    await play_turn(ben)
    await ben.close()
    ada = await opened(resume(ada.save_path))
    ada.controls.go_on()
    ada.play("move 2 idle")
    ada.play("end")
    ben = await opened(resume(ben.save_path))
    await ada.until(lambda: ada.can_join_rival)
    left = ada.events
    ada.join_rival()
    await ada.until(lambda: ada.table.host_name == "Ben")
    assert [aside.name for aside in ada.set_aside] == ["Ada"]
    await ada.close()
    [aside] = (info for info in saves.all_saves() if info.game.aside)
    other = await opened(resume(aside.path))
    assert other.events == left
    other.controls.go_on()
    other.controls.stand_in(1, "easy")
    await finish(other)
    assert (other.rival, ben.is_host) == (None, True)


@live
async def test_only_the_latest_chat_is_kept():
    ada, _ = await table_of("Ben")
    fan = await opened(watch(ada.addresses[0], "Fan"))
    for n in range(2 * CHAT_KEPT):
        ada.say(f"line {n}")
        if n % 20 == 19:
            await fan.until(lambda n=n: fan.said == n + 1)
    for session in (ada, fan):
        assert (len(session.chat), session.chat[-1].text) == (CHAT_KEPT, f"line {n}")
        assert session.said_since(session.said - 2) == session.chat[-2:]
        assert session.said_since(0) == session.chat
