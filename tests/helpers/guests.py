"""Served guests without a browser: the page's socket, and the real OpenSSH client."""

import asyncio
import contextlib
import os
import secrets
import shutil
import subprocess
import time

import aiohttp
import psutil
import pyte
from yarl import URL

from istanbul.tui.remote.guestbook import guests_folder
from istanbul.tui.remote.server import GuestServer
from tests.helpers.sessions import LIMIT, hosting

SSH = shutil.which("ssh") if os.name == "posix" else None
ENTER, DOWN, ESCAPE = "\r", "\x1b[B", "\x1b"


async def eventually(condition, about=str):
    deadline = time.monotonic() + LIMIT
    while not (found := condition()):
        assert time.monotonic() < deadline, f"never came:\n{about()}"
        await asyncio.sleep(0.01)
    return found


def screens_of(process=None):
    """The processes that show guests' screens."""
    found = []
    for child in psutil.Process(process).children():
        with contextlib.suppress(psutil.Error):
            if "istanbul.tui.served" in child.cmdline():
                found.append(child)
    return found


def assert_no_screen_has_crashed():
    """One that does is started again, which would hide it."""
    for path in guests_folder().rglob("errors.txt"):
        assert not path.read_bytes(), path.read_text("utf-8")


class Display:
    """What a terminal shows."""

    def __init__(self, size=(80, 24)):
        self.screen = pyte.Screen(*size)
        self.output = b""
        self._stream = pyte.ByteStream(self.screen)

    def feed(self, data):
        self.output += data
        self._stream.feed(data)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def shows(self, words):
        return words in " ".join(self.text.replace("│", " ").split())

    async def until(self, words):
        await eventually(lambda: self.shows(words), lambda: f"{words}\n{self.text}")

    async def press(self, keys, then):
        await self.type(keys)
        await self.until(then)

    async def sit(self, name=""):
        await self.until("Your name")
        await self.press(name + ENTER, "seated as")
        return self


class Socket(Display):
    """Does what the page does."""

    def __init__(self, client, link, secret=None, size=(80, 24), headers=None, **query):
        super().__init__(size)
        self.secret, self.ending, self.state = secret or secrets.token_hex(16), None, None
        self.is_reading = True
        self._client, self._link = client, URL(link)
        origin = str(self._link.origin())
        self._headers = {"Origin": origin, "Cookie": f"istanbul={self.secret}", **(headers or {})}
        invitation = self._link.path.strip("/")
        self._query = {"columns": size[0], "rows": size[1], "invitation": invitation}
        self._query |= {"tab": secrets.token_hex(4), "claim": "true", **query}

    async def connect(self):
        address = self._link.with_path("/page/socket").with_query(self._query)
        self.socket = await self._client.ws_connect(address, headers=self._headers, compress=15)
        self.reader = asyncio.create_task(self._read())
        return self

    async def _read(self):
        with contextlib.suppress(ConnectionError):
            async for message in self.socket:
                if message.type is aiohttp.WSMsgType.BINARY:
                    self.feed(message.data)
                    if self.is_reading:
                        await self.send("seen")
                elif message.type is aiohttp.WSMsgType.TEXT:
                    await self._obey(*message.json())

    async def _obey(self, kind, value=None):
        if kind == "beat":
            await self.send("beat")
        elif kind == "state":
            self.state = value
        else:
            self.ending = value

    async def send(self, *message):
        await self.socket.send_json(message)

    async def type(self, keys):
        await self.send("input", keys)

    async def ended(self):
        await eventually(self.reader.done, lambda: self.text)
        return self.ending

    async def close(self):
        await self.socket.close()


class Ssh(Display):
    """On a terminal of its own, with none of this user's configuration."""

    def __init__(self, command, login, key=None, *options, environment=None, size=(80, 24)):
        import pty
        import termios

        super().__init__(size)
        self._ours, theirs = pty.openpty()
        termios.tcsetwinsize(theirs, size[::-1])
        self.popen = subprocess.Popen(
            ["setsid", "--ctty", *ssh_words(command, login, key, *options)],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env={"PATH": os.environ["PATH"], "TERM": "xterm-256color", **(environment or {})},
        )
        os.close(theirs)
        os.set_blocking(self._ours, False)

    def read(self):
        with contextlib.suppress(OSError):
            while data := os.read(self._ours, 65536):
                self.feed(data)

    @property
    def text(self):
        self.read()
        return super().text

    def write(self, keys):
        os.write(self._ours, keys.encode())

    async def type(self, keys):
        self.write(keys)

    def resize(self, size):
        import termios

        self.screen.resize(*size[::-1])
        termios.tcsetwinsize(self._ours, size[::-1])

    async def ended(self):
        await eventually(lambda: self.text and self.popen.poll() is not None, lambda: self.text)
        self.read()
        return self.popen.returncode

    def kill(self):
        self.popen.kill()
        self.popen.wait()

    def close(self):
        self.kill()
        os.close(self._ours)


def ssh_words(command, login, key=None, *options):
    """`command` is the one that the host is shown."""
    _ssh, _flag, port, host = command.split()
    settings = [
        *("StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null", "LogLevel=ERROR"),
        *("SendEnv=LANG", "IdentityAgent=none", "IdentitiesOnly=yes"),
        f"IdentityFile={key}" if key else "PubkeyAuthentication=no",
    ]
    settled = [f"-o{setting}" for setting in settings]
    return [SSH, "-F", "/dev/null", *settled, *options, "-p", port, f"{login}@{host}"]


def new_ssh_key(path):
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path], check=True)
    return path


class Served(contextlib.AsyncExitStack):
    """A table hosted in this process, and served both ways."""

    def __init__(self, seats=4, **options):
        super().__init__()
        self._seats, self._options = seats, options

    async def __aenter__(self):
        self.errors = []
        asyncio.get_running_loop().set_exception_handler(lambda _, error: self.errors.append(error))
        self.callback(self._check)
        self.host = await hosting(self._seats, **self._options)
        self.push_async_callback(self.host.close)
        self.server = GuestServer(self.host)
        await self.server.open(0, 0)
        self.client = aiohttp.ClientSession(
            cookie_jar=aiohttp.DummyCookieJar(), connector=aiohttp.TCPConnector(limit=0)
        )
        self.push_async_callback(self.client.close)
        return self

    def _check(self):
        assert not self.errors, self.errors
        assert_no_screen_has_crashed()

    async def socket(self, secret=None, link=None, **options):
        return await Socket(self.client, link or self.server.link, secret, **options).connect()

    def ssh(self, login, key=None, *options, **more):
        client = Ssh(self.server.command, login, key, *options, **more)
        self.callback(client.close)
        return client

    @property
    def names(self):
        return [seat.name for seat in self.host.table.seats]

    async def presence(self, seat, *wanted):
        await eventually(lambda: self.host.table.seats[seat].presence in wanted)
