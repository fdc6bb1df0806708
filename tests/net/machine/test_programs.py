"""A table with a program that does not answer, or that only its host can run."""

from dataclasses import replace

from istanbul.net.machine import lobby
from istanbul.net.protocol import past
from istanbul.net.protocol.limits import SLOW_PROGRAM, STUCK_PROGRAM
from istanbul.net.protocol.log import record_of
from tests.helpers.room import Room
from tests.helpers.simulation.world import PROGRAM


def waiting_for_a_program(**policy):
    room = Room(0, seats=2, start=False, **policy)
    hal = room.arrive("Hal", *PROGRAM)
    room.command(room.host.start)
    room.play(room.ada, "move 2 idle; end")
    return room, hal


def test_the_table_is_told_of_a_silent_program_and_later_a_bot_stands_in():
    room, hal = waiting_for_a_program()
    room.run(SLOW_PROGRAM - 1)
    assert not hal.peer.table.stalled
    assert room.run(5, lambda: hal.peer.table.stalled == hal.peer.head)
    assert not room.run(STUCK_PROGRAM / 2, room.host.bot_to_move)
    assert room.run(STUCK_PROGRAM, room.host.bot_to_move) and not room.host.table.stalled


def test_a_hosts_patience_with_the_absent_can_only_give_a_program_longer():
    for patience, allowed in ((1, STUCK_PROGRAM), (90, 90)):
        room, _hal = waiting_for_a_program(stand_in_after=patience)
        assert not room.run(allowed - 1, room.host.bot_to_move)
        assert room.run(5, room.host.bot_to_move)


def test_a_program_that_answers_in_the_end_keeps_its_seat():
    room, hal = waiting_for_a_program()
    assert room.run(SLOW_PROGRAM + 5, lambda: hal.peer.table.stalled)
    room.play(hal, "move 2 idle; end")
    room.run(2 * STUCK_PROGRAM)  # which a person may take
    assert not room.host.table.stalled and not any(s.stand_in for s in room.host.table.seats)


def test_a_paused_program_is_not_slow():
    room, _hal = waiting_for_a_program()
    room.command(room.host.change, replace(room.host.table, paused=True))
    assert not room.run(2 * STUCK_PROGRAM, lambda: room.host.table.stalled)


def test_the_record_names_the_seats_of_programs():
    room, _hal = waiting_for_a_program()
    assert "programs: seat 1\n" in record_of(room.host.table, room.host.log).text()


def test_what_the_first_release_makes_of_levels_and_programs_is_put_right():
    room = Room(0, seats=3, start=False)
    room.change(lobby.add_bot, "keen")
    room.change(lobby.sit, lobby.program_seat("magpie"))
    room.command(room.host.start)
    known = room.host.table
    seats = (replace(s, bot=s.bot and "medium", program=False, hosted="") for s in known.seats)
    old = replace(known, seats=tuple(seats))
    _ada, bot, program = past.remembering(past.with_levels(old, known), known, room.host.log).seats
    assert (bot.level, program.hosted, program.program) == ("keen", "magpie", True)
    assert program.stand_in == "medium"
