"""Everything around the turns, from the screen: take-backs, time, breaks and leaving."""

import json

import pytest

from istanbul.core import Game, Move
from istanbul.net import starts
from istanbul.net.machine import steward
from istanbul.net.machine.status import Status
from istanbul.net.protocol.table import Deed
from istanbul.tui import routes
from istanbul.tui.cli.parser import parse
from istanbul.tui.cli.starts import opening_of
from istanbul.tui.present.text import styled, text_of
from istanbul.tui.present.words.manners import what_goes
from istanbul.tui.screens.board.game import GameScreen
from istanbul.tui.screens.board.replay import ReplayScreen
from istanbul.tui.screens.home import HomeScreen
from istanbul.tui.screens.room import take_back
from istanbul.tui.screens.room.chat import ChatScreen
from istanbul.tui.screens.room.lobby import LobbyScreen
from istanbul.tui.settings import remember, settings_path
from tests.helpers.board import after, hosting, part, press_move, seated, sit
from tests.helpers.pilot import UPRIGHT, brisk, press, prose, until
from tests.helpers.room import DEAL, SETUP, moves
from tests.helpers.sessions import play_turn
from tests.helpers.tables import Tables
from tests.helpers.taps import tap


@pytest.fixture(autouse=True)
def attentive(monkeypatch):
    monkeypatch.setattr(take_back, "_DEAF", 0)


def told(pilot):
    return " ".join(notice.message for notice in pilot.app._notifications)


async def bob_asks(pilot, screen, bob):
    await play_turn(screen.session)
    before = len(screen.session.events)
    await play_turn(bob)
    [offer] = bob.manners.take_backs()
    bob.manners.take_back(offer.seat, offer.at)
    await until(pilot, lambda: screen.session.table.asking)
    return before


async def test_against_bots_a_slip_is_taken_back_with_two_keys_and_enter_alone_does_nothing():
    async with seated(after("")) as (pilot, screen):
        session, before = screen.session, list(screen.session.events)
        await play_turn(session)
        await until(pilot, lambda: session.can_play)
        played = list(session.events)
        await press(pilot, "u")
        assert "have played since" in prose(pilot.app)
        await press(pilot, "enter")
        assert list(session.events) == played
        await press(pilot, "u", "y")
        await until(pilot, "Ada takes back their last moves.")
        assert list(session.events) == before and session.can_play


async def test_the_box_closes_rather_than_offer_a_turn_that_was_played_meanwhile():
    async with seated(after("")) as (pilot, screen):
        await play_turn(screen.session)
        await until(pilot, lambda: screen.session.can_play and screen.game.round == 2)
        await press(pilot, "u")
        await until(pilot, take_back.AskingDialog)
        await play_turn(screen.session)  # as the clock's bot would
        await until(pilot, GameScreen)


async def test_one_undo_too_many_opens_nothing():
    async with seated(after("")) as (pilot, screen):
        await play_turn(screen.session)
        await until(pilot, lambda: screen.session.can_play and screen.game.round == 2)
        await press_move(pilot, next(m for m in screen.game.legal_moves() if m.verb == "move"))
        await press(pilot, "u", "u")
        assert pilot.app.screen is screen and "Nothing more to undo" in part(screen, "banner")
        await press(pilot, "u")
        await until(pilot, "Take back?")


@pytest.mark.parametrize(("key", "agrees"), [("y", True), ("n", False)])
async def test_a_request_is_answered_with_one_key(key, agrees):
    async with hosting() as (pilot, screen, bob):
        before = await bob_asks(pilot, screen, bob)
        await until(pilot, "Bob asks to take back")
        assert "This would be undone: Bob goes" in prose(pilot.app)
        await press(pilot, key)
        await until(pilot, "Bob takes back" if agrees else "and Ada refuses")
        assert (len(screen.session.events) == before) is agrees
        assert "machine" not in told(pilot)


async def test_a_key_meant_for_the_game_answers_nothing(monkeypatch):
    monkeypatch.setattr(take_back, "_DEAF", 3600)
    async with hosting() as (pilot, screen, bob):
        await bob_asks(pilot, screen, bob)
        await until(pilot, take_back.AnswerDialog)
        await press(pilot, "y", "n")
        assert screen.session.table.asking
        bob.manners.answer(False)
        await until(pilot, GameScreen)


async def test_a_request_waits_for_someone_who_is_typing_and_can_be_put_off():
    async with hosting() as (pilot, screen, bob):
        await press(pilot, "c")
        await bob_asks(pilot, screen, bob)
        await press(pilot, "n")
        assert isinstance(pilot.app.screen, ChatScreen) and "Bob asks to take back" in told(pilot)
        await press(pilot, "escape")
        await until(pilot, take_back.AnswerDialog)
        await press(pilot, "b")
        assert "u: answer" in part(screen, "banner")
        await press(pilot, "u", "y")
        await until(pilot, lambda: bob.can_play)


async def test_a_finger_agrees():
    async with Tables() as tables, brisk(size=UPRIGHT, touch=True) as pilot:
        bob = await tables.host("Bob")
        ada = await tables.join(bob, "Ada")
        bob.controls.start()
        await ada.until(lambda: ada.game)
        await sit(pilot, ada)
        await play_turn(bob)
        bob.manners.take_back(0, bob.manners.take_backs()[0].at)
        await until(pilot, take_back.AnswerDialog)
        await tap(pilot, "Agree")
        await until(pilot, lambda: bob.can_play)


@pytest.mark.parametrize(
    ("played", "warnings"),
    [
        ("move 2; fill; end", []),
        ("move 9; bet 7; roll 3 4", ["Dice would be rolled again."]),
        ("move 6; draw deck; drew lira", ["Ada has seen a new card."]),
        ("move 6; draw deck; drew lira; draw deck; drew gem", ["Ada has seen 2 new cards."]),
        ("move 2; end; card far", ["Ben has shown a card."]),
    ],
)
def test_a_request_says_what_has_been_learnt(played, warnings):
    game = Game(2)
    for event in moves("; ".join([SETUP, *DEAL[:2]])):
        game = _with_neutrals(game, event)
    sentence, found = what_goes(game, moves(played), None)
    assert [text_of(styled(each, "", ["Ada", "Ben"])) for each in found] == warnings
    assert "lira" not in sentence and "Purse" not in sentence


def _with_neutrals(game, event):
    while not game.is_legal(event):
        game.play(Move("roll 6 6"))
    game.play(event)
    return game


async def test_the_banner_counts_up_or_under_a_clock_down_and_warns(turn_seconds):
    async with hosting() as (pilot, screen, _bob):
        rung = []
        pilot.app.bell = lambda: rung.append(True)
        turn_seconds(75)
        await until(pilot, lambda: "1:15" in part(screen, "banner"))
        turn_seconds(4)
        await press(pilot, "m", "p", "k", "escape")
        await until(pilot, lambda: "0:16 left" in part(screen, "banner"))
        assert not rung
        turn_seconds(12)
        await until(pilot, lambda: rung)
        await press(pilot, "p")
        assert "Your turn, Ada! The clock is paused." in part(screen, "banner")


async def test_a_nudge_takes_one_key_and_rings_the_other_terminal(monkeypatch):
    monkeypatch.setattr(steward, "NUDGE_AFTER", 0)
    async with hosting() as (pilot, screen, bob):
        rung = []
        pilot.app.bell = lambda: rung.append(True)
        bob.manners.nudge()
        await until(pilot, lambda: rung and "Bob nudges you" in told(pilot))
        await play_turn(screen.session)
        await until(pilot, "Nudge Bob")
        await press(pilot, "n")
        await until(pilot, lambda: bob.table.remarks[-1].by == "Ada")


async def test_a_chosen_bot_plays_until_the_player_is_back():
    async with hosting() as (pilot, _screen, bob):
        await press(pilot, "m", "a", "1")
        await until(pilot, lambda: bob.can_play)
        assert bob.table.seats[0].stand_in == "easy"
        await until(pilot, "I am back")
        await press(pilot, "y")
        await play_turn(bob)
        await until(pilot, "Your turn, Ada")


async def test_the_others_are_told_of_a_hint():
    async with hosting() as (pilot, _screen, bob):
        await press(pilot, "i")
        await until(pilot, lambda: [remark.deed for remark in bob.table.remarks] == [Deed.HINT])
        await until(pilot, "Ada takes a hint.")


async def test_a_refusal_leaves_the_banner_when_the_game_moves_on():
    async with Tables() as tables, brisk() as pilot:
        host = await tables.host()
        bob, ada = await tables.join(host), await tables.join(host, "Ada")
        host.controls.start()
        await ada.until(lambda: ada.game)
        screen = await sit(pilot, ada)
        await press(pilot, "e")
        assert "It is not your turn" in part(screen, "banner")
        await play_turn(host)
        await until(pilot, lambda: bob.can_play and "Bob is playing" in part(screen, "banner"))


async def test_a_guest_who_quits_has_left():
    async with hosting() as (pilot, screen, bob):
        await bob.close()
        await until(pilot, lambda: "Bob has left the table" in part(screen, "banner"))


async def test_a_guest_whose_connection_fails_has_gone_quiet():
    async with hosting() as (pilot, screen, bob):
        bob.asleep = True
        await until(pilot, lambda: "Bob has gone quiet" in part(screen, "banner"))


@pytest.mark.parametrize("adjourns", [False, True])
async def test_a_host_who_quits_has_left_or_adjourned(adjourns):
    async with Tables() as tables, brisk() as pilot:
        host = await tables.host()
        ada = await tables.join(host, "Ada")
        host.controls.start()
        await ada.until(lambda: ada.game)
        await sit(pilot, ada)
        if adjourns:
            host.controls.adjourn()
        await host.close()
        await until(pilot, "Hana has adjourned" if adjourns else "The host, Hana, has left")


async def test_the_host_adjourns_from_the_menu():
    async with hosting() as (pilot, _screen, bob):
        await press(pilot, "m", "d", "d")
        await until(pilot, HomeScreen)
        await until(pilot, lambda: bob.status is Status.CLOSED and bob.table.adjourned)


async def test_the_log_and_the_replay_credit_each_turn_to_whoever_played_it():
    async with Tables() as tables, brisk() as pilot:
        host = await tables.host("Ada", seats=2, bots=["easy"])
        host.controls.move_seat(1, 0)
        host.controls.start()
        bot = host.table.seats[0].name
        screen = await sit(pilot, host)
        await until(pilot, lambda: host.can_play)
        zoe = await tables.join(host, "Zoe")
        host.controls.give_seat(0, zoe.key)
        await until(pilot, f"Zoe takes over from {bot}.")
        assert "Zoe goes" not in part(screen, "log")
        pilot.app.post(routes.ShowReplay(host.record(), len(host.events)))
        await until(pilot, ReplayScreen)
        await press(pilot, "l")
        assert f"{bot} goes" in prose(pilot.app) or f"{bot} plays" in prose(pilot.app)


async def test_the_demo_can_be_paused():
    async with brisk(starts.Demo(), pace=0.2) as pilot:
        await until(pilot, GameScreen)
        session = pilot.app.screen.session
        await press(pilot, "p")
        await until(pilot, "The bots are paused.")
        head = len(session.events)
        assert session.table.paused and all(seat.program for seat in session.table.seats)
        await press(pilot, "p")
        await until(pilot, lambda: len(session.events) > head)


async def test_the_lobby_remembers_last_times_options_and_bots():
    async with brisk() as pilot:
        await press(pilot, "p")
        await until(pilot, LobbyScreen)
        await press(pilot, "l", "i", "t", "k", "b", "s")
        await until(pilot, GameScreen)
        last = pilot.app.screen.session.table
    async with brisk() as pilot:
        await press(pilot, "p")
        await until(pilot, LobbyScreen)
        table = pilot.app.screen.session.table
        assert (table.options, len(table.seats)) == (last.options, 4) and table.options.clock == 20


async def test_a_hosted_lobby_remembers_its_seats_unless_the_flags_need_others():
    async with Tables() as tables, brisk() as pilot:
        pilot.app.post(routes.SitDown(await tables.host(seats=3, bots=["easy"])))
        await until(pilot, LobbyScreen)
        await press(pilot, "s")
        await until(pilot, GameScreen)
    flags = ([], ["--seats", "5"], ["--bots", "easy,easy"])
    assert [opening_of(parse(["host", *each])).seats for each in flags] == [3, 5, 4]


def test_flags_outrank_last_times_options_and_a_headless_host_has_none():
    remember(lobby={"host": {"layout": "long", "clock": 60, "hints": False}})
    start = opening_of(parse(["host", "--clock", "0"]))
    assert (start.layout, start.clock, start.hints) == ("long", 0, False)
    assert opening_of(parse(["host", "--headless"])).layout == "short"


@pytest.mark.parametrize(
    "spoilt", [7, {"clock": 1, "layout": [1], "hints": "no", "shuffle": 0, "bots": [[], "x"]}]
)
async def test_spoilt_options_are_passed_over(spoilt):
    settings_path().parent.mkdir(parents=True)
    settings_path().write_text(json.dumps({"lobby": {"play": spoilt}}))
    async with brisk() as pilot:
        await press(pilot, "p")
        await until(pilot, LobbyScreen)
        table = pilot.app.screen.session.table
        assert (table.options.clock, table.options.shuffle, len(table.seats)) == (0, True, 3)
