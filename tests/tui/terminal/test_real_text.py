"""Pastes and emoji, on their whole way through a terminal."""

from istanbul.tui.terminal.streams import readable
from tests.helpers.terminals import PLAY


def test_a_paste_that_the_terminal_does_not_mark_is_no_keys_and_loses_no_line(terminal):
    player = terminal(*PLAY).until("Your turn")
    player.press("aey m x\r\x1b[1mq\x1b[0m\r", "nowhere to paste")
    assert player.shows("Where to?")
    player.press("m", "Settings").press("s", "Your name").press("n", "Confirm")
    player.press("first\rsecond\r", "first second")
    assert player.shows("Confirm")


def test_a_terminal_that_has_a_words_letters_but_no_joiner_shows_the_letters(terminal):
    player = terminal(*PLAY, "--name", "علی\u200cرضا", env={"TERM": "linux"})
    player.until("علیرضا")


def test_a_stray_byte_in_an_argument_costs_only_itself():
    assert readable("Иван\udcff") == "Иван"
    assert readable("Zo\udce9") == "Zoé"


def test_an_emoji_in_a_name_moves_no_column(terminal):
    player = terminal(*PLAY, "--name", "👍🏽👍🏽").until("Cards in hand")
    rows = [[row[x].data for x in range(56)] for row in player.screen.buffer.values()]
    assert len({row.index("/") for row in rows if "▤" in row and "/" in row and "★" in row}) == 1
