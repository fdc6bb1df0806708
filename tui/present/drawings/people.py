"""Players and what they say, in their seats' colours, and how more of them get in."""

from collections.abc import Sequence

from ....net.protocol.table import ChatLine, Table
from ....net.protocol.text import MAX_CHAT
from ....net.session import Session
from ...i18n import _
from ...symbols import seat_letters, seat_role
from ..text import NO_BREAK, Line, Run, indented, paragraph, plain
from ..user_text import safe_text
from ..words.tables import NAME_WIDTH, seat_note, shown_name

_BADGE = 4  # cells before a name


def seat_label(table: Table, seat: int, width: int = NAME_WIDTH) -> Line:
    """The letter that the seat's merchant bears on the board, then the player's name."""
    names = [each.name for each in table.seats]
    colour = seat_role(seat)
    badge = plain(f" {seat_letters(names)[seat]} ", f"bold background on-{colour}")
    return [*badge, Run(" "), Run(shown_name(names[seat], width), colour)]


def noted_seat(table: Table, seat: int, mine: Sequence[int], width: int) -> Line:
    """The seat's label and what there is to say of it, for which the name makes room."""
    note = seat_note(table, seat, mine)
    label = seat_label(table, seat, max(min(width - _BADGE - len(note) - 1, NAME_WIDTH), 2))
    return label + plain(f" {note}", "muted")


def chat_lines(chat: Sequence[ChatLine], table: Table, width: int) -> list[Line]:
    colours = {seat.name: seat_role(number) for number, seat in enumerate(table.seats)}
    lines = []
    for said in chat:
        if said.seated:
            speaker = plain(shown_name(said.name), f"bold {colours.get(said.name, '')}")
        else:
            speaker = plain(_("{name} (watching)").format(name=shown_name(said.name)), "muted")
        first, *rest = paragraph(
            [*speaker, Run("  " + safe_text(said.text, 2 * MAX_CHAT))], width - 2
        )
        lines += [first, *(indented(line, 2) for line in rest)]
    return lines


def invitation(session: Session) -> Line:
    """How friends get to this table."""
    if not session.addresses:
        return []
    first, *others = map(str, session.addresses)
    lead = (
        _("Friends choose “Join a table”, or type:")
        if session.table.lan
        else _("Open to this machine only:")
    )
    notes = [_("or {address}").format(address=address) for address in others[:2]]
    if session.has_password:
        notes.append(_("password needed"))
    command = plain(NO_BREAK.join(("istanbul", "join", first)), "bold accent")
    return plain(f"{lead} ") + command + plain(f" ({', '.join(notes)})" if notes else "", "muted")
