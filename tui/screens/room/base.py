"""What the lobby, the table's menu and the result share."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, ParamSpec

from ....core.bots import LEVELS
from ....net.machine.lobby import can_be_given
from ....net.protocol.failures import Failure
from ....net.protocol.table import Identity, Presence
from ....net.protocol.text import name_key
from ....net.session import Session
from ... import keymap, routes
from ...device import is_touch
from ...habits import noted
from ...i18n import _
from ...present.drawings.people import invitation, noted_seat, served_ways
from ...present.menu import Item, cycle
from ...present.text import Line, paragraph, plain
from ...present.words.failures import explain
from ...present.words.levels import bot_label
from ...present.words.manners import CLOCKS, clock_label
from ...present.words.tables import shown_name, shown_names
from ...widgets.button_row import Button
from ...widgets.page import Page

if TYPE_CHECKING:
    from ...remote.server import GuestServer

P = ParamSpec("P")
_ANSWER_WIDTH = 50  # cells


class RoomPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session

    def command(
        self, command: Callable[P, object], *args: P.args, **kwargs: P.kwargs
    ) -> Callable[[], None]:
        """Something to run later, which gives the session a command and tells of a refusal."""

        def run() -> None:
            try:
                command(*args, **kwargs)
            except Failure as failure:
                self.app.tell(explain(failure), trouble=True)
            if self.is_attached:
                self.show()

        return run

    def start_game(self) -> None:
        """The next lobby begins as this table does."""
        session, table = self.session, self.session.table
        session.controls.start()
        self.app.change_settings(
            lobby=noted(self.app.settings.lobby, table, local=session.is_local)
        )

    def set_options(self, **changes: Any) -> None:
        self.command(
            self.session.controls.set_options, replace(self.session.table.options, **changes)
        )()

    def option(self, name: str, *values: object) -> Callable[[int], object] | None:
        """An Item's `step` through a table option's values; None unless this is the host."""
        now = getattr(self.session.table.options, name)
        step = cycle(values, now, lambda value: self.set_options(**{name: value}))
        return step if self.session.is_host else None

    def level_step(self, seat: int) -> Callable[[int], object]:
        """An Item's `step` through the levels of the bot in this seat."""
        set_bot, now = self.session.controls.set_bot, self.session.table.seats[seat].bot
        return cycle(LEVELS, now, lambda level: self.command(set_bot, seat, level)())

    def takes_level(self, seat: int, key: str) -> bool:
        """A digit sets the level of the bot in this seat."""
        level = {str(number): level for number, level in enumerate(LEVELS, 1)}.get(key)
        if not (level and self.session.table.seats[seat].level):
            return False
        self.command(self.session.controls.set_bot, seat, level)()
        return True

    def level_answers(self, choose: Callable[[str], object]) -> list[Item]:
        """The whole ladder, the weakest first."""
        return [
            Item(bot_label(level), self.command(choose, level), str(number))
            for number, level in enumerate(LEVELS, 1)
        ]

    def manner_items(self) -> list[Item]:
        """The options that can change during a game."""
        table = self.session.table
        return [
            Item(
                _("Hints"),
                key="i",
                help=_("Whether players may ask what the hard bot would play."),
                value=_("allowed") if table.options.hints else _("forbidden"),
                step=self.option("hints", True, False),
            ),
            Item(
                _("Take-backs"),
                key="t",
                help=_("Whether a player may take back a slip, if the others agree."),
                value=_("allowed") if table.options.take_backs else _("forbidden"),
                step=self.option("take_backs", True, False),
            ),
            Item(
                _("Clock"),
                key="k",
                help=_("When it runs out, a bot ends that turn. A lost connection stops it."),
                value=clock_label(table),
                step=self.option("clock", *sorted({*CLOCKS, table.options.clock})),
            ),
        ]

    @property
    def open_server(self) -> "GuestServer | None":
        return self.app.server if self.app.server and self.app.server.is_open else None

    def invite_items(self) -> list[Item]:
        session = self.session
        if session.is_local or not (session.is_host or self.open_server):
            return []
        sentence = _("With a phone, a browser or ssh. They have nothing to install.")
        show = self.app.poster(routes.ShowInvitation(session))
        return [Item(_("Invite friends"), show, "f", sentence)]

    def ways_in(self, width: int) -> list[Line]:
        """How friends get to this table, with Istanbul installed or without."""
        server = self.open_server
        installed = invitation(self.session, brief=bool(server))
        served = served_ways(server.link, server.command) if server else []
        return [line for text in (*served, installed) if text for line in paragraph(text, width)]

    def guest_items(self, then: Callable[[], object] = lambda: None) -> list[Item]:
        """For the host, a row for each latecomer. `then` is run once one has been seated."""
        label, table = _("Give {name} a seat"), self.session.table
        waiting = table.waiting if self.session.is_host else ()
        names = shown_names((guest.name for guest in waiting), table)
        return [
            Item(
                plain(label.format(name=name), "warning"),
                partial(self._ask_seat, guest, then),
                "g",
                _("A bot's seat or an absent player's, with all that it holds."),
                id=guest.key,
            )
            for guest, name in zip(waiting, names, strict=True)
        ]

    def _ask_seat(self, guest: Identity, then: Callable[[], object]) -> None:
        session, table = self.session, self.session.table

        def give(seat: int) -> None:
            self.command(session.controls.give_seat, seat, guest.key)()
            then()

        namesake_first = sorted(
            enumerate(table.seats), key=lambda row: name_key(row[1].name) != name_key(guest.name)
        )
        answers = [
            Item(noted_seat(table, number, (), _ANSWER_WIDTH), partial(give, number))
            for number, seat in namesake_first
            if can_be_given(seat)
        ]
        if answers:
            sentence = _("Whose seat does {name} take?")
        else:
            sentence = _("Every player is here, so {name} can only watch.")
        dismiss = Item(_("Send them away"), self.command(session.controls.dismiss, guest.key), "x")
        sentence = sentence.format(name=shown_name(guest.name, table))
        self.app.post(routes.Ask(_("Give a seat"), sentence, [*answers, dismiss]))

    def chat_buttons(self) -> list[Button]:
        """None in a local game."""
        chat = self.app.poster(routes.ShowChat(self.session))
        return [] if self.session.is_local else [Button(keymap.CHAT.key, _("Chat"), chat)]

    def leave(self) -> None:
        if sentence := self._cost_of_leaving():
            answers = [
                Item(_("Stay"), key="s"),
                *self.adjourn_items(),
                Item(_("Leave"), self.app.poster(routes.ShowHome()), "l"),
            ]
            if is_touch():
                answers.reverse()  # Stay is then at the foot, under the finger that asked
            self.app.post(routes.Ask(_("Leave the table?"), sentence, answers))
        else:
            self.app.post(routes.ShowHome())

    def adjourn_items(self) -> list[Item]:
        session, table = self.session, self.session.table
        guests = any(not seat.bot and seat.key != table.host_key for seat in table.seats)
        if not (session.is_host and session.save_path and guests):
            return []
        sentence = _("Stops the game for everyone. Each finds it again on their home screen.")
        adjourn = Item(_("Adjourn the game"), self.command(self._adjourn), "d", sentence)
        return [adjourn] if table.started and not session.is_over else []

    def _adjourn(self) -> None:
        self.session.controls.adjourn()
        self.app.post(routes.ShowHome())

    def _cost_of_leaving(self) -> str:
        """Empty unless it leaves others without their host, or a finger may have slipped."""
        session, table = self.session, self.session.table
        guests = any(
            seat.key != table.host_key and not seat.bot and seat.presence is not Presence.GONE
            for seat in table.seats
        )
        if table.started and self.open_server and self.open_server.has_guests:
            closing = _("Friends in a browser or over ssh lose their screens when you leave.")
            saved = _("The game is saved, and they can come back as soon as you resume it.")
            return closing if session.is_over else f"{closing} {saved}"
        if session.is_host and session.seats and guests and not session.is_over:
            if not table.started:
                return _("You are the host, so the table will close for everyone.")
            return _(
                "You are the host. The game is saved, and the others will wait until you resume "
                "it or one of them continues it on their machine."
            )
        if not is_touch():
            return ""
        if table.started and session.seats and not session.is_over:
            return _("Play will wait at your turn, until you are back or a bot stands in.")
        return _("The others will go on without you.")
