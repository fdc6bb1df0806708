"""The way in for browsers: the page, and the socket that carries a screen.

The socket's binary messages are output for a terminal. All others are JSON lists: from the host
`state`, `beat` and `end`, and from the page `input`, `text`, `window`, `seen` and `beat`.
"""

import asyncio
import contextlib
import json
import re
import secrets

from aiohttp import WSMsgType, web

from ...net.loop import in_thread
from ...net.protocol.address import is_ip
from ..i18n import first_spoken
from ..terminal.modes import ENTER
from .assets import Asset, load_assets
from .gate import TooManyTries
from .guestbook import guest_id
from .limits import BEAT, MAX_MESSAGE, SILENCE
from .port import Port, keep_quiet
from .reception import Reception
from .viewer import Ending, Viewer
from .wire import Arrival, Window

_COOKIE = "istanbul"
_SECRET = re.compile(r"[0-9a-f]{32}")
_COOKIE_LIFE = 400 * 24 * 3600  # seconds; the longest that browsers allow
# Bytes. aiohttp gives more to a task of its own, whose failure on a lost link would be printed.
_SLICE = 16 * 1024
_UNSEEN = 4  # repaints on their way, past which the link is taken to be slow
_TERMINAL = {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
# Names that no site on the internet can have.
_LOCAL_NAME = re.compile(r"[\w-]+(\.(local|lan|home|internal|localdomain|home\.arpa))?\.?")
_HEADERS = {
    # The terminal widget styles itself inline.
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self'; "
        "connect-src 'self' ws://{host}; frame-ancestors 'none'; base-uri 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
    "Vary": "Accept-Encoding",
}


async def serve(port: Port, reception: Reception) -> None:
    keep_quiet("aiohttp")
    site = _Site(port, reception, await in_thread(load_assets))
    # Each request is cancelled when its connection is lost, so closing the port ends them all.
    await port.serve(
        web.Server(site.answer, handler_cancellation=True, access_log=None, auto_decompress=False)
    )


class _Site:
    def __init__(self, port: Port, reception: Reception, assets: dict[str, Asset]) -> None:
        self._port, self._reception, self._assets = port, reception, assets

    async def answer(self, request: web.BaseRequest) -> web.StreamResponse:
        if request.method not in ("GET", "HEAD"):
            raise web.HTTPMethodNotAllowed(request.method, ["GET", "HEAD"])
        if not _is_local(request.host):
            raise web.HTTPForbidden(text="Use the address that the host's screen shows.\n")
        if request.path == "/page/socket":
            return await self._socket(request)
        if asset := self._assets.get(request.path.removeprefix("/page/")):
            return _response(request, asset)
        if not re.fullmatch(r"/\w{0,32}/?", request.path):
            raise web.HTTPNotFound
        # Whatever the invitation, since only the socket judges it.
        response = _response(request, self._assets["index.html"])
        secret = _secret_of(request) or secrets.token_hex(16)
        response.set_cookie(_COOKIE, secret, max_age=_COOKIE_LIFE, httponly=True, samesite="Lax")
        return response

    async def _socket(self, request: web.BaseRequest) -> web.StreamResponse:
        if request.headers.get("Origin") != f"http://{request.host}":
            raise web.HTTPForbidden(text="Only this table's own page may connect.\n")
        socket = web.WebSocketResponse(timeout=1, max_msg_size=MAX_MESSAGE)
        await socket.prepare(request)
        try:
            with contextlib.suppress(ConnectionError, TimeoutError):
                if ending := await self._visit(request, socket):
                    async with asyncio.timeout(1):
                        await socket.send_json(["end", ending])
                        await socket.close()
        finally:
            if request.transport:
                request.transport.abort()  # closing would wait for a reader that may have stalled
        return socket

    async def _visit(self, request: web.BaseRequest, socket: web.WebSocketResponse) -> str | None:
        """Returns why it ended, if the page can still be told."""
        reception, query = self._reception, request.query
        if not (secret := _secret_of(request)):
            return "cookies"
        guest, link = guest_id("browser", secret), _Link(socket)
        beating = asyncio.create_task(link.beat())
        try:
            if not await self._admits(request, guest):
                return Ending.UNINVITED
            languages = request.headers.get("Accept-Language", "").replace(" ", "").split(",")
            size = (int(n) if re.fullmatch("[0-9]{1,4}", n) else 0 for n in _size_in(request))
            window = Window(next(size), next(size), query.get("touch") == "true")
            arrival = Arrival(first_spoken(languages), browser=True)
            viewer = Viewer(arrival, window, _TERMINAL, query.get("tab", "")[:32])
            peer = request.transport and request.transport.get_extra_info("peername")
            if not (connection := self._port.connection_from(peer)):
                return None
            connection.settle()
            reception.receive(guest, viewer, claim=query.get("claim") == "true")
            try:
                await viewer.attend(link.send(viewer), link.receive(viewer))
            finally:
                reception.screens.detach(guest, viewer)
            return viewer.ending
        finally:
            beating.cancel()

    async def _admits(self, request: web.BaseRequest, guest: str) -> bool:
        if self._reception.is_admitted(guest):
            return True
        invitation = request.query.get("invitation", "")
        try:
            return bool(invitation) and await self._reception.gate.admits(
                request.remote or "", invitation
            )
        except TooManyTries:
            return False


class _Link:
    """One socket, in both directions."""

    def __init__(self, socket: web.WebSocketResponse) -> None:
        self._socket = socket
        self._unseen = 0
        self._room = asyncio.Event()
        self._room.set()

    async def beat(self) -> None:
        """The page answers. It could not keep time itself, as hidden tabs' timers are slowed."""
        with contextlib.suppress(ConnectionError):
            while True:
                await asyncio.sleep(BEAT)
                await self._socket.send_json(["beat"])

    async def send(self, viewer: Viewer) -> None:
        opening = ENTER
        while True:
            await self._room.wait()
            output = await viewer.next_output()
            if state := viewer.state:
                viewer.state = None
                await self._socket.send_json(["state", state])
            if output:
                output, opening = opening + output, b""
                for start in range(0, len(output), _SLICE):
                    self._count_unseen(1)
                    await self._socket.send_bytes(output[start : start + _SLICE])

    def _count_unseen(self, more: int) -> None:
        self._unseen = max(self._unseen + more, 0)
        (self._room.set if self._unseen < _UNSEEN else self._room.clear)()

    async def receive(self, viewer: Viewer) -> None:
        while not viewer.ending:
            message = await self._socket.receive(SILENCE)
            if message.type is not WSMsgType.TEXT:
                return
            viewer.charge(len(message.data))
            try:
                self._obey(json.loads(message.data), viewer)
            except (ValueError, RecursionError):
                return

    def _obey(self, message: object, viewer: Viewer) -> None:
        """Raises ValueError for what no page sends."""
        match message:
            case ["input", str(keys)]:
                viewer.type(keys.encode(errors="ignore"))
            case ["text", str(text)]:
                viewer.fill_field(text.encode(errors="ignore").decode())
            case ["window", int(columns), int(rows), bool(touch)]:
                viewer.resize(Window(columns, rows, touch))
            case ["seen"]:
                self._count_unseen(-1)
            case ["beat"]:
                pass
            case _:
                raise ValueError("not a message")


def _size_in(request: web.BaseRequest) -> tuple[str, str]:
    return request.query.get("columns", ""), request.query.get("rows", "")


def _is_local(host: str) -> bool:
    """Otherwise a site could point its own name at this machine, and pass for this page."""
    found = re.fullmatch(r"(?:\[([0-9a-fA-F:.]+)\]|([\w.-]+))(?::[0-9]{1,5})?", host, re.ASCII)
    name = (found[1] or found[2]).lower() if found else ""
    return is_ip(name) or bool(_LOCAL_NAME.fullmatch(name))


def _secret_of(request: web.BaseRequest) -> str:
    secret = request.cookies.get(_COOKIE, "")
    return secret if _SECRET.fullmatch(secret) else ""


def _response(request: web.BaseRequest, asset: Asset) -> web.Response:
    headers = {name: value.format(host=request.host) for name, value in _HEADERS.items()}
    headers["ETag"] = asset.tag
    if request.headers.get("If-None-Match") == asset.tag:
        return web.Response(status=304, headers=headers)
    body = asset.plain
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        body, headers["Content-Encoding"] = asset.compressed, "gzip"
    return web.Response(body=body, headers=headers, content_type=asset.kind, charset="utf-8")
