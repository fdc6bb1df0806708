"""A Windows machine and a Linux one at one table."""

import contextlib
import time

import pytest

from istanbul.net.protocol.limits import IDLE
from tests.helpers.browser import CHROMIUM, Tab, chromium
from tests.helpers.friends import BOT, SERVING, Friend, all_finish, owners_play
from tests.helpers.guests import ENTER, SSH, Ssh, assert_no_screen_has_crashed
from tests.helpers.served_play import play_to_the_end, press_once, tap_once
from tools.platforms.systems import WINDOWS

HEIR = ("--take-over", "--stand-in", 1)
NAP = IDLE + 5  # long enough for the others to hang up


@pytest.fixture(params=["windows_hosts", "linux_hosts"])
def machines(request, friend, on_windows):
    """The host's kind, then the other."""
    return (on_windows, friend) if request.param == "windows_hosts" else (friend, on_windows)


def test_a_game_outlasts_a_guests_sleep_and_then_the_hosts(machines):
    hosts_kind, other_kind = machines
    ada, ben, cem = hosts_kind("ada"), other_kind("ben"), hosts_kind("cem")
    address = ada.host("--seats", 2)
    for guest in (ben, cem):
        guest.join(address)
    for sleeper in (ben, ada):
        cem.reaches((cem.log.game.round if cem.log else 0) + 2)
        with sleeper.asleep():
            time.sleep(NAP)
            played = owners_play(cem.log)
    assert "is gone" in cem.process.err and not cem.log.game.is_over
    all_finish(ada, ben, cem, keeping=played)
    assert ada.redealt() == set()


def test_a_guest_who_wakes_does_not_take_over_but_does_once_the_host_dies(machines):
    hosts_kind, other_kind = machines
    ada, ben, cem = hosts_kind("ada"), other_kind("ben"), hosts_kind("cem")
    address = ada.host("--seats", 2, "--stand-in", 6)
    ben.join(address, *HEIR)
    cem.join(address)
    ben.reaches(2)
    with ben.asleep():
        ada.process.until(lambda: any(seat.stand_in for seat in ada.saves()[0].table.seats))
    ada.process.until(lambda: not any(seat.stand_in for seat in ada.saves()[0].table.seats))
    assert "is gone" not in ben.process.err
    ada.kill()
    cem.says("on ben's machine")
    all_finish(ben, cem, keeping=owners_play(cem.log))


def test_a_save_made_on_one_is_resumed_on_the_other(machines):
    hosts_kind, other_kind = machines
    ada, ben = hosts_kind("ada"), other_kind("ben")
    ben.join(ada.host("--seats", 2, "--bots", "easy"))
    ben.reaches(3)
    ada.kill()
    moved = other_kind("ada")
    moved.resume()
    all_finish(moved, ben, keeping=owners_play(ben.log))


def test_a_windows_host_is_found_on_a_network_and_tells_its_guests_apart(lan, python_of, tmp_path):
    # Wine's sockets belong to its server, so this machine has a server of its own.
    own_server = {"WINE_FOLDER": "wine-in-a-namespace"}

    def on_windows(*words, env):
        return lan.start("ada", *words, env=env | own_server, python=python_of(WINDOWS))

    ada = Friend(on_windows, tmp_path, "ada")
    ada.run("host", "--headless", "--seats", 2, "--pace", 0)
    ada.says("Listening on 10.77.0.1:14530")
    listing = lan.run("ben", "join")
    assert listing.wait() == 0 and listing.out.startswith("10.77.0.1:14530\tada")
    guests = [lan.run(name, "join", "10.77.0.1", *BOT) for name in ("ben", "cem")]
    assert [process.wait() for process in (*guests, ada.process)] == [0, 0, 0]
    seats = {seat.name: seat.ip for seat in ada.saves()[0].table.seats}
    assert seats == {"ben": "10.77.0.2", "cem": "10.77.0.3"}


@pytest.mark.skipif(not (CHROMIUM and SSH), reason="needs Chromium and the OpenSSH client")
def test_a_windows_host_serves_a_phone_and_an_ssh_client(on_windows, monkeypatch):
    ada = on_windows("ada")
    ada.host("--seats", 3, "--bots", "medium", "--seed", 1, "--pace", 0, *SERVING)
    link, command = (way.strip() for way in ada.ways_in())
    with chromium(scale=1) as browser, contextlib.closing(Ssh(command, "cem")) as terminal:
        phone = Tab(browser).open(link).sit("Zoé")
        phone.until(lambda: "Your name" in terminal.text)
        terminal.write(ENTER)
        steps = {
            phone: lambda: tap_once(phone),
            terminal: lambda: press_once(terminal, terminal.write, phone),
        }
        play_to_the_end(phone, steps)
        assert ada.log.game.is_over and not phone.errors
    monkeypatch.setenv("ISTANBUL_HOME", str(ada.home))
    assert_no_screen_has_crashed()
