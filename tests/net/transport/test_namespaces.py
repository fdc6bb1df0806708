"""The real command on several machines: Linux network namespaces, joined only to each other."""

import os
import re
import subprocess

import pytest

from istanbul.net.storage.saves import read_record
from tests.helpers.printed_games import agree, await_events, events_of

BOT = ("--bot", "easy", "--pace", 0.03)


class Lan:
    def __init__(self, spawn, folder):
        self._spawn, self._folder = spawn, folder
        self.namespaces = []
        self.discovery = ""  # as for users: these broadcasts cannot leave the namespaces

    def namespace(self, name):
        return f"istanbul-{os.getpid()}-{name}"

    def ip(self, name, *commands):
        command = ["ip", "-n", self.namespace(name), "-batch", "-"]
        subprocess.run(command, input="\n".join(commands), text=True, check=True)

    def add(self, name):
        command = ["ip", "netns", "add", self.namespace(name)]
        subprocess.run(command, check=True, capture_output=True)
        self.namespaces.append(self.namespace(name))
        self.ip(name, "link set lo up")

    def add_switch(self):
        self.add("switch")
        for bridge in ("wifi", "vpn"):
            self.ip("switch", f"link add {bridge} type bridge", f"link set {bridge} up")

    def plug(self, name, address, bridge="wifi"):
        if self.namespace(name) not in self.namespaces:
            self.add(name)
        self.ip(
            "switch",
            f"link add {name}-{bridge} type veth peer name {bridge}0 netns {self.namespace(name)}",
            f"link set {name}-{bridge} master {bridge} up",
        )
        self.ip(name, f"addr add {address}/24 broadcast + dev {bridge}0", f"link set {bridge}0 up")

    def isolate(self, name, isolated=True):
        """Its packets vanish, and nothing tells it so."""
        self.ip("switch", f"link set {name}-wifi {'nomaster' if isolated else 'master wifi'}")

    def run(self, name, *words):
        env = {"ISTANBUL_HOME": str(self._folder / name), "ISTANBUL_DISCOVERY": self.discovery}
        prefix = ("ip", "netns", "exec", self.namespace(name))
        return self._spawn(*words, "--name", name, env=env, prefix=prefix)

    def host(self, name, *words):
        process = self.run(name, "host", "--headless", "--pace", 0, *words)
        return process, process.until(lambda: re.search(r"[\d.]+:\d+(?=,)", process.err))[0]

    def record(self, name):
        return read_record(next((self._folder / name / "saves").glob("*.istanbul")))


@pytest.fixture
def lan(spawn, tmp_path):
    lan = Lan(spawn, tmp_path)
    try:
        try:
            lan.add_switch()
            for number, name in enumerate(("ada", "ben", "cem"), 1):
                lan.plug(name, f"10.77.0.{number}")
        except (OSError, subprocess.CalledProcessError) as error:
            pytest.skip(f"network namespaces cannot be made here (Linux, root and ip): {error}")
        yield lan
    finally:
        for namespace in lan.namespaces:
            subprocess.run(["ip", "netns", "delete", namespace], check=True)


def test_tables_are_found_on_every_interface_but_not_those_bound_to_loopback(lan):
    lan.plug("cem", "10.88.0.3", "vpn")
    lan.plug("dia", "10.88.0.4", "vpn")
    lan.ip("cem", "route add default dev vpn0")
    offered = [lan.host(name)[1] for name in ("ada", "ada", "dia")]
    assert offered == ["10.77.0.1:14530", "10.77.0.1:14531", "10.88.0.4:14530"]
    lan.host("ben", "--bind", "127.0.0.1")
    seeker = lan.run("cem", "join")
    assert seeker.wait() == 0
    assert sorted(line.split("\t")[0] for line in seeker.out.splitlines()) == offered


def test_a_game_goes_on_after_a_partition_and_after_its_host_changes_address(lan):
    host, address = lan.host("ada", "--seats", 2)
    players = [lan.run(name, "join", address, *BOT) for name in ("ben", "cem")]
    await_events(players[0], 30)
    lan.isolate("ben")
    players[0].until(lambda: "not answering" in players[0].err)
    lan.isolate("ben", False)
    await_events(players[0], len(events_of(players[1])) + 30)
    lan.ip("ada", "addr flush dev wifi0", "addr add 10.77.0.9/24 broadcast + dev wifi0")
    assert [process.wait() for process in (*players, host)] == [0, 0, 0]
    agree(lan.record("ada"), *players)


def test_a_player_takes_over_and_the_others_follow_without_discovery(lan):
    lan.discovery = "off"
    host, address = lan.host("ada", "--seats", 3, "--bots", "easy", "--password", "sesame")
    table = (address, "--password", "sesame")
    ben = lan.run("ben", "join", *table, *BOT, "--take-over")
    cem = lan.run("cem", "join", *table, *BOT)
    await_events(cem, 30)
    lan.isolate("ada")
    host.popen.kill()
    assert (cem.wait(), ben.wait()) == (0, 0)
    record = lan.record("ben")
    agree(record, ben, cem)
    redealt = {event.args[0] for event in record.events if event.verb == "hand"}
    assert all(record.headers[f"seat {seat}"] not in ("ben", "cem") for seat in redealt)
