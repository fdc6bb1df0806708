"""What everyone should know about the table itself, as opposed to its game."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ....core import Move
from ....net.machine.status import Status
from ....net.machine.takeover import served_by_last_host
from ....net.protocol.failures import Cause, Failure
from ....net.protocol.table import Halt, Presence, Seat, SetAside, Table
from ....net.session import Session
from ... import keymap
from ...device import is_served, is_touch
from ...i18n import _, ngettext, pgettext
from .failures import explain
from .names import listed
from .tables import NAME_WIDTH, shown_name, shown_names

_NAME = 12  # cells, so that the line fits 80


class News(NamedTuple):
    line: str
    remedy: str = ""  # what the table's menu offers this terminal
    story: str = ""  # in full: what is happening, and what anyone can do about it
    stops_play: bool = True
    key: str = keymap.MENU.key  # that leads to the remedy


def table_news(session: Session) -> News | None:
    """The most pressing, for as long as it lasts."""
    if session.is_over:
        return None
    sources = (_takeover, _rival, _host, _halt, _asking, _stall, _seats, _own_program, _own_save)
    found = [news for source in sources if (news := source(session))]
    return max(found, key=lambda news: news.stops_play, default=None)


def table_notice(session: Session) -> str | None:
    """In a line, naming the way to the table's menu where that has more."""
    news = table_news(session)
    if news is None:
        return None
    remedy = news.remedy or (_("details") if news.story else "")
    if remedy and session.table.started:
        way = pgettext("tab", "Menu") if is_touch() else news.key
        return f"{news.line} · " + _("{term}: {text}").format(term=way, text=remedy)
    return news.line


def saved_notice(session: Session, way_back: str) -> str:
    """What a player who leaves now should know; empty if there is no game to come back to."""
    playing = session.table.started and session.seats and not session.is_over
    if not playing or not session.save_path or session.status is Status.REFUSED or is_served():
        return ""
    if session.save_failure:
        return _("The save may lack the latest moves.") + f" {explain(session.save_failure)}"
    if session.table.adjourned:
        return _("The game is adjourned, and everyone has it saved.") + f" {way_back}"
    return _("The game is saved.") + f" {way_back}"


def closing_notice(session: Session) -> str:
    """Why a table has ended for this terminal, before its game has."""
    table = session.table
    if session.failure:
        return explain(session.failure)
    if not table.adjourned:
        return _("The host closed the table.")
    news = _("{host} has adjourned the game.").format(host=shown_name(table.host_name, table))
    if session.seats and session.save_path:
        return f"{news} " + _("It is saved: the home screen lists it, for when you meet again.")
    return news


def moved_notice(session: Session, earlier: Table, before: Sequence[Move]) -> str:
    """Empty unless the game has another host or another history since it was as given."""
    table, game, after = session.table, session.confirmed, session.events
    moved = (table.host_key, table.branch) != (earlier.host_key, earlier.branch)
    if table.host_key == earlier.host_key and table.taken_back != earlier.taken_back:
        return ""
    if not (moved and game and earlier.started and table.game == earlier.game):
        return ""
    news = _("The game goes on at round {round}, on {name}'s machine.")
    news = news.format(round=game.round, name=shown_name(table.host_name, table))
    pairs = enumerate(zip(before, after, strict=False))
    shared = next((n for n, (old, new) in pairs if old.masked() != new.masked()), len(before))
    seats = sorted({event.args[0] for event in after[shared:] if event.verb == "hand"})
    if not seats:
        return news
    if set(seats) & set(session.seats):
        return f"{news} " + _("Nobody there knew your cards, so they were dealt again.")
    names = _names((table.seats[int(seat)].name for seat in seats), table)
    redealt = _("Nobody there knew the cards of {names}, so they were dealt again.")
    return f"{news} {redealt.format(names=names)}"


def stranded_notice(earlier: Table, table: Table) -> str:
    """For a new host. Empty unless absent players had their screens from the last one's machine."""
    if table.host_key == earlier.host_key or not table.started:
        return ""
    names = [seat.name for seat in served_by_last_host(table) if seat.presence is not Presence.HERE]
    sentence = _(
        "{names} played through {host}'s machine. Show them a new code, and they can ask for "
        "their seats again."
    )
    host = shown_name(earlier.host_name, table)
    return sentence.format(names=_names(names, table), host=host) if names else ""


def own_aside_notice(aside: SetAside) -> str:
    sentence = _("Your other game, at round {round}, is saved: the home screen lists it.")
    return sentence.format(round=aside.round)


def _names(names: Iterable[str], table: Table, width: int = NAME_WIDTH) -> str:
    return listed(shown_names(names, table, width))


def _takeover(session: Session) -> News | None:
    side, own = session.takeover, session.status is Status.TAKING_OVER
    if not side:
        return None
    table = session.table
    words = {"name": shown_name(side.name, table, _NAME), "round": side.round}
    words |= {"here": _names(side.players, table), "names": _names(side.awaited, table)}
    if own:
        line = _("Continuing the game on this machine, at round {round}.")
    else:
        line = _("{name} is continuing the game, at round {round}.")
    if not side.awaited:
        return News(line.format_map(words), story=line.format_map(words))
    waiting = _("Here: {here}. Waiting for {names}.")
    advice = _("They can come back with “istanbul resume”; if left out, their cards are replaced.")
    story = f"{line} {waiting} {advice}".format_map(words)
    words["names"] = _names(side.awaited, table, _NAME)
    if own:
        return News(_("Waiting for {names}").format_map(words), _("go on without them"), story)
    return News(_("{name} is taking over, and waits for {names}").format_map(words), "", story)


def _rival(session: Session) -> News | None:
    rival, table, game = session.rival, session.table, session.confirmed
    if not (rival and game):
        return None
    words = {"name": shown_name(rival.name, table, _NAME), "round": rival.round, "here": game.round}
    stops = table.held or session.status is not Status.CONNECTED
    if stops:
        line = _("Paused: {name} has this game too, at round {round}")
    else:
        line = _("{name} has this game too, at round {round}")
    if session.can_join_rival:
        advice = _("Whichever you leave is kept as a saved game.")
    else:
        advice = _("Either host can join the other; the game that is left is kept as a save.")
    remedy = _("choose") if session.can_join_rival else ""
    story = f"{rival_story(session)} {advice}"
    return None if rival.declined else News(line.format_map(words), remedy, story, stops)


def rival_story(session: Session) -> str:
    """Who is where, and at which round."""
    rival, table, game = session.rival, session.table, session.confirmed
    if not (rival and game):
        return ""
    if side := session.takeover:
        here, round_ = list(side.players), side.round
    else:
        connected = session.status is Status.CONNECTED
        there = (n for n, s in enumerate(table.seats) if s.presence is Presence.HERE and not s.bot)
        here = [table.seats[seat].name for seat in (there if connected else session.seats)]
        round_ = game.round
    sentence = _(
        "This game has been played on in two places. Here it is at round {round}, with {here}. "
        "Elsewhere it is at round {other}, with {there}."
    )
    return sentence.format(
        round=round_,
        here=_names(here, table) or _("nobody"),
        other=rival.round,
        there=_names(rival.players or [rival.name], table),
    )


def _host(session: Session) -> News | None:
    host = shown_name(session.table.host_name, session.table, _NAME)
    match session.status:
        case Status.RECONNECTING | Status.HOST_GONE if session.table.adjourned:
            line = _("Waiting for {host} to reopen the adjourned game").format(host=host)
        case Status.RECONNECTING | Status.HOST_GONE if session.host_left:
            line = _("The host, {host}, has left the table").format(host=host)
        case Status.CONNECTING | Status.RECONNECTING:
            line = _("No word from {host}'s table. Reconnecting…").format(host=host)
        case Status.HOST_GONE:
            line = _("The host, {host}, is gone. Still trying…").format(host=host)
        case Status.HOST_MISBEHAVED:
            line = _("The host's game has gone wrong.")
        case _:
            return None
    advice = _(
        "Nothing is lost: play goes on as soon as the host is back, or once a player continues the "
        "game on their machine."
    )
    stop = "" if line.endswith((".", "…")) else "."
    story = f"{line}{stop} {explain(session.failure) if session.failure else advice}"
    return News(line, _("continue the game here") if session.can_take_over else "", story)


def _halt(session: Session) -> News | None:
    table, failure = session.table, session.failure
    host = shown_name(table.host_name, table, _NAME)
    if session.is_host and session.save_failure:
        story = _("Play waits, and goes on by itself once the game can be saved.")
        if session.save_failure.cause is Cause.DISK_FULL:
            line = _("Your disk is full: free some space, and play goes on")
        else:
            line = _("Play waits: the game cannot be saved here")
        return News(line, "", f"{explain(session.save_failure)} {story}")
    # A host on the first release tells only the player whose move it refuses.
    if table.halt == Halt.CANNOT_SAVE or (failure and failure.cause is Cause.HOST_CANNOT_SAVE):
        line = _("Play waits: {host} must free some disk space")
        story = _(
            "{host}'s machine cannot save the game, so nothing is played. Play goes on by itself "
            "once there is room on its disk."
        )
        return News(line.format(host=host), "", story.format(host=host))
    if table.halt == Halt.TOO_LONG:
        return News(_("This game can go no further"), "", explain(Failure(Cause.GAME_TOO_LONG)))
    if table.halt == Halt.DESERTED:
        story = _("Every player is away, so no bot plays for them until one is back.")
        return News(_("Play waits for a player to come back"), "", story)
    if session.is_host and failure and not failure.bot:
        return News(_("A bot cannot play"), "", explain(failure))
    return None


def _asking(session: Session) -> News | None:
    table, asking = session.table, session.table.asking
    if not asking:
        return None
    name = shown_name(table.seats[asking.seat].name, table, _NAME)
    line = _("{name} asks to take back").format(name=name)
    awaited = _names((table.seats[seat].name for seat in asking.awaited), table)
    story = _("Waiting for an answer from {names}").format(names=awaited) + "."
    if is_touch():  # where the way to answer is among the choices
        return News(line, story=story)
    if asking.seat in session.seats:
        return News(line, _("withdraw"), story, key=keymap.UNDO.key)
    if set(asking.awaited) & set(session.seats):
        return News(line, _("answer"), story, key=keymap.UNDO.key)
    return News(line, story=f"{line}. {story}")


def _stall(session: Session) -> News | None:
    seat, table, failure = session.stalled, session.table, session.failure
    if seat is None:
        return None
    name = table.seats[seat].name
    story = stall_story(name, table)
    if failure and failure.bot == name:
        story += f" {explain(failure)}"
    return News(_stall_line(name, table), _("let a bot stand in") if session.is_host else "", story)


def _stall_line(name: str, table: Table) -> str:
    return _("The program {name} is slow to answer").format(name=shown_name(name, table, _NAME))


def stall_story(name: str, table: Table) -> str:
    return f"{_stall_line(name, table)}. " + _("If that lasts, a bot will stand in for it.")


def _own_program(session: Session) -> News | None:
    failure = session.failure
    if not (failure and any(s.name == failure.bot and s.stand_in for s in session.table.seats)):
        return None
    line = stand_in_notice(failure.bot, session.table)
    return News(line, "", f"{line}. {explain(failure)}", stops_play=False)


def stand_in_notice(name: str, table: Table) -> str:
    return _("A bot stands in for {name}").format(name=shown_name(name, table, _NAME))


def _seats(session: Session) -> News | None:
    table, game, hosting = session.table, session.confirmed, session.is_host
    if table.held:
        story = _("The game was reopened, and goes on as soon as another of its players is back.")
        line = _("Waiting for the players to come back")
        return News(line, _("play on") if hosting else "", story)
    absent = [s for s in table.seats if s.presence is not Presence.HERE and not s.stand_in]
    stops = bool(game and table.seats[game.seat] in absent)
    if session.is_waiting and not stops:
        return News(_("You are watching until the host gives you a seat"), stops_play=False)
    if any(table.seats[seat].stand_in for seat in session.seats):
        return News(_("A bot is playing for you"), _("take your seat back"), stops_play=False)
    news = _absence(absent, table, hosting, stops) if absent else None
    # This comes first, as it may be that very player, on another phone.
    if hosting and table.waiting:
        name = shown_name(table.waiting[0].name, table, _NAME)
        line = _("{name} would like to play").format(name=name)
        return News(line, _("give them a seat"), news.story if news else "", stops)
    return news


def _absence(absent: Sequence[Seat], table: Table, hosting: bool, stops: bool) -> News:
    left = [seat.name for seat in absent if seat.left]
    quiet = [seat.name for seat in absent if not seat.left]
    parts = (
        (left, ngettext("{names} has left the table", "{names} have left the table", len(left))),
        (quiet, ngettext("{names} has gone quiet", "{names} have gone quiet", len(quiet))),
    )
    line = ". ".join(part.format(names=_names(who, table, _NAME)) for who, part in parts if who)
    story = _("Play waits at their turn, until they are back or a bot stands in.")
    remedy = _("let a bot stand in") if hosting else ""
    return News(line, remedy, f"{line}. {story}", stops)


def _own_save(session: Session) -> News | None:
    if not session.save_failure:
        return None
    line = _("The game is not being saved on this machine")
    return News(line, "", explain(session.save_failure), stops_play=False)
