"""An error that nothing expected."""

import asyncio
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from istanbul.tui import crashes
from istanbul.tui.remote.guestbook import guests_folder
from istanbul.tui.signals import CRASHED
from istanbul.tui.stops import Stops
from tests.helpers.guests import Served, eventually
from tests.helpers.processes import LIMIT
from tests.helpers.terminals import PLAY, sabotaged, saved_draft

PASSWORD = "open-sesame"
FAIL = """
import asyncio, sys, threading
def fail(*_given):
    raise RuntimeError(f"planted beside {sys.argv}")
async def fail_later():
    fail()
"""
PLANT = """
from istanbul.tui import launch
prepare = launch.prepare_textual
def prepare_and_plant(*given, **named):
    prepare(*given, **named)
    from istanbul.tui.screens.{module} import {screen}
    {screen}.{method} = lambda self: {does}
launch.prepare_textual = prepare_and_plant
"""


def kept_in(sentence):
    return Path(re.fullmatch(r"Istanbul [^\n]+ (?:in|dans) (.+)", sentence)[1]).read_text("utf-8")


def raised(message):
    try:
        raise ValueError(f"cannot use {message}")
    except ValueError as error:
        return error


@pytest.mark.parametrize(
    "where",
    [
        "fail()",
        "self.run_worker(fail_later())",
        "asyncio.get_running_loop().call_soon(fail)",
        "threading.Thread(target=fail).start()",
    ],
)
def test_a_crash_restores_the_terminal_keeps_the_turn_and_names_its_file(terminal, where):
    plant = PLANT.format(
        module="board.base", screen="BoardScreen", method="_open_rules", does=where
    )
    command = sabotaged(FAIL + plant)
    game = terminal(*PLAY, "--name", PASSWORD, command=command).until("Where to?")
    game.press("d", "Fill up").type("r")
    assert game.ended() == CRASHED and game.is_restored
    details = kept_in(game.last_words)
    assert "in fail\n" in details and "RuntimeError: planted beside" in details
    assert PASSWORD not in details
    assert saved_draft() == ["move 2"]


def test_a_crash_in_a_task_ends_a_headless_host_with_one_translated_sentence():
    plant = "from istanbul.net.machine.node import Node\nNode.tick = fail"
    words = ("host", "--headless", "--bind=127.0.0.1", "--port=0", "--lang=fr")
    command = [*sabotaged(FAIL + plant), *words, "--password", PASSWORD]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=LIMIT)
    assert done.returncode == CRASHED and "Traceback" not in done.stderr
    details = kept_in(done.stderr.splitlines()[-1])
    assert "inattendue" in done.stderr and "planted" in details and PASSWORD not in details


def test_an_error_over_one_message_does_not_end_a_host(spawn):
    plant = """
from istanbul.net.machine.node import Node
hear = Node.from_peer
def once(*given):
    Node.from_peer = hear
    print("failing", file=sys.stderr, flush=True)
    fail()
Node.from_peer = once
"""
    words = ("host", "--headless", "--bind=127.0.0.1", "--port=0", "--seats=2", "--bots=easy")
    command = [*sabotaged(FAIL + plant), *words, "--pace=0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as host:
        try:
            address = re.search(r"127\.0\.0\.1:\d+", host.stderr.readline())[0]
            assert spawn("join", address, "--bot", "easy").wait() == 0
            assert host.wait(LIMIT) == 0 and "failing" in host.stderr.read()
        finally:
            host.kill()


async def test_a_guest_whose_screen_crashes_sees_nothing_of_it_and_the_host_no_secret(monkeypatch):
    plant = PLANT.format(module="rules", screen="RulesScreen", method="caption", does="fail()")
    code = f"{FAIL}{plant}\nfrom istanbul.tui.served.__main__ import main\nsys.exit(main())"
    monkeypatch.setattr("istanbul.tui.remote.process._COMMAND", (sys.executable, "-c", code))
    async with Served() as table:
        guest = await (await table.socket()).sit("Zoé")
        [errors] = guests_folder().rglob("errors.txt")
        await guest.type("r")
        details = await eventually(lambda: errors.read_text("utf-8"))
        guest.screen.reset()
        await guest.until("seated as Zoé")
        assert "RuntimeError: planted" in details and table.host.key not in details
        assert b"planted" not in guest.output and b"errors.txt" not in guest.output
        errors.write_bytes(b"")


def test_the_details_have_no_value_or_path_that_the_program_held():
    error = ExceptionGroup("several", [raised(f"{PASSWORD} 1234 !!! {Path.home()}")])
    details = crashes.details(error)
    assert "ValueError: cannot use _ _ _ _" in details and "in raised" in details
    assert str(Path(__file__).parent) not in details


def test_only_the_latest_crashes_are_kept_and_each_is_small():
    def endless():
        endless()

    with pytest.raises(RecursionError) as caught:
        endless()
    sentences = [crashes.report(caught.value) for _crash in range(crashes.KEPT + 3)]
    assert len(list(crashes.crashes_folder().iterdir())) == crashes.KEPT
    assert len(kept_in(sentences[-1])) < 10_000


def test_a_folder_that_cannot_be_written_costs_at_most_the_details(
    istanbul_home, tmp_path, monkeypatch
):
    istanbul_home.write_text("a file, where the folder should be")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    assert "ValueError" in kept_in(crashes.report(raised("it")))
    monkeypatch.setattr(tempfile, "tempdir", str(istanbul_home))
    assert "(ValueError)" in crashes.report(raised("it"))


def test_an_error_on_one_connection_is_no_crash():
    async def work():
        fail = asyncio.get_running_loop().call_exception_handler
        fail({"exception": raised("junk"), "transport": None})
        fail({"exception": ConnectionResetError()})
        await asyncio.sleep(0)
        return "played on"

    assert Stops().run(work()) == "played on"
