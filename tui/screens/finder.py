"""The tables on the local network, live, and a place to type the address of any other."""

from dataclasses import replace
from functools import partial

from textual.app import ComposeResult

from ...net import starts
from ...net.protocol.address import parse_address
from ...net.protocol.failures import Failure
from ...net.protocol.notice import Notice
from ...net.transport.discovery import Found, browse, discovery_is_off
from .. import routes
from ..i18n import _, ngettext
from ..present.menu import GAP, Item, heading
from ..present.namesakes import told_apart
from ..present.text import Line, fit, indented, paragraph, plain
from ..present.words.failures import denied_search, explain
from ..widgets.drawing import Drawing
from ..widgets.page import Page
from .questions import name_item

_MARGINS = 8  # cells around a row that is only read
_WIDEST = 100  # cells of the page


class FinderScreen(Page):
    DEFAULT_CSS = f"""
    FinderScreen #body, FinderScreen #help {{ max-width: {_WIDEST}; max-height: 24; }}
    FinderScreen Menu {{ height: 1fr; }}
    FinderScreen #advice {{ margin: 0 1 1 1; padding: 0 1; border: round $line; }}
    FinderScreen.-low #advice {{ display: none; }}
    """

    def __init__(self, start: starts.Join) -> None:
        super().__init__()
        self._start = start
        self._found: list[Found] | None = None  # None until the network has had time to answer
        self._typed = ""

    def caption(self) -> str:
        return _("Watch a game") if self._start.watch else _("Join a table")

    def body(self) -> ComposeResult:
        yield self.menu
        yield Drawing(_advice, id="advice")

    def items(self) -> list[Item]:
        found = self._found or ()
        hosts = told_apart([each.notice.host_name for each in found], 18)
        tables = list(map(self._item, found, hosts))
        sentence = _("The host's lobby shows the address. It works even when no table is listed.")
        return [
            heading(_("Tables on your network")),
            *(tables or [Item(indented(line, 4)) for line in self._excuse()]),
            GAP,
            Item(_("Type an address"), self._ask_address, "a", sentence),
            name_item(self.app),
        ]

    def on_mount(self) -> None:
        if not discovery_is_off():
            self.run_worker(self._browse())

    def on_resize(self) -> None:
        self.show()

    async def _browse(self) -> None:
        async for tables in browse():
            first = not self._found
            self._found = tables
            self.show()
            if first and tables:
                self.menu.point_at(tables[0].notice.table)
                self.on_menu_moved()

    def _excuse(self) -> list[Line]:
        width = min(self.app.size.width, _WIDEST) - _MARGINS
        return paragraph(plain(self._why_none(), "italic muted"), width)

    def _why_none(self) -> str:
        if discovery_is_off():
            return _("The search is turned off by ISTANBUL_DISCOVERY.")
        if self._found is None:
            return _("Looking…")
        return denied_search() or _("None yet. A table appears here as soon as a friend opens it.")

    def _item(self, found: Found, host: str) -> Item:
        notice = found.notice
        stage, guarded = _stage(notice), _("password") if notice.password else ""
        seats = plain(_free_seats(notice.free_seats))
        label = fit(plain(host, "bold"), 20)
        help = str(found.address)
        if self.has_class("-narrow"):
            label += seats
            help = " · ".join(filter(None, (help, stage, guarded)))
        else:
            label += fit(plain(stage), _column(_("not started")))
            label += fit(seats, _column(_free_seats(2))) + plain(guarded, "warning")
        if not (self._start.watch or notice.free_seats):
            help += " · " + _("Take your seat back, or ask the host for a bot's.")
        run = partial(self._join, str(found.address))
        return Item(label, run, help=help, id=notice.table)

    def _ask_address(self) -> None:
        def accept(typed: str) -> None:
            self._typed = typed
            self._join(typed)

        sentence = _("The host's address or machine name, such as 192.168.1.20 or laptop:14531.")
        self.app.post(
            routes.AskText(_("Address"), sentence, accept, 300, self._typed, check=_address_problem)
        )

    def _join(self, address: str) -> None:
        self.app.post(replace(self._start, address=address))


def _advice(width: int) -> list[Line]:
    advice = _(
        "Check that you are both on the same network, and that the host's firewall lets "
        "Istanbul in. Guest Wi-Fi and VPNs can hide a table: press a and type its address."
    )
    return [
        *paragraph(plain(_("Your friend's table is not listed?"), "bold"), width),
        *paragraph(plain(advice, "muted"), width),
    ]


def _address_problem(typed: str) -> str | None:
    try:
        parse_address(typed)
    except Failure as failure:
        return explain(failure)
    return None


def _stage(notice: Notice) -> str:
    if notice.over:
        return _("finished")
    return _("round {round}").format(round=notice.round) if notice.round else _("not started")


def _column(longest: str) -> int:
    return len(longest) + 2


def _free_seats(free: int) -> str:
    if not free:
        return _("no free seat")
    return ngettext("{count} free seat", "{count} free seats", free).format(count=free)
