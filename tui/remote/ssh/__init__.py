"""The way in for ssh clients: a screen, and no shell, command, file or forwarding."""

import contextlib
import warnings
from collections.abc import Callable
from typing import Any

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # about old ciphers, which it imports and never offers
    import asyncssh

from ....net.protocol.failures import Failure
from ....net.storage import files
from ..guestbook import guests_folder
from ..limits import ARRIVAL, BEAT, MAX_MESSAGE, SILENCE
from ..port import Port, keep_quiet
from ..reception import Reception
from ..wire import Arrival
from .login import Login
from .terminal import Terminal


async def serve(port: Port, reception: Reception) -> None:
    def open_session(peer: object, guest: str, arrival: Arrival) -> Terminal | bool:
        connection = port.connection_from(peer)
        return Terminal(reception, connection, guest, arrival) if connection else False

    keep_quiet("asyncssh")
    await asyncssh.listen(
        tunnel=_Tunnel(port),  # type: ignore[arg-type]
        server_factory=lambda: Login(reception, open_session),
        server_host_keys=[_host_key()],
        config=None,
        gss_host=None,
        encoding=None,
        line_editor=False,
        agent_forwarding=False,
        login_timeout=ARRIVAL,
        keepalive_interval=BEAT,
        keepalive_count_max=round(SILENCE / BEAT) - 1,
        window=4 * MAX_MESSAGE,
        max_pktsize=MAX_MESSAGE,
    )


def _host_key() -> asyncssh.SSHKey:
    """The same at every table, or ssh would warn of an impostor."""
    path = guests_folder() / "ssh_host_key"
    with contextlib.suppress(OSError, ValueError):
        return asyncssh.read_private_key(path)
    key = asyncssh.generate_private_key("ssh-ed25519")
    with contextlib.suppress(Failure):
        files.replace(path, key.export_private_key())
    return key


class _Tunnel:
    """Only by passing for a tunnel can a port come between asyncssh and its sockets."""

    def __init__(self, port: Port) -> None:
        self._port = port

    async def create_server(self, protocol: Callable[[str, int], Any], *_address: object) -> object:
        return await self._port.serve(lambda: protocol("", 0))
