"""Playing through the game screen, by keys and by mouse."""

import random
from dataclasses import replace
from unittest import mock

import pytest

from istanbul.core import Bot
from istanbul.net import starts
from istanbul.tui.present.keyboard import Mode
from istanbul.tui.present.targets import Spot, Zone
from istanbul.tui.screens.board.game import GameScreen
from istanbul.tui.screens.room.result import ResultScreen
from tests.helpers.board import (
    FRIENDS,
    after,
    arrows_to,
    click_move,
    conformance_records,
    first_time,
    hosting,
    part,
    position_of,
    press_move,
    seated,
    settled,
    sit,
)
from tests.helpers.findings import best_turns
from tests.helpers.pilot import LARGE, PATIENCE, SMALL, brisk, click, press, screen_text, until
from tests.helpers.tables import Tables


def played(screen):
    return [str(event) for event in screen.keyboard.events]


@pytest.mark.parametrize(
    ("start", "size", "language"),
    [
        (starts.Play(bots=("medium",) * 3, seed=1), LARGE, "en"),
        (
            starts.Play(bots=("medium",) * 2, others=("Bob",), encounters="after", seed=2),
            SMALL,
            "fr",
        ),
    ],
)
async def test_whole_games_are_played_with_the_arrows_and_enter_alone(start, size, language):
    brain, decisions = Bot("medium", seed=1), 0
    async with brisk(start, size, language=language) as pilot:
        await until(pilot, GameScreen)
        screen = pilot.app.screen
        while True:
            await settled(pilot, screen)
            if screen.keyboard.mode is Mode.OVER:
                break
            if screen.keyboard.mode is Mode.DECIDING:
                before, move = len(played(screen)), brain.choose(screen.game)
                await press_move(pilot, move)
                assert played(screen)[before] == str(move)
                decisions += 1
            else:
                for key in arrows_to(screen, Spot(Zone.MENU, 0)):
                    await pilot.press(key)
                await pilot.press("enter")
        await until(pilot, ResultScreen)
        assert screen.session.confirmed.winners and decisions > 40


def one_position_for_each_kind_of_decision():
    found = {}
    for record in conformance_records():
        game = record.start()
        for index, event in enumerate(record.events):
            if not game.is_chance and game.snapshot()["step"] != "settle":
                kind = (event.verb, event.card if event.verb == "card" else "idle" in event.args)
                found.setdefault(kind, (replace(record, events=record.events[:index]), event))
            game.play(event)
    return found


async def test_the_mouse_reaches_every_kind_of_decision():
    kinds = one_position_for_each_kind_of_decision()
    assert len(kinds) == 36
    async with Tables() as tables, brisk() as pilot:
        for record, move in kinds.values():
            screen = await sit(pilot, await tables.local(record, people=FRIENDS[: record.players]))
            await click(pilot, "I am ")
            await click_move(pilot, move)
            assert played(screen)[len(record.events)] == str(move)


async def test_pointing_previews_and_the_second_click_of_a_double_click_does_nothing():
    async with seated(after("")) as (pilot, screen):
        await pilot.hover(offset=position_of(screen, lambda at: at == Spot(Zone.BOARD, 3)))
        await until(pilot, lambda: "Then: +2▲" in part(screen, "panel"))
        await click_move(pilot, "move 3")
        await pilot.double_click(offset=position_of(screen, lambda at: at == Spot(Zone.MENU, 0)))
        assert played(screen)[-2:] == ["move 3", "fill"]


@pytest.mark.parametrize("keys", [["d", "enter", "enter"], ["up", "enter", "enter", "enter"]])
async def test_a_common_turn_takes_three_or_four_keys(keys):
    record = after("")
    async with seated(record) as (pilot, screen):
        await pilot.press(*keys)
        assert played(screen)[len(record.events) :][:3] == ["move 2", "fill", "end"]


async def test_undo_steps_back_as_far_as_the_last_roll():
    async with seated(after("")) as (pilot, screen):
        start = played(screen)
        for move in ("card lira", "move 2", "fill"):
            await press_move(pilot, move)
        await pilot.press("u", "u", "u")
        assert played(screen) == start
        for move in ("move 9", "bet 7"):
            await press_move(pilot, move)
        rolled = played(screen)
        await press(pilot, "u")
        assert played(screen) == rolled and "Dice would be rolled again" in screen_text(pilot.app)


@pytest.mark.parametrize("keys", [["e", "e", "e"], ["e", "enter"], ["up", "enter", "enter"]])
async def test_repeating_a_key_does_not_end_a_turn_with_its_action_unused(keys):
    async with seated(after("")) as (pilot, screen):
        await pilot.press("d", *keys)
        assert played(screen)[-1] == "move 2"
        await press_move(pilot, "end")
        assert "end" in played(screen)


async def test_enter_does_not_end_a_turn_whose_action_proved_impossible():
    async with seated(after("")) as (pilot, screen):
        await pilot.press("y", "enter", "enter")
        assert played(screen)[-1] == "move 1"
        assert "Needs 7 lira, you have 2." in part(screen, "banner")


async def test_the_question_ignores_the_letters_of_places_and_takes_y_for_yes():
    async with seated(after("")) as (pilot, screen):
        await pilot.press("d", "e", "z")
        assert screen.cursor.choice.back
        await pilot.press("y")
        assert "end" in played(screen)


async def test_a_move_with_no_assistant_says_so_and_enter_does_not_end_the_turn():
    async with seated(after("")) as (pilot, screen):
        await press_move(pilot, "move 2 idle")
        await pilot.press("enter")
        assert played(screen)[-1] == "move 2 idle"
        assert "You came without an assistant. u goes back" in part(screen, "panel")


async def test_a_digit_leads_to_a_bet_and_the_banner_tells_the_roll():
    async with seated(after("")) as (pilot, screen):
        await pilot.press("v", "enter", "9")
        assert played(screen)[-1] == "move 9"
        await pilot.press("enter")
        assert played(screen)[-2] == "bet 9" and "Ada rolls" in part(screen, "banner")


async def test_a_hint_that_fails_does_not_end_the_game(monkeypatch):
    monkeypatch.setattr(
        "istanbul.core.bots.analysis.advice.hint", mock.Mock(side_effect=MemoryError)
    )
    async with seated(after("")) as (pilot, screen):
        await pilot.press("i")
        await until(pilot, "No hint is available.")
        await pilot.press("d")
        assert played(screen)[-1] == "move 2"


async def test_hands_are_hidden_at_the_handover_between_people_on_one_terminal():
    async with seated(after(""), people=FRIENDS[:3]) as (pilot, screen):
        assert "Purse" not in screen_text(pilot.app)
        await pilot.press("y")
        assert "Purse" in part(screen, "hand")
        await pilot.press("d", "enter", "enter", "enter", "enter")
        assert "Pass the keyboard to Kemal" in part(screen, "banner")
        assert not any(card in screen_text(pilot.app) for card in ("Purse", "Long walk"))
        await pilot.press("y")
        assert "Long walk" in part(screen, "hand") and "Purse" not in screen_text(pilot.app)


async def test_the_last_round_is_announced():
    record = first_time(lambda game, _move: game.snapshot()["last_round"], seat=None)
    async with seated(record, people=FRIENDS[: record.players]) as (_pilot, screen):
        assert "LAST ROUND" in part(screen, "banner")
        assert "This is the last round!" in screen.story().history.turns[-1].told(None, 10**6).full


async def test_a_hint_gives_a_turn_and_a_reason_and_enter_follows_it():
    async with seated(after("")) as (pilot, screen):
        start = len(played(screen))
        await pilot.press("i")
        await until(pilot, lambda: "Hint:" in part(screen, "panel"))
        assert screen.hints.text.count(".") >= 2
        choice = screen.cursor.choice
        assert not choice.refusal
        await pilot.press("enter")
        assert choice.opens or played(screen)[start] == str(choice.move)


async def test_asking_again_for_a_hint_does_not_restart_its_search(monkeypatch):
    searches = []

    def think(_view, stop):
        searches.append(stop)
        stop.wait(PATIENCE)

    monkeypatch.setattr("istanbul.core.bots.analysis.advice.hint", think)
    async with seated(after("")) as (pilot, _screen):
        await pilot.press("i")
        await until(pilot, lambda: searches)
        await pilot.press("i")
        assert not searches[0].is_set()


async def test_a_position_keeps_its_first_hint_and_so_does_the_way_along_it(monkeypatch):
    searches = []

    def another_each_time(view, stop):
        searches.append(view)
        return best_turns(view)[len(searches) - 1]

    monkeypatch.setattr("istanbul.core.bots.analysis.advice.hint", another_each_time)
    async with seated(after("")) as (pilot, screen):
        await pilot.press("i")
        await until(pilot, "Hint:")
        first = screen.hints.text
        await pilot.press("enter")
        rest = screen.hints.text
        await pilot.press("i")
        assert screen.hints.text == rest != ""
        await pilot.press("u", "i")
        assert screen.hints.text == first and len(searches) == 1


async def test_a_table_can_forbid_hints():
    async with seated(after("")) as (pilot, screen):
        screen.session.controls.set_options(replace(screen.session.table.options, hints=False))
        await pilot.press("i")
        assert "without hints" in part(screen, "banner") and "hint" not in part(screen, "keys")


async def test_a_spectator_looks_back_while_the_game_goes_on_and_returns_to_the_present():
    async with Tables() as tables, brisk() as pilot:
        host = await tables.host(seats=2)
        host.controls.add_human("Bob")
        host.controls.start()
        for move in ("move 2 idle", "end", "move 3 idle", "end"):
            host.play(move)
        watcher = await tables.watch(host)
        screen = await sit(pilot, watcher)
        await pilot.press("left")
        assert "Looking back" in part(screen, "banner") and "Bob" not in part(screen, "log")
        then = screen.game
        host.play("move 5 idle")
        host.play("end")
        await until(pilot, lambda: len(screen.history.events) == len(host.events))
        assert screen.game == then
        await click(pilot, "Back to the present")
        assert screen.game == watcher.view(None) and "Post Office" in part(screen, "log")


async def test_chat_shows_in_the_log_and_is_counted_until_read():
    async with hosting() as (pilot, screen, bob):
        bob.say("[b]merhaba[/]")
        await until(pilot, "Bob › [b]merhaba[/]")
        assert "chat (1)" in part(screen, "keys")
        await pilot.press("d")
        assert "(1)" not in part(screen, "keys")
        assert part(screen, "log").index("merhaba") < part(screen, "log").index("Ada goes")
        bob.say("again")
        await until(pilot, "chat (1)")
        await pilot.press("c")
        await until(pilot, lambda: pilot.app.screen is not screen)
        await pilot.press("escape")
        await until(pilot, lambda: screen.is_active and "(1)" not in part(screen, "keys"))


async def test_language_and_theme_change_in_the_middle_of_a_picker():
    async with seated(after("")) as (pilot, _screen):
        await pilot.press("v", "enter")
        pilot.app.change_settings(language="fr", theme="light")
        await until(pilot, "Parier…")
        assert "bet" not in screen_text(pilot.app)


@pytest.mark.parametrize("seed", range(3))
async def test_random_keys_clicks_and_resizes_break_nothing(seed):
    rng = random.Random(seed)
    keys = ["enter"] * 12 + ["up", "down", "left", "right"] * 3 + ["tab", "shift+tab", "end"]
    keys += [*"abdfgjknostvwxyzuueeyyoo", "é", "5", "E", "f5"]
    record = rng.choice(conformance_records())
    record = replace(record, events=record.events[: len(record.events) // 2])
    async with seated(record, FRIENDS[: record.players], ascii=seed == 1) as (pilot, screen):
        for _step in range(150):
            width, height = pilot.app.size
            where, chance = (rng.randrange(width), rng.randrange(height)), rng.random()
            if not screen.is_active:
                await pilot.press("escape")
            elif chance < 0.04 or (width < 80 and chance < 0.5):
                sizes = [SMALL, LARGE, (1, 1), (rng.randint(60, 220), rng.randint(15, 70))]
                await pilot.resize_terminal(*(size := rng.choice(sizes)))
                await until(pilot, lambda size=size: screen.region.size == size)
            elif chance < 0.25:
                await (pilot.click if chance < 0.2 else pilot.hover)(offset=where)
            else:
                await pilot.press(rng.choice("hlrm") if chance > 0.99 else rng.choice(keys))
        assert len(played(screen)) > len(record.events)
        assert screen.history.position(len(played(screen))).seen_by(None) == screen.game.seen_by(
            None
        )
