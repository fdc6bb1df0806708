import threading

from istanbul.tui.terminal.writer import Writer
from tests.helpers.processes import LIMIT


def test_a_stalled_terminal_holds_nothing_up_and_is_repainted_once_it_goes_on():
    written, going, stale = [], threading.Event(), threading.Event()

    def write(data):
        going.wait(LIMIT)
        written.append(data)

    writer = Writer(write, lost=lambda: None, stale=stale.set)
    for _repaint in range(10_000):
        writer.send(b"x")
    going.set()
    assert stale.wait(LIMIT)
    writer.finish(b"last", LIMIT)
    assert len(written) < 1000 and written[-1] == b"last"


def test_a_terminal_that_takes_no_output_is_lost():
    def write(_data):
        raise OSError

    lost = threading.Event()
    Writer(write, lost.set, stale=lambda: None).send(b"x")
    assert lost.wait(LIMIT)
