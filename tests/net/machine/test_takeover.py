from dataclasses import replace

import pytest

from istanbul.net.machine import lobby
from istanbul.net.machine.status import Status
from istanbul.net.protocol.codec import pack
from istanbul.net.protocol.failures import Failure
from istanbul.net.protocol.log import write_events
from istanbul.net.protocol.messages import HandIn, Wish
from istanbul.net.storage.journal import Kind, parse_journal
from tests.helpers.room import Room, hand


def take_over(room, machine):
    assert room.run(7, lambda: machine.node.can_take_over)
    machine.do(machine.node.take_over, room.now)
    assert room.run(7, lambda: machine.host)
    room.run(1)


def redealt(machine):
    return [event.args[0] for event in machine.peer.log.events if event.verb == "hand"]


def hosts(room):
    return [machine.name for machine in room.machines if machine.host]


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
    assert room.run(7, lambda: cem.host)
    honest = "drew lira" in lie(told).events
    assert (redealt(cem), hand(cem, 2)) == ([0] if honest else [0, 1], ["sultan"])
    assert cem.host.log.game.snapshot()["governor"] == 4


def test_the_old_host_returns_as_a_player_and_archives_its_tail():
    room = Room()
    room.weather.loss = 1
    room.play(room.ada, "move 9; bet 7")
    tail = room.host.log.events
    room.ada.kill()
    room.weather.loss = 0
    take_over(room, room.guests[0])
    room.ada.resume()
    room.run(2)
    assert (hosts(room), room.ada.peer.seats, room.ada.peer.can_play) == (["Ben"], (0,), True)
    assert hand(room.ada, 0) == room.guests[0].host.log.game.hidden_cards(0)
    assert [parse_journal(data)[0].log.events for data in room.ada.disk.archives] == [tail]
    assert room.ada.disk.load().role.kind is Kind.GUEST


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
    assert hosts(room) == ["Dia"]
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


def test_someone_who_took_over_alone_gives_way_to_the_table_that_played_on():
    room = Room()
    cem = room.guests[1]
    room.part([cem], room.machines)
    take_over(room, cem)
    room.play(room.ada, "move 2; end")
    room.weather.cuts.clear()
    room.run(8)
    assert (hosts(room), cem.peer.head, hand(cem, 2)) == (["Ada"], room.ada.peer.head, ["sultan"])


def test_a_finished_game_is_not_undone_by_a_lone_takeover_once_its_players_leave():
    room = Room()
    ben, cem = room.guests
    room.part([cem], room.machines)
    take_over(room, cem)
    room.change(lobby.stand_in, 2, "easy")
    room.play_on()
    ben.quit()
    room.run(1)
    room.weather.cuts.clear()
    room.run(8)
    assert (hosts(room), cem.peer.game.is_over) == (["Ada"], True)


def test_a_host_that_wakes_still_counting_its_players_does_not_win_them_back():
    room = Room()
    room.ada.asleep_until = room.now + 30
    take_over(room, room.guests[0])
    room.run(40)
    assert (hosts(room), room.ada.peer.status) == (["Ben"], Status.CONNECTED)


def test_players_do_not_fall_back_to_an_old_branch_that_nobody_plays():
    room = Room()
    ben, cem = room.guests
    room.ada.kill()
    take_over(room, ben)
    branch = cem.peer.table.branch
    ben.kill()
    room.ada.resume()
    room.run(30)
    assert (cem.peer.table.branch, room.host.table.held) == (branch, True)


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
