"""Time, the clock, nudges, breaks and leaving, on a simulated clock."""

from dataclasses import replace

import pytest
from pytest import approx

from istanbul.net.machine import lobby
from istanbul.net.machine.status import Status
from istanbul.net.protocol.failures import Cause, Failure
from istanbul.net.protocol.limits import GONE, NUDGE_AFTER
from istanbul.net.protocol.log import handovers_in, record_of
from istanbul.net.protocol.messages import Away, Back, Hint, Nudge, Wish
from istanbul.net.protocol.table import Deed, Handover
from tests.helpers.room import Room, deeds, idle, refusal, take_over


def timed(seconds=20, **more):
    """With Ben to move."""
    room = Room(**more)
    room.change(lobby.set_options, replace(room.host.table.options, clock=seconds))
    idle(room, room.ada)
    return room, room.ada, *room.guests


def totals(log):
    return [millis / 1000 for millis in log.timesheet.millis]


def send(room, machine, message):
    machine.request(message)
    room.run(0.3)


def test_everyone_reads_the_same_time_even_a_latecomer():
    room = Room()
    room.run(40)
    fan = room.arrive("Wes", Wish.WATCH)
    readings = [machine.peer.turn_seconds(room.now) for machine in (room.ada, *room.guests, fan)]
    assert readings == approx([40.6] * 4, abs=0.6)


def test_totals_are_saved_and_survive_a_takeover():
    room = Room()
    ada, (ben, cem) = room.ada, room.guests
    for machine, seconds in ((ada, 30), (ben, 12)):
        room.run(seconds)
        idle(room, machine)
    assert totals(ada.disk.load().log) == totals(cem.disk.load().log) == approx([30, 12, 0], abs=1)
    ada.kill()
    take_over(room, ben)
    room.run(5)
    idle(room, cem)
    assert totals(cem.peer.log) == approx([30, 12, 7], abs=2)


def test_a_turn_of_several_submissions_is_counted_once():
    room = Room(1)
    room.run(10)
    room.play(room.ada, "move 9; bet 7")
    room.run(10)
    room.play(room.ada, "end")
    assert totals(room.host.log) == approx([20.6, 0], abs=0.5)


def test_when_time_is_up_a_bot_ends_that_turn_from_the_moves_already_chosen():
    room, ada, ben, cem = timed()
    head = ada.peer.head
    ben.play("move 2")
    room.run(19)
    assert ben.peer.can_play and not room.host.bot_to_move()
    room.run(3)
    assert (room.host.bot_to_move(), ben.peer.can_play) == ("medium", False)
    assert str(room.host.log.events[head]) == "move 2"
    while room.host.bot_to_move():
        room.play_on(1)
    assert deeds(cem) == [(Deed.TIMED_OUT, "Ben", "")]
    assert cem.peer.can_play and cem.peer.log.timesheet.stood_in == (0, 1, 0)
    assert not cem.peer.table.seats[1].stand_in


@pytest.mark.parametrize("stop", ["pause", "connection", "host asleep"])
def test_the_clock_stops_for(stop):
    room, ada, ben, _cem = timed()
    room.run(10)
    if stop == "pause":
        room.command(room.host.change, replace(room.host.table, paused=True))
    elif stop == "connection":
        room.part([ben], [ada])
    else:
        ada.asleep_until = room.now + 60
    room.run(60)
    room.weather.cuts.clear()
    room.command(room.host.change, replace(room.host.table, paused=False))
    room.run(3)
    assert ben.peer.can_play and ben.peer.turn_seconds(room.now) == approx(13.5, abs=2.5)
    assert room.run(12, room.host.bot_to_move)


def test_a_clock_that_is_set_during_a_long_turn_gives_it_the_whole_limit():
    room, _ada, ben, _cem = timed(0)
    ben.play("move 2")
    room.run(100)
    room.change(lobby.set_options, replace(room.host.table.options, clock=20))
    room.run(18)
    assert ben.peer.can_play
    room.play(ben, "end")
    assert totals(ben.peer.log)[1] == approx(118.6, abs=1)


def test_the_clock_survives_a_takeover():
    room, ada, ben, cem = timed()
    ada.kill()
    take_over(room, cem)
    assert room.run(25, cem.host.bot_to_move) and deeds(ben) == [(Deed.TIMED_OUT, "Ben", "")]


@pytest.mark.parametrize("seconds", [1, 3601])
def test_a_clock_has_bounds(seconds):
    with pytest.raises(Failure, match="clock"):
        timed(seconds)


def test_anyone_can_nudge_but_not_at_once_nor_again_and_again():
    room, ada, ben, _cem = timed(0)
    fan = room.arrive("Wes", Wish.WATCH)
    send(room, ada, Nudge())
    assert refusal(ada) is Cause.TOO_SOON
    room.run(NUDGE_AFTER)
    send(room, fan, Nudge())
    send(room, ada, Nudge())
    assert (refusal(ada), deeds(ben)) == (Cause.TOO_SOON, [(Deed.NUDGED, "Ben", "Wes")])


def test_a_hint_is_told_once_for_a_position():
    room, ada, ben, cem = timed(0)
    for machine in (ben, ben, cem):
        send(room, machine, Hint())
    assert deeds(ada) == [(Deed.HINT, "Ben", "")]
    for machine in (ada, cem):
        assert machine.disk.load().table.remarks == ada.peer.table.remarks
        assert len(machine.disk.data.splitlines()[-1]) < 150


def test_a_chosen_bot_plays_through_a_reconnection_and_a_takeover_until_its_owner_is_back():
    room, ada, ben, cem = timed(0)
    send(room, ben, Away(1, "hard"))
    room.part([ben], [ada])
    room.run(GONE + 1)
    room.weather.cuts.clear()
    room.run(3)
    assert (room.host.bot_to_move(), ben.peer.can_play) == ("hard", False)
    ada.kill()
    take_over(room, cem)
    assert cem.host.bot_to_move() == "hard"
    send(room, ben, Back())
    assert ben.peer.can_play and not cem.host.bot_to_move()
    assert [deed for deed, *_names in deeds(cem)] == [Deed.AWAY, Deed.BACK]


def test_opening_the_game_again_is_being_back():
    room = Room(0, bots=1)
    send(room, room.ada, Away(0, "easy"))
    room.ada.quit()
    room.ada.resume()
    assert room.ada.peer.can_play and not room.host.bot_to_move()


def test_nobody_steps_away_for_another_or_with_an_unknown_bot():
    room, _ada, ben, cem = timed(0)
    send(room, cem, Away(1, "easy"))
    send(room, ben, Away(1, "grandmaster"))
    assert not room.host.bot_to_move() and not deeds(ben)


def test_leaving_is_told_from_failing_until_the_player_is_back():
    room, ada, ben, cem = timed(0)
    ben.quit()
    cem.kill()
    room.run(GONE + 1)
    assert [seat.left for seat in ada.peer.table.seats] == [False, True, False]
    ben.resume()
    room.run(2)
    assert not ada.peer.table.seats[1].left
    assert [deed for deed, *_names in deeds(ada)] == [Deed.LEFT, Deed.BACK]


@pytest.mark.parametrize("quits", [True, False])
def test_so_is_a_hosts_even_after_a_takeover(quits):
    room, ada, ben, cem = timed(0)
    ada.quit() if quits else ada.kill()
    room.run(6)
    assert ben.peer.host_left is quits
    take_over(room, ben)
    assert (cem.peer.table.seats[0].left, cem.peer.host_left) == (quits, False)


def test_an_adjourned_game_ends_for_everyone_and_goes_on_when_they_come_back_in_any_order():
    room, ada, ben, cem = timed(0)
    ben.play("move 2")
    ada.preside(room.host.adjourn)
    ada.quit()
    room.run(1)
    for guest in (ben, cem):
        assert (guest.peer.status, guest.peer.failure) == (Status.CLOSED, None)
        guest.quit()
    assert all(machine.disk.load().table.adjourned for machine in (ada, ben, cem))
    for machine in (ben, ada, cem):
        machine.resume()
        room.run(8)
    assert ben.peer.can_play and list(map(str, ben.peer.draft)) == ["move 2"]
    assert not any(machine.disk.load().table.adjourned for machine in (ada, ben, cem))


def test_a_seat_that_changes_hands_remembers_who_had_it():
    room = Room(1, bots=1)
    room.play_on(8)
    eve, head, bot = room.arrive("Eve"), room.ada.peer.head, room.host.table.seats[2].name
    room.command(room.host.give_seat, 2, eve.key)
    saved = eve.disk.load()
    assert saved.table.handovers == (Handover(2, bot, head, "easy"),)
    assert handovers_in(record_of(saved.table, saved.log)) == [Handover(2, bot, head)]


def test_a_rematch_keeps_the_score_and_forgets_the_rest():
    room = Room(1)
    send(room, room.ada, Hint())
    room.play_on()
    winners = room.host.log.game.winners
    room.command(lambda: room.host.rematch(at_once=True))
    table = room.guests[0].peer.table
    assert [seat.wins for seat in table.seats] == [(n in winners) / len(winners) for n in (0, 1)]
    assert (table.remarks, room.host.log.timesheet.millis) == ((), ())
