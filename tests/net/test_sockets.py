"""Tables on real loopback sockets, all in one process."""

import asyncio
import socket
import sys

import pytest

from istanbul.net import connect
from istanbul.net.connect import open_session
from istanbul.net.machine.status import Status
from istanbul.net.protocol import codec
from istanbul.net.protocol.address import Address
from istanbul.net.protocol.failures import Cause, Failure
from istanbul.net.starts import Demo
from istanbul.net.storage import keys, saves
from istanbul.net.storage.folders import keys_folder
from istanbul.net.transport.discovery import find_tables
from tests.helpers.sessions import (
    LOOPBACK,
    eventually,
    failure_of,
    finish,
    hosting,
    join,
    live,
    opened,
    play_turn,
    public,
    resume,
    table_of,
    watch,
)


@live
async def test_players_and_a_late_spectator_agree_on_a_whole_game():
    ada, ben, cem = await table_of("Ben", "Cem", password="sésame")
    await play_turn(ada)
    fan = await opened(watch(ada.addresses[0], "Fan", password="se\u0301same"))
    await finish(ada, ben, cem)
    await ada.controls.wait_for_farewells(60)
    assert list(fan.events) == public(ada) == public(ben) == public(cem)
    assert (fan.save_path, fan.has_password) == (None, True)
    with pytest.raises(Failure, match="not_host"):
        ben.controls.rematch()
    await eventually(lambda: saves.read_record(ben.save_path) == ben.record())


@live
async def test_nothing_crosses_the_wire_in_the_clear():
    host, traffic = await opened(hosting()), bytearray()

    async def relay(reader, writer):
        while data := await reader.read(65536):
            traffic.extend(data)
            writer.write(data)
        writer.close()

    async def tap(reader, writer):
        onward = await asyncio.open_connection(*host.addresses[0])
        await asyncio.gather(relay(reader, onward[1]), relay(onward[0], writer))

    async with await asyncio.start_server(tap, LOOPBACK, 0) as server:
        ben = await opened(join(Address(*server.sockets[0].getsockname()), "Benjamin"))
        ben.say("open sesame")
        await ben.until(lambda: ben.chat)
        await ben.close()
    assert b"CURVE" in traffic and len(traffic) > 2000
    assert not any(word in traffic for word in (b"Benjamin", b"sesame", b"encounters"))


@pytest.mark.parametrize("visit", [join, watch])
@pytest.mark.parametrize(
    ("real", "given", "cause"),
    [
        ("sesame", "barley", Cause.WRONG_PASSWORD),
        ("sesame", "", Cause.PASSWORD_NEEDED),
        ("", "barley", Cause.WRONG_PASSWORD),
    ],
)
@live
async def test_a_password_guards_seats_and_spectating(visit, real, given, cause):
    [address] = (await opened(hosting(password=real))).addresses
    failure = await failure_of(visit(address, "Eve", password=given))
    assert (failure.cause, failure.address) == (cause, str(address))


@live
async def test_a_name_is_resolved_and_an_unknown_one_is_named(monkeypatch):
    def resolver(name, *arguments, **options):
        if name != "ada.test":
            raise socket.gaierror
        return [(socket.AF_INET, socket.SOCK_STREAM, 0, "", (LOOPBACK, 0))]

    [address] = (await opened(hosting())).addresses
    monkeypatch.setattr(socket, "getaddrinfo", resolver)
    assert (await opened(join(Address("ada.test", address.port), "Ben"))).addresses == (address,)
    failure = await failure_of(join(Address("eve.test", 4000), "Ben"))
    assert (failure.cause, failure.address) == (Cause.UNKNOWN_HOST, "eve.test:4000")


@live
async def test_a_table_can_be_joined_over_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this machine has no IPv6 loopback")
    ada, ben = await table_of("Ben", bind="[::1]")
    assert (ben.addresses[0].host, ada.table.lan) == ("::1", False)


@live
async def test_a_host_of_another_version_is_named_as_such(monkeypatch):
    [address] = (await opened(hosting())).addresses
    newer = lambda message: codec.pack(message).replace(b"\xa1v\x01", b"\xa1v\x02")  # noqa: E731
    monkeypatch.setattr("istanbul.net.machine.host.pack", newer)
    failure = await failure_of(join(address, "Ben"))
    assert (failure.cause, failure.version) == (Cause.WRONG_VERSION, 2)


@live
async def test_a_busy_port_is_named_and_leaves_no_save(istanbul_home):
    with socket.create_server((LOOPBACK, 0)) as other:
        port = other.getsockname()[1]
        failure = await failure_of(hosting(port=port))
    assert (failure.cause, failure.port) == (Cause.PORT_BUSY, port)
    assert not (istanbul_home / "saves").exists()


@live
async def test_left_to_itself_a_host_finds_a_free_port(monkeypatch):
    [taken] = (await opened(hosting())).addresses
    monkeypatch.setattr(connect, "USUAL_PORTS", (taken.port, 0))
    [address] = (await opened(hosting(port=None))).addresses
    assert address != taken and (await opened(join(address, "Ben"))).seats == (1,)


@live
async def test_an_address_that_is_not_this_machines_cannot_be_bound():
    failure = await failure_of(hosting(bind="192.0.2.1"))
    assert (failure.cause, failure.address) == (Cause.CANNOT_LISTEN, "192.0.2.1")


@live
async def test_two_terminals_of_one_user_with_one_name_get_two_seats_and_a_third_is_refused():
    host = await opened(hosting(3))
    pair = await asyncio.gather(*(opened(join(host.addresses[0], "Ada")) for _ in range(2)))
    assert sorted(session.seats for session in pair) == [(1,), (2,)]
    assert [seat.name for seat in host.table.seats] == ["Ada", "Ada 2", "Ada 3"]
    assert (await failure_of(join(host.addresses[0], "Ada"))).cause is Cause.TABLE_FULL


@live
async def test_joining_again_takes_ones_own_seat_by_name_with_its_hand_and_journal():
    ada, *guests = await table_of("Ben", "Cem")
    for guest in guests:
        await guest.close()
    await play_turn(ada)
    for guest, name in ((guests[1], "cem"), (guests[0], "Someone")):
        again = await opened(join(ada.addresses[0], name))
        assert (again.seats, again.save_path) == (guest.seats, guest.save_path)
        assert again.events[:-2] == guest.events


@live
async def test_another_user_with_the_same_name_only_waits(monkeypatch, tmp_path):
    ada, ben = await table_of("Ben")
    await ben.close()
    await ada.until(lambda: ada.table.seats[1].presence == "gone")
    monkeypatch.setenv("ISTANBUL_HOME", str(tmp_path / "elsewhere"))
    eve, dia = [await opened(join(ada.addresses[0], name)) for name in ("Ben", "Dia")]
    assert (eve.is_waiting, eve.seats, list(eve.events)) == (True, (), public(ada))
    ada.controls.dismiss(ada.table.waiting[0].key)
    ada.controls.give_seat(1, ada.table.waiting[0].key)
    await dia.until(lambda: dia.events == ben.events)
    with pytest.raises(Failure, match="removed"):
        await eve.until(lambda: False)


def test_keys_are_private_locked_while_in_use_and_reused_oldest_first(monkeypatch):
    monkeypatch.setattr(keys, "KEYS_KEPT", 3)
    first, second = keys.spare_key(), keys.spare_key()
    (keys_folder() / "3.key").write_text("spoiled")
    assert keys.own_key([first.public]) is None
    first.release()
    reused, new = keys.spare_key(), keys.spare_key()
    assert reused.public == first.public and new.public not in (first.public, second.public)
    for key in (second, reused, new):
        key.release()
    if sys.platform != "win32":
        assert (keys_folder() / "1.key").stat().st_mode & 0o077 == 0


@live
async def test_a_resumed_table_keeps_its_port_and_password_and_guests_carry_on():
    ada, ben = await table_of("Ben", password="sesame")
    await play_turn(ada)
    await ada.close()
    await ben.until(lambda: ben.can_take_over)
    assert b"sesame" not in ada.save_path.read_bytes()
    again = await opened(resume())
    assert (again.addresses, again.events, again.table.held) == (ada.addresses, ada.events, True)
    await finish(again, ben)


@live
async def test_guests_find_a_table_that_had_to_resume_on_another_port():
    ada, ben = await table_of("Ben")
    await ada.close()
    other = await opened(hosting(port=ada.addresses[0].port))
    await ben.until(lambda: ben.failure)
    assert (ben.failure.cause, ben.failure.address) == (Cause.OTHER_TABLE, str(other.addresses[0]))
    insisted = resume(ada.save_path, port=other.addresses[0].port)
    assert (await failure_of(insisted)).cause is Cause.PORT_BUSY
    again = await opened(resume(ada.save_path))
    await again.until(lambda: again.can_play)
    await ben.until(lambda: ben.addresses == again.addresses)


@live
async def test_a_save_moved_to_another_machine_can_be_hosted_there(monkeypatch, tmp_path):
    ada, ben = await table_of("Ben")
    for session in (ben, ada):
        await session.close()
    monkeypatch.setenv("ISTANBUL_HOME", str(tmp_path / "elsewhere"))
    assert (await failure_of(resume(ben.save_path))).cause is Cause.KEY_MISSING
    again = await opened(resume(ada.save_path, port=0, password="new"))
    assert (again.seats, again.can_play, again.has_password) == ((0,), False, True)
    again.controls.go_on()
    again.controls.stand_in(1, "easy")
    await finish(again)


@live
async def test_a_guest_takes_over_the_others_follow_and_the_old_host_returns():
    ada, ben, cem = await table_of("Ben", "Cem", password="sesame")
    hand = cem.game.hidden_cards(2)
    await ada.close()
    await ben.until(lambda: ben.can_take_over)
    ben.take_over()
    await cem.until(lambda: cem.table.host_name == "Ben")
    assert (cem.game.hidden_cards(2), cem.addresses) == (hand, ben.addresses)
    assert (ben.addresses[0].host, cem.status) == (LOOPBACK, Status.CONNECTED)
    ben.controls.stand_in(0, "easy")
    await play_turn(ben)
    again = await opened(resume(ada.save_path))
    await again.until(lambda: again.table.host_name == "Ben")
    await finish(again, ben, cem)
    assert public(again) == public(cem) and not again.is_host


@live
async def test_a_takeover_is_found_and_joined_by_its_players_and_explained_to_newcomers():
    ada, ben, cem = await table_of("Ben", "Cem")
    hand = cem.game.hidden_cards(2)
    for session in (cem, ada):
        await session.close()
    await ben.until(lambda: ben.can_take_over)
    ben.take_over()
    [found] = [each for each in await find_tables() if each.notice.table == ben.table.id]
    assert (await failure_of(watch(found.address, "Fan", patience=2))).cause is Cause.GATHERING
    cem = await opened(join(found.address, "Cem"))
    await cem.until(lambda: cem.table.host_name == "Ben")
    assert cem.game.hidden_cards(2) == hand


@live
async def test_a_guest_can_send_a_stand_in_away_and_hears_why_chat_is_refused():
    ada, ben = await table_of("Ben")
    ada.controls.stand_in(1)
    await ben.until(lambda: ben.table.seats[1].stand_in)
    ben.reclaim()
    await ada.until(lambda: not ada.table.seats[1].stand_in)
    refusals = []
    ben.on_refusal(refusals.append)
    for _ in range(30):
        ben.say("hurry")
    await eventually(lambda: refusals)
    assert refusals[0].cause is Cause.TOO_FAST


@live
async def test_a_demo_plays_over_sockets_and_leaves_nothing(istanbul_home):
    demo = await opened(open_session(Demo(bots=("easy",) * 3, seed=1), "", 0))
    await demo.until(lambda: demo.is_over)
    assert list(demo.events) == public(demo)
    assert all(seat.key for seat in demo.table.seats) and not istanbul_home.exists()
