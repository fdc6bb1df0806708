"""A game that exists in two places: what owners have played decides which goes on."""

import itertools
from dataclasses import replace

import pytest

from istanbul.net.machine import lobby
from istanbul.net.machine.status import Status
from istanbul.net.protocol.limits import GONE, LATE_HOST, MAX_SPECTATORS
from istanbul.net.protocol.log import write_events
from istanbul.net.protocol.messages import Bye, HandIn, Hello, Wish
from istanbul.net.protocol.table import Halt
from istanbul.net.storage.journal import Kind, encode_whole, parse_journal
from tests.helpers.room import Room, hand, hosts, redealt, take_over
from tests.helpers.simulation.ledger import public
from tests.helpers.simulation.world import PROGRAM


def stand_in(machine, *seats):
    for seat in seats:
        machine.preside(machine.host.change, lobby.stand_in(machine.host.table, seat, "easy"))


def play_apart(room, machines, batches):
    """Only these play."""
    everyone, room.machines = room.machines, list(machines)
    room.play_on(batches)
    room.machines = everyone


def join_rival(room, machine):
    room.observer.ledger.chosen.append(public(machine.peer))
    machine.do(machine.node.join_rival, room.now)
    room.run(8)


def next_week(room):
    for machine in room.machines:
        machine.kill()
    room.run(60)
    room.renumber()
    room.observer.moved = True


def come_back(room, machine, seconds):
    machine.resume()
    for _ in range(seconds):
        room.discover()
        room.run(1)


def all_have(room, log):
    running = [machine for machine in room.machines if machine.node]
    return len(hosts(room)) == 1 and all(
        machine.peer.status is Status.CONNECTED and machine.peer.log.continues(log)
        for machine in running
    )


def set_aside(machine):
    return [parse_journal(data)[0] for data in machine.disk.asides]


@pytest.fixture
def evening():
    """Ada, who hosted, and Ben went home early. Cem took over, and played on with Dia."""
    room = Room(3)
    ben, cem, _ = room.guests
    room.play_on(8)
    for machine in (room.ada, ben):
        machine.quit()
    take_over(room, cem)
    stand_in(cem, 0, 1)
    room.play_on(60)
    room.played = cem.host.log
    next_week(room)
    return room


@pytest.fixture
def split():
    """Cem has played on alone, and so have Ada and Ben, who have played less."""
    room = Room()
    ben, cem = room.guests
    room.fan = room.arrive("Fan", Wish.WATCH)
    room.part([cem], room.machines)
    take_over(room, cem)
    stand_in(cem, 0, 1)
    play_apart(room, [cem], 60)
    stand_in(room.ada, 2)
    play_apart(room, [room.ada, ben], 8)
    room.weather.cuts.clear()
    room.run(5)
    return room


@pytest.mark.parametrize("order", [*itertools.permutations(range(4))], ids=str)
def test_next_week_the_game_that_was_played_goes_on_whoever_is_first(evening, order):
    for n, machine in enumerate(evening.machines[seat] for seat in order):
        come_back(evening, machine, 15 if n == 2 else 1)
    come_back(evening, evening.add("Nobody"), 10)
    assert all_have(evening, evening.played)
    assert not any(machine.disk.asides for machine in evening.machines)


def test_a_guests_file_is_enough_and_its_host_is_given_time_to_come(evening):
    ada, (ben, _, dia) = evening.ada, evening.guests
    cards = dia.disk.load().log.game.hidden_cards(3)
    for machine in (ada, ben, dia):
        come_back(evening, machine, 4)
    assert ben.peer.takeover.awaited == ("Cem",)
    evening.run(LATE_HOST)
    assert all_have(evening, evening.played) and ada.host
    assert dia.peer.game.hidden_cards(3) == cards


def test_typing_join_instead_of_resume_loses_nothing_either(evening):
    ada, (ben, _, dia) = evening.ada, evening.guests
    come_back(evening, ada, 1)
    for machine in (ben, dia):
        machine.join(ada.address)
    evening.run(LATE_HOST + 5)
    assert all_have(evening, evening.played)


def test_next_week_a_guest_who_resumed_first_finds_the_takeover_and_keeps_their_hand():
    room = Room()
    ben, cem = room.guests
    next_week(room)
    come_back(room, ben, 30)
    come_back(room, cem, 6)
    cem.do(cem.node.take_over, room.now)
    room.discover()
    room.run(5)
    assert (hosts(room), redealt(ben), hand(ben, 1)) == (["Cem"], [0], ["far"])


def test_the_side_that_played_goes_on_though_the_other_has_more_players():
    room = Room()
    room.part([room.ada], room.guests)
    take_over(room, room.guests[0])
    stand_in(room.ada, 1, 2)
    play_apart(room, [room.ada], 30)
    played = room.host.log
    room.weather.cuts.clear()
    room.run(8)
    assert all_have(room, played) and room.ada.host


def test_if_nobody_has_played_the_side_that_keeps_more_hands_goes_on():
    room = Room(2, bots=1)
    room.ada.kill()
    take_over(room, room.guests[0])
    room.ada.resume()
    room.run(8)
    assert (hosts(room), redealt(room.guests[1]), hand(room.ada, 0)) == (["Ada"], [], ["stay"])


def test_what_stand_ins_played_is_no_reason_to_ask():
    room = Room(1)
    ben = room.guests[0]
    room.part([ben], [room.ada])
    take_over(room, ben)
    stand_in(ben, 0)
    while ben.host.bot_to_move():
        play_apart(room, [ben], 1)
    room.play(room.ada, "move 2; fill; end")
    played = room.host.log
    room.weather.cuts.clear()
    room.run(8)
    assert all_have(room, played) and not ben.disk.asides


def test_if_both_have_played_nobody_is_moved_all_are_told_and_the_smaller_side_pauses(split):
    ben, cem = split.guests
    split.run(300)
    assert hosts(split) == ["Ada", "Cem"]
    for machine in (split.ada, ben, split.fan):
        rival = machine.node.rival
        assert (rival.name, rival.players, rival.round) == ("Cem", ("Cem",), cem.peer.game.round)
    assert cem.node.rival.players == ("Ada", "Ben")
    assert (split.host.table.held, cem.host.table.held) == (False, True)
    assert [m.node.can_join_rival for m in split.machines] == [True, False, True, False]


@pytest.mark.parametrize(("goes", "stays"), [(0, 2), (2, 0)])
def test_either_host_may_join_the_other_and_what_is_left_can_be_continued(split, goes, stays):
    goes, stays = split.machines[goes], split.machines[stays]
    left, kept, table = goes.host.log, stays.host.log, goes.host.table
    join_rival(split, goes)
    assert all_have(split, kept)
    assert (stays.node.rival, stays.host.table.held) == (None, False)
    [note] = split.fan.peer.table.set_aside
    assert (note.name, note.round) == (goes.name, left.game.round)
    [saved] = set_aside(goes)
    assert (saved.log.events, saved.aside, saved.role.kind) == (left.events, True, Kind.HOST)
    assert saved.table.id != table.id
    if goes is split.ada:
        assert [each.table.id for each in set_aside(split.guests[0])] == [saved.table.id]


def test_hosts_who_join_each_other_at_once_both_reopen_and_are_asked_again(split):
    hosting = split.ada, split.guests[1]
    logs = [machine.host.log for machine in hosting]
    for machine in hosting:
        machine.do(machine.node.join_rival, split.now)
    split.run(20)
    assert [machine.host.log.events for machine in hosting] == [log.events for log in logs]
    assert all(machine.node.can_join_rival and not machine.disk.asides for machine in hosting)


def test_a_player_who_was_away_when_their_host_chose_follows_and_keeps_a_copy(split):
    ben, cem = split.guests
    ben.kill()
    join_rival(split, split.ada)
    ben.resume()
    split.run(10)
    assert all_have(split, cem.host.log) and len(set_aside(ben)) == 1


def test_the_smaller_side_may_play_on_and_the_pause_ends_if_the_other_closes(split):
    ben, cem = split.guests
    for machine in (split.ada, ben):
        machine.asleep_until = split.now + 30
    split.run(20)
    assert (cem.node.rival, cem.host.table.held) == (None, False)
    split.run(20)
    cem.do(cem.node.go_on, split.now)
    split.run(60)
    assert (cem.node.rival.declined, cem.host.table.held) == (True, False)


@pytest.mark.parametrize("chooser", ["guest", "host"])
def test_a_guest_whose_file_holds_other_play_is_asked_and_so_is_the_host(split, chooser):
    ben, cem = split.guests
    theirs, ours = cem.host.log, split.host.log
    split.ada.kill()
    split.run(20)
    assert (ben.peer.status, ben.peer.can_play, ben.node.rival.name) == (Status.APART, False, "Cem")
    assert (cem.node.rival.name, cem.node.rival.at) == ("Ben", None)
    join_rival(split, ben if chooser == "guest" else cem)
    split.run(LATE_HOST)
    assert all_have(split, theirs if chooser == "guest" else ours)
    assert [len(set_aside(m)) for m in (ben, cem)] == [chooser == "guest", chooser == "host"]


@pytest.mark.parametrize(("here", "there"), [(8, 40), (60, 8)])
def test_with_no_person_to_ask_the_side_with_more_play_stays(here, there):
    room = Room(0, seats=2, start=False, headless=True, stand_in_after=5)
    first, second = room.arrive("One", *PROGRAM), room.arrive("Two", *PROGRAM)
    room.part([second], room.machines)
    take_over(room, second)
    room.run(15)
    play_apart(room, [room.ada, first], here)
    play_apart(room, [second], there)
    longer = room.host.log if here > there else second.host.log
    room.weather.cuts.clear()
    room.run(15)
    assert all_have(room, longer)
    assert [len(set_aside(m)) for m in (first, second)] == [here < there, here > there]


def test_a_host_restored_from_an_old_copy_catches_up_from_its_guests():
    room = Room()
    old = bytes(room.ada.disk.data)
    room.play_on(20)
    played = room.host.log
    room.ada.kill()
    room.observer.copied.add(room.guests[0].peer.table.branch.id)
    room.ada.disk.put_back(old)
    room.ada.resume()
    room.run(8)
    assert all_have(room, played)


def test_two_hosts_find_each_other_even_if_nobody_is_missing_at_either():
    room = Room(0, bots=1)
    saved, twin = room.ada.disk.load(), room.add("Twin")
    table = lobby.with_seat(replace(saved.table, host_key=twin.key), 0, key=twin.key)
    twin.disk.put_back(
        encode_whole(replace(saved, role=replace(saved.role, key=twin.key), table=table))
    )
    room.observer.copied.add(table.branch.id)
    twin.resume()
    room.play(room.ada, "move 2; end")
    room.play(twin, "move 3; end")
    twin.node.candidates = {room.ada.address}  # only one of them hears the other's notice
    room.run(3)
    assert room.ada.node.rival and twin.node.rival


def test_a_host_that_missed_the_end_and_the_rematch_joins_it_and_keeps_its_file(evening):
    _, cem, dia = evening.guests
    for machine in (cem, dia):
        come_back(evening, machine, 4)
    evening.play_on()
    cem.preside(lambda: cem.host.rematch(at_once=True))
    come_back(evening, evening.ada, 5)
    assert (hosts(evening), evening.ada.peer.table.game) == (["Cem"], 2)
    assert parse_journal(bytes(evening.ada.disk.journals[1]))[0].log.events


def test_stand_ins_play_only_while_an_owner_is_there_and_all_get_time_to_return():
    room = Room(2, seats=2, start=False, headless=True, stand_in_after=10)
    ben, cem = room.guests
    fan = room.arrive("Fan", Wish.WATCH)
    ben.kill()
    room.run(12)
    assert room.host.bot_to_move()
    room.part([cem], [room.ada])
    room.run(600)
    assert (room.host.bot_to_move(), fan.peer.table.halt) == ("", Halt.DESERTED)
    assert not room.host.table.seats[1].stand_in
    room.weather.cuts.clear()
    room.run(3)
    assert room.host.bot_to_move() and not fan.peer.table.halt


def test_a_guest_that_wakes_listens_afresh_before_it_may_take_over():
    room = Room()
    ben = room.guests[0]
    room.part([ben], [room.ada])
    room.run(7)
    assert ben.node.can_take_over
    ben.asleep_until = room.now + 600
    room.run(600.3)
    assert not room.run(4, lambda: ben.node.can_take_over)
    assert room.run(2, lambda: ben.node.can_take_over)


def test_a_host_that_wakes_counts_nobody_as_gone():
    room = Room(stand_in_after=60)
    room.ada.asleep_until = room.now + 600
    room.weather.loss = 1
    room.run(601)
    assert [(seat.presence, seat.stand_in) for seat in room.host.table.seats] == [("here", "")] * 3


def test_a_program_that_sends_no_mark_and_never_hands_in_is_let_in_after_a_while():
    room = Room(1)
    ben = room.guests[0]
    ben.kill()
    hello = Hello("Ben", Wish.PLAY, table=room.host.table.id, branch="unknown", head=40)
    answers = []
    for _ in range(int(GONE) + 2):
        answers.append(room.ask(ben.key, hello)[0]["t"])
        room.run(1)
    assert (answers[0], answers[-1]) == ("gather", "update")


def test_players_at_a_headless_table_choose_one_by_one_and_it_follows_the_last():
    room = Room(2, seats=2, start=False, headless=True, stand_in_after=5)
    ben, cem = room.guests
    room.part([cem], room.machines)
    take_over(room, cem)
    stand_in(cem, 0)
    play_apart(room, [cem], 6)
    room.run(10)
    play_apart(room, [room.ada, ben], 40)
    room.weather.cuts.clear()
    room.run(30)
    assert (hosts(room), ben.node.can_join_rival) == (["Ada", "Cem"], True)
    join_rival(room, ben)
    assert all_have(room, cem.host.log) and len(set_aside(ben)) == 1


def test_playing_on_does_not_overrule_a_later_game_that_the_host_was_never_asked_about():
    room = Room(0, seats=2, start=False)
    bot = room.arrive("Bot", *PROGRAM)
    room.command(room.host.start)
    old = bytes(room.ada.disk.data)
    room.play_on(10)
    played = room.host.log
    room.observer.copied.add(room.host.table.branch.id)
    room.ada.kill()
    room.ada.disk.put_back(old)
    room.ada.resume()
    room.ask(bot.key, Hello("Bot", Wish.PLAY, mark=bot.peer.here.side.mark))
    room.ask(bot.key, HandIn(bot.peer.table, write_events(bot.peer.log.events), played.tally))
    room.ada.do(room.ada.node.go_on, room.now)
    room.run(8)
    assert all_have(room, played)


def test_those_who_come_and_go_leave_nothing_behind_that_grows():
    room = Room(0, seats=2, start=False)
    for n in range(3 * MAX_SPECTATORS):
        room.ask(f"visitor-{n}", Hello("Visitor", Wish.PLAY))
        room.ask(f"visitor-{n}", Bye()) if n % 2 else room.host.remove(1)
    assert not room.host._roster._departed
    assert len(room.host._admission._removed) <= MAX_SPECTATORS
