"""Pastes on a terminal that does not mark them."""

import pytest

from istanbul.tui.pastes import Burst


def test_text_faster_than_any_hand_is_one_paste_however_the_reads_part_it():
    burst = Burst()
    assert burst.takes("first line\rsec") and burst.takes("\x1b[31m") and burst.takes("ond")
    assert not burst.takes("\x1b[A")
    assert [paste.text for paste in burst.end()] == ["first line\rsecond"]
    assert not (burst.is_under_way or burst.takes("q") or burst.end())


def test_a_huge_paste_keeps_its_start():
    burst = Burst()
    assert all(burst.takes("word " * 1000) for _ in range(200))
    [paste] = burst.end()
    assert paste.text.startswith("word word") and len(paste.text) < 100_000


@pytest.mark.parametrize("keys", ["k\r", "pj\r\rey", "j" * 30, "hello wrold\x7f\x7f"])
def test_keys_typed_ahead_are_still_keys(keys):
    assert not Burst().takes(keys)
