import os

from istanbul.net.storage import keys
from istanbul.net.storage.folders import keys_folder


def released_key():
    key = keys.spare_key()
    key.release()
    return key.public


def test_once_enough_keys_are_kept_the_longest_unused_serves_again(monkeypatch):
    monkeypatch.setattr(keys, "KEYS_KEPT", 2)
    first, second = released_key(), released_key()
    os.utime(keys_folder() / "2.key", (0, 0))
    assert released_key() == second != first
    assert len(list(keys_folder().iterdir())) == 2


def test_a_damaged_key_is_neither_used_nor_overwritten(monkeypatch):
    monkeypatch.setattr(keys, "KEYS_KEPT", 1)
    lost = released_key()
    (keys_folder() / "1.key").write_text("not a key")
    assert keys.own_key([lost]) is None
    assert released_key() != lost
    assert (keys_folder() / "1.key").read_text() == "not a key"
