"""What the machine says of its own addresses, in a network namespace that leads nowhere."""

import ast
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.helpers.sessions import LIMIT

NAMESPACE = f"istanbul-{os.getpid()}-alone"
ASK = """
from istanbul.net.transport.interfaces import has_address, interfaces
print(([str(each.ip) for each in interfaces()], [ip for ip in {!r} if has_address(ip)]))
"""


def ip(*commands):
    command = ["ip", "-n", NAMESPACE, "-batch", "-"]
    subprocess.run(command, input="\n".join(commands), text=True, check=True)


def comes_to(offered, owned=(), lost=()):
    """The kernel takes a moment to mark a link as running, or as not."""
    code, deadline = ASK.format([*owned, *lost]), time.monotonic() + LIMIT
    command = ["ip", "netns", "exec", NAMESPACE, sys.executable, "-c", code]
    while True:
        answer = ast.literal_eval(subprocess.check_output(command, text=True))
        if answer == (offered, list(owned)):
            return
        assert time.monotonic() < deadline, answer


@pytest.fixture(autouse=True)
def machine():
    try:
        subprocess.run(["ip", "netns", "add", NAMESPACE], check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError) as error:
        pytest.skip(f"network namespaces cannot be made here (Linux, root and ip): {error}")
    try:
        ip("link set lo up")
        for number, name in enumerate(("cable", "wifi"), 1):
            ip(
                f"link add {name} type veth peer name {name}-far",
                f"addr add 10.77.{number}.1/24 dev {name}",
                f"link set {name} up",
                f"link set {name}-far up",
            )
        yield
    finally:
        subprocess.run(["ip", "netns", "delete", NAMESPACE], check=True)


def test_the_default_routes_address_comes_first():
    comes_to(["10.77.1.1", "10.77.2.1"])
    ip("route add default via 10.77.2.254")
    comes_to(["10.77.2.1", "10.77.1.1"])


def test_an_interface_that_is_unplugged_or_switched_off_is_left_out():
    ip("link set cable-far down")
    comes_to(["10.77.2.1"], owned=["10.77.2.1"], lost=["10.77.1.1"])
    ip("link set wifi down")
    comes_to([], owned=["127.0.0.2", "::1"], lost=["10.77.2.1"])


@pytest.mark.skipif(not Path("/proc/net/if_inet6").exists(), reason="no IPv6 here")
def test_an_ipv6_address_is_known_however_it_is_written():
    spellings = ["fd77::1", "FD77:0::0001", "fe80::77%wifi"]
    ip("addr add fd77::1/64 dev wifi nodad", "addr add fe80::77/64 dev wifi nodad")
    comes_to(["10.77.1.1", "10.77.2.1"], owned=[*spellings, "::ffff:10.77.1.1"], lost=["fd77::2"])
    ip("addr flush dev wifi")
    comes_to(["10.77.1.1"], lost=spellings)
