"""The index is only a cache, and the merged names outlive a slip of the editor."""

import json
import os
from unittest import mock

import pytest

from istanbul.net.club import index, names
from istanbul.net.club.index import index_path, read_shelf, shelves
from istanbul.net.protocol.failures import Cause, Failure
from istanbul.net.storage import files
from istanbul.net.storage.folders import data_folder
from tests.helpers.club import finish
from tests.helpers.shelf import put, shelve


def winners():
    return [result.players[result.ranks.index(1)].name for result in read_shelf().results]


def test_only_the_saves_that_changed_are_read_again():
    first, second = finish("Ada", "Bob", when=1e9), finish("Bob", "Ada", when=2e9)
    shelve("unfinished")
    cold = read_shelf()
    with mock.patch.object(index, "outline_in", wraps=index.outline_in) as read:
        assert (read_shelf(), read.call_count) == (cold, 0)
        size = first.stat().st_size
        finish("Cem", "Bob", when=1e9, name=first.stem)
        assert first.stat().st_size == size
        assert (winners(), read.call_count) == (["Cem", "Bob"], 1)
    second.unlink()
    assert winners() == ["Cem"]
    assert second.name not in index_path().read_text()


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"",
        lambda data: data[:-9],
        lambda data: data.replace(b"Ada", b"Eve"),
        lambda data: data.replace(b"Ada", b"Eve").replace(b"index 1", b"index 2"),
        lambda data: index._heading(b'{"a":[1]}') + b'\n{"a":[1]}',
    ],
)
def test_a_spoilt_index_is_made_again(spoil):
    finish("Ada", "Bob")
    read_shelf()
    sound = index_path().read_bytes()
    index_path().write_bytes(spoil(sound))
    assert (winners(), index_path().read_bytes()) == (["Ada"], sound)


def test_the_book_opens_while_another_terminal_writes_the_index_or_where_none_can():
    finish("Ada", "Bob")
    with files.open_locked(data_folder() / ".club-index.new", create=True):
        assert winners() == ["Ada"]
    assert not index_path().exists()
    index_path().mkdir()
    assert winners() == ["Ada"]
    index_path().rmdir()
    with mock.patch.object(os, "open", side_effect=OSError(30, "Read-only file system")):
        assert winners() == ["Ada"]
    assert not index_path().exists()


def test_a_long_shelf_is_shown_as_it_is_read_with_the_latest_first():
    for number, name in enumerate(("Ada", "Bob", "Cem")):
        finish(name, "Eve", when=1e9 + number)
    seen = [([each.when - 1e9 for each in shelf.results], shelf.unread) for shelf in shelves(-1)]
    assert seen == [([], 3), ([2], 2), ([1, 2], 1), ([0, 1, 2], 0)]
    assert [shelf.unread for shelf in shelves(-1)] == [0]


def test_with_no_saves_nothing_is_written():
    assert read_shelf() == ([], [], 0)
    assert not data_folder().exists()


def test_saves_that_cannot_be_read_are_named_every_time():
    damaged = finish("Bob", "Ada")
    damaged.write_bytes(damaged.read_bytes().replace(b"move", b"mave", 1))
    empty = put("empty", b"")
    finish("Ada", "Bob")
    for _time in range(2):
        causes = {failure.path: failure.cause for failure in read_shelf().unreadable}
        assert causes == {str(damaged): Cause.SAVE_DAMAGED, str(empty): Cause.NOT_A_SAVE}
        assert winners() == ["Ada"]


@pytest.mark.parametrize(
    ("content", "kept"),
    [
        ('{"merged": {"Bobby": "Bo', {}),
        ("[]", {}),
        ('{"merged": []}', {}),
        ("[" * 100_000, {}),
        ('{"merged": {"Bobby": "Bob", "Eve": 3}}', {"Bobby": "Bob"}),
    ],
    ids=["cut", "a list", "merged is a list", "too deep", "one bad entry"],
)
def test_a_broken_file_of_names_is_reported_and_kept(content, kept):
    data_folder().mkdir()
    names.names_path().write_text(content)
    assert names.load_merges() == (kept, True)
    names.merge("Addie", "Ada")
    assert names.load_merges() == (kept | {"Addie": "Ada"}, False)
    assert (data_folder() / "club-names.broken-1.json").read_text() == content


def test_chains_and_circles_written_by_hand_come_to_one_name_and_later_fields_stay():
    data_folder().mkdir()
    merged = {"A": "B", "B": "C", "C": "A", "X": "x"}
    names.names_path().write_text(json.dumps({"format": 2, "merged": merged, "later": 1}))
    assert names.load_merges() == ({"B": "A", "C": "A"}, False)
    names.unmerge("B")
    stored = json.loads(names.names_path().read_text())
    assert stored == {"format": 2, "merged": {"C": "A"}, "later": 1}


def test_a_merge_that_cannot_be_stored_fails_and_loses_none_before_it():
    names.merge("Bobby", "Bob")
    full = mock.patch.object(files, "write_all", side_effect=OSError(28, "No space left"))
    with full, pytest.raises(Failure, match="disk_full"):
        names.merge("Addie", "Ada")
    assert names.load_merges().into == {"Bobby": "Bob"}
