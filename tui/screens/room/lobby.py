"""The table before its game: who sits there, the options, and how friends can join."""

from random import Random

from textual.app import ComposeResult
from textual.containers import Container, Horizontal

from ....core.layouts import LAYOUTS, layout_name, random_layout
from ....net.protocol.limits import MAX_SEATS, MIN_SEATS
from ....net.protocol.table import Seat
from ....net.session import Session
from ... import keymap, routes
from ...device import is_touch
from ...i18n import _
from ...present.drawings.layout_preview import layout_preview
from ...present.drawings.people import chat_lines, seat_label
from ...present.drawings.qr import qr_code
from ...present.menu import GAP, Item, cycle, heading
from ...present.text import Line, Run, Text, fit, indented, paragraph, plain, width_of
from ...present.words import tables as words
from ...present.words.failures import explain
from ...present.words.levels import bot_description, bot_label, level_name, rung
from ...present.words.names import listed
from ...present.words.table_news import table_notice
from ...widgets.button_row import Button
from ...widgets.drawing import Drawing, Scroll
from ...widgets.fitting import room_for, shape_classes
from ..questions import name_question
from .base import RoomPage

_RECENT_CHAT = 30
# In cells: a name, the column for it and its badge, and a seat's whole row.
_NAME = 11
_NARROWEST_COLUMN, _WIDEST_COLUMN = 11, 16
_ROW = 31


class LobbyScreen(RoomPage):
    DEFAULT_CSS = """
    LobbyScreen #body, LobbyScreen #help { max-width: 112; max-height: 32; }
    LobbyScreen #body { padding: 1 1 0 0; }
    LobbyScreen #headline, LobbyScreen #ways { width: 100%; padding: 0 0 1 1; }
    LobbyScreen #ways { display: none; }
    LobbyScreen #columns { height: 1fr; }
    LobbyScreen #left { width: 36; }
    LobbyScreen.-wide #left { width: 42; margin-right: 4; }
    LobbyScreen #side { width: 1fr; }
    LobbyScreen #preview { margin-bottom: 1; }
    LobbyScreen #side > Scroll { min-height: 3; }
    LobbyScreen.-touch #body { padding: 1 1 0 1; }
    LobbyScreen.-touch #left { width: 42; margin-right: 2; }
    LobbyScreen.-low #body { padding: 0 1 0 0; }
    LobbyScreen.-low.-touch #body { padding: 0 1; }
    LobbyScreen.-low #headline { padding: 0 0 0 1; }
    LobbyScreen.-sideways #left { width: 44; margin-right: 1; }
    LobbyScreen.-narrow #left { width: 100%; margin: 0; }
    LobbyScreen.-narrow.-low #side { display: none; }
    LobbyScreen.-upright #body { max-height: 100%; padding: 1 0 0 0; }
    LobbyScreen.-upright #columns { layout: vertical; }
    LobbyScreen.-upright #left { height: auto; }
    LobbyScreen.-upright #side { padding: 1 1 0 1; }
    LobbyScreen.-upright.-touch #body { padding: 1 1 0 1; }
    LobbyScreen.-upright.-touch #side { padding: 0; }
    LobbyScreen.-upright.-touch #side > Scroll { padding-left: 1; }
    LobbyScreen.-tight #headline { display: none; }
    LobbyScreen.-tight #ways { display: block; }
    LobbyScreen.-tight #left { width: 44; margin-right: 1; }
    LobbyScreen.-tight Menu { height: 1fr; }
    LobbyScreen.-tight #preview { margin: 0; }
    LobbyScreen.-tight #side > Scroll { min-height: 2; }
    """

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._shuffled = random_layout(Random())
        self._places = Drawing(self._preview, id="preview")

    def caption(self) -> str:
        if self.session.is_local:
            return _("New game")
        table = self.session.table
        return _("{host}'s table").format(host=words.shown_name(table.host_name, table))

    def body(self) -> ComposeResult:
        if not self.session.is_local:
            yield Drawing(self._headline, id="headline")
        with Horizontal(id="columns"):
            with Container(id="left"):
                yield Drawing(self._headline, id="ways")
                yield self.menu
            with Container(id="side"):
                yield self._places
                yield Scroll(self._beneath, from_end=not self.session.is_local)

    def items(self) -> list[Item]:
        session, table = self.session, self.session.table
        seats = _("Players: {taken} of {seats}")
        return [
            *([self._start_item(), *self.invite_items(), GAP] if session.is_host else []),
            heading(seats.format(taken=len(table.seats), seats=self._chairs())),
            *(self._seat_item(number, seat) for number, seat in enumerate(table.seats)),
            *self.guest_items(),
            *(self._adding_items() if session.is_host and len(table.seats) < MAX_SEATS else []),
            GAP,
            heading(_("Options")),
            *self._option_items(),
        ]

    def help(self) -> Text:
        if self.session.is_host or is_touch():
            return super().help()
        return _(
            "While you wait, {rules} shows the rules. The first page is enough to start."
        ).format_map(keymap.NAMES)

    def buttons(self) -> list[Button]:
        rules = Button(keymap.RULES.key, _("Rules"), self.app.poster(routes.ShowRules()))
        settings = Button("s", _("Settings"), self.app.poster(routes.ShowSettings()))
        return [
            *self.reminders(),
            *self.chat_buttons(),
            rules,
            *([] if self.session.is_host else [settings]),
            Button("q", _("Leave"), self.leave),
        ]

    def press(self, key: str) -> bool:
        kind, _space, number = (self.menu.current.id if self.menu.current else "").partition(" ")
        return (kind == "bot" and self.takes_level(int(number), key)) or super().press(key)

    def back(self) -> None:
        self.leave()

    def show(self) -> None:
        # In a window of the usual height, the code needs the headline's rows.
        shape = shape_classes(self.app.size)
        self.set_class(bool(self._link) and not (shape["-tall"] or shape["-small"]), "-tight")
        super().show()

    def on_resize(self) -> None:
        if self._link:
            self.show()

    def on_menu_moved(self) -> None:
        if self._link:
            self._places.refresh(layout=True)

    @property
    def _link(self) -> str:
        return self.open_server.link if self.open_server else ""

    def _chairs(self) -> int:
        return MAX_SEATS if self.session.is_local else self.session.table.options.seats

    def _headline(self, width: int) -> list[Line]:
        session = self.session
        if session.is_host:
            unsaved = explain(session.save_failure) if session.save_failure else ""
            if unsaved:
                return paragraph(plain(unsaved, "warning"), width)
            offer = plain(_("Press f to invite friends who have only a phone, a browser or ssh."))
            return [*([] if self.open_server else paragraph(offer, width)), *self.ways_in(width)]
        if session.seats:
            name = words.seat_names(session.table)[session.seats[0]]
            place = _("You are seated as {name}.").format(name=name)
        else:
            place = _("You are watching.")
        waiting = _("Waiting for {host} to start the game…")
        host = words.shown_name(session.table.host_name, session.table)
        sentence = table_notice(session) or f"{place} {waiting.format(host=host)}"
        return paragraph(plain(sentence, "bold accent"), width)

    def _preview(self, width: int) -> list[Line]:
        pictures = self.has_class("-tall") and not self.app.settings.ascii
        layout, room = self.session.table.options.layout, room_for(self._places, width)
        return self._code(width, room) or layout_preview(layout, width, room, pictures=pictures)

    def _code(self, width: int, height: int) -> list[Line]:
        """The Places come back while their layout is being chosen."""
        if not self._link or (self.menu.current and self.menu.current.id == "layout"):
            return []
        return qr_code(self._link, width, height, ascii=self.app.settings.ascii)

    def _beneath(self, width: int) -> list[Line]:
        session, table = self.session, self.session.table
        if session.is_local:
            return paragraph(plain(words.layout_description(table.options.layout), "muted"), width)
        lines = chat_lines(session.chat[-_RECENT_CHAT:], table, width)
        onlookers = words.onlookers(table)
        if is_touch():
            advice = _("While you wait, tap Rules. The first page is enough to start.")
        else:
            advice = _("Press {chat} to chat.").format_map(keymap.NAMES)
        return [
            *(lines or paragraph(plain(advice, "muted"), width)),
            *(paragraph(plain(onlookers, "muted"), width) if onlookers else []),
        ]

    def _start_item(self) -> Item:
        seats, mine = self.session.table.seats, self.session.seats
        everyone = words.seat_names(self.session.table, 12)
        names = [name for n, name in enumerate(everyone) if n not in mine[:1]]
        if len(seats) < MIN_SEATS:
            sentence = _("A game takes two players at least; add a bot or wait for a friend.")
        else:
            sentence = _("Play now with {names}.").format(names=listed(names))
            sentence += " " + _("To rename or change a player, go down to their row.")
        label = plain(_("Start the game"), "bold")
        return Item(label, self.command(self.start_game), "s", sentence)

    def _seat_item(self, number: int, seat: Seat) -> Item:
        session = self.session
        whole = not seat.level and (self.has_class("-small") or is_touch())
        label = seat_label(session.table, number, words.NAME_WIDTH if whole else _NAME)
        longest = max(
            width_of(seat_label(session.table, n)) for n in range(len(session.table.seats))
        )
        column = min(max(longest + 1, _NARROWEST_COLUMN), _WIDEST_COLUMN)
        label = fit(label, max(width_of(label) + 1, column))
        note = plain(words.seat_note(session.table, number, session.seats), "muted")
        if not session.is_host:
            return Item(indented(label + note, 0 if is_touch() else 4))
        step, sentence = None, _("Enter: rename, reorder or remove.")
        if level := seat.level:
            step = self.level_step(number)
            fits = width_of(label) + len(f"‹{bot_label(level)}› {rung(level)}") <= _ROW
            name = bot_label(level) if fits else level_name(level)
            note = [Run("‹", "muted"), Run(name), Run(f"› {rung(level)}", "muted")]
            sentence = f"{bot_description(level)} {sentence}"
        identity = f"bot {number}" if seat.bot else f"person {seat.name}"
        return Item(
            label + note,
            self.app.poster(routes.ShowSeat(session, seat.name)),
            help=sentence,
            step=step,
            id=identity,
        )

    def _adding_items(self) -> list[Item]:
        session = self.session
        level = next((seat.bot for seat in reversed(session.table.seats) if seat.level), "easy")
        sentence = _("Someone who shares this keyboard with you.")
        add = session.controls.add_human
        ask = name_question(sentence, "", lambda name: self.command(add, name)())
        return [
            Item(
                _("Add a bot"),
                self.command(session.controls.add_bot, level),
                "b",
                _("Then choose its level on its row, with ← and →, or 1 to 7."),
            ),
            Item(_("Add a person here"), self.app.poster(ask), "p", sentence),
        ]

    def _option_items(self) -> list[Item]:
        options = self.session.table.options
        before = options.encounters == "before"
        items = [
            Item(
                _("Layout"),
                key="l",
                id="layout",
                help=words.layout_description(options.layout),
                value=words.layout_label(options.layout),
                step=self._next_layout if self.session.is_host else None,
            ),
            Item(
                _("Encounters"),
                key="e",
                help=_(
                    "For experts: whether you meet the Governor, the Smuggler and family members "
                    "before a Place's action or, as in the printed rules, after it."
                ),
                value=_("before acting") if before else _("after acting"),
                step=self.option("encounters", "before", "after"),
            ),
            Item(
                _("Seat order"),
                key="o",
                help=_("Who plays first. Later seats start with a little more lira."),
                value=_("random") if options.shuffle else _("as listed"),
                step=self.option("shuffle", True, False),
            ),
            *self.manner_items(),
        ]
        if self.session.is_host:
            return items if self.session.is_local else [*items, self._chairs_item()]
        # A guest has no cursor to scroll with, and the seat order is soon seen.
        return [item for item in items if item.key != "o" or not self.has_class("-low")]

    def _chairs_item(self) -> Item:
        table = self.session.table
        return Item(
            _("Seats"),
            key="n",
            help=_("How many may sit. The game starts with whoever is there."),
            value=str(table.options.seats),
            step=self.option("seats", *range(max(len(table.seats), MIN_SEATS), MAX_SEATS + 1)),
        )

    def _next_layout(self, step: int) -> None:
        now = self.session.table.options.layout
        if layout_name(now):
            self._shuffled = random_layout(Random())
        layouts = (*LAYOUTS.values(), self._shuffled if layout_name(now) else now)
        cycle(layouts, now, lambda layout: self.set_options(layout=layout))(step)
