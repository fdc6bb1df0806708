"""The screen, on terminals as people have them."""

import re
import signal
import subprocess

import psutil

from istanbul.tui.settings import settings_path
from tests.helpers.processes import COMMAND, LIMIT
from tests.helpers.terminals import PLAY, saved_draft

JUNK = [
    b"\xe9",
    b"\xff\xfe\xc3\0",
    b"\x1b[M \xff\xff\x1b[M#\xff\xff",
    b"\x1b[1092::97u\x1b[99999999u\x1b[48;0;0;0;0t\x1b[<0;1;999m",
    b"\x1b[" + b"1;" * 5000 + b"m",
    b"\x1b]52;c;" + b"bad" * 2000 + b"\x07",
    b"\x1a\x1c\x13",  # which would suspend it, kill it and stop its output
]


def colours(terminal):
    kinds = {
        "truecolor": rb"[\[;]38;2;",
        "256": rb"[\[;]38;5;",
        "standard": rb"\[(1;)?[39][0-7][;m]",
    }
    return {kind for kind, pattern in kinds.items() if re.search(pattern, terminal.output)}


def test_no_input_ends_the_game_and_an_old_mouse_and_another_alphabet_play_it(terminal):
    game = terminal(*PLAY, "--name", b"Zo\xe9").until("Your turn, Zoé!")
    for junk in JUNK:
        game.type(junk)
    game.press("в", "Fill up").press("г", "Where to?")
    row, line = next(each for each in enumerate(game.screen.display) if "Fabric" in each[1])
    place = bytes([33 + line.index("Fabric"), 33 + row])
    game.press(b"\x1b[M " + place + b"\x1b[M#" + place, "Fill up")
    game.type(b"\x03")
    assert game.ended() == 0 and game.is_restored
    assert saved_draft() == ["move 2"]


def test_a_latin_1_terminal_gets_ascii_unasked_and_types_its_own_letters(terminal):
    game = terminal(env={"LANG": "fr_FR.ISO-8859-1"}, encoding="latin-1").until("Reglages")
    game.press("s", "ASCII").press("n", "Valider").press(b"Zo\xe9\r", "Zoe")
    game.press("a", "pas regle en UTF-8").type(b"\x03")
    assert game.ended() == 0
    assert game.output.isascii() and b"\\u" not in game.output
    stored = settings_path().read_text("utf-8")
    assert "Zo\\u00e9" in stored and "ascii" not in stored


def test_a_terminal_with_wide_symbols_is_never_painted_with_them(terminal):
    game = terminal(*PLAY, wide=True).until("Where to?").until("goal 5*")
    assert game.text.isascii()


def test_a_late_answer_is_heeded_and_neither_becomes_keys_nor_costs_any(terminal):
    game = terminal(*PLAY, wide=True, answers=False)
    game.until(lambda: game.held_answers).press("d", "Fill up")
    assert not game.text.isascii()
    game.press("".join(game.held_answers), lambda: game.text.isascii())
    game.press("u", "Where to?")


def test_an_east_asian_locale_gets_ascii_until_its_terminal_says_otherwise(terminal):
    game = terminal(*PLAY, env={"LANG": "ja_JP.UTF-8"}, answers=False).until("goal 5*")
    assert game.text.isascii()
    game.press("".join(game.held_answers), "goal 5★")


def test_the_real_terminal_wins_and_stderr_gets_only_sentences(terminal, tmp_path):
    stray = {"TEXTUAL_DRIVER": "no:such", "TEXTUAL_PRESS": "ctrl+c", "TEXTUAL_COLOR_SYSTEM": "x"}
    env = {"COLUMNS": "10", "LINES": "5", "NO_COLOR": "", **stray}
    with (tmp_path / "log").open("wb") as log:
        game = terminal(*PLAY, env=env, stderr=log).until("Where to?")
    assert colours(game) == {"256"}
    game.resize((120, 40))
    game.until(lambda: "menu" in game.screen.display[39]).press("d", "Fill up").type(b"\x03")
    assert game.ended() == 0
    assert re.fullmatch(r"The game is saved\.[^\x1b\n]*\n", (tmp_path / "log").read_text("utf-8"))


def test_a_serial_vt100_of_no_size_gets_ascii_without_colour(terminal):
    game = terminal(*PLAY, env={"TERM": "vt100"}, size=(0, 0)).until("goal 5*").until("menu")
    assert not colours(game) and game.output.isascii()


def test_a_dumb_terminal_gets_a_sentence(terminal):
    game = terminal(*PLAY, env={"TERM": "dumb"})
    assert game.ended() == 2 and game.shows("TERM") and b"\x1b" not in game.output


def test_help_fits_the_terminal_and_the_locale_and_columns_counts_without_one(terminal, spawn):
    env = {"COLUMNS": "40", "LC_ALL": "C"}
    shown = terminal("play", "--help", "--lang", "fr", env=env, size=(120, 40))
    piped = spawn("play", "--help", "--lang", "fr", env=env)
    assert shown.ended() == piped.wait() == 0
    assert shown.output.isascii() and piped.out.isascii()
    assert len(shown.text.split("\n")[0].rstrip()) > 80 > len(piped.out.split("\n")[0])


def test_a_password_that_is_not_utf_8_is_still_a_password(terminal):
    words = ("host", "--headless", "--bind=127.0.0.1", "--port=0", "--password")
    terminal(*words, env={"LANG": "C"}).until("Password").press(b"s\xe9same\n", "Listening on")


def test_a_terminal_that_goes_without_a_signal_ends_the_program_and_keeps_the_turn(terminal):
    game = terminal(*PLAY).until("Where to?").press("d", "Fill up")
    game.close_window()
    assert game.ended() == 129
    assert saved_draft() == ["move 2"]


def test_being_suspended_gives_the_terminal_back_and_going_on_repaints_it(terminal):
    game = terminal(*PLAY).until("Where to?")
    game.popen.send_signal(signal.SIGTSTP)
    game.until(lambda: psutil.Process(game.popen.pid).status() == psutil.STATUS_STOPPED)
    game.until(lambda: game.is_restored).screen.reset()
    game.popen.send_signal(signal.SIGCONT)
    game.until("Where to?").press("d", "Fill up")
    game.popen.send_signal(signal.SIGCONT)
    game.type(b"\x03")
    assert game.ended() == 0 and game.is_restored


def test_nothing_that_claims_to_be_a_terminal_but_is_none_gets_a_screen():
    nothing = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
    done = subprocess.run([*COMMAND, "play"], **nothing, stderr=subprocess.PIPE, timeout=LIMIT)
    assert done.returncode == 2 and b"needs a terminal" in done.stderr
