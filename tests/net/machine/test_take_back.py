"""Taking confirmed moves back: who must agree, and that the moves stay gone."""

from dataclasses import replace

import pytest

from istanbul.net.machine import lobby, take_back
from istanbul.net.machine.status import Status
from istanbul.net.protocol.failures import Cause
from istanbul.net.protocol.limits import ANSWER, GONE, TAKE_BACKS_KEPT
from istanbul.net.protocol.messages import Answer, TakeBack, Wish
from istanbul.net.protocol.table import Deed
from tests.helpers.room import Room, deeds, hand, hosts, idle, refusal, take_over
from tests.helpers.simulation.world import PROGRAM


def ask(room, machine, reach=0):
    peer = machine.peer
    at = take_back.points(peer.log, peer.seats[0])[reach]
    machine.request(TakeBack(peer.table.branch.id, peer.seats[0], at))
    room.run(0.3)


def answer(room, *machines, agrees=True):
    for machine in machines:
        machine.request(Answer(machine.peer.table.asking.id, agrees))
        room.run(0.3)


def public(machine):
    return machine.peer.log.seen_by(())


@pytest.fixture
def slipped():
    """Ada has played, then Ben, who regrets it."""
    room = Room()
    idle(room, room.ada)
    room.before = public(room.ada)
    idle(room, room.guests[0])
    return room, room.ada, *room.guests


def test_the_moves_go_once_everyone_has_agreed(slipped):
    room, ada, ben, cem = slipped
    played = public(ada)
    ask(room, ben)
    answer(room, ada)
    assert (public(cem), cem.peer.table.asking.awaited, cem.peer.can_play) == (played, (2,), False)
    answer(room, cem)
    for machine in (ada, ben, cem):
        assert public(machine) == machine.disk.load().log.seen_by(()) == room.before
        assert (deeds(machine), machine.disk.asides) == ([(Deed.TOOK_BACK, "Ben", "")], [])
    assert ben.peer.can_play


def test_one_refusal_keeps_the_moves_and_the_next_players_draft(slipped):
    room, ada, ben, cem = slipped
    played = public(ada)
    cem.play("move 2")
    ask(room, ben)
    answer(room, ada, agrees=False)
    assert (public(ben), deeds(cem)) == (played, [(Deed.REFUSED, "Ben", "Ada")])
    assert cem.peer.can_play and list(map(str, cem.peer.draft)) == ["move 2"]


def test_silence_is_not_agreement(slipped):
    room, ada, ben, cem = slipped
    played = public(ada)
    ask(room, ben)
    answer(room, ada)
    room.run(ANSWER + 1)
    assert (public(ben), deeds(ben)) == (played, [(Deed.LAPSED, "Ben", "")])
    assert cem.peer.can_play


def test_nobody_answers_for_another_or_asks_for_anothers_seat(slipped):
    room, ada, ben, cem = slipped
    cem.request(TakeBack(cem.peer.table.branch.id, 1, len(room.before)))
    room.run(0.3)
    assert not ada.peer.table.asking
    ask(room, ben)
    answer(room, ben, ada, ada)
    assert ada.peer.table.asking.awaited == (2,)


def test_only_ones_own_latest_turn_can_be_named(slipped):
    room, _ada, ben, _cem = slipped
    for at in (0, len(room.before) - 2, len(room.before) + 1, 10**9):
        ben.request(TakeBack(ben.peer.table.branch.id, 1, at))
        room.run(0.3)
        assert refusal(ben) is Cause.NOTHING_TO_TAKE_BACK


def test_a_withdrawn_request_can_be_made_again_but_counts(slipped):
    room, ada, ben, _cem = slipped
    for _time in range(3):
        ask(room, ben)
        assert ada.peer.table.asking
        answer(room, ben, agrees=False)
    ask(room, ben)
    assert (refusal(ben), ada.peer.table.asking) == (Cause.REFUSED_TOO_OFTEN, None)


def test_it_is_refused_once_a_turn_and_three_times_a_game():
    room = Room(1)
    ada, [ben] = room.ada, room.guests
    for last in (False, False, True):
        idle(room, ada)
        ask(room, ada)
        answer(room, ben, agrees=False)
        ask(room, ada)
        assert refusal(ada) is (Cause.REFUSED_TOO_OFTEN if last else Cause.ALREADY_REFUSED)
        idle(room, ben)
    idle(room, ada)
    ada.kill()
    ada.resume()
    room.run(3)
    ask(room, ada)
    assert (refusal(ada), ben.peer.table.asking) == (Cause.REFUSED_TOO_OFTEN, None)


def test_the_host_can_forbid_it(slipped):
    room, _ada, ben, _cem = slipped
    room.change(lobby.set_options, replace(room.host.table.options, take_backs=False))
    ask(room, ben)
    assert refusal(ben) is Cause.TAKE_BACK_FORBIDDEN


def test_bots_and_programs_agree_at_once_however_often():
    room = Room(0, bots=1, seats=3, start=False)
    room.arrive("Hal", *PROGRAM)
    room.command(room.host.start)
    opening = public(room.ada)
    for _time in range(2 * TAKE_BACKS_KEPT):
        room.play_on(6)
        while take_back.points(room.host.log, 0):
            ask(room, room.ada, reach=-1)
        assert public(room.ada) == public(room.machines[-1]) == opening
    assert not any(machine.disk.asides for machine in room.machines)


def test_it_can_stop_at_the_last_roll_or_go_to_the_start_of_the_turn():
    room = Room(0, bots=1)
    start = len(public(room.ada))
    room.play(room.ada, "move 9; bet 7")
    rolled = public(room.ada)
    room.play(room.ada, "end")
    assert take_back.points(room.host.log, 0) == [len(rolled), start]
    ask(room, room.ada)
    assert public(room.ada) == rolled


def test_an_absent_players_turn_is_not_undone_without_them(slipped):
    room, ada, ben, _cem = slipped
    ben.kill()
    room.run(GONE + 1)
    ask(room, ada)
    assert (ada.peer.refusals[0].detail, refusal(ada)) == ("Ben", Cause.CANNOT_AGREE)


def test_nobody_rolls_again_while_their_only_rival_is_away():
    room = Room(1)
    idle(room, room.ada)
    room.guests[0].kill()
    room.run(GONE + 1)
    ask(room, room.ada)
    assert refusal(room.ada) is Cause.CANNOT_AGREE


@pytest.fixture
def missed(slipped):
    """Cem was away when Ben took his turn back, and Ada has a copy of her save from before."""
    room, ada, ben, cem = slipped
    cem.kill()
    room.run(GONE + 1)
    room.backup = bytes(ada.disk.data)
    ask(room, ben)
    answer(room, ada)
    assert public(ben) == room.before
    return slipped


def test_a_player_who_was_away_follows_unasked(missed):
    room, ada, _ben, cem = missed
    cem.resume()
    room.run(3)
    assert (cem.peer.status, public(cem), public(ada)) == (Status.CONNECTED, *[room.before] * 2)
    assert not (cem.disk.asides or ada.peer.table.rival)


def test_a_takeover_by_that_player_does_not_bring_the_moves_back(missed):
    room, ada, ben, cem = missed
    ada.kill()
    cem.resume()
    take_over(room, cem)
    assert hosts(room) == ["Cem"]
    for machine in (ben, cem):
        assert [e for e in public(machine) if e.verb != "hand"] == room.before
        assert (Deed.TOOK_BACK, "Ben", "") in deeds(machine)


def test_nor_does_a_stale_save_of_the_hosts(missed):
    room, ada, ben, cem = missed
    ada.kill()
    ada.disk.put_back(room.backup)
    ada.resume()
    cem.resume()
    room.run(10)
    assert [public(machine) for machine in (ada, ben, cem)] == [room.before] * 3
    assert ben.peer.can_play and not ada.peer.table.rival


def test_after_a_takeover_a_turn_from_before_it_can_be_taken_back(slipped):
    room, ada, ben, cem = slipped
    ada.kill()
    take_over(room, cem)
    room.run(GONE)
    ask(room, ben)
    answer(room, cem)
    assert public(ben)[: len(room.before)] == room.before and ben.peer.can_play
    assert (hand(ben, 1), "?" in hand(cem, 2)) == (["far"], False)
    assert "?" not in cem.host.log.game.hidden_cards(0)


def test_what_was_said_meanwhile_stays_in_the_log(slipped):
    room, ada, ben, cem = slipped
    ben.do(ben.node.say, "oops", room.now)
    ask(room, ben)
    answer(room, ada, cem)
    late = room.arrive("Wes", Wish.WATCH)
    assert cem.peer.chat[0].at == late.peer.chat[0].at == len(room.before)
