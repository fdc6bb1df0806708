"""No save is passed over in silence, by `resume` or by the list."""

import contextlib
import errno
import itertools
import os
from dataclasses import replace
from unittest import mock

import pytest

from istanbul.net.protocol.failures import Cause, Failure
from istanbul.net.protocol.limits import MAX_SAVE
from istanbul.net.storage import files, saves
from istanbul.net.storage.folders import data_folder, saves_folder
from istanbul.net.storage.journal import FINISHED, HEADING, JournalWriter, Kind
from istanbul.net.storage.saves import State, all_saves, delete_save, latest_unfinished
from istanbul.net.storage.store import FileStore
from tests.helpers.shelf import FINISHED_GAME, put, shelve

SHARED = FINISHED_GAME.table.id


def listed():
    return [(save.path.stem, save.state) for save in all_saves()]


def refusal():
    with pytest.raises(Failure) as raised:
        latest_unfinished()
    return raised.value.cause, raised.value.path


def forbid(monkeypatch, function, path):
    """Permissions would not stop root."""
    real = getattr(os, function)

    def guarded(target, *args, **kwargs):
        if str(target) == str(path):
            raise PermissionError(errno.EACCES, "Permission denied")
        return real(target, *args, **kwargs)

    monkeypatch.setattr(os, function, guarded)


@pytest.mark.parametrize(
    "content",
    [b"", b"notes", HEADING + b"{}\n", b"istanbul-save 2 base\n" + FINISHED, None],
    ids=["empty", "not a save", "damaged", "too new", "too big"],
)
def test_resume_gives_the_cause_that_opening_the_latest_would(content):
    shelve("older", 60)
    path = put("latest", HEADING + bytes(MAX_SAVE) if content is None else content)
    with pytest.raises(Failure) as opening:
        saves.read_save(path)
    assert refusal() == (opening.value.cause, str(path))
    assert listed() == [("latest", State.UNREADABLE), ("older", State.READY)]


@pytest.mark.parametrize("function", ["open", "stat", "listdir"])
def test_a_file_or_folder_that_may_not_be_used_is_named(function, monkeypatch):
    shelve("older", 60, folder=data_folder())
    path = shelve("latest")
    barred = saves_folder() if function == "listdir" else path
    with monkeypatch.context() as patch:
        forbid(patch, function, barred)
        assert refusal() == (Cause.FILE_ERROR, str(barred))
        assert listed() == [(barred.stem, State.UNREADABLE), ("older", State.READY)]
    assert latest_unfinished() == path


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="no pipes or plain links here")
def test_what_is_no_file_is_listed_without_being_opened():
    saves_folder().mkdir(parents=True)
    os.mkfifo(saves_folder() / "pipe.istanbul")
    (saves_folder() / "folder.istanbul").mkdir()
    (saves_folder() / "link.istanbul").symlink_to("nowhere")
    assert {save.path.stem: save.failure.cause for save in all_saves()} == {
        "pipe": Cause.NOT_A_SAVE,
        "folder": Cause.NOT_A_SAVE,
        "link": Cause.SAVE_MISSING,
    }


def test_a_save_beside_a_saves_folder_that_is_no_folder_is_found():
    path = shelve("fallback", folder=data_folder())
    saves_folder().touch()
    os.utime(saves_folder(), (0, 0))
    assert latest_unfinished() == path
    assert listed() == [("fallback", State.READY), ("saves", State.UNREADABLE)]


def test_a_locked_game_means_a_free_file_of_that_same_game_and_its_hosts_first():
    shelve("other", 1)
    shelve("rematch", 2, id=SHARED, game=2)
    shelve("aside", 3, id=SHARED, kind=Kind.HOST, aside=True)
    latest = shelve("ben", 0, id=SHARED, kind=Kind.GUEST)
    guest = shelve("cem", 4, id=SHARED, kind=Kind.GUEST)
    host = shelve("ada", 5, id=SHARED, kind=Kind.HOST)
    assert latest_unfinished() == host
    with files.open_locked(latest):
        assert latest_unfinished() == host
        with files.open_locked(host):
            assert latest_unfinished() == guest
            with files.open_locked(guest):
                assert refusal() == (Cause.SAVE_LOCKED, str(latest))


def test_a_free_guests_file_comes_before_that_of_a_host_since_replaced():
    branch = replace(FINISHED_GAME.table.branch, id=SHARED)
    shelve("ada", 5, id=SHARED, kind=Kind.HOST, branch=branch)
    assert shelve("ben", id=SHARED, kind=Kind.GUEST) == latest_unfinished()


def test_resume_takes_a_game_set_aside_only_for_want_of_another_and_never_the_archive():
    shelve("archived", folder=saves_folder() / "archive")
    with files.open_locked(shelve("finished", 1, over=True)):
        assert refusal() == (Cause.NO_SAVE, "")
    assert shelve("aside", 2, aside=True) == latest_unfinished()
    assert shelve("ordinary", 3) == latest_unfinished()
    assert listed() == [
        ("archived", State.ASIDE),
        ("aside", State.ASIDE),
        ("ordinary", State.READY),
        ("finished", State.FINISHED),
    ]


def test_unfinished_games_come_before_any_finished_one_is_parsed_and_none_is_parsed_twice():
    for number in range(30):
        shelve(f"won{number}", number, over=True)
    shelve("old", 999)
    put("bad", b"notes", 1000)
    with mock.patch.object(saves, "read_outline", wraps=saves.read_outline) as parse:
        assert (next(all_saves()).path.stem, parse.call_count) == ("old", 1)
        assert len(listed()) == len(listed()) == parse.call_count == 32
        shelve("old", 999, over=True)
        assert (listed()[-1], parse.call_count) == (("old", State.FINISHED), 33)


def test_a_list_that_looks_at_a_save_just_as_it_is_taken_does_not_stop_the_game(monkeypatch):
    lock, tries = files._lock, itertools.count(1)

    def lock_after_the_list(file):
        if str(file.name).endswith(".istanbul") and next(tries) % 4:
            raise BlockingIOError
        lock(file)

    store, saved = FileStore(), FINISHED_GAME
    with monkeypatch.context() as patch, contextlib.closing(store):
        patch.setattr(files, "_lock", lock_after_the_list)
        JournalWriter(store, saved.role).write(saved.table, saved.log)
        store.close()
        assert store.open(store.path).log.events == saved.log.events
        store.rewrite(saved)
    assert listed() == [(store.path.stem, State.FINISHED)]


@pytest.mark.parametrize("over", [False, True])
def test_a_save_in_use_is_not_deleted(over):
    path = shelve("game", over=over)
    with files.open_locked(path), pytest.raises(Failure, match="save_locked"):
        delete_save(path)
    assert path.exists()
    delete_save(path)
    assert listed() == []
