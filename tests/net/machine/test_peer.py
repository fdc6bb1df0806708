from dataclasses import replace

import pytest

from istanbul.core import IllegalMove
from istanbul.net.machine import lobby
from istanbul.net.machine.status import Status
from istanbul.net.protocol.codec import pack
from istanbul.net.protocol.failures import Cause, Failure
from istanbul.net.protocol.messages import Refusal, Update
from istanbul.net.protocol.table import ChatLine
from tests.helpers.room import Room, moves


@pytest.fixture
def room():
    """With Ben to move."""
    room = Room()
    room.play(room.ada, "move 2; end")
    return room


def next_update(room, **fields):
    feed = room.host._feed
    return Update(feed.life, feed.revision, feed.revision, **{"at": feed.head} | fields)


def test_a_draft_is_seen_by_nobody_and_can_be_taken_back(room):
    ben, head = room.guests[0], room.ada.peer.head
    room.play(ben, "card far; move 15")
    assert (ben.peer.draft, room.ada.peer.head) == (moves("card far; move 15"), head)
    assert [ben.peer.undo(), ben.peer.undo()] == moves("move 15; card far")
    assert not ben.peer.can_undo
    room.play(ben, "move 3; end")
    assert list(room.host.log.events[head:]) == moves("move 3; end")


@pytest.mark.parametrize(
    "turn", ["move 9; bet 7", "move 6; draw deck", "move 4; governor", "move 3; end"]
)
def test_a_roll_a_draw_or_the_end_of_the_turn_cannot_be_taken_back(room, turn):
    ben = room.guests[0]
    ben.play(*turn.split("; "))
    assert not ben.peer.can_undo and not ben.peer.can_play
    room.run(0.3)
    assert ben.peer.draft == []
    with pytest.raises(Failure, match="not_now"):
        ben.peer.undo()


def test_a_demand_tiles_first_showing_cannot_be_taken_back(room):
    ben, cem = room.guests
    for machine, turn in ((ben, "move 3; fill"), (cem, "move 12"), (room.ada, "move 14")):
        room.play(machine, f"{turn}; end")
    room.play(ben, "move 11; sell spice")
    assert (ben.peer.log.events[-1].verb, ben.peer.can_undo) == ("demand", False)


def test_a_peer_drafts_only_legal_moves_of_its_own_turn(room):
    ben, cem = room.guests
    with pytest.raises(IllegalMove):
        ben.play("move 13")
    with pytest.raises(Failure, match="illegal"):
        ben.play("hand 1 lira")
    with pytest.raises(Failure, match="out_of_turn"):
        cem.play("move 3")
    assert ben.peer.draft == cem.peer.draft == []


def test_a_turn_made_while_the_network_is_down_is_sent_when_it_returns(room):
    ben = room.guests[0]
    room.part([ben], [room.ada])
    room.play(ben, "move 3; fill; end")
    room.run(30)
    room.weather.cuts.clear()
    room.run(2)
    assert list(room.guests[1].peer.log.events[-3:]) == moves("move 3; fill; end")


@pytest.mark.parametrize("way_back", ["join", "resume"])
@pytest.mark.parametrize(("stand_in", "draft"), [("", moves("move 3; fill")), ("easy", [])])
def test_a_guests_half_played_turn_is_kept_unless_the_game_moved_on(
    room, way_back, stand_in, draft
):
    ben = room.guests[0]
    room.play(ben, "move 3; fill")
    ben.quit()
    room.change(lobby.stand_in, 1, stand_in)
    room.play_on(12)
    if way_back == "join":
        ben.join(room.ada.address)
    else:
        ben.resume()
    room.run(1)
    assert (ben.peer.draft, ben.peer.head) == (draft, room.ada.peer.head)


def test_a_refused_turn_is_given_back_with_the_reason(room):
    ben = room.guests[0]
    room.weather.loss = 1
    ben.play("move 3", "end")
    ben.peer.receive(pack(Refusal("illegal", ben.peer.head, "move\x1b 3")), room.now)
    assert (ben.peer.draft, ben.peer.can_play) == ([], True)
    assert [(r.cause, r.detail) for r in ben.peer.refusals] == [(Cause.ILLEGAL, "move 3")]


def with_table(room, **changes):
    return next_update(room, table=replace(room.host.table, **changes))


@pytest.mark.parametrize(
    ("lie", "cause"),
    [
        (lambda room: b"\xc1\xff", Cause.HOST_NONSENSE),
        (lambda room: next_update(room, events="move 13"), Cause.HOST_ILLEGAL),
        (lambda room: next_update(room, events="move 3;fly"), Cause.HOST_ILLEGAL),
        (lambda room: next_update(room, events="move 3", digest="0" * 16), Cause.HOST_DISAGREES),
        (lambda room: next_update(room, events="move 3"), Cause.HOST_DISAGREES),
        (lambda room: next_update(room, reset=True), Cause.HOST_NONSENSE),
        (lambda room: with_table(room, id="another"), Cause.HOST_NONSENSE),
        (lambda room: with_table(room, seats=room.host.table.seats[:2]), Cause.HOST_NONSENSE),
        (lambda room: with_table(room, seats=room.host.table.seats * 9), Cause.HOST_NONSENSE),
        (lambda room: with_table(room, started=False), Cause.HOST_NONSENSE),
    ],
)
def test_a_peer_survives_a_lying_host_says_so_and_recovers(room, lie, cause):
    ben = room.guests[0]
    log, saved, message = ben.peer.log, bytes(ben.disk.data), lie(room)
    ben.peer.receive(message if isinstance(message, bytes) else pack(message), room.now)
    assert (ben.peer.status, ben.peer.failure.cause) == (Status.HOST_MISBEHAVED, cause)
    assert (ben.peer.log, ben.disk.data, ben.node.can_take_over) == (log, saved, True)
    room.observer.stepped = lambda machine: None
    room.run(1)
    assert (ben.peer.status, ben.peer.failure) == (Status.CONNECTED, None)
    assert [refusal.cause for refusal in ben.peer.refusals] == [cause]


def test_names_and_chat_are_cleaned_again_by_the_peer(room):
    peer, table, dirt = room.guests[0].peer, room.host.table, "a\x1b\x9b\u202eb"
    update = next_update(room, chat=(ChatLine(dirt, dirt * 999, revision=2**40),))
    update.table = replace(
        table,
        host_name=dirt,
        seats=tuple(replace(seat, name=dirt, stand_in=dirt) for seat in table.seats),
        spectator_names=(dirt,),
    )
    peer.receive(pack(update), room.now)
    seat = peer.table.seats[0]
    assert {peer.table.host_name, seat.name, *peer.table.spectator_names, peer.chat[0].name} == {
        "ab"
    }
    assert (seat.stand_in, peer.chat[0].text) == ("medium", "ab" * 150)


def test_a_guest_whose_disk_is_full_plays_on_and_saves_later(room):
    ben = room.guests[0]
    ben.disk.is_full = True
    room.play_on(9)
    assert ben.node.journal.failure.cause is Cause.DISK_FULL
    ben.disk.is_full = False
    room.run(1)
    assert (ben.disk.load().log, ben.node.journal.failure) == (ben.peer.log, None)


@pytest.mark.parametrize(("start", "status"), [(False, Status.CLOSED), (True, Status.HOST_GONE)])
def test_guests_learn_at_once_that_the_host_has_closed(start, status):
    room = Room(start=start)
    room.ada.quit()
    room.run(0.3)
    assert {guest.peer.status for guest in room.guests} == {status}


def test_a_peer_does_not_join_another_table_opened_at_its_hosts_address(room):
    ben, table = room.guests[0], room.host.table
    room.ada.kill()
    room.ada.disk.journals.clear()
    room.ada.disk.synced = 0
    room.ada.open(room.new_table(room.ada))
    room.run(7)
    assert (ben.peer.table.id, ben.peer.failure.cause) == (table.id, Cause.OTHER_TABLE)
    assert ben.node.can_take_over
