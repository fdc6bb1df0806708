"""Players and what they say, in their seats' colours, and how more of them get in."""

from collections.abc import Sequence

from ....net.protocol.address import is_loopback
from ....net.protocol.table import ChatLine, Table
from ....net.protocol.text import MAX_CHAT
from ....net.session import Session
from ...i18n import _
from ...symbols import seat_letters, seat_role
from ..namesakes import SHORTEST_NAME
from ..text import Line, Run, indented, paragraph, plain, unbroken, width_of
from ..user_text import safe_text
from ..words.tables import NAME_WIDTH, seat_names, seat_note, shown_names

_BADGE = 4  # cells before a name
LEAST_NAME = 3  # cells; any fewer say no more than the badge


def seat_label(table: Table, seat: int, width: int = NAME_WIDTH) -> Line:
    """The letter that the seat's merchant bears on the board, then the player's name."""
    names = [each.name for each in table.seats]
    colour = seat_role(seat)
    badge = plain(f" {seat_letters(names)[seat]} ", f"bold background on-{colour}")
    return [*badge, Run(" "), Run(seat_names(table, width)[seat], colour)]


def noted_seat(table: Table, seat: int, mine: Sequence[int], width: int) -> Line:
    """The seat's label and what there is to say of it, for which the name makes some room."""
    note = seat_note(table, seat, mine)
    room = max(width - _BADGE - len(note) - 1, min(SHORTEST_NAME, width - _BADGE))
    label = seat_label(table, seat, min(room, NAME_WIDTH))
    return label + plain(f" {note}", "muted")


def marked_seat(table: Table, seat: int, width: int = NAME_WIDTH) -> Line:
    """As `seat_label`, but a program is marked as one, for which its name makes room."""
    if not table.seats[seat].program:
        return seat_label(table, seat, width)
    mark = _("program")
    if width_of(seat_label(table, seat)) - _BADGE + len(mark) >= width:
        mark = _("bot")
    room = width - len(mark) - 1
    label = seat_label(table, seat, max(room, 1))
    return (label if room >= LEAST_NAME else label[:1]) + plain(f" {mark}", "muted")


def chat_lines(chat: Sequence[ChatLine], table: Table, width: int) -> list[Line]:
    colours = {seat.name: seat_role(number) for number, seat in enumerate(table.seats)}
    lines = []
    for said, name in zip(chat, shown_names((said.name for said in chat), table), strict=True):
        if said.seated:
            speaker = plain(name, f"bold {colours.get(said.name, '')}")
        else:
            speaker = plain(_("{name} (watching)").format(name=name), "muted")
        first, *rest = paragraph(
            [*speaker, Run("  " + safe_text(said.text, 2 * MAX_CHAT))], width - 2
        )
        lines += [first, *(indented(line, 2) for line in rest)]
    return lines


def invitation(session: Session, *, brief: bool = False) -> Line:
    """How friends who have Istanbul get to this table."""
    addresses = session.addresses
    if not addresses:
        return []
    first, *others = addresses
    notes = [_("or {address}").format(address=address) for address in others[:2]]
    if session.has_password:
        notes.append(_("password needed"))
    note = plain(f" ({', '.join(notes)})" if notes else "", "muted")
    command = plain(unbroken(f"istanbul join {first}"), "bold accent")
    if not is_loopback(first.host):
        if session.is_host and _is_lost(first.host):
            return plain(_lost_address(first.host, session.table), "warning")
        words = _("Installed:") if brief else _("Friends choose “Join a table”, or type:")
        return plain(f"{words} ") + command + note
    if not session.table.lan:
        return plain(_("Open to this machine only:") + " ") + command + note
    if not session.is_host:
        return plain(_("Friends choose “Join a table”, or ask the host for the address")) + note
    trouble = _("This machine is on no network; connect it to your friends' Wi-Fi or cable.")
    meanwhile = _("Meanwhile, the table is open to this machine only:")
    return plain(trouble, "warning") + plain(f" {meanwhile} ") + command + note


def served_ways(link: str, command: str) -> list[Line]:
    """How friends get there with nothing installed. Either may be empty."""
    ways = ((_("Browser:"), link), (_("Terminal:"), command))
    return [plain(f"{label} ") + plain(unbroken(way), "bold accent") for label, way in ways if way]


def _is_lost(ip: str) -> bool:
    from ....net.transport.interfaces import has_address

    return not has_address(ip)


def _lost_address(ip: str, table: Table) -> str:
    if table.started:
        sentence = _(
            "This machine no longer has the table's address, {ip}, so nobody can join. Reconnect "
            "it to that network, or quit and run “{command}”."
        )
        return sentence.format(ip=ip, command=unbroken("istanbul resume --bind 0.0.0.0"))
    return _(
        "This machine no longer has the table's address, {ip}, so nobody can join. Reconnect "
        "it to that network, or leave and host again without --bind."
    ).format(ip=ip)
