"""Several machines on one: Linux network namespaces, joined only to each other."""

import os
import re
import shutil
import subprocess

import pytest

from istanbul.net.storage.saves import read_record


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

    def lose(self, name, percent):
        """Drops that share of its IP packets in each direction, but none on its loopback."""
        if not shutil.which("nft"):
            pytest.skip("packets cannot be dropped here (nft)")
        drop = f"numgen random mod 100 < {percent} drop" if percent < 100 else "drop"
        self.ip(name, "link set wifi0 gso_max_segs 1")  # or a long message is a single packet
        rules = ["flush ruleset"]
        if percent:
            rules.append("add table inet loss")
            for hook, side in (("input", "iifname"), ("output", "oifname")):
                rules.append(
                    f"add chain inet loss {hook} {{ type filter hook {hook} priority 0; }}"
                )
                rules.append(f"add rule inet loss {hook} {side} != lo {drop}")
        command = [*self.inside(name), "nft", "-f", "-"]
        subprocess.run(command, input="\n".join(rules) + "\n", text=True, check=True)

    def readdress(self, name, address):
        self.ip(name, "addr flush dev wifi0", f"addr add {address}/24 broadcast + dev wifi0")

    def inside(self, name):
        return "ip", "netns", "exec", self.namespace(name)

    def run(self, name, *words, **options):
        named = () if words[0] == "resume" else ("--name", name)
        return self.start(name, *words, *named, **options)

    def start(self, name, *words, env=None, **options):
        own = {"ISTANBUL_HOME": str(self._folder / name), "ISTANBUL_DISCOVERY": self.discovery}
        return self._spawn(*words, env=own | (env or {}), prefix=self.inside(name), **options)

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
