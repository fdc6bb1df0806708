"""What the board screen tells a player: costs, reasons, turns and absences."""

import re
from unittest import mock

import pytest
from textual import events

from istanbul.core.components import GOODS
from istanbul.core.standings import settlement
from istanbul.tui import routes, symbols
from istanbul.tui.i18n import set_language
from istanbul.tui.present.words.table_news import table_notice
from istanbul.tui.screens.room.result import ResultScreen
from tests.helpers.board import FRIENDS, after, first_time, hosting, part, press_move, seated
from tests.helpers.pilot import LARGE, SMALL, at_rest, brisk, press, screen_rows, screen_text, until
from tests.helpers.tables import Tables


async def test_a_toll_shows_its_cost_and_recipient_before_the_move_and_the_transfer_after():
    record = after("move 12; end; move 2; end; move 3; end")
    async with seated(record, FRIENDS[:3]) as (pilot, screen):
        await pilot.press("y", "up", "right")
        assert "Toll: 2₺ to Kemal." in part(screen, "panel")
        await pilot.press("enter", "enter")
        assert "pays Kemal a toll of 2₺" in part(screen, "log")
        assert re.search(r"Ada 0★ 0₺.*Kemal 0★ 5₺", part(screen, "players"))


async def test_market_payouts_are_on_the_tile_and_the_focus_explains_its_symbols():
    async with seated(after("")) as (pilot, screen):
        assert "2/5/9/14/20₺" in part(screen, "board") and "3/7/12/18/25₺" in part(screen, "board")
        await pilot.press("down", "h")
        await until(pilot, "In demand: 1 fabric ■, 2 spices ▲, 1 fruit ●, 1 jewel ◆.")


async def test_a_place_out_of_reach_says_why():
    async with seated(after("")) as (pilot, screen):
        await pilot.press("up", "left", "left")
        assert "✗ 3 steps away; you go 2 at most." in part(screen, "panel")


async def test_a_discard_to_the_governor_can_be_taken_back_until_his_roll():
    record = after("move 12; end; move 2; end; move 3; end; move 8; governor; drew gem")
    async with seated(record) as (pilot, screen):
        await pilot.press("down")
        assert "cannot be undone" not in part(screen, "panel")
        await press_move(pilot, "discard lira")
        assert "Purse" not in part(screen, "hand") and len(screen.session.events) == len(
            record.events
        )
        await pilot.press("u")
        assert "Purse" in part(screen, "hand")
        await press_move(pilot, "discard gem")
        await pilot.press("enter")
        discard, roll = screen.session.events[len(record.events) :]
        assert (str(discard), roll.verb) == ("discard gem", "roll")


async def test_leftover_cards_settle_themselves():
    record = first_time(lambda game, _move: len(settlement(game)) > 1, seat=None)
    best = settlement(record.game())
    async with Tables() as tables, brisk() as pilot:
        session = await tables.local(record, people=FRIENDS[: record.players])
        pilot.app.post(routes.SitDown(session))
        await until(pilot, ResultScreen)
        assert list(session.events[len(record.events) :][: len(best)]) == best


async def test_bots_can_be_paused_and_paced_and_their_turns_are_recapped():
    async with seated(after("", players=5)) as (pilot, screen):
        await pilot.press("p", "d", "enter", "enter")
        assert "The bots are paused." in part(screen, "banner") and screen.game.seat == 1
        await pilot.press("tab", "down", "right")
        assert screen.session.table.options.pace == pilot.app.settings.pace == 0.2
        await pilot.press("left", "p")
        await until(pilot, "Your turn")
        bots = [seat.name for seat in screen.session.table.seats[1:]]
        assert re.findall(r"▎(\w+) ", part(screen, "log")) == bots


@pytest.mark.parametrize("bell", [True, False])
async def test_a_turn_is_announced_by_the_banner_the_title_and_if_wanted_the_bell(bell):
    async with seated(after("")) as (pilot, screen):
        pilot.app.change_settings(bell=bell)
        with mock.patch.object(pilot.app, "bell") as ring:
            await pilot.press("p", "d", "enter", "enter")
            assert "Your turn" not in part(screen, "banner") + pilot.app.title
            await pilot.press("p")
            await until(pilot, "Your turn, Ada!")
            await pilot.press("k", "u")
            assert "Your turn" in pilot.app.title and ring.call_count == bell


async def test_an_absent_player_keeps_the_seat_and_is_shown_as_away_or_stood_in_for():
    async with hosting() as (pilot, screen, bob):
        await bob.close()
        await until(pilot, lambda: "Bob left" in part(screen, "players"))
        assert "Bob has left the table" in part(screen, "banner")
        set_language("fr")
        assert "m\xa0: " in table_notice(screen.session)
        set_language("en")
        screen.session.controls.stand_in(1)
        await until(pilot, lambda: "stand-in" in part(screen, "players"))


def test_every_good_and_piece_has_a_shape_of_its_own_in_ascii_too():
    shapes = [*symbols.GLYPH_ROLES, symbols.GOOD_GLYPHS["any"], symbols.CARD]
    shapes += symbols.seat_letters(["Ada", "alan", "Aïcha", "李", ""])
    assert len({symbols.to_ascii(shape) for shape in shapes}) == len(shapes) > len(GOODS) + 5


def test_a_player_keeps_their_letter_when_the_seats_are_shuffled():
    assert symbols.seat_letters(["Root 2", "Root"]) == ["B", "R"]
    assert symbols.seat_letters(["Root", "Root 2"]) == ["R", "B"]
    assert symbols.seat_letters(["Ali", "Ada"])[::-1] == symbols.seat_letters(["Ada", "Ali"])


@pytest.mark.parametrize("size", [SMALL, LARGE])
async def test_no_colour_and_ascii_lose_neither_pieces_nor_reach_nor_focus(size, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with seated(after(""), size=size, ascii=True, language="fr") as (pilot, _screen):
        await pilot.press("up")
        text = screen_text(pilot.app)
        styles = [segment.style for row in screen_rows(pilot.app) for segment in row]
        assert all(ink is None or ink.is_default for s in styles for ink in (s.color, s.bgcolor))
        assert text.isascii() and "aaaa" in text and "(a" in text
        assert len(re.findall(r">[a-z]\b", text)) == 9 and "[d]" in text


async def test_a_window_that_shrinks_asks_for_more_and_loses_nothing():
    async with seated(after("")) as (pilot, _screen):
        await pilot.press("d")
        before = screen_text(pilot.app)
        await pilot.resize_terminal(40, 10)
        await until(pilot, "80×21, 44×36 or 90×18")
        await pilot.press("enter")
        await pilot.resize_terminal(*SMALL)
        await until(pilot, lambda: screen_text(pilot.app) == before)


@pytest.mark.parametrize("key", "hlrm")
async def test_a_letter_opens_each_page_and_a_letter_leads_back(key):
    async with seated(after("")) as (pilot, screen):
        await pilot.press(key.upper())
        await until(pilot, lambda: not screen.is_active and pilot.app.screen.is_mounted)
        await pilot.press("q")
        await until(pilot, lambda: screen.is_active)


async def test_the_legend_takes_the_place_of_the_help_that_it_is_opened_from():
    async with seated(after("")) as (pilot, screen):
        await press(pilot, "h", "r")
        await until(pilot, "On the board")
        await press(pilot, "q")
        assert pilot.app.screen is screen


async def test_keys_typed_ahead_of_a_page_are_not_played_behind_it():
    async with seated(after("")) as (pilot, screen):
        for key in "hhd":
            screen.post_message(events.Key(key, key))
        await until(pilot, "Istanbul · Help")
        await at_rest(pilot)
        assert (pilot.app.screen_stack[-2], list(screen.session.draft)) == (screen, [])


async def test_the_arrows_alone_reach_the_players_the_hand_and_the_choices():
    async with seated(after("")) as (pilot, screen):
        await pilot.press(*["down"] * 3)
        assert "Assistants in the stack: 4." in part(screen, "panel")
        await pilot.press(*["down"] * 3)
        assert "Gain 5 lira" in part(screen, "panel")
        await pilot.press("right", "enter")
        assert screen.game.snapshot()["seats"][0]["lira"] == 7
