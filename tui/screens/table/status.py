"""What the game screen says about its table: the banner, a note beside each name, and the keys."""

from ....net.io.session import Session
from ....net.table import Presence, Seat
from ...choices.cursor import Cursor
from ...i18n import _
from ...model.chair import OWN_TURN, Chair, Mode
from ...symbols import POINTER, seat_role
from ...widgets.table.bars import Banner, Key
from ...widgets.table.scene import Person, people_named
from ...words.keys import yes_key
from ...words.people import mention
from ..table_notice import table_notice


def runs_bots(session: Session) -> bool:
    return session.is_host and any(seat.bot or seat.stand_in for seat in session.table.seats)


def whose_turn(session: Session, seat: int) -> str:
    """While this terminal has nothing to decide."""
    if seat in session.seats and not session.table.seats[seat].stand_in:
        return _("One moment…")
    return _("{name} is playing").format(name=mention(seat))


def live_banner(session: Session, mode: Mode, seat: int, luck: str) -> Banner:
    name, notice = mention(seat), table_notice(session) or ""
    if mode is Mode.HANDOVER:
        swap = _("Pass the keyboard to {name}, then type {key}.").format(name=name, key=yes_key())
        return Banner(swap, seat_role(seat), notice)
    if mode in OWN_TURN:
        turn = _("Your turn, {name}!").format(name=name)
        return Banner(f"{POINTER} {turn} {luck}".rstrip(), seat_role(seat), notice)
    if notice:
        return Banner("", "warning", notice)
    if session.table.paused:
        return Banner(_("The bots are paused."), "warning")
    return Banner(whose_turn(session, seat))


def people_at(session: Session) -> list[Person]:
    seats = session.table.seats
    people = people_named(tuple(seat.name for seat in seats))
    return [
        _described(person, seats[number], tuple(session.seats) == (number,))
        for number, person in enumerate(people)
    ]


def _described(person: Person, seat: Seat, mine: bool) -> Person:
    if seat.stand_in:
        return person._replace(note=_("stand-in"), absent=True)
    if seat.presence is not Presence.HERE:
        note = _("quiet") if seat.presence is Presence.QUIET else _("away")
        return person._replace(note=note, absent=True)
    return person._replace(note=_("bot") if seat.bot else _("you") if mine else "")


def game_keys(session: Session, chair: Chair, cursor: Cursor, unread: int) -> list[Key]:
    """Those that apply now, the most useful first."""
    deciding, paused = chair.mode is Mode.DECIDING, session.table.paused
    can_end = deciding and session.game is not None and session.game.is_legal("end")
    choosing = cursor.choice is not None and not cursor.choice.refusal
    pause = Key("p", _("resume") if paused else _("pause"), "p")
    keys = [
        (not choosing, Key(_("Arrows"), _("look"))),
        (choosing or deciding, Key(_("Enter"), _("choose"), "enter")),
        (cursor.is_nested, Key("u", _("back"), "u")),
        (chair.can_undo and not cursor.is_nested, Key("u", _("undo"), "u")),
        (can_end, Key("e", _("end turn"), "e")),
        (runs_bots(session) and (paused or not deciding) and not session.is_over, pause),
        (not session.is_local, Key("c", _("chat") + f" ({unread})" * bool(unread), "c")),
        (True, Key("h", _("help"), "h")),
        (deciding and session.table.options.hints, Key("i", _("hint"), "i")),
        (True, Key("r", _("rules"), "r")),
        (True, Key("l", _("log"), "l")),
        (True, Key("m", _("menu"), "m")),
    ]
    return [key for shown, key in keys if shown]
