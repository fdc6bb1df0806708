"""Pages under a finger: tapping, dragging, typing, and turning the phone."""

import pytest
from textual.widgets import Input

from istanbul.tui import routes
from istanbul.tui.device import set_served
from istanbul.tui.present.drawings.touch_menu import Explain
from istanbul.tui.present.menu import Item
from istanbul.tui.present.targets import Nudge, Spot, Zone
from istanbul.tui.screens.home import HomeScreen
from istanbul.tui.screens.room.chat import ChatScreen
from istanbul.tui.screens.room.lobby import LobbyScreen
from istanbul.tui.screens.settings import SettingsDialog
from istanbul.tui.widgets.drawing import Scroll
from tests.helpers.pages import cell_of, drag, page_targets, shown_by, tap
from tests.helpers.pilot import LOW, SMALL, UPRIGHT, at_rest, brisk, press, prose, resize, until
from tests.helpers.tables import Tables
from tests.helpers.taps import tap_cell


def phone(size=UPRIGHT, **overrides):
    return brisk(size=size, touch=True, **overrides)


async def show(pilot, route):
    pilot.app.post(route)
    await at_rest(pilot)
    return pilot.app.screen


async def sit_as_guest(pilot, tables):
    host = await tables.host()
    await show(pilot, routes.SitDown(await tables.join(host)))
    await until(pilot, LobbyScreen)
    await at_rest(pilot)
    return host


@pytest.mark.parametrize("size", [UPRIGHT, LOW])
async def test_each_arrow_steps_its_value_its_own_way(size):
    async with phone(size) as pilot:
        await show(pilot, routes.ShowSettings())
        await tap(pilot, Nudge(1, -1))
        assert pilot.app.settings.language == "fr"
        await tap(pilot, Nudge(1, 1))
        assert pilot.app.settings.language is None


async def test_a_rows_help_is_in_its_tile_or_else_behind_a_question_mark():
    help = "reads the game in their own language"
    async with phone() as pilot:
        await show(pilot, routes.ShowSettings())
        assert help in prose(pilot.app)
        await resize(pilot, *LOW)
        assert help not in prose(pilot.app)
        await tap(pilot, Explain((1,)))
        assert help in prose(pilot.app) and pilot.app.settings.language is None


@pytest.mark.parametrize("size", [UPRIGHT, LOW])
async def test_a_tap_on_the_options_explains_them_all(size):
    async with Tables() as tables, phone(size, language="fr") as pilot:
        await sit_as_guest(pilot, tables)
        helps = [item.help for item in pilot.app.screen.items() if item.value]
        await tap(pilot, "Rencontres")
        assert all(" ".join(help.split()) in prose(pilot.app) for help in helps)
        await tap(pilot, "Fermer")
        assert isinstance(pilot.app.screen, LobbyScreen)


async def test_a_finger_is_asked_before_it_leaves_the_table():
    async with Tables() as tables, phone() as pilot:
        await sit_as_guest(pilot, tables)
        await tap_cell(pilot, cell_of(pilot.app, "Leave"), times=2)
        assert isinstance(pilot.app.screen, LobbyScreen)
        await tap(pilot, "Leave")
        await tap(pilot, "Leave")
        await until(pilot, HomeScreen)


async def test_two_slow_taps_on_leave_in_the_tables_menu_do_not_leave():
    async with Tables() as tables, phone() as pilot:
        await sit_as_guest(pilot, tables)
        menu = await show(pilot, routes.ShowTableMenu(pilot.app.screen.session))
        await tap_cell(pilot, cell_of(pilot.app, "Leave the table"), times=2)
        assert pilot.app.screen is menu


@pytest.mark.parametrize(("quickly", "screen"), [(True, SettingsDialog), (False, LobbyScreen)])
async def test_the_second_tap_of_a_double_tap_misses_what_the_first_opened(quickly, screen):
    async with Tables() as tables, phone() as pilot:
        await sit_as_guest(pilot, tables)
        await tap_cell(pilot, cell_of(pilot.app, "Settings"), times=2, quickly=quickly, drift=1)
        assert isinstance(pilot.app.screen, screen)


async def test_a_drag_scrolls_a_long_menu_and_chooses_nothing():
    chosen = []
    answers = [Item(f"Answer {n}", lambda n=n: chosen.append(n)) for n in range(20)]
    async with phone(LOW) as pilot:
        question = await show(pilot, routes.Ask("Which?", "Any.", answers))
        last = Spot(Zone.MENU, 19)
        assert last not in page_targets(question)
        await drag(pilot, question.menu, 50)
        assert question.menu.current.label == "Answer 0" and "Back" in prose(pilot.app)
        await tap(pilot, last)
        assert chosen == [19]


async def test_a_text_follows_the_finger_line_for_line():
    async with phone() as pilot:
        text = (await show(pilot, routes.ShowRules())).query_one(Scroll)
        await tap(pilot, "Places")
        before = shown_by(text)
        await drag(pilot, text, 5)
        await drag(pilot, text, -1)
        assert shown_by(text)[:-4] == before[4:]


async def test_turning_the_phone_keeps_what_was_being_read():
    async with phone() as pilot:
        text = (await show(pilot, routes.ShowRules("places"))).query_one(Scroll)
        await drag(pilot, text, 20)
        await drag(pilot, text, next(y for y, row in enumerate(shown_by(text)) if "Black M" in row))
        before = shown_by(text)
        await resize(pilot, *LOW)
        assert "Black Market" in shown_by(text)[0]
        await resize(pilot, *UPRIGHT)
        assert shown_by(text) == before


async def test_turning_keeps_the_cursor_and_a_keyboard_brings_the_letters_back():
    async with phone() as pilot:
        await show(pilot, routes.ShowSettings())
        await tap(pilot, "Bell")
        await resize(pilot, *LOW)
        pilot.app.change_device(touch=False)
        await until(pilot, "► b Bell")
        assert "q Back" in prose(pilot.app)


async def test_the_chats_field_keeps_its_text_and_the_focus_until_send_is_tapped():
    async with Tables() as tables, phone() as pilot:
        host = await sit_as_guest(pilot, tables)
        await tap(pilot, "Chat")
        field = pilot.app.screen.query_one(Input)
        await tap(pilot, "Send")
        field.value = "Déjà prêt"
        await tap_cell(pilot, (0, 0))
        await resize(pilot, *LOW)
        await tap(pilot, "Players and spectators")
        assert isinstance(pilot.app.screen, ChatScreen) and pilot.app.focused is field
        await tap(pilot, "Send")
        await until(pilot, lambda: [said.text for said in host.chat] == ["Déjà prêt"])
        assert pilot.app.focused is field and not field.value


async def test_what_is_wrong_with_a_name_is_said_above_its_field():
    async with phone() as pilot:
        await show(pilot, routes.ShowSettings())
        await tap(pilot, "Your name")
        field = pilot.app.screen.query_one(Input)
        field.value = " "
        await tap(pilot, "Confirm")
        assert cell_of(pilot.app, "at least one letter")[1] < field.region.y
        field.value = "Zoé"
        await tap(pilot, "Confirm")
        assert pilot.app.settings.name == "Zoé"


async def test_buttons_reach_both_ends_of_the_log():
    async with Tables() as tables, phone() as pilot:
        await show(pilot, routes.SitDown(await tables.local(events=200, people="ABC")))
        await until(pilot, lambda: hasattr(pilot.app.screen, "story"))
        await show(pilot, routes.ShowLog(pilot.app.screen.story))
        end = prose(pilot.app)
        await tap(pilot, "First line")
        await until(pilot, "Round 1 ")
        await tap(pilot, "Last line")
        await until(pilot, lambda: prose(pilot.app) == end)


@pytest.mark.parametrize("size", [UPRIGHT, LOW])
async def test_notices_keep_clear_of_everything_to_tap(size):
    async with Tables() as tables, phone(size) as pilot:
        await sit_as_guest(pilot, tables)
        for number in range(3):
            pilot.app.tell(f"Notice {number}")
        await until(pilot, "Notice 2")
        screen = pilot.app.screen
        cells = set().union(*page_targets(screen).values())
        assert {screen.get_widget_at(*cell)[0] for cell in cells} == {screen.menu, screen._buttons}


@pytest.mark.parametrize(("served", "sentence"), [(True, "call you."), (False, "next table")])
async def test_a_guests_lobby_leads_to_settings(served, sentence):
    set_served(served)
    async with Tables() as tables, brisk(size=SMALL) as pilot:
        await sit_as_guest(pilot, tables)
        await press(pilot, "s")
        assert sentence in prose(pilot.app)
        assert ("Bots' pace" in prose(pilot.app)) != served


@pytest.mark.parametrize("served", [True, False])
async def test_a_served_guest_is_not_offered_to_take_the_game_over(served):
    set_served(served)
    async with Tables() as tables, brisk() as pilot:
        host = await tables.host(seats=2)
        guest = await tables.join(host)
        host.controls.start()
        await until(pilot, lambda: guest.game)
        await host.close()
        await until(pilot, lambda: guest.can_take_over)
        await show(pilot, routes.ShowTableMenu(guest))
        assert "has left the table" in prose(pilot.app)
        assert ("machine" in prose(pilot.app)) != served
