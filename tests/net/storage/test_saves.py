import errno
import os
import sys

import pytest

from istanbul.net.protocol.failures import Cause, Failure
from istanbul.net.storage import files, saves
from istanbul.net.storage.saves import State
from tests.helpers.sessions import (
    eventually,
    failure_of,
    finish,
    live,
    local_game,
    opened,
    play_turn,
    resume,
)


def local(**options):
    return local_game(["Ada", "Ben"], [], shuffle=False, **options)


def states():
    return [save.state for save in saves.all_saves()]


async def abandoned(**options):
    session = await opened(local(**options))
    await play_turn(session)
    await session.close()
    return session


@live
async def test_a_local_game_is_listed_and_resumes_where_it_stopped():
    first = await abandoned()
    [info] = saves.all_saves()
    assert (info.path, info.state) == (first.save_path, State.READY)
    assert (info.game.kind, info.game.seats, info.game.round) == ("local", (0, 1), 1)
    again = await opened(resume(pace=2))
    assert (again.events, again.is_local, again.table.options.pace) == (first.events, True, 2)
    assert states() == [State.IN_USE]
    await finish(again)
    await again.close()
    assert states() == [State.FINISHED]
    assert list(next(saves.all_saves()).game.winners) == again.game.winners
    assert saves.read_record(info.path) == again.record()
    assert (await failure_of(resume())).cause is Cause.NO_SAVE


@live
async def test_a_half_played_turn_is_kept_on_quitting_until_it_is_undone_or_played():
    session = await opened(local())
    session.play("move 2")
    session.play("fill")
    for draft, then in ((2, "undo"), (1, "undo"), (0, "move 3"), (1, "end"), (0, "move 2")):
        await session.close()
        session = await opened(resume())
        assert len(session.draft) == draft
        if then == "undo":
            session.undo()
        else:
            session.play(then)
    assert [str(event) for event in saves.read_record(session.save_path).events[6:]] == [
        "move 3",
        "end",
    ]


@live
async def test_the_latest_unfinished_game_is_resumed_by_default():
    paths = [(await abandoned(seed=1)).save_path for _ in range(3)]
    for path, age in zip(paths, (300, 100, 200), strict=True):
        os.utime(path, (0, 1e9 - age))
    assert (await opened(resume())).save_path == paths[1]
    failure = await failure_of(resume())
    assert (failure.cause, failure.path) == (Cause.SAVE_LOCKED, str(paths[1]))


@live
async def test_a_torn_tail_is_cut_on_resuming_but_not_by_reading():
    path = (await abandoned()).save_path
    whole = path.read_bytes()
    path.write_bytes(whole + b'0badc0de {"at":8,"ev')
    assert saves.read_record(path).events and path.read_bytes() != whole
    session = await opened(resume(path))
    assert path.read_bytes() == whole
    await play_turn(session)
    assert saves.read_record(path).events == session.events


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b"Ada", b"Eve", Cause.SAVE_DAMAGED),
        (b"save 1", b"save 2", Cause.SAVE_TOO_NEW),
        (b"istanbul", b"ankara", Cause.NOT_A_SAVE),
    ],
)
@live
async def test_a_save_that_cannot_be_read_is_named_and_left_alone(old, new, cause):
    path = (await abandoned()).save_path
    path.write_bytes(spoiled := path.read_bytes().replace(old, new, 1))
    failure = await failure_of(resume(path))
    assert (failure.cause, failure.path, path.read_bytes()) == (cause, str(path), spoiled)
    assert states() == [State.UNREADABLE]
    # Asked for the latest, it does not quietly open an older game instead.
    assert (await failure_of(resume())).cause is cause


@live
async def test_a_save_in_use_can_be_read_but_not_resumed():
    session = await opened(local())
    assert (await failure_of(resume(session.save_path))).cause is Cause.SAVE_LOCKED
    assert saves.read_record(session.save_path).headers["seat 1"] == "Ben"


@live
async def test_a_wrong_path_gets_its_own_cause_and_no_file_is_overwritten(tmp_path):
    notes = tmp_path / "notes"
    notes.write_text("mine")
    assert (await failure_of(resume(tmp_path / "none"))).cause is Cause.SAVE_MISSING
    assert (await failure_of(resume(tmp_path))).cause is Cause.NOT_A_SAVE
    assert (await failure_of(local(save=notes))).cause is Cause.SAVE_EXISTS
    assert (await failure_of(local(save=notes / "game"))).cause is Cause.FILE_ERROR
    assert notes.read_text() == "mine"


@live
async def test_a_full_disk_holds_the_game_says_so_and_loses_nothing(monkeypatch):
    def full(file):
        raise OSError(errno.ENOSPC, "No space left on device")

    session = await opened(local_game(["Ada"], ["easy"], shuffle=False))
    events, whole = session.events, session.save_path.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(files, "sync", full)
        session.play("move 9")
        session.play("bet 7")
        assert (session.failure.cause, session.events) == (Cause.DISK_FULL, events)
        assert session.save_path.read_bytes() == whole
        with pytest.raises(Failure, match="disk_full"):
            session.controls.pause()
    await session.until(lambda: session.can_play)
    assert (session.failure, session.events[-1].verb) == (None, "roll")

    session.controls.pause()
    session.play("end")
    session.controls.pause(False)
    with monkeypatch.context() as patch:
        patch.setattr(files, "sync", full)
        await eventually(lambda: session.failure)
    await session.until(lambda: session.can_play)
    assert saves.read_record(session.save_path).game().round == 2


@live
async def test_a_rematch_gets_a_file_of_its_own_and_a_lobby_leaves_none(tmp_path):
    session = await opened(local(save=tmp_path / "game.save"))
    for at_once in (True, False):
        await finish(session)
        session.controls.rematch(at_once=at_once)
    await session.close()
    paths = sorted(tmp_path.glob("*.save"))
    assert [path.name for path in paths] == ["game-2.save", "game.save"]
    assert all(saves.read_record(path).game().is_over for path in paths)


@pytest.mark.skipif(sys.platform == "win32", reason="a profile folder is private already")
@live
async def test_a_save_is_private_to_its_user():
    assert (await abandoned()).save_path.stat().st_mode & 0o077 == 0
