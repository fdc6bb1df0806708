"""Players and what they say, in their seats' colours."""

from collections.abc import Sequence

from textual.content import Content

from ...net.table import ChatLine, Table
from ...net.text import MAX_CHAT
from ..i18n import _
from ..symbols import seat_letters, seat_role
from ..words.people import safe_text
from ..words.tables import NAME_WIDTH, seat_note, shown_name
from .drawing import plain, wrapped

_BADGE = 4  # cells before a name


def seat_label(table: Table, seat: int, width: int = NAME_WIDTH) -> Content:
    """The letter that the seat's merchant bears on the board, then the player's name."""
    names = [each.name for each in table.seats]
    colour = f"${seat_role(seat)}"
    badge = plain(f" {seat_letters(names)[seat]} ", f"bold $background on {colour}")
    return badge + " " + plain(shown_name(names[seat], width), colour)


def noted_seat(table: Table, seat: int, mine: Sequence[int], width: int) -> Content:
    """The seat's label and what there is to say of it, for which the name makes room."""
    note = seat_note(table, seat, mine)
    label = seat_label(table, seat, max(min(width - _BADGE - len(note) - 1, NAME_WIDTH), 2))
    return label + plain(f" {note}", "$muted")


def chat_lines(chat: Sequence[ChatLine], table: Table, width: int) -> list[Content]:
    colours = {seat.name: f"${seat_role(number)}" for number, seat in enumerate(table.seats)}
    lines = []
    for said in chat:
        if said.seated:
            speaker = plain(shown_name(said.name), f"bold {colours.get(said.name, '')}")
        else:
            speaker = plain(_("{name} (watching)").format(name=shown_name(said.name)), "$muted")
        first, *rest = wrapped(speaker + "  " + safe_text(said.text, 2 * MAX_CHAT), width - 2)
        lines += [first, *(line.pad_left(2) for line in rest)]
    return lines
