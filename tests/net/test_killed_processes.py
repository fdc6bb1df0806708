"""The real command, ended without warning."""

import sys

import pytest

from istanbul.net.storage.saves import read_record
from tests.helpers.printed_games import agree, await_events, events_of

HOST = ("host", "--headless", "--bind", "127.0.0.1", "--port", 0, "--pace", 0)
BOT = ("--bot", "easy", "--pace", 0.02)


def kill(process):
    process.popen.kill()
    process.wait()


def test_after_kill_9_of_the_host_nothing_seen_is_lost_and_all_carry_on(spawn, tmp_path):
    host = spawn(*HOST, "--seats", 3, "--bots", "easy", "--password", "sesame", "--save", "game")
    table = (host.address(), "--password", "sesame")
    fan = spawn("watch", *table, "--plain")
    fan.until(lambda: fan.err)
    peers = [fan, spawn("join", *table, *BOT), spawn("join", *table, *BOT)]
    for events in (30, 90, 150):
        await_events(peers[1], events)
        kill(host)
        seen = max((events_of(peer) for peer in peers), key=len)
        saved = [event.masked() for event in read_record(tmp_path / "game").events]
        assert saved[: len(seen)] == seen
        host = spawn("resume", "game", "--headless", "--pace", 0)
    assert [process.wait() for process in (*peers, host)] == [0] * 4
    agree(read_record(tmp_path / "game"), *peers)


def test_a_killed_player_gets_seat_and_hand_back_with_the_same_command(spawn, tmp_path):
    host = spawn(*HOST, "--seats", 2, "--bots", "easy", "--save", "game")
    command = ("join", host.address(), *BOT)
    first = spawn(*command)
    await_events(first, 40)
    kill(first)
    second = spawn(*command)
    assert (second.wait(), host.wait()) == (0, 0)
    assert second.out.startswith(first.out)
    agree(read_record(tmp_path / "game"), second)


@pytest.mark.skipif(sys.platform != "linux", reason="changes the limits of a running process")
def test_a_host_that_cannot_write_says_so_and_goes_on_once_it_can(spawn, tmp_path):
    from resource import RLIM_INFINITY, RLIMIT_FSIZE, prlimit

    host = spawn(*HOST, "--seats", 2, "--bots", "easy", "--save", "game")
    address = host.address()
    room = (tmp_path / "game").stat().st_size + 2500  # bytes: the start, and a few turns
    prlimit(host.popen.pid, RLIMIT_FSIZE, (room, RLIM_INFINITY))
    player = spawn("join", address, "--bot", "easy")
    host.until(lambda: "full" in host.err)
    assert len(read_record(tmp_path / "game").events) >= len(events_of(player))
    prlimit(host.popen.pid, RLIMIT_FSIZE, (RLIM_INFINITY, RLIM_INFINITY))
    assert (player.wait(), host.wait()) == (0, 0)
    agree(read_record(tmp_path / "game"), player)
