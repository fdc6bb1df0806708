"""With the real OpenSSH client."""

import asyncio
import os
import re
import shutil
import subprocess

import pytest
from yarl import URL

from istanbul.tui.remote.wire import ToGuest
from istanbul.tui.terminal.modes import LEAVE
from tests.helpers.guests import (
    ENTER,
    SSH,
    Served,
    assert_no_screen_has_crashed,
    eventually,
    new_ssh_key,
    screens_of,
    ssh_words,
)
from tests.helpers.sessions import LIMIT

pytestmark = pytest.mark.skipif(
    not (SSH and shutil.which("setsid")), reason="needs OpenSSH's client, and Linux's setsid"
)


@pytest.fixture
def key(tmp_path):
    return new_ssh_key(tmp_path / "key")


async def outcome(words):
    return await asyncio.to_thread(
        subprocess.run, words, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=60
    )


async def test_the_name_is_filled_in_and_enter_takes_a_seat_in_the_clients_language(key):
    async with Served() as table:
        guest = table.ssh("Zoé", key, environment={"LANG": "fr_FR.UTF-8"})
        await guest.until("Votre nom")
        await guest.press(ENTER, "Ada")
        await table.host.until(lambda: table.names == ["Ada", "Zoé"])


async def test_a_key_gets_its_seat_and_its_half_played_turn_back_and_a_name_does_not(key, tmp_path):
    async with Served() as table:
        guest = await table.ssh("zoe", key).sit()
        table.host.controls.move_seat(1, 0)
        table.host.controls.start()
        await guest.until("Your turn")
        await guest.press("d", "Fill up")
        guest.kill()
        await table.presence(0, "quiet", "gone")
        await table.ssh("zoe", new_ssh_key(tmp_path / "other")).until("Ask for a seat")
        await table.ssh("zoe", key).until("Fill up")
        await table.presence(0, "here")


async def test_without_a_key_a_code_gets_the_seat_back():
    async with Served() as table:
        guest = await table.ssh("zoe").sit()
        code = re.search(rb"give the code (\w+)", guest.output)[1].decode()
        guest.kill()
        back = table.ssh("zoe")
        await back.until("Your code")
        await back.press("wrong" + ENTER, "That is not it.")
        await eventually(lambda: back.text.count("Your code") == 2)
        await back.press(code.upper() + ENTER, "seated as zoe.")
        namesake = table.ssh("zoe")
        await namesake.until("Your code")
        await namesake.type(ENTER)
        await namesake.sit()
        assert table.names == ["Ada", "zoe", "zoe 2"]
        table.host.controls.start()
        await back.until("Round 1")
        await back.press("m", f"give the code {code}")


@pytest.mark.parametrize("with_key", [True, False])
@pytest.mark.parametrize("method", ["keyboard-interactive", "password"])
async def test_a_guarded_table_asks_for_its_password(key, with_key, method):
    async with Served(password="sésame") as table:
        only = f"-oPreferredAuthentications=publickey,{method}"
        guest = table.ssh("zoe", key if with_key else None, only)
        await guest.until("assword")
        guest.screen.reset()
        await guest.press("sesame" + ENTER, "assword")
        assert not screens_of()
        await guest.type("sésame" + ENTER)
        await guest.sit()
        if with_key:
            await table.ssh("zoe", key, "-oBatchMode=yes").until("seated as zoe")


async def test_a_guarded_table_takes_its_invitation_too_but_no_key_alone(key):
    async with Served(password="sesame") as table:
        refused = await outcome(ssh_words(table.server.command, "zoe", key, "-oBatchMode=yes"))
        assert "Permission denied" in refused.stderr
        guest = table.ssh("zoe", key)
        await guest.until("Password")
        await guest.type(URL(table.server.link).name + ENTER)
        await guest.sit()


async def test_a_public_key_without_its_secret_half_is_not_its_owner(key, tmp_path):
    async with Served() as table:
        owner = await table.ssh("zoe", key).sit()
        public = shutil.copy(f"{key}.pub", tmp_path / "copied.pub")
        await table.ssh("zoe", public).until("Your name")
        assert owner.popen.poll() is None


async def test_there_is_no_command_file_transfer_or_forwarding(key, tmp_path):
    async with Served() as table:
        own_port = f"127.0.0.1:{URL(table.server.link).port}"
        asks = {
            (f"touch {tmp_path}/ran",): ((), "exec request failed"),
            ("sftp",): (("-s",), "subsystem request failed"),
            (): (("-W", own_port), "forwarding failed"),
        }
        for after, (options, refusal) in asks.items():
            done = await outcome([*ssh_words(table.server.command, "zoe", key, *options), *after])
            assert done.returncode and refusal in done.stderr
        for forward in (f"0:{own_port}", f"{tmp_path}/socket:{own_port}"):
            options = ("-N", "-oExitOnForwardFailure=yes", "-R", forward)
            done = await outcome(ssh_words(table.server.command, "zoe", key, *options))
            assert "port forwarding failed" in done.stderr
        done = await outcome(ssh_words(table.server.command, "zoe", key, "-T"))
        assert done.returncode == 1 and "needs a terminal" in done.stdout
        assert not (tmp_path / "ran").exists() and not screens_of()


async def test_a_clients_variables_do_not_reach_its_screens_process(key):
    async with Served() as table:
        sent = "-oSetEnv=ISTANBUL_HOME=/ PYTHONSTARTUP=x TEXTUAL=devtools"
        await table.ssh("zoe", key, sent, environment={"TERM": "../x"}).sit()
        [environment] = (process.environ() for process in screens_of())
        assert environment["ISTANBUL_HOME"] != "/" and environment["TERM"] == "xterm"
        assert not {"PYTHONSTARTUP", "TEXTUAL"} & environment.keys()


async def test_the_screen_follows_the_window_and_leaving_restores_the_terminal(key):
    async with Served() as table:
        guest = await table.ssh("zoe", key).sit()
        guest.resize((120, 40))
        await eventually(lambda: "Leave" in guest.text.split("\n")[39], lambda: guest.text)
        await guest.type("\x03")
        async with asyncio.timeout(LIMIT):
            while guest.popen.poll() is None and guest.text:  # no late repaint may undo leaving
                for viewer in table.server._reception.screens.viewers:
                    viewer.to_screen(ToGuest.REPAINT)
                assert_no_screen_has_crashed()
                await asyncio.sleep(0.002)
        assert await guest.ended() == 0
        assert b"You have left the table." in guest.output.partition(LEAVE)[2]
        await table.host.until(lambda: table.names == ["Ada"])


async def test_a_guest_gets_the_characters_and_colours_of_whichever_terminal_they_come_from(key):
    async with Served() as table:
        guest = table.ssh("Zo", key, environment={"LANG": "en_GB.ISO-8859-1"})
        await guest.until("Your name")
        os.write(guest._ours, b"\xe9\r")
        await guest.until("seated as Zoe")
        assert table.names == ["Ada", "Zoé"]
        assert guest.output.isascii() and b"38;5;" in guest.output
        table.host.controls.start()
        await guest.until("goal 6*")
        wide = table.ssh("zoe", key, environment={"LANG": "en_GB.UTF-8"})
        await wide.until("goal 6★")
        await wide.press("\x1b[1;2R" + "\x1b[1;3R" * 3, "goal 6*")
        await wide.press("к", "Mosque tiles")
        plain = table.ssh("zoe", key, environment={"TERM": "vt100"})
        await plain.until("goal 6*")
        assert b"38;5;" not in plain.output


async def test_a_dumb_terminal_is_told_so_in_letters_that_it_has(key):
    async with Served() as table:
        guest = table.ssh("zoe", key, environment={"TERM": "dumb", "LANG": "fr_FR"})
        assert await guest.ended() == 1
        assert b"terminal" in guest.output and guest.output.isascii()
