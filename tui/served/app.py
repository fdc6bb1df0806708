"""The application as a served guest has it: this table, their own settings, and nothing else."""

import asyncio
import time
from collections import deque
from functools import partial
from typing import Any

from textual.widgets import Input

from ...net import starts
from ...net.protocol.failures import Failure
from .. import routes
from ..app import IstanbulApp
from ..device import set_served
from ..i18n import language
from ..present.words.failures import explain
from ..remote.limits import UNATTENDED
from ..remote.visit import Visit
from ..remote.wire import Arrival, Message, ToGuest, ToHost, Window
from ..settings import Overrides
from ..stops import Stops
from ..terminal.environment import Traits
from ..widgets.field import Field
from .driver import PipeDriver
from .pipes import Pipes

_KEY_TIME = 0.05  # seconds
_HOSTS_ONLY = (starts.Start, routes.ShowHosting, routes.ShowClubBook, routes.ShowInvitation)


class GuestApp(IstanbulApp):
    CSS_PATH = "../app.tcss"

    def __init__(self, pipes: Pipes, visit: Visit, window: Window) -> None:
        set_served(True)
        self._pipes, self._visit, self.guest_code = pipes, visit, visit.arrival.code
        self._terminal: PipeDriver | None = None
        self._unwatched_since: float | None = None
        self._told: object = None
        self._unheard: deque[Message | None] = deque()
        self._field: tuple[Input, str] | None = None  # with the text that the page has for it
        self._rewrites = 0  # how often the page's text has had to give way
        super().__init__(routes.ShowWelcome(visit), Overrides(touch=window.touch))
        self._traits = window.traits
        self.meet(window.traits)
        self.drive(PipeDriver, self._prepare)

    def _prepare(self, terminal: PipeDriver) -> None:
        terminal.painted, terminal.is_browser = self._painted, self._visit.arrival.browser
        self._terminal = terminal

    def on_ready(self) -> None:
        wake = partial(asyncio.get_running_loop().call_soon_threadsafe, self.call_next, self._hear)
        self._pipes.listen(wake)
        self.table_changed.subscribe(self, lambda _news: self._show_presence())

    async def action_quit(self) -> None:
        if not self._visit.arrival.browser:  # where Ctrl+C means "copy"
            await super().action_quit()

    def post(self, route: routes.Route) -> None:
        if isinstance(route, _HOSTS_ONLY):
            return
        if isinstance(route, routes.ShowHome):
            self._visit.stand_up()
            self._pipes.send(ToHost.KEY, "")
            route = routes.ShowWelcome(self._visit)
        elif isinstance(route, routes.SitDown):
            self._pipes.send(ToHost.KEY, route.session.key)
        super().post(route)

    def change_settings(self, **changes: Any) -> None:
        super().change_settings(**changes)
        if "name" in changes and self.router.follower:
            try:
                self.router.follower.session.rename(self.settings.name)
            except Failure as failure:
                self.tell(explain(failure), trouble=True)

    # From the host's process.

    def _hear(self) -> None:
        self._unheard += self._pipes.news()
        while self._unheard and self.screen_stack:  # it has none once it is closing
            if self._would_overtake(self._unheard[0]):
                self.set_timer(_KEY_TIME, self._hear)
                return
            message = self._unheard.popleft()
            if message is None:
                self.exit()
            elif self._terminal:
                self._obey(message, self._terminal)

    def _would_overtake(self, message: Message | None) -> bool:
        """A field's text is set at once, but a key, such as the Enter before it, takes a while."""
        if not (message and message[0] == ToGuest.TEXT and self._terminal and self.focused):
            return False
        queues = (node.message_queue_size for node in self.focused.ancestors_with_self)
        return any(queues) or time.monotonic() < self._terminal.typed_at + _KEY_TIME

    def _obey(self, message: Message, terminal: PipeDriver) -> None:
        match message:
            case [ToGuest.INPUT, data]:
                terminal.type(data)
            case [ToGuest.TEXT, text] if isinstance(self.focused, Field):
                self._fill(self.focused, text)
            case [ToGuest.WINDOW, [columns, rows, touch, traits]]:
                self._traits = Traits(*traits)
                self.change_device(touch=touch)
                terminal.resize(columns, rows)
            case [ToGuest.REPAINT]:
                is_newcomer, self._unwatched_since = self._unwatched_since is not None, None
                if is_newcomer:
                    self._meet_again(terminal)
                self._show_presence()
                self.repaint()
            case [ToGuest.DETACH]:
                self._unwatched_since = time.monotonic()
                self._show_presence()
                self.set_timer(UNATTENDED + 1, self._show_presence)
            case [ToGuest.TABLE, address, secret, table]:
                self._visit.follow(address, secret, table)
                if not self.router.follower:
                    self.table_changed.publish(None)

    def _meet_again(self, terminal: PipeDriver) -> None:
        """The same guest may be back on another terminal."""
        self.meet(self._traits)
        terminal.charset = self.charset
        terminal.forget_input()
        terminal.ask_widths()

    def _show_presence(self) -> None:
        if not self.router.follower:
            return
        session, since = self.router.follower.session, self._unwatched_since
        # A rematch drops the absent, and phones lock themselves while the result is talked over.
        grace = UNATTENDED if session.is_over and session.seats else 0
        session.asleep = since is not None and time.monotonic() - since >= grace

    def _fill(self, field: Field, text: str) -> None:
        field.fill(text)
        if self._field and self._field[0] is field:
            self._field = field, text

    # To it.

    def _painted(self, output: bytes) -> None:
        if self._unwatched_since is None:
            self._pipes.send(ToHost.OUTPUT, output)
        is_wanted = self._visit.arrival.browser and self.screen_stack
        if is_wanted and (state := self._state()) != self._told:
            self._told = state
            self._pipes.send(ToHost.STATE, state)

    def _state(self) -> dict[str, object]:
        theme = self.current_theme
        return {
            "language": language(),
            "colours": {"paper": theme.background, "ink": theme.foreground, "accent": theme.accent},
            "field": self._field_state(),
        }

    def _field_state(self) -> dict[str, object] | None:
        field = self.focused
        if not (isinstance(field, Input) and field.region):
            self._field = None
            return None
        if self._field != (field, field.value):
            self._field, self._rewrites = (field, field.value), self._rewrites + 1
        return {
            "region": tuple(field.region),
            "value": field.value,
            "rewrites": self._rewrites,
        }


def run(pipes: Pipes, arrival: Arrival, stops: Stops) -> None:
    visit = Visit(arrival)
    visit.follow(*pipes.next())
    columns, rows, touch, traits = pipes.next()[0]
    app = GuestApp(pipes, visit, Window(columns, rows, touch, Traits(*traits)))
    app.crashed = stops.crash
    stops.run(app.run_async(size=(columns, rows)), app.exit)
