"""What everyone should know about the table itself, as opposed to its game, in a line."""

from ....net.machine.status import Status
from ....net.protocol.table import Presence, Table
from ....net.session import Session
from ... import keymap
from ...i18n import _, ngettext
from .names import listed
from .tables import shown_name

_NAME = 12  # cells, so that the line fits 80


def table_notice(session: Session) -> str | None:
    """The most pressing news, naming the key of the table's menu where that has a remedy."""
    if session.is_over:
        return None
    news = _about_the_host(session) or _about_the_seats(session)
    if news is None:
        return None
    sentence, remedy = news
    if remedy and session.table.started:
        return f"{sentence} · " + _("{term}: {text}").format(term=keymap.MENU.key, text=remedy)
    return sentence


def saved_notice(session: Session, way_back: str) -> str:
    """What a player who leaves now should know; empty if there is no game to come back to."""
    playing = session.table.started and session.seats and not session.is_over
    if not playing or not session.save_path or session.status is Status.REFUSED:
        return ""
    return _("The game is saved.") + f" {way_back}"


def new_host_notice(table: Table) -> str:
    news = _(
        "The game goes on, on {name}'s machine. Hands that only the old host knew were dealt again."
    )
    return news.format(name=shown_name(table.host_name))


def host_trouble(session: Session) -> str:
    """For a peer that has lost its host: what is happening, and what can be done."""
    sentence, _remedy = _about_the_host(session) or ("", "")
    return f"{sentence} " + _(
        "Nothing is lost: play goes on as soon as the host is back, or once a player continues the "
        "game on their machine."
    )


def _about_the_host(session: Session) -> tuple[str, str] | None:
    host = shown_name(session.table.host_name, _NAME)
    take_over = _("continue the game here") if session.can_take_over else ""
    match session.status:
        case Status.CONNECTING | Status.RECONNECTING:
            return _("No word from {host}'s table. Reconnecting…").format(host=host), take_over
        case Status.HOST_GONE:
            return _("The host, {host}, is gone. Still trying…").format(host=host), take_over
        case Status.HOST_MISBEHAVED:
            return _("The host's game has gone wrong."), take_over
        case Status.TAKING_OVER:
            return _("Moving the game to this machine…"), ""
    return None


def _about_the_seats(session: Session) -> tuple[str, str] | None:
    table = session.table
    if table.held:
        return _("Waiting for the players to come back"), _("play on") if session.is_host else ""
    if session.is_waiting:
        return _("You are watching until the host gives you a seat"), ""
    if any(table.seats[seat].stand_in for seat in session.seats):
        return _("A bot is playing for you"), _("take your seat back")
    absent = [seat for seat in table.seats if seat.presence is not Presence.HERE]
    if names := [shown_name(seat.name, _NAME) for seat in absent if not seat.stand_in]:
        sentence = ngettext("{names} has gone quiet", "{names} have gone quiet", len(names))
        return sentence.format(names=listed(names)), _(
            "let a bot stand in"
        ) if session.is_host else ""
    if session.is_host and table.waiting:
        name = shown_name(table.waiting[0].name, _NAME)
        return _("{name} would like to play").format(name=name), _("give them a seat")
    return None
