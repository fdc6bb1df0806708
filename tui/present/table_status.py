"""What the game screen says about its table: the banner, a note beside each name, and the keys."""

from ...net.protocol.table import Presence, Seat
from ...net.session import Session
from ..device import is_touch
from ..i18n import _, pgettext
from ..keymap import Situation, yes_key
from ..symbols import POINTER, seat_role
from .drawings.bars import Banner
from .drawings.scene import Person, people_named
from .keyboard import OWN_TURN, Keyboard, Mode
from .prompts.cursor import Cursor
from .user_text import mention
from .words.previews import Note, Tone
from .words.table_news import table_news, table_notice


def runs_bots(session: Session) -> bool:
    seats = session.table.seats
    return session.is_host and any(seat.bot or seat.stand_in or seat.program for seat in seats)


def can_pause(session: Session) -> bool:
    timed = session.is_host and (session.table.options.clock or session.table.paused)
    return bool(timed or runs_bots(session)) and not session.is_over


def is_asked(session: Session) -> bool:
    """Whether this terminal has a take-back to answer, or waits for its own to be."""
    asking = session.table.asking
    return bool(asking and set(session.seats) & {asking.seat, *asking.awaited})


def whose_turn(session: Session, seat: int) -> str:
    """While this terminal has nothing to decide."""
    if stoppage(session):
        return _("Play is stopped")
    if session.table.overtime:
        return _("Time is up: a bot plays for {name}").format(name=mention(seat))
    if seat in session.seats and not session.table.seats[seat].stand_in:
        return _("One moment…")
    return _("{name} is playing").format(name=mention(seat))


def stoppage(session: Session) -> list[Note]:
    """Why nothing is played, and what can be done."""
    news = table_news(session)
    return [Note(news.story, Tone.ADVICE, verbatim=True)] if news and news.stops_play else []


def live_banner(session: Session, mode: Mode, seat: int, luck: str) -> Banner:
    name, notice = mention(seat), table_notice(session) or ""
    if mode is Mode.HANDOVER:
        if is_touch():
            swap = _("Pass the screen to {name}.").format(name=name)
        else:
            swap = _("Pass the keyboard to {name}, then type {key}.")
            swap = swap.format(name=name, key=yes_key())
        return Banner(swap, seat_role(seat), notice)
    if mode in OWN_TURN and stoppage(session):
        return Banner(POINTER, "warning", notice, _("Play is stopped"))
    pause = _("The clock is paused.") if session.table.paused else ""
    if mode in OWN_TURN:
        turn = f"{POINTER} " + _("Your turn, {name}!").format(name=name)
        return Banner(" ".join(filter(None, (turn, luck, pause))), seat_role(seat), notice, turn)
    if notice:
        return Banner("", "warning", notice, whose_turn(session, seat))
    mover = session.table.seats[seat]
    if pause and (mover.bot or mover.stand_in or mover.program):
        return Banner(_("The bots are paused."), "warning")
    if pause:
        playing = whose_turn(session, seat)
        return Banner(f"{playing} · {pause}", "warning", brief=playing)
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
        return person._replace(note=_("stand-in"), absent=True, stood_in=True)
    if seat.presence is not Presence.HERE:
        note = _("quiet") if seat.presence is Presence.QUIET else _("away")
        return person._replace(
            note=pgettext("the table", "left") if seat.left else note, absent=True
        )
    return person._replace(note=_("bot") if seat.bot or seat.program else _("you") if mine else "")


def situation(
    session: Session, keyboard: Keyboard, cursor: Cursor, unread: int, can_take_back: bool
) -> Situation:
    deciding = keyboard.mode is Mode.DECIDING
    return Situation(
        choosing=cursor.choice is not None and not cursor.choice.refusal,
        deciding=deciding,
        nested=cursor.is_nested,
        can_undo=keyboard.can_undo,
        can_take_back=can_take_back,
        can_end=deciding and session.game is not None and session.game.is_legal("end"),
        can_pause=can_pause(session),
        paused=session.table.paused,
        can_chat=not session.is_local,
        unread=unread,
        hints=session.table.options.hints,
        seated=bool(session.seats),
    )
