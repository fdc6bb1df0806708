"""Turns `play --from` and its flags into a start."""

from argparse import Namespace
from collections.abc import Sequence

from ...core.record import Record
from ...net import starts
from ...net.machine.play_on import names_at, seat_to_move
from ...net.protocol.text import clean_name, name_key
from ...net.storage.journal import Saved
from ..i18n import _
from ..present.user_text import unnamed_player
from .console import UsageError
from .records import load_unguarded_game


def play_on(args: Namespace) -> starts.PlayOn:
    """Raises CommandError, or Failure for an unsound save."""
    for flag in ("layout", "encounters"):
        if getattr(args, flag):
            sentence = _("{flag} cannot go with --from, which keeps that game's own; leave it out.")
            raise UsageError(sentence.format(flag=f"--{flag}"))
    record, saved = load_unguarded_game(args.source)
    at = _position(args, record)
    seats = _seats(args, record, at, saved)
    start = starts.PlayOn(
        record,
        at,
        seats[0] if seats else None,
        seated=bool(seats),
        others=_others(seats, saved),
        take_backs=args.take_backs,
        clock=args.clock or 0,
        seed=args.seed,
    )
    if saved and seats and not args.name:
        start.name = _own_name(saved, seats[0])
    start.bots = _bots(args, [n for n in range(record.players) if n not in seats], saved, start)
    return start


def _position(args: Namespace, record: Record) -> int:
    count, is_over = len(record.events), record.game().is_over
    at: int = count if args.at is None else args.at
    if at <= count - is_over:
        return at
    if at == count:
        sentence = _(
            "The game in {file} is over; choose an earlier position with --at, from 0 to {last}. "
            "Its last round begins at {round}."
        )
    else:
        sentence = _("{file} does not go that far; give --at a number from 0 to {last}.")
    raise UsageError(
        sentence.format(file=args.source, last=count - is_over, round=_last_round(record))
    )


def _last_round(record: Record) -> int:
    """How many events come before it."""
    game, began = record.start(), 0
    for played, event in enumerate(record.events, 1):
        before = game.round
        game.play(event)
        if game.round != before and not game.is_over:
            began = played
    return began


def _seats(args: Namespace, record: Record, at: int, saved: Saved | None) -> list[int]:
    """Those that people take, this user's first."""
    if args.humans == 0 and args.seat is not None:
        raise UsageError(_("With --humans 0 nobody takes a seat; leave out --seat."))
    if (args.humans or 0) > record.players:
        sentence = _("That game has {count} seats; lower --humans.")
        raise UsageError(sentence.format(count=record.players))
    first = seat_to_move(record, at)
    own = saved.table.seats_of(saved.role.key) if saved else ()
    seats = sorted(range(record.players), key=lambda n: (n not in own, n < first, n))
    if args.seat is not None:
        chosen = _seat_called(args.seat, record, at)
        seats.sort(key=lambda n: n != chosen)
    usual = max(len(own), 1) if args.seat is None else 1
    return seats[: usual if args.humans is None else args.humans]


def _seat_called(typed: str, record: Record, at: int) -> int:
    names = names_at(record, at)
    if typed.strip() in map(str, range(record.players)):
        return int(typed)
    for known in (names, names_at(record, len(record.events))):
        for seat, name in enumerate(known):
            if name and name_key(name) == name_key(clean_name(typed)):
                return seat
    seats = (f"{seat} ({name})" if name else str(seat) for seat, name in enumerate(names))
    sentence = _("That game has no seat “{typed}”; give --seat one of these: {seats}.")
    raise UsageError(sentence.format(typed=typed[:60], seats=", ".join(seats)))


def _own_name(saved: Saved, seat: int) -> str:
    """Empty unless it was played at this keyboard."""
    return saved.table.seats[seat].name if seat in saved.table.seats_of(saved.role.key) else ""


def _others(seats: Sequence[int], saved: Saved | None) -> tuple[tuple[int, str], ...]:
    return tuple(
        (seat, (_own_name(saved, seat) if saved else "") or unnamed_player(number))
        for number, seat in enumerate(seats[1:], 2)
    )


def _bots(
    args: Namespace, seats: Sequence[int], saved: Saved | None, start: starts.PlayOn
) -> tuple[str, ...]:
    """One for each of these seats. By default, a save's bots keep their levels."""
    if args.bots is None:
        levels = dict(enumerate(seat.level for seat in saved.table.seats)) if saved else {}
        return tuple(levels.get(seat) or start.level for seat in seats)
    bots: tuple[str, ...] = args.bots * len(seats) if seats and len(args.bots) == 1 else args.bots
    if len(bots) != len(seats):
        sentence = _("Seats left for bots in that game: {count}; name that many in --bots, or one.")
        raise UsageError(sentence.format(count=len(seats)))
    return bots
