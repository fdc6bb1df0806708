"""An ssh session, which shows a guest's screen. Asked for anything else, it refuses."""

import asyncio
import contextlib

import asyncssh

from ...i18n import N_, first_spoken, locales_in, translated
from ...terminal.environment import Traits, colour_depth, is_dumb, traits_in
from ...terminal.modes import ENTER, KEEP_TITLE, LEAVE, RESTORE_TITLE
from ...terminal.streams import ascii_prose
from ..limits import BEAT, MAX_UNSENT
from ..port import Connection
from ..reception import Reception
from ..viewer import ENDINGS, Ending, Viewer
from ..wire import YOUR_CODE, Arrival, Window

_NO_FAULT = (Ending.LEFT, Ending.ELSEWHERE, Ending.CLOSED, Ending.ADJOURNED)
_NO_TERMINAL = N_("The game needs a terminal; run ssh in one, with no command after it.")
# Only these values, never the client's own, reach the guest's process.
_COLOURS = {
    None: {"TERM": "xterm", "NO_COLOR": "1"},
    "standard": {"TERM": "xterm"},
    "256": {"TERM": "xterm-256color"},
    "truecolor": {"TERM": "xterm-256color", "COLORTERM": "truecolor"},
}


class Terminal(asyncssh.SSHServerSession[bytes]):
    def __init__(
        self, reception: Reception, connection: Connection, guest: str, arrival: Arrival
    ) -> None:
        self._reception, self._connection = reception, connection
        self._guest, self._arrival = guest, arrival
        self._traits = Traits()
        self._viewer: Viewer | None = None
        self._task: asyncio.Task[None] | None = None
        self._writable = asyncio.Event()
        self._writable.set()

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        chan.set_write_buffer_limits(MAX_UNSENT)

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        channel = self._channel
        environment = {
            name.decode(errors="replace"): value.decode(errors="replace")
            for name, value in channel.get_environment_bytes().items()
        }
        arrival = self._arrival._replace(language=first_spoken(locales_in(environment)))
        kind = channel.get_terminal_type()
        environment["TERM"] = (kind or "")[:64]
        self._traits = traits_in(environment)
        if kind is None or is_dumb(environment):
            self._say_goodbye(translated(_NO_TERMINAL, arrival.language), 1)
            return
        window = Window(*channel.get_terminal_size()[:2], traits=self._traits)
        self._viewer = Viewer(arrival, window, _COLOURS[colour_depth(environment)])
        self._connection.settle()
        self._task = asyncio.create_task(self._show(self._viewer))

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if self._viewer:
            self._viewer.charge(len(data))
            self._viewer.type(data)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._viewer:
            self._viewer.charge(0)
            self._viewer.resize(Window(width, height, traits=self._traits))

    def eof_received(self) -> bool:
        return True  # someone with no more to type may still be watching

    def pause_writing(self) -> None:
        self._writable.clear()

    def resume_writing(self) -> None:
        self._writable.set()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._task:
            self._task.cancel()
        asyncio.get_running_loop().call_later(BEAT, self._connection.abort)

    async def _show(self, viewer: Viewer) -> None:
        channel, arrival = self._channel, viewer.arrival
        self._reception.receive(self._guest, viewer)
        try:
            with contextlib.suppress(OSError):  # the client has gone
                if not viewer.ending:
                    if arrival.code:
                        self._say(translated(YOUR_CODE, arrival.language).format(code=arrival.code))
                    channel.write(KEEP_TITLE + ENTER)
                    await viewer.attend(self._send(viewer))
                    channel.write(LEAVE + RESTORE_TITLE)
                if ending := viewer.ending:
                    sentence = translated(ENDINGS[ending], arrival.language)
                    self._say_goodbye(sentence, int(ending not in _NO_FAULT))
        finally:
            self._reception.screens.detach(self._guest, viewer)

    async def _send(self, viewer: Viewer) -> None:
        while True:
            self._channel.write(await viewer.next_output())
            await self._writable.wait()
            await self._connection.writable.wait()

    def _say(self, sentence: str) -> None:
        sentence = sentence if self._traits.encoding == "utf-8" else ascii_prose(sentence)
        self._channel.write(f"{sentence}\r\n".encode())

    def _say_goodbye(self, sentence: str, status: int) -> None:
        self._say(sentence)
        self._channel.exit(status)
        asyncio.get_running_loop().call_later(BEAT, self._connection.abort)
