from dataclasses import replace

import pytest

from istanbul.net.machine import lobby
from istanbul.net.machine.status import Status
from istanbul.net.protocol.codec import pack
from istanbul.net.protocol.failures import Failure
from istanbul.net.protocol.limits import GATHER
from istanbul.net.protocol.log import write_events
from istanbul.net.protocol.messages import HandIn, Wish
from tests.helpers.room import Room, hand, hosts, redealt, take_over
from tests.helpers.simulation.world import PROGRAM


def test_a_resumed_table_is_held_until_a_player_is_back_then_plays_on():
    room = Room(1, bots=1)
    ben = room.guests[0]
    room.play_on(5)
    events = room.host.log.events
    room.part([ben], [room.ada])
    room.ada.kill(power=True)
    room.ada.resume()
    room.run(60)
    assert (room.host.table.held, room.host.log.events) == (True, events)
    assert not room.ada.peer.can_play and not room.host.bot_to_move()
    room.weather.cuts.clear()
    room.run(1)
    room.play_on()
    assert ben.peer.game.is_over


def test_nobody_can_take_over_from_a_host_that_answers_and_no_spectator_ever():
    room = Room()
    fan = room.arrive("Fan", Wish.WATCH)
    with pytest.raises(Failure, match="not_now"):
        room.guests[0].node.take_over(room.now)
    room.ada.kill()
    room.run(60)
    assert (fan.peer.status, fan.node.can_take_over, hosts(room)) == (Status.HOST_GONE, False, [])


def test_survivors_keep_seats_and_hands_and_only_missing_hands_are_redealt():
    room = Room(2, bots=1)
    ben, cem = room.guests
    fan = room.arrive("Fan", Wish.WATCH)
    room.ada.kill()
    take_over(room, cem)
    assert (ben.peer.seats, hand(ben, 1), hand(cem, 2)) == ((1,), ["far"], ["sultan"])
    assert redealt(ben) == redealt(fan) == [0, 3]
    assert hand(ben, 0) == hand(cem, 1) == ["?"]
    assert "?" not in str(cem.host.log.game.snapshot())
    assert (ben.peer.table.host_name, ben.disk.load().role.ip) == ("Cem", cem.ip)


def test_the_new_branch_starts_from_the_longest_log():
    room = Room()
    ben, cem = room.guests
    room.part([cem], [room.ada])
    room.play(room.ada, "move 2; end")
    room.play(ben, "move 9; bet 7")
    seen = ben.peer.log.events
    room.ada.kill()
    take_over(room, cem)
    assert (cem.host.table.branch.at, ben.peer.log.events[: len(seen)]) == (len(seen), seen)


def test_a_card_that_its_owner_never_saw_is_redealt_and_the_rest_of_the_hand_kept():
    room = Room()
    ben, cem = room.guests
    room.play(room.ada, "move 2; end")
    ben.play("move 6", "draw deck")
    room.part([ben], [room.ada])
    room.run(0.3)
    room.ada.kill()
    take_over(room, cem)
    assert (redealt(ben), len(hand(ben, 1))) == ([0, 1], 2)
    assert "far" in hand(ben, 1) and "?" not in hand(ben, 1)


@pytest.mark.parametrize(
    "lie",
    [
        lambda told: replace(told, events=told.events + ";buy"),
        lambda told: replace(told, table=replace(told.table, id="another")),
        lambda told: replace(told, events=told.events.replace("roll 2 2", "roll 3 3")),
        lambda told: replace(told, events=told.events.replace("drew ?", "drew lira")),
    ],
    ids=["illegal", "another table", "another history", "others' cards"],
)
def test_a_survivor_is_believed_only_about_its_own_cards_in_this_game(lie):
    room = Room()
    ben, cem = room.guests
    room.observer.stepped = lambda machine: None
    told = HandIn(ben.peer.table, write_events(ben.peer.log.events))
    for machine in (room.ada, ben):
        machine.kill()
    room.run(7)
    cem.do(cem.node.take_over, room.now)
    cem.node.from_peer(ben.key, ben.ip, pack(lie(told)), room.now)
    cem.do(cem.node.go_on, room.now)
    honest = "drew lira" in lie(told).events
    assert (redealt(cem), hand(cem, 2)) == ([0] if honest else [0, 1], ["sultan"])
    assert cem.host.log.game.snapshot()["governor"] == 4


def test_a_takeover_waits_for_people_however_long_and_shows_everyone_whom():
    room = Room(3)
    ben, cem, dia = room.guests
    fan = room.arrive("Fan", Wish.WATCH)
    for machine in (room.ada, dia):
        machine.kill()
    room.run(7)
    ben.do(ben.node.take_over, room.now)
    room.run(600)
    for machine in (ben, cem, fan):
        waiting = machine.peer.takeover
        assert (waiting.name, waiting.players, waiting.awaited) == ("Ben", ("Ben", "Cem"), ("Dia",))
    dia.resume()
    assert room.run(5, lambda: ben.host and dia.peer.status is Status.CONNECTED)
    assert (redealt(ben), hand(dia, 3), cem.peer.takeover) == ([0], ["gem"], None)


def test_with_no_person_to_ask_a_takeover_goes_on_after_a_while():
    room = Room(2, seats=4, start=False)
    bot = room.arrive("Bot", *PROGRAM)
    room.command(room.host.start)
    for machine in (room.ada, *room.guests):
        machine.kill()
    room.run(7)
    bot.do(bot.node.take_over, room.now)
    room.run(GATHER - 10)
    room.guests[0].resume()
    assert not room.run(GATHER, lambda: bot.host)
    assert room.run(5, lambda: bot.host)


@pytest.mark.parametrize("seed", range(10))
def test_nobody_present_loses_a_card_or_a_move_when_half_the_messages_are_lost(seed):
    room = Room(3)
    room.rng.seed(seed)
    room.weather.loss = 0.5
    room.play_on(300)
    seen = max((guest.peer.log for guest in room.guests), key=lambda log: len(log.events))
    room.ada.kill()
    ben = room.guests[0]
    assert room.run(7, lambda: ben.node.can_take_over)
    ben.do(ben.node.take_over, room.now)
    assert room.run(120, lambda: ben.host)
    assert ben.host.log.continues(seen) and set(redealt(ben)) <= {0}


@pytest.mark.parametrize("moves", ["move 3", "move 3; end"])
def test_a_turn_that_the_lost_host_never_saw_survives_the_takeover(moves):
    room = Room()
    ben, cem = room.guests
    room.play(room.ada, "move 2; end")
    room.ada.kill()
    room.play(ben, moves)
    take_over(room, cem)
    played = [*cem.host.log.events[cem.host.table.branch.at + 1 :], *ben.peer.draft]
    assert "; ".join(map(str, played)) == moves


def test_a_player_can_take_over_from_the_journal_alone():
    room = Room(1)
    ben = room.guests[0]
    room.play_on(8)
    events = ben.peer.log.events
    for machine in room.machines:
        machine.kill()
    ben.resume()
    take_over(room, ben)
    assert ben.peer.log.events[: len(events)] == events
    ben.preside(ben.host.change, lobby.stand_in(ben.host.table, 0, "easy"))
    room.play_on()
    assert ben.peer.game.is_over


def test_a_game_survives_one_host_after_another():
    room = Room(3)
    for dying, heir in zip(room.machines, room.guests, strict=False):
        dying.kill()
        take_over(room, heir)
    for machine in room.machines[:3]:
        machine.resume()
    room.run(10)
    room.play_on()
    assert len(hosts(room)) == 1
    assert all(machine.peer.game.is_over for machine in room.machines)


def test_two_takeovers_at_once_become_one_and_both_keep_their_hands():
    room = Room()
    ben, cem = room.guests
    room.ada.kill()
    room.run(7)
    for guest in room.guests:
        guest.do(guest.node.take_over, room.now)
    room.run(7)
    assert (len(hosts(room)), hand(ben, 1), hand(cem, 2)) == (1, ["far"], ["sultan"])


def test_a_takeover_is_called_off_if_the_host_returns_meanwhile():
    room = Room()
    ben = room.guests[0]
    room.part([ben], [room.ada])
    room.run(7)
    ben.do(ben.node.take_over, room.now)
    room.weather.cuts.clear()
    room.run(2)
    assert (hosts(room), ben.peer.status, redealt(ben)) == (["Ada"], Status.CONNECTED, [])


def test_players_can_leave_a_host_that_keeps_sending_nonsense():
    room = Room()
    ben, cem = room.guests
    room.observer.stepped = lambda machine: None
    room.host._feed.update = lambda cursor, seats: b"nonsense"
    take_over(room, ben)
    room.run(10)
    assert (cem.peer.status, cem.peer.table.host_name) == (Status.CONNECTED, "Ben")


def test_a_takeover_that_cannot_be_saved_says_so_and_can_be_tried_again():
    room = Room(1)
    ben = room.guests[0]
    room.ada.kill()
    room.run(7)
    ben.disk.is_full = True
    ben.do(ben.node.take_over, room.now)
    room.run(1)
    assert (ben.host, ben.listening, ben.peer.failure.cause) == (None, None, "disk_full")
    ben.disk.is_full = False
    take_over(room, ben)
