"""Pastes and emoji, on their whole way through a terminal."""

from tests.helpers.terminals import PLAY


def test_a_paste_that_the_terminal_does_not_mark_is_no_keys_and_loses_no_line(terminal):
    player = terminal(*PLAY, env={"TERM": "linux"}).until("Your turn")
    player.press("aey m x\r\x1b[1mq\x1b[0m\r", "nowhere to paste")
    assert player.shows("Where to?")
    player.press("m", "Settings").press("s", "Your name").press("n", "Confirm")
    player.press("first\rsecond\r", "first second")
    assert player.shows("Confirm")


def test_where_pastes_are_marked_keys_that_a_slow_link_held_up_are_still_keys(terminal):
    player = terminal(*PLAY).until("Your turn")
    player.press("+=_+=_+=_d", "Fill up")
    assert not player.shows("nowhere to paste")


def test_an_emoji_in_a_name_moves_no_column(terminal):
    player = terminal(*PLAY, "--name", "👍🏽👍🏽").until("Cards in hand")
    rows = [[row[x].data for x in range(56)] for row in player.screen.buffer.values()]
    assert len({row.index("/") for row in rows if "▤" in row and "/" in row and "★" in row}) == 1
