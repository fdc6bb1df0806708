"""The menu during a game: who is there, what to do about those who are not, and the way out."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from textual.app import ComposeResult

from ....net.machine.lobby import has_seat_to_give
from ....net.machine.status import Status
from ....net.protocol.table import Presence
from ... import keymap, routes
from ...device import is_served, is_touch
from ...i18n import _
from ...present.drawings.people import noted_seat
from ...present.menu import GAP, Item
from ...present.text import Line, fit, joined, paragraph, plain
from ...present.words import tables as words
from ...present.words.table_news import rival_story, saved_notice, table_news
from ...remote.wire import YOUR_CODE
from ...widgets.button_row import Button
from ...widgets.drawing import Drawing
from ...widgets.page import Dialog
from .base import RoomPage

_SEAT_COLUMN = 28  # cells, at the least
_SIDEWAYS_ROWS = 12  # that the company has in a low box
_UNCUT = 36  # cells of a row's label that the narrowest box shows


class TableMenu(Dialog, RoomPage):
    DEFAULT_CSS = """
    TableMenu Menu { max-height: 42vh; }
    TableMenu #body { padding: 1 0 0 0; }
    TableMenu.-small Menu, TableMenu.-touch Menu { max-height: 100vh; }
    TableMenu.-sideways #frame { width: 100; padding: 0; }
    TableMenu.-sideways #body { layout: horizontal; }
    TableMenu.-sideways #sentence { width: 1fr; max-height: 12; padding: 0 1; }
    TableMenu.-sideways Menu { width: 46; }
    TableMenu.-sideways.-touch #frame { padding: 0 1; }
    """

    def caption(self) -> str:
        return _("The table")

    def body(self) -> ComposeResult:
        if not self.session.is_local or table_news(self.session):
            yield Drawing(self._company, id="sentence")
        yield self.menu

    def items(self) -> list[Item]:
        session = self.session
        saved = saved_notice(session, _("The home screen lists it."))
        rules = self._instead(self.app.poster(routes.ShowRules()))
        options = self._instead(self.app.poster(routes.ShowTableOptions(session)))
        manners = _("Hints, take-backs and the clock.")
        return [
            *([] if is_touch() else [Item(_("Back to the game"), self.back, keymap.MENU.key)]),
            *([] if is_served() else self._machine_remedies()),
            *self._seat_remedies(),
            *(self._host_remedies() if session.is_host else []),
            *self.guest_items(then=self.back),
            *self._break_items(),
            GAP,
            *self.invite_items(),
            Item(_("Rules and symbols"), rules, keymap.RULES.key),
            Item(_("Settings"), self.app.poster(routes.ShowSettings()), "s"),
            *([Item(_("Table options"), options, "p", manners)] if session.is_host else []),
            *(replace(item, run=self._confirm_adjourning) for item in self.adjourn_items()),
            *([] if is_touch() else [Item(_("Leave the table"), self.leave, "x", saved)]),
        ]

    def buttons(self) -> list[Button]:
        if is_touch():
            # At the foot, where the question that follows has Stay.
            return [
                Button("x", _("Leave the table"), self.leave),
                Button("q", _("Back to the game"), self.back, main=True),
            ]
        return super().buttons()

    def _company(self, width: int) -> list[Line]:
        session, table = self.session, self.session.table
        news = table_news(session)
        story = news.story if news else ""
        if news and is_served() and self._is_about_machines():
            story = news.line
        if session.rival and rival_story(session) not in story:
            story = f"{story} {rival_story(session)}".strip()
        told = paragraph(plain(story, "warning"), width) if story else []
        # Only the host knows who is there, and its last word may be stale.
        if told and (session.status is not Status.CONNECTED or session.rival or session.is_local):
            return told
        across = 2 if width >= 2 * _SEAT_COLUMN else 1
        column = width // across
        seats = [
            fit(noted_seat(table, seat, session.seats, column - 1), column)
            for seat in range(len(table.seats))
        ]
        rows = [joined(seats[n : n + across], "") for n in range(0, len(seats), across)]
        onlookers = words.onlookers(table)
        lines = [
            *rows,
            *(paragraph(plain(onlookers, "muted"), width) if onlookers else []),
            *(self._way_back(width) if is_served() else self.ways_in(width)),
        ]
        if news and self.has_class("-sideways") and len(told + lines) > _SIDEWAYS_ROWS:
            told = paragraph(plain(news.line, "warning"), width)
        return told + lines

    def _way_back(self, width: int) -> list[Line]:
        code = self.app.guest_code if self.session.seats else ""
        return paragraph(plain(_(YOUR_CODE).format(code=code), "muted"), width) if code else []

    def _is_about_machines(self) -> bool:
        """Whether the news goes on to saves and commands, which a served guest does not have."""
        session = self.session
        trouble = session.takeover or session.rival or session.failure or session.save_failure
        return bool(trouble or session.table.halt) or session.status is not Status.CONNECTED

    def _machine_remedies(self) -> list[Item]:
        session, items = self.session, []
        if session.status is Status.TAKING_OVER:
            sentence = _("Those who are not here keep their seats, but their cards are replaced.")
            label = _("Go on without waiting")
            items.append(self._remedy(label, session.controls.go_on, "o", sentence))
        if (rival := session.rival) and session.can_join_rival:
            label = _("Join {name}'s game, at round {round}")
            label = label.format(
                name=words.shown_name(rival.name, session.table, 12), round=rival.round
            )
            if session.is_host:
                sentence = _("Everyone here goes with you. This game is kept as a save.")
            else:
                sentence = _("This game is kept as a save, which the home screen lists.")
            items.append(self._remedy(label, session.join_rival, "j", sentence))
        if session.can_take_over and session.rival:
            sentence = _("You become the host of your own game, and the others can join it.")
            items.append(
                self._remedy(_("Stay, and play on here"), session.take_over, "o", sentence)
            )
        elif session.can_take_over:
            sentence = _(
                "Agree on who does this. You become the host; the others keep their seats "
                "and cards, but bots and absent players get new hands."
            )
            items.append(
                self._remedy(
                    _("Continue the game on this machine"), session.take_over, "t", sentence
                )
            )
        return items

    def _seat_remedies(self) -> list[Item]:
        session = self.session
        if any(session.table.seats[seat].stand_in for seat in session.seats):
            return [self._remedy(_("Take your seat back from the bot"), session.reclaim, "y")]
        watching = is_served() and not (session.seats or session.is_waiting or session.is_over)
        if watching and has_seat_to_give(session.table):
            return [Item(_("Ask for a seat"), self.app.poster(routes.ShowHome()), "a")]
        return []

    def _break_items(self) -> list[Item]:
        session, table = self.session, self.session.table
        if session.is_over or session.status is not Status.CONNECTED:
            return []
        names, items = words.seat_names(table, 12), list[Item]()
        for seat in (seat for seat in session.seats if not table.seats[seat].stand_in):
            label = _("Step away") if len(session.seats) == 1 else _("{name} steps away")
            ask = self._instead(partial(self._ask_level, seat))
            sentence = _("A bot plays for you until you are back.")
            items.append(Item(label.format(name=names[seat]), ask, "a" * (not items), sentence))
        return items

    def _ask_level(self, seat: int) -> None:
        answers = self.level_answers(partial(self.session.manners.step_away, seat))
        sentence = _("Who plays for you meanwhile?") + " " + _("The weakest comes first.")
        self.app.post(routes.Ask(_("Step away"), sentence, answers))

    def _confirm_adjourning(self) -> None:
        for adjourn in self.adjourn_items():
            answers = [Item(_("Stay"), key="s"), replace(adjourn, help="")]
            self.app.post(routes.Ask(_("Adjourn the game?"), adjourn.help, answers))

    def _host_remedies(self) -> list[Item]:
        session, table, items = self.session, self.session.table, []
        if table.rival and not table.rival.declined:
            sentence = _("The others are still told of this game, and can join it.")
            label = _("Stay, and play on here")
            return [self._remedy(label, session.controls.go_on, "o", sentence)]
        if table.held:
            sentence = _(
                "If the others went on without you, you will have to choose between two games."
            )
            items.append(
                self._remedy(_("Play on without waiting"), session.controls.go_on, "o", sentence)
            )
        names = words.seat_names(table, 11 if self.has_class("-small") else words.NAME_WIDTH)
        # A letter goes to the first row that has it, so whoever holds up the game comes first.
        turn = session.confirmed.seat if session.confirmed else 0
        for number, seat in sorted(enumerate(table.seats), key=lambda row: row[0] != turn):
            name = names[number]
            if seat.stand_in and number not in session.seats:
                label = (
                    _("Start {name} again")
                    if seat.hosted
                    else _("Stop the bot and wait for {name}")
                )
                label = label.format(name=name)
                items.append(
                    self._remedy(label, partial(session.controls.stand_in, number, ""), "w")
                )
            elif seat.presence is not Presence.HERE or number == session.stalled:
                label = _("Let a bot stand in for {name}").format(name=name)
                sentence = _("The seat goes back to them as soon as they return.") * (
                    not seat.hosted
                )
                items.append(
                    self._remedy(label, partial(session.controls.stand_in, number), "b", sentence)
                )
        keys = [item.key for item in items]
        return [
            replace(item, key="") if item.key in keys[:n] else item for n, item in enumerate(items)
        ]

    def _remedy(self, label: str, command: Callable[[], object], key: str, help: str = "") -> Item:
        run = self._instead(self.command(command))
        if self.has_class("-upright") and len(label) > _UNCUT and not is_touch():
            help = f"{label}. {help}"
        return Item(plain(label, "warning"), run, key, help, id=label)

    def _instead(self, run: Callable[[], object]) -> Callable[[], None]:
        """Closes the menu first, so that the game is what comes back."""

        def close_and_run() -> None:
            self.back()
            run()

        return close_and_run
