"""Serves the table's screen to guests: the one face of this folder that the host's screens use.

What only serving needs is imported once it is asked for.
"""

from __future__ import annotations

import asyncio
import contextlib
import importlib
import time
from functools import partial
from typing import TYPE_CHECKING, Literal

from ...net import starts
from ...net.loop import in_thread, poll
from ...net.protocol.address import Address
from ...net.protocol.failures import Cause, Failure
from ...net.protocol.text import clean
from ...net.session import Session
from ..i18n import _
from .guestbook import read_guestbook
from .limits import LINGER, SSH_PORTS, WEB_PORTS

if TYPE_CHECKING:
    from .port import Port
    from .reception import Reception

Way = Literal["web", "ssh"]
_USUAL_PORTS: dict[Way, range] = {"web": WEB_PORTS, "ssh": SSH_PORTS}
_TIDYING = 30  # seconds between looks for unattended screens
_GOODBYES = 1  # seconds for those still connected to be told


class CannotServe(Exception):
    """Its text is a sentence for the host."""


class GuestServer:
    def __init__(self, session: Session) -> None:
        """Nothing listens until `open`. It closes with the session."""
        self._session = session
        self._reception: Reception | None = None
        self._open: dict[Way, Port] = {}
        self._changing = asyncio.Lock()
        session.on_close.append(self.close)

    @property
    def is_open(self) -> bool:
        return bool(self._open)

    @property
    def link(self) -> str:
        """Empty unless browsers are served."""
        if not (self._reception and "web" in self._open):
            return ""
        invitation = self._reception.book.invitation if self._session.has_password else ""
        return f"http://{Address(self._ip(), self._open['web'].number)}/{invitation}".rstrip("/")

    @property
    def command(self) -> str:
        """Empty unless ssh clients are served."""
        return f"ssh -p {self._open['ssh'].number} {self._ip()}" if "ssh" in self._open else ""

    @property
    def has_guests(self) -> bool:
        """Whether anyone is looking at a screen served from here."""
        return bool(self._reception and self._reception.screens.viewers)

    async def open(self, web: int | None = True, ssh: int | None = True) -> None:
        """Each is a port, None for none, or True for this table's last one or else the usual.

        Raises `CannotServe`.
        """
        wanted: dict[Way, int | None] = {"web": web, "ssh": ssh}
        async with self._changing:
            for way, port in wanted.items():
                if port is not None and way not in self._open:
                    await self._open_way(way, port)

    async def open_for(self, start: starts.Listening, *, by_habit: bool = False) -> None:
        """As its flags ask, and as this table was last served. Raises `CannotServe`.

        `by_habit`, a new table whose flags say nothing is served both ways.
        """
        book, web, ssh = read_guestbook(self._session.table.id), start.web, start.ssh
        habit = by_habit and isinstance(start, starts.Host) and web is None and ssh is None
        await self.open(
            True if web is None and (book.web or habit) else web,
            True if ssh is None and (book.ssh or habit) else ssh,
        )

    def renew_invitation(self) -> None:
        """Raises `Failure`."""
        if self._reception:
            self._reception.renew_invitation()

    async def stop(self) -> None:
        """Closes, and stays closed when this table is resumed."""
        await self.close()
        if self._reception:
            self._reception.book.web = self._reception.book.ssh = 0
            self._reception.save()

    async def close(self) -> None:
        async with self._changing:
            opened, self._open = list(self._open.values()), {}
            self._advertise()
            for port in opened:
                port.stop_listening()
            if self._reception:
                await self._reception.screens.close_all(adjourned=self._session.table.adjourned)
            await poll(lambda: not any(port.has_guests for port in opened), _GOODBYES)
            for port in opened:
                port.close()

    async def wait_until_idle(self) -> None:
        """After the game, since the guests' screens go when this process does."""
        ended = time.monotonic()
        screens = self._reception.screens if self._reception else None
        while screens and (screens.viewers or screens.has_player_away_since(ended)):
            active = max([ended, *(viewer.active_at for viewer in screens.viewers)])
            if time.monotonic() - active > LINGER:
                return
            await asyncio.sleep(0.1)

    async def _open_way(self, way: Way, wanted: int) -> None:
        from ...net.transport.ports import bound_socket
        from .port import Port

        reception = self._reception or self._open_reception()
        last = getattr(reception.book, way)
        ports = [*filter(None, [last]), *_USUAL_PORTS[way], 0] if wanted is True else [wanted]
        try:
            module = await in_thread(partial(importlib.import_module, f"{__package__}.{way}"))
        except ImportError as error:  # as where a library's compiled part does not suit the system
            sentence = _("What {flag} needs cannot be loaded ({detail}); install Istanbul again.")
            raise CannotServe(sentence.format(flag=f"--{way}", detail=clean(str(error)))) from None
        try:
            port = Port(bound_socket(self._session.own_ip, ports))
        except Failure as failure:
            raise CannotServe(_why_not(failure, way)) from None
        try:
            await module.serve(port, reception)
        except BaseException:
            port.close()
            raise
        self._open[way] = port
        self._advertise()
        setattr(reception.book, way, port.number)
        reception.save()

    def _advertise(self) -> None:
        """For spectators to show. A guarded table's link is a secret."""
        with contextlib.suppress(Failure):
            self._session.controls.show_link("" if self._session.has_password else self.link)

    def _open_reception(self) -> Reception:
        from .reception import Reception

        self._reception = reception = Reception(
            self._session, read_guestbook(self._session.table.id)
        )
        self._session.subscribe(reception.follow_table)
        self._session.spawn(_keep_tidy(reception))
        return reception

    def _ip(self) -> str:
        return self._session.own_ip or self._session.machine_ips[0]


async def _keep_tidy(reception: Reception) -> None:
    while True:
        await asyncio.sleep(_TIDYING)
        reception.screens.close_unattended()


def _why_not(failure: Failure, way: Way) -> str:
    if failure.cause is Cause.PORT_BUSY:
        sentence = _(
            "Port {port} is already in use; close the program that holds it, or choose another "
            "with {flag}."
        )
    else:
        sentence = _(
            "Cannot listen on {address}, port {port} ({detail}); choose another with {flag}."
        )
    return sentence.format_map({**vars(failure), "flag": f"--{way}"})
