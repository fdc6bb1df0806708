"""How friends get in with nothing installed: a code to scan, an address, and an ssh command."""

from textual.app import ComposeResult
from textual.containers import Container

from ....net.protocol.address import is_loopback
from ....net.session import Session
from ...i18n import _
from ...present.drawings.qr import qr_code
from ...present.menu import Item
from ...present.text import Line, paragraph, plain, unbroken
from ...present.words.names import listed
from ...present.words.tables import seat_names
from ...remote.server import CannotServe, GuestServer
from ...widgets.drawing import Drawing
from .base import RoomPage

_TEXT = 40  # cells that the words need beside the code
_BENEATH = 14  # rows that they need under it


class InvitationScreen(RoomPage):
    DEFAULT_CSS = """
    InvitationScreen #body, InvitationScreen.-low #body {
        layout: horizontal;
        align: center middle;
        padding: 0;
    }
    InvitationScreen.-narrow #body { layout: vertical; }
    InvitationScreen.-narrow #code { offset-x: 2; }
    InvitationScreen.-low #help { display: none; }
    InvitationScreen #words { width: 1fr; max-width: 56; height: auto; padding: 1 0 0 1; }
    InvitationScreen #ways { width: 100%; padding-left: 1; margin-bottom: 1; }
    InvitationScreen #help { max-width: 96; }
    """

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._problem = ""
        self._code = Drawing(lambda _width: self._code_lines(), id="code")

    @property
    def _server(self) -> GuestServer:
        self.app.server = self.app.server or GuestServer(self.session)
        return self.app.server

    def caption(self) -> str:
        return _("Invite friends")

    def body(self) -> ComposeResult:
        yield self._code
        with Container(id="words"):
            yield Drawing(self._ways, id="ways")
            yield self.menu

    def items(self) -> list[Item]:
        back = _("Friends can go on coming in, here and at your next tables.")
        renew = _("The old code stops working. Players stay; others must scan again.")
        stop = _("Closes the screens of all who came this way. A game keeps their seats.")
        guarded = self.session.has_password and self._server.is_open
        return [
            Item(_("Back to the table"), self.back, "f", back),
            *([Item(_("New code"), self.command(self._renew), "n", renew)] if guarded else []),
            Item(_("Stop inviting"), self._stop, "x", stop),
        ]

    def on_mount(self) -> None:
        # The application's, so that leaving this page does not leave the job half done.
        self.app.run_worker(self._open(), group="serving")

    def on_resize(self) -> None:
        self.show()

    def show(self) -> None:
        lines = self._code_lines()
        self._code.styles.width = sum(len(run.text) for run in lines[0]) if lines else 0
        super().show()

    async def _open(self) -> None:
        if not self._server.is_open:
            try:
                await self._server.open()
                self.app.change_settings(invite=True)
            except CannotServe as error:
                self._problem = str(error)
        self.app.table_changed.publish(None)

    def _renew(self) -> None:
        self._server.renew_invitation()

    def _stop(self) -> None:
        app, server = self.app, self._server

        async def stop() -> None:
            await server.stop()
            app.change_settings(invite=False)

        app.run_worker(stop(), group="serving")
        self.back()

    def _code_lines(self) -> list[Line]:
        width, height = self.app.size
        if self.has_class("-narrow"):
            width, height = width - 2, height - _BENEATH
        else:
            width, height = width - _TEXT, height - (2 if self.has_class("-low") else 4)
        link = self._server.link
        return qr_code(link, width, height, ascii=self.app.settings.ascii) if link else []

    def _ways(self, width: int) -> list[Line]:
        server = self._server
        if self._problem or not server.is_open:
            return paragraph(plain(self._problem, "bold error") or _("One moment…"), width)
        scan = _("Scan the code, or open:") if self._code_lines() else _("In a browser, open:")
        ways = [(scan, server.link), (_("Or, in a terminal:"), server.command)]
        lines: list[Line] = []
        for words, way in ways:
            if way:
                shown = plain(unbroken(way), "bold accent")
                lines += [*paragraph(words, width), *paragraph(shown, width), []]
        remarks = self._remarks()[: 1 if self.has_class("-narrow") else None]
        return [*lines, *(line for remark in remarks for line in paragraph(remark, width))]

    def _remarks(self) -> list[Line]:
        """The most pressing first."""
        session = self.session
        names = listed(seat_names(session.table, 12))
        remarks = [plain(_("At the table: {names}.").format(names=names), "muted")]
        if session.has_password:
            remarks.append(plain(_("Only ssh asks for the password."), "muted"))
        if any(is_loopback(address.host) for address in session.addresses[:1]):
            trouble = _("The table is open to this machine only, so no phone can reach it.")
            remarks.insert(0, plain(trouble, "warning"))
        return remarks
