import faulthandler
import pickle
import sys

import pytest

from istanbul.core import Move
from istanbul.core.bots.player import (
    BotChoseIllegally,
    BotRaised,
    checked_choice,
    dumped_frame,
    running_line,
)
from tests.helpers.stage import Stage


def test_a_bot_gets_a_view_of_its_own_to_play_on():
    game, seen = Stage().game, []

    def choose(view):
        seen.append(view.hidden_cards(1))
        view.play("move 3")
        return "MOVE 2"

    assert (checked_choice(choose, game), seen, game) == (Move("move 2"), [["?"]], Stage().game)


@pytest.mark.parametrize("chosen", ["move 13", "hand 1 ?", "dance", None, 7])
def test_anything_but_a_legal_decision_is_refused_by_name(chosen):
    with pytest.raises(BotChoseIllegally) as refused:
        checked_choice(lambda view: chosen, Stage().game)
    assert str(refused.value) == str(chosen)


def test_a_bot_cannot_end_the_program():
    with pytest.raises(BotRaised, match="SystemExit: 3"):
        checked_choice(lambda view: sys.exit(3), Stage().game)


def raised_by(source, folder):
    """What `checked_choice` raises for a file `mine.py` with this source."""
    names = {}
    exec(compile(source, str(folder / "mine.py"), "exec"), names)
    with pytest.raises(BotRaised) as raised:
        checked_choice(names["choose"], Stage().game)
    return raised.value


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("1 / 0", "ZeroDivisionError: division by zero"),
        ("view.play('buy')", "IllegalMove: 'buy' is not legal now: see legal_moves()"),
        ("istanbul.core.Bot('best')", "ValueError: level must be"),
        ("random.choice([])", "IndexError: "),
        ("assert not view", "AssertionError ("),
        ("raise GeneratorExit('two\\nlines')", "GeneratorExit: two lines"),
        ("raise ValueError('long' * 999)", "ValueError: longlong"),
        ("raise type('Mute', (Exception,), {'__str__': None})", "Mute"),
    ],
)
def test_an_error_names_the_innermost_line_that_the_author_wrote(line, told, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = f"import istanbul.core, random\ndef think(view):\n {line}\nchoose = lambda v: think(v)"
    text = str(raised_by(source, tmp_path))
    assert text.startswith(told) and text.endswith(" (mine.py:3)") and len(text) < 200


def test_an_installed_bot_is_named_by_its_whole_path_in_any_process(tmp_path):
    folder = tmp_path / "site-packages"
    raised = pickle.loads(pickle.dumps(raised_by("choose = lambda view: {}['gem']", folder)))
    assert str(raised) == f"KeyError: 'gem' ({folder / 'mine.py'}:1)"
    assert isinstance(raised.error, KeyError)


def test_a_running_bot_can_be_found_at_its_line():
    found = []
    checked_choice(lambda _: found.append(running_line(sys._getframe())) or "move 2", Stage().game)
    assert found[0].endswith(f"test_player.py:{sys._getframe().f_lineno - 1}")


@pytest.mark.parametrize(
    "file", ["bot.py", "é/猫/🐈.py", 'a "b", line 1 in c.py', r"C:\x41\Users\bot.py"]
)
def test_a_file_is_named_as_it_was_after_pythons_own_dump_of_a_stack(file, tmp_path):
    code = compile("\nfaulthandler.dump_traceback(out, all_threads=False)", file, "exec")
    with (tmp_path / "dump").open("w") as out:
        exec(code, {"faulthandler": faulthandler, "out": out})
    heading, innermost, *_ = (tmp_path / "dump").read_text().splitlines()
    assert (dumped_frame(heading), dumped_frame(innermost)) == (None, (file, 2))
