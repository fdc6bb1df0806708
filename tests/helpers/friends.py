"""Players without a screen, each a real process with a home of its own, on loopback."""

import contextlib
import re
import signal
import socket

import pytest

from istanbul.net.protocol.failures import Failure
from istanbul.net.storage.saves import read_save

PACE = ("--pace", 0.1)  # so that a game does not end before a test has disturbed it
BOT = ("--bot", "easy", *PACE)
SERVING = ("--web", 0, "--ssh", 0)
HERE = ("--bind", "127.0.0.1")


class Friend:
    def __init__(self, spawn, folder, name, env=None):
        self.name, self.home, self.process = name, folder / name, None
        self._spawn, self._env = spawn, env or {}

    def run(self, *words):
        named = () if words[0] == "resume" else ("--name", self.name)
        self.process = self._spawn(
            *words, *named, env={"ISTANBUL_HOME": str(self.home)} | self._env
        )
        return self.process

    def host(self, *words):
        return self.run("host", "--headless", *HERE, "--port", 0, *PACE, *words).address()

    def ways_in(self):
        """The link and the ssh command of a host that serves both."""
        found = self.process.until(lambda: re.search(r"(http\S+)\n.*(ssh .*)\n", self.process.err))
        return found.groups()

    def join(self, address, *words):
        return self.run("join", address, *BOT, *words)

    def resume(self, *words):
        return self.run("resume", "--headless", *PACE, *words)

    def kill(self):
        self.process.popen.kill()
        self.process.wait()

    @contextlib.contextmanager
    def asleep(self):
        """Its clock runs on."""
        self.process.popen.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.popen.send_signal(signal.SIGCONT)

    def says(self, words):
        self.process.until(lambda: words in self.process.err)

    def gives_way(self):
        """Waits for its port to close: a host that joins another at once says nothing of it."""
        ip, port = self.process.address().split(":")

        def is_closed():
            with socket.socket() as caller:
                return caller.connect_ex((ip, int(port)))

        self.process.until(is_closed)

    def saves(self):
        found = []
        for path in sorted(self.home.glob("saves/*.istanbul")):
            with contextlib.suppress(Failure):  # it is just being made
                found.append(read_save(path))
        return found

    @property
    def log(self):
        return next((saved.log for saved in self.saves() if not saved.aside), None)

    def reaches(self, round_):
        self.process.until(lambda: (log := self.log) and log.game.round >= round_)

    def redealt(self):
        """The names of those who have had new cards."""
        [saved] = (saved for saved in self.saves() if not saved.aside)
        seats = {event.args[0] for event in saved.log.events if event.verb == "hand"}
        return {saved.table.seats[seat].name for seat in seats}


def owners_play(log):
    """As the public sees it."""
    return log.seen_by(())[: log.tally.upto]


def all_finish(*friends, keeping=()):
    assert [friend.process.wait() for friend in friends] == [0] * len(friends)
    first, *others = (friend.log.seen_by(()) for friend in friends)
    assert friends[0].log.game.is_over and all(other == first for other in others)
    assert first[: len(keeping)] == list(keeping)


@pytest.fixture
def friend(spawn, tmp_path):
    return lambda name, env=None: Friend(spawn, tmp_path, name, env)


@pytest.fixture
def neighbour(lan, tmp_path):
    """The same, each on a machine of its own: ada, ben, cem and dia."""
    lan.plug("dia", "10.77.0.4")

    def named(name):
        def spawn(*words, env):
            return lan.start(name, *words, env=env)

        return Friend(spawn, tmp_path, name)

    return named
