"""Hosting, joining and whatever befalls a table, from the screen, over loopback sockets."""

import errno
import socket
import uuid

import pytest

from istanbul.net import starts
from istanbul.net.machine.status import Status
from istanbul.net.protocol.failures import Failure
from istanbul.net.storage import files
from istanbul.tui import keymap, routes
from istanbul.tui.app import IstanbulApp
from istanbul.tui.present.words.table_news import saved_notice, table_notice
from istanbul.tui.screens.board.game import GameScreen
from istanbul.tui.screens.home import HomeScreen
from istanbul.tui.screens.room.lobby import LobbyScreen
from istanbul.tui.screens.room.result import ResultScreen
from istanbul.tui.widgets.dialogs import TextQuestion
from tests.helpers.pilot import at_rest, brisk, click, press, prose, screen_text, until
from tests.helpers.sessions import play_turn, resume
from tests.helpers.tables import Tables, names_at, play_out, typed


def joining(host, **more):
    return starts.Join(address=str(host.addresses[0]), **more)


def told(pilot):
    return " ".join(notice.message for notice in pilot.app._notifications)


@pytest.fixture
def unused_port():
    """Bound, so that nothing else takes it, but not listening."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


async def test_a_host_sees_friends_arrive_chats_and_starts():
    async with Tables() as tables, brisk() as pilot:
        await press(pilot, "h", "p")
        await press(pilot, *typed("sesame"), "enter")
        await press(pilot, "o")
        await until(pilot, LobbyScreen)
        host = pilot.app.screen.session
        assert f"istanbul join {host.addresses[0]}" in prose(pilot.app)
        with pytest.raises(Failure, match="password"):
            await tables.join(host)
        bob = await tables.join(host, password="sesame")
        bob.say("merhaba")
        await until(pilot, "Bob  merhaba")
        await press(pilot, "c")
        await press(pilot, *typed("hi q"), "enter", "enter")
        await until(pilot, lambda: bob.chat[-1].text == "hi q")
        await press(pilot, "s")
        await until(pilot, GameScreen)
        await until(pilot, lambda: bob.table.started)


async def test_a_table_appears_in_the_finder_when_it_opens():
    name = uuid.uuid4().hex[:10]  # other tests' tables are listed too
    async with Tables() as tables, brisk(starts.Join()) as pilot:
        await until(pilot, "Tables on your network")
        host = await tables.host(name, bots=["easy"])
        await until(pilot, name)
        row = next(row for row in screen_text(pilot.app).splitlines() if name in row)
        assert "not started" in row and "1 free seat" in row
        pilot.app.screen.menu.point_at(host.table.id)
        await press(pilot, "enter")
        await until(pilot, f"Waiting for {name} to start")
        await press(pilot, "c", "h")
        host.controls.start()
        await until(pilot, lambda: isinstance(pilot.app.screen_stack[1], GameScreen))
        await at_rest(pilot)
        await press(pilot, "i", "enter", "enter")
        await until(pilot, GameScreen)
        await until(pilot, lambda: [said.text for said in host.chat] == ["hi"])


async def test_a_typed_address_and_password_work_without_discovery(monkeypatch):
    monkeypatch.setenv("ISTANBUL_DISCOVERY", "off")
    async with Tables() as tables, brisk(starts.Join()) as pilot:
        host = await tables.host(password="ok")
        await until(pilot, "turned off")
        await press(pilot, "enter")
        await until(pilot, TextQuestion)
        await press(pilot, *typed(":x"), "enter")
        await until(pilot, "“x” is not a port")
        await press(pilot, "ctrl+u", *typed(host.addresses[0]), "enter")
        await until(pilot, "This table has a password")
        await press(pilot, *typed("no"), "enter")
        await until(pilot, "Wrong password")
        await press(pilot, *typed("ok"), "enter")
        await until(pilot, LobbyScreen)
        assert names_at(host) == ["Hana", "Ada"]


async def test_a_wrong_password_on_the_command_line_ends_with_its_sentence():
    async with Tables() as tables:
        app = IstanbulApp(joining(await tables.host(password="ok"), password="no"))
        assert (await app.run_async(headless=True)).startswith("Wrong password")


async def test_a_busy_port_is_named():
    async with Tables() as tables:
        port = (await tables.host()).addresses[0].port
        sentence = await IstanbulApp(starts.Host(port=port)).run_async(headless=True)
        assert sentence.startswith(f"Port {port} is already in use")


async def test_connecting_can_be_left_and_a_failed_join_says_why(unused_port):
    nowhere = starts.Join(address=f"127.0.0.1:{unused_port}")
    async with brisk(nowhere) as pilot:
        await until(pilot, "Reaching the table")
        await press(pilot, "enter")
        await until(pilot, HomeScreen)
        pilot.app.post(nowhere)
        await until(pilot, f"Nobody answers at 127.0.0.1:{unused_port}")


async def test_asking_twice_to_join_takes_one_seat():
    async with Tables() as tables, brisk() as pilot:
        host, seen = await tables.host(), set()
        host.subscribe(lambda: seen.update(names_at(host)))
        pilot.app.post(joining(host))
        pilot.app.post(joining(host))
        await until(pilot, "You are seated as Ada.")
        assert seen == {"Hana", "Ada"}


async def test_a_full_table_offers_watching():
    async with Tables() as tables, brisk() as pilot:
        host = await tables.host(seats=2)
        await tables.join(host)
        pilot.app.post(joining(host))
        await click(pilot, "Watch the game")
        await until(pilot, "Watching: Ada")


async def test_the_host_removes_someone_who_is_told_so():
    async with Tables() as tables, brisk(starts.Host()) as pilot:
        await until(pilot, LobbyScreen)
        bob = await tables.join(pilot.app.screen.session)
        await click(pilot, "Bob")
        await press(pilot, "r")
        await until(pilot, lambda: bob.status is Status.REFUSED)
    async with Tables() as tables:
        host = await tables.host()
        async with brisk(joining(host)) as pilot:
            await until(pilot, LobbyScreen)
            host.controls.remove(1)
            await until(pilot, "The host removed you")


async def test_a_host_is_asked_before_leaving_guests_behind():
    async with Tables() as tables, brisk(starts.Host()) as pilot:
        await until(pilot, LobbyScreen)
        bob = await tables.join(pilot.app.screen.session)
        await press(pilot, "q", "enter")
        await until(pilot, LobbyScreen)
        await press(pilot, "q", "l")
        await until(pilot, lambda: bob.status is Status.CLOSED)


async def test_an_absent_player_is_shown_and_a_bot_stands_in_until_they_return():
    async with Tables() as tables, brisk() as pilot:
        host = await tables.host()
        bob = await tables.join(host)
        host.controls.start()
        pilot.app.post(routes.SitDown(host))
        await bob.close()
        await until(pilot, "Bob has left the table")
        await press(pilot, "m", "b")
        await until(pilot, GameScreen)
        assert host.table.seats[1].stand_in
        assert (await tables.join(host)).seats == (1,)
        await until(pilot, lambda: not host.table.seats[1].stand_in)


async def test_the_host_gives_a_bots_seat_to_a_latecomer():
    async with Tables() as tables, brisk() as pilot:
        host = await tables.host(bots=["easy"])
        host.controls.start()
        pilot.app.post(routes.SitDown(host))
        cem = await tables.join(host, "Cem")
        await until(pilot, "Cem would like to play")
        await press(pilot, "m", "g")
        await until(pilot, "Whose seat does Cem take?")
        await press(pilot, "enter")
        await until(pilot, GameScreen)
        await until(pilot, lambda: cem.seats == (1,))


async def test_in_a_lobby_full_of_bots_a_friend_is_given_one_of_their_seats():
    async with Tables() as tables, brisk(starts.Host(seats=2, bots=("easy",))) as pilot:
        await until(pilot, LobbyScreen)
        host = pilot.app.screen.session
        await tables.join(host)
        await click(pilot, "Give Bob a seat")
        await press(pilot, "enter")
        assert names_at(host) == ["Ada", "Bob"]


async def test_a_player_continues_the_game_when_the_host_is_gone():
    async with Tables() as tables, brisk() as pilot:
        host = await tables.host()
        ada, bob = await tables.join(host, "Ada"), await tables.join(host)
        host.controls.start()
        pilot.app.post(routes.SitDown(ada))
        await until(pilot, GameScreen)
        await host.close()
        await until(pilot, "m: continue the game here")
        await press(pilot, "m", "t")
        await until(pilot, lambda: ada.is_host and bob.status is Status.CONNECTED)
        assert bob.table.host_name == "Ada" and bob.seats == (2,)
        await until(pilot, "Hana has left the table")
        await until(pilot, "The game goes on at round 1, on Ada's machine")


async def test_a_takeover_shows_whom_it_waits_for_until_its_player_goes_on():
    async with Tables() as tables, brisk() as pilot:
        host = await tables.host()
        ada, bob = await tables.join(host, "Ada"), await tables.join(host)
        fan = await tables.watch(host)
        host.controls.start()
        pilot.app.post(routes.SitDown(ada))
        await until(pilot, GameScreen)
        await bob.close()
        await host.close()
        await until(pilot, "m: continue the game here")
        await press(pilot, "m", "t")
        await until(pilot, "Waiting for Bob · m: go on without them")
        await until(pilot, lambda: "Ada is taking over, and waits for Bob" in table_notice(fan))
        await press(pilot, "m", "o")
        await until(pilot, lambda: "the cards of Hana and Bob" in told(pilot))
        await press(pilot, "m", "b")
        assert [bool(seat.stand_in) for seat in ada.table.seats] == [True, False, False]


async def test_nobody_is_told_of_new_cards_when_none_were_dealt(monkeypatch, tmp_path):
    async with Tables() as tables, brisk() as pilot:
        host = await tables.host(port=0)
        ada = await tables.join(host, "Ada")
        host.controls.start()
        pilot.app.post(routes.SitDown(ada))
        await until(pilot, GameScreen)
        await host.close()
        monkeypatch.setenv("ISTANBUL_HOME", str(tmp_path / "elsewhere"))
        tables.push_async_callback((await resume(host.save_path)).close)
        await until(pilot, "The game goes on at round 1")
        assert "dealt" not in told(pilot)


async def test_a_game_in_two_places_is_put_to_its_hosts_and_the_log_tells_the_choice():
    async with Tables() as tables, brisk() as pilot:
        host = await tables.host(seats=2, port=0)
        ada = await tables.join(host, "Ada")
        host.controls.start()
        await play_turn(host)
        await ada.until(lambda: ada.can_play)
        await host.close()
        await ada.until(lambda: ada.can_take_over)
        ada.take_over()
        await ada.until(lambda: ada.is_host)
        await play_turn(ada)
        await ada.close()
        host = await resume(host.save_path, pace=0)
        tables.push_async_callback(host.close)
        host.controls.go_on()
        host.controls.stand_in(1, "easy")
        for _ in range(2):
            await play_turn(host)
        pilot.app.post(starts.Resume(file=ada.save_path))
        await until(pilot, "Paused: Hana has this game too, at round")
        await press(pilot, "m")
        await until(pilot, lambda: "at round 2, with Ada. Elsewhere" in prose(pilot.app))
        await press(pilot, "j")
        await until(pilot, lambda: "is saved: the home screen lists it" in told(pilot))
        pilot.app.clear_notifications()
        await press(pilot, keymap.LOG.key)
        await until(pilot, "Ada's other game, at round 2, was set aside")


async def test_a_full_disk_stays_on_every_screen_until_there_is_room(monkeypatch):
    def full(file):
        raise OSError(errno.ENOSPC, "No space left on device")

    async with Tables() as tables, brisk() as pilot:
        host = await tables.host(seats=2)
        bob, fan = await tables.join(host), await tables.watch(host)
        host.controls.start()
        pilot.app.post(routes.SitDown(fan))
        await until(pilot, GameScreen)
        with monkeypatch.context() as patch:
            patch.setattr(files, "sync", full)
            host.play("move 2")
            host.play("end")
            await until(pilot, "Play waits: Hana must free some disk space")
            assert "Play is stopped" in screen_text(pilot.app)
            assert "must free" in table_notice(bob) and "Your disk is full" in table_notice(host)
            assert "may lack the latest moves" in saved_notice(host, "")
        await until(pilot, "Bob is playing")
        assert table_notice(host) is table_notice(bob) is None


async def test_a_silent_address_is_tried_in_sight_of_the_player_until_they_cancel(monkeypatch):
    monkeypatch.setattr("istanbul.tui.screens.connecting._SLOW", 1)
    with socket.create_server(("127.0.0.1", 0)) as mute:
        async with brisk(starts.Join(address=f":{mute.getsockname()[1]}", patience=0.1)) as pilot:
            await until(pilot, "still trying")
            await press(pilot, "enter")
            await until(pilot, HomeScreen)


async def test_a_guest_asks_for_a_rematch_and_is_carried_into_it():
    async with Tables() as tables, brisk() as pilot:
        host = await tables.host(bots=["easy"])
        ada = await tables.join(host, "Ada")
        host.controls.start()
        await play_out(host, ada)
        pilot.app.post(routes.SitDown(ada))
        await until(pilot, ResultScreen)
        await press(pilot, "r")
        await until(pilot, lambda: [said.text for said in host.chat] == ["Rematch?"])
        host.controls.rematch(at_once=True)
        await until(pilot, GameScreen)
        assert (ada.table.game, ada.game.round) == (2, 1)
