import re
from dataclasses import replace
from random import Random

import msgpack
import pytest

from istanbul.net.machine import lobby
from istanbul.net.machine.status import Status
from istanbul.net.protocol import limits
from istanbul.net.protocol.failures import Cause, Failure
from istanbul.net.protocol.messages import Ask, Back, Hello, Rename, Say, Submit, Wish
from istanbul.net.protocol.table import Presence
from tests.helpers.room import Room, hand, moves


def submit(room, text, **changes):
    return replace(Submit(room.host.table.branch.id, len(room.host.log.events), text), **changes)


def names(machine):
    return [seat.name for seat in machine.peer.table.seats]


def test_nobody_is_sent_a_byte_of_anothers_opening_card():
    room = Room()
    ben, cem = room.guests
    fan = room.arrive("Fan", Wish.WATCH)
    cards = {m: set(re.findall(rb"drew (\w+|\?)", room.heard_by(m))) for m in (ben, cem, fan)}
    assert {m.name: {card[:3] for card in seen} for m, seen in cards.items()} == {
        "Ben": {b"?", b"far"},
        "Cem": {b"?", b"sul"},
        "Fan": {b"?"},
    }
    assert not any(b"stay" in room.heard_by(machine) for machine in (ben, cem, fan))


def test_through_a_long_game_the_bytes_show_each_peer_only_its_own_draws():
    room, rng = Room(), Random(2)
    fan = room.arrive("Fan", Wish.WATCH)
    room.play_on(500, lambda game: rng.choice(game.legal_moves()))
    game, drawers = room.host.log.opening(room.host.table).game, {}
    for n, event in enumerate(room.host.log.events):
        if event.verb == "drew":
            drawers[n] = game.seat
        game.play(event)
    assert len(drawers) > 15
    for machine, seat in ((room.guests[0], 1), (room.guests[1], 2), (fan, None)):
        updates = (msgpack.unpackb(m) for key, m in room.observer.messages if key == machine.key)
        shown = {
            n
            for update in updates
            for n, event in enumerate(update["events"].split(";"), update["at"])
            if re.fullmatch("drew [a-z]+", event)
        }
        assert shown == {n for n, drawer in drawers.items() if drawer == seat}


def test_the_digest_is_the_same_whatever_is_in_a_hand():
    log = Room().host.log
    assert log.after(moves("hand 1 lira")).digest() == log.digest()
    assert log.after(moves("move 2")).digest() != log.digest()


def test_claiming_anothers_seats_shows_none_of_their_cards():
    room = Room()
    hello = Hello("Ben", Wish.WATCH, branch=room.host.table.branch.id, seats=(0, 1, 2))
    assert room.ask("cheat", hello)[0]["events"].endswith("drew ?;drew ?;drew ?")


@pytest.mark.parametrize(
    ("sender", "text", "changes", "cause"),
    [
        ("Ben", "move 13", {}, "illegal"),  # four steps away
        ("Ben", "move 15", {}, "illegal"),  # three
        ("Ben", "move 3;sell jewel", {}, "illegal"),
        ("Ben", "card stay", {}, "illegal"),  # Ada's card
        ("Ben", "move 3;end;move 3", {}, "illegal"),  # into the next turn
        ("Ben", "move 9;bet 12;roll 6 6", {}, "illegal"),
        ("Ben", "hand 1 lira", {}, "illegal"),
        ("Ben", "fly \x1b[2J", {}, "illegal"),
        ("Ben", "", {}, "malformed"),
        ("Ben", "end;" * 500, {}, "malformed"),
        ("Ben", "move 3", {"at": 7}, "stale"),
        ("Ben", "move 3", {"at": 99}, "stale"),
        ("Ben", "move 3", {"branch": "other"}, "stale"),
        ("Cem", "move 3", {}, "out_of_turn"),
        ("a stranger", "move 3", {}, "out_of_turn"),
    ],
)
def test_a_bad_submission_is_refused_and_changes_nothing(sender, text, changes, cause):
    room = Room()
    room.play(room.ada, "move 2; end")
    key = next((m.key for m in room.guests if m.name == sender), sender)
    log, saved = room.host.log, bytes(room.ada.disk.data)
    [answer] = room.ask(key, submit(room, text, **changes))
    assert (answer["t"], answer["cause"]) == ("refusal", cause)
    assert "\x1b" not in answer["detail"]
    assert (room.host.log, room.ada.disk.data, len(room.observer.messages)) == (log, saved, 1)


def test_a_repeated_submission_is_played_once_and_rolls_once():
    room = Room()
    room.play(room.ada, "move 2; end")
    bet, ben = submit(room, "move 9;bet 7"), room.guests[0]
    assert room.ask(ben.key, bet)[0]["events"].startswith("move 9;bet 7;roll")
    assert room.ask(ben.key, bet)[0]["cause"] == "stale"
    assert [event.verb for event in room.host.log.events[-4:]] == ["end", "move", "bet", "roll"]


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        (b"", "malformed"),
        (b"GET / HTTP/1.1\r\n\r\n", "malformed"),
        (msgpack.packb({"v": 1, "t": "update"}), "malformed"),
        (msgpack.packb({"v": 2, "t": "hello"}), "wrong_version"),
        (Hello("x", Wish.WATCH, port=70_000), "malformed"),
        (Hello("x", Wish.WATCH, table="another"), "other_table"),
        (Say("hello?"), "not_connected"),
        (Rename("Ada"), "not_connected"),
    ],
)
def test_a_bad_message_is_refused(message, cause):
    assert [answer["cause"] for answer in Room().ask("stranger", message)] == [cause]


def test_a_move_that_cannot_be_saved_is_seen_by_nobody_and_goes_through_later():
    room = Room()
    ben = room.guests[0]
    room.play(room.ada, "move 2; end")
    head, room.ada.disk.is_full = ben.peer.head, True
    room.play(ben, "move 9; bet 7")
    room.run(3)
    assert {m.peer.head for m in room.machines} == {head}
    assert (ben.peer.status, ben.peer.failure.cause) == (Status.CONNECTED, Cause.HOST_CANNOT_SAVE)
    room.ada.disk.is_full = False
    room.run(1)
    assert {m.peer.head for m in room.machines} == {head + 3}
    assert ben.peer.failure is None


def test_nobody_takes_a_seat_that_cannot_be_saved():
    room = Room(1, seats=3, start=False)
    room.ada.disk.is_full = True
    assert room.arrive("Cem").peer.failure.cause is Cause.HOST_CANNOT_SAVE
    assert (names(room.ada), room.host.table.waiting) == (["Ada", "Ben"], ())


def test_a_game_cannot_outgrow_its_limit(monkeypatch):
    room = Room()
    monkeypatch.setattr("istanbul.net.protocol.log.MAX_GAME_EVENTS", len(room.host.log.events) + 3)
    room.play(room.ada, "move 2; end")
    assert room.ask(room.guests[0].key, submit(room, "move 3;end"))[0]["cause"] == "game_too_long"


def test_the_same_name_does_not_take_a_seat():
    room = Room(1, seats=3, start=False)
    twin = room.arrive("ben")
    assert (names(twin), twin.peer.seats) == (["Ada", "Ben", "ben 2"], (2,))


def test_a_new_name_is_cleaned_and_gives_way_to_those_at_the_table():
    room = Room()
    ben, cem = room.guests
    fan = room.arrive("Wes", Wish.WATCH)
    room.ask(ben.key, Rename("\x1b[2JBen\n"))
    for machine in (cem, fan):
        machine.peer.rename("ada")
        room.run(0.3)
    assert names(ben) == ["Ada", "[2JBen", "ada 2"]
    assert ben.peer.table.spectator_names == ("ada 3",)


def test_whoever_waits_may_bear_an_absent_players_name_and_gets_no_seat_by_it():
    room = Room()
    room.guests[0].do(room.guests[0].node.leave, room.now)
    room.run(0.3)
    latecomers = [room.arrive(name) for name in ("Ben", "Cem")]
    assert [guest.name for guest in room.host.table.waiting] == ["Ben", "Cem 2"]
    assert not any(machine.peer.seats for machine in latecomers)


def test_names_and_chat_are_cleaned_by_the_host():
    room = Room(1, seats=3, start=False)
    room.ask("rude", Hello("\x1b[2J\u202eEve" + "e" * 999, Wish.PLAY))
    said = room.ask("rude", Say("hi\x9b\x07\nall" + "!" * 999))[0]["chat"][0]
    assert (said["name"], said["text"]) == ("[2JEve" + "e" * 14, "hi all" + "!" * 294)


def test_chat_reaches_everyone_once_and_newcomers_get_its_end():
    room = Room()
    fan = room.arrive("Ben", Wish.WATCH)
    for n in range(60):
        (fan if n % 2 else room.guests[0]).peer.say(str(n))
        room.run(0.2)
    room.run(0.3)
    assert {len(machine.peer.chat) for machine in room.machines} == {60}
    assert [(n.name, n.seated) for n in fan.peer.chat[:2]] == [("Ben", True), ("Ben 2", False)]
    assert len(room.arrive("Late", Wish.WATCH).peer.chat) == limits.CHAT_BACKLOG


def test_someone_removed_is_told_and_does_not_drift_back():
    room = Room(start=False)
    ben = room.guests[0]
    room.weather.loss = 1
    room.command(room.host.remove, 1)
    room.weather.loss = 0
    room.run(3)
    assert (ben.peer.status, ben.peer.failure.cause) == (Status.REFUSED, Cause.REMOVED)
    assert names(room.ada) == ["Ada", "Cem"]


def test_leaving_the_lobby_frees_the_seat_for_whoever_waits():
    room = Room(1, bots=1, start=False)
    dia = room.arrive("Dia")
    assert [guest.name for guest in room.host.table.waiting] == ["Dia"]
    room.guests[0].quit()
    room.run(0.3)
    assert (names(dia)[2], dia.peer.seats, room.host.table.waiting) == ("Dia", (2,), ())


@pytest.mark.parametrize(("bots", "wish"), [(0, Wish.WAIT), (1, Wish.PLAY)])
def test_a_full_table_says_so_but_can_be_watched(bots, wish):
    room = Room(1, bots=bots)
    assert room.arrive("Late", wish).peer.failure.cause is Cause.TABLE_FULL
    assert room.arrive("Fan", Wish.WATCH).peer.head == room.ada.peer.head


def test_a_headless_table_starts_once_full_and_nobody_waits_there():
    room = Room(1, bots=1, seats=3, start=False, headless=True)
    assert not room.host.table.started
    assert room.arrive("Cem").peer.log
    assert room.arrive("Late").peer.failure.cause is Cause.TABLE_FULL


def test_seat_order_is_drawn_unless_the_host_fixes_it():
    table = Room(3, start=False).host.table
    drawn = replace(table, options=replace(table.options, shuffle=True))
    assert len({lobby.start(drawn, Random(n)).seats[0].name for n in range(40)}) == 4
    assert lobby.start(lobby.move_seat(table, 0, 2), Random(0)).seats[2].name == "Ada"


@pytest.mark.parametrize(
    "option", [{"seats": 6}, {"seats": 2}, {"layout": (1,) * 16}, {"pace": -1}]
)
def test_bad_options_are_named(option):
    table = Room(start=False).host.table
    with pytest.raises(Failure) as caught:
        lobby.set_options(table, replace(table.options, **option))
    assert (caught.value.cause, caught.value.detail) == (Cause.BAD_OPTIONS, *option)


def test_everyone_sees_within_three_seconds_who_has_gone_quiet():
    room = Room()
    fan = room.arrive("Fan", Wish.WATCH)
    room.guests[0].kill()
    for seconds, presence in ((3, Presence.QUIET), (8, Presence.GONE)):
        room.run(seconds)
        for machine in (room.ada, room.guests[1], fan):
            assert [seat.presence for seat in machine.peer.table.seats] == [
                "here",
                presence,
                "here",
            ]


def test_everyone_sees_within_three_seconds_that_the_host_has_gone_quiet():
    room = Room()
    fan = room.arrive("Fan", Wish.WATCH)
    room.ada.kill()
    room.run(3)
    assert {m.peer.status for m in (*room.guests, fan)} == {Status.RECONNECTING}


def test_a_dropped_peer_catches_up_by_itself_and_its_stand_in_leaves():
    room = Room()
    ben = room.guests[0]
    room.part([ben], [room.ada])
    room.run(20)
    room.change(lobby.stand_in, 1, "easy")
    room.play_on(30)
    assert room.host.log.game.round > 2 > ben.peer.game.round
    room.weather.cuts.clear()
    room.run(1)
    assert list(ben.peer.log.events) == room.host.log.seen_by((1,))
    assert room.host.table.seats[1].stand_in == ""


def test_someone_who_only_left_the_keyboard_can_send_the_stand_in_away():
    room = Room()
    room.change(lobby.stand_in, 1, "easy")
    room.run(3)
    assert room.host.table.seats[1].stand_in == "easy"
    room.guests[0].peer.request(Back())
    room.run(0.3)
    assert room.host.table.seats[1].stand_in == ""


def test_a_bot_stands_in_unasked_only_after_the_time_set():
    room = Room(stand_in_after=20)
    room.guests[0].kill()
    room.run(18)
    assert room.host.table.seats[1].stand_in == ""
    room.run(3)
    assert [seat.stand_in for seat in room.host.table.seats] == ["", "medium", ""]


@pytest.mark.parametrize(("seat", "card"), [(1, "far"), (2, "sultan")])
def test_a_newcomer_gets_an_absent_players_seat_or_a_bots_with_its_hand(seat, card):
    room = Room(1, bots=1)
    room.guests[0].kill()
    room.run(3)
    dia = room.arrive("Dia")
    assert (dia.peer.seats, hand(dia, seat)) == ((), ["?"])
    room.command(room.host.give_seat, seat, dia.key)
    assert (dia.peer.seats, hand(dia, seat), names(dia)[seat]) == ((seat,), [card], "Dia")
    assert room.host.table.seats[seat].bot == ""


def test_the_seat_of_someone_present_cannot_be_given_away():
    room = Room(1, bots=1)
    with pytest.raises(Failure, match="not_now"):
        room.host.give_seat(1, room.arrive("Dia").key)


def test_a_flood_is_refused_then_cut_and_the_others_play_on():
    room = Room()
    kinds = [room.ask("flood", Ask())[0]["t"] for _ in range(3 * limits.BURST)]
    assert kinds == ["about"] * limits.BURST + ["refusal"] * 2 * limits.BURST
    assert set(room.ada.cut_keys) == {"flood"}
    room.play_on(6)
    assert room.host.log.game.round > 1


def test_spectators_past_the_limit_are_refused_and_silent_ones_make_room():
    room = Room()
    for n in range(limits.MAX_SPECTATORS):
        assert room.ask(f"fan-{n}", Hello("Fan", Wish.WATCH))[0]["t"] == "update"
    assert room.ask("one-more", Hello("Fan", Wish.WATCH))[0]["cause"] == "too_crowded"
    room.run(25)
    assert room.host.table.spectators == 0


def test_the_host_knows_when_players_and_spectators_have_the_result():
    room = Room(1)
    fan = room.arrive("Fan", Wish.WATCH)
    room.part([fan], [room.ada])
    room.play_on()
    assert not room.host.all_have_result(room.now)
    room.weather.cuts.clear()
    room.run(1)
    assert room.host.all_have_result(room.now)


def test_a_rematch_keeps_the_table_and_starts_new_journals():
    room = Room(1)
    ben = room.guests[0]
    room.play_on()
    room.command(lambda: room.host.rematch(at_once=False))
    assert (ben.peer.table.game, ben.peer.log, names(ben)) == (2, None, ["Ada", "Ben"])
    room.command(room.host.start)
    assert (ben.peer.game.round, ben.disk.asides) == (1, [])
    for machine in room.machines:
        assert [data.endswith(b'"over":true}\n') for data in machine.disk.journals.values()] == [
            1,
            0,
        ]
