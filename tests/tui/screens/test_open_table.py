"""The pile, open cards and demands on the real screens, for players, spectators and replays."""

import pytest

from istanbul.tui.present.targets import Spot, Zone
from istanbul.tui.screens.board.replay import ReplayScreen
from tests.helpers.board import after, part, seated
from tests.helpers.pilot import LARGE, UPRIGHT, at_rest, brisk, click, press, prose, screen_text

# The second player takes Second ruby from the pile, and draws a card that nobody else sees.
TAKEN = (
    "card lira; move 6; draw deck; drew gem; draw deck; drew mail; discard gem; end;"
    "move 6; pay; draw pile; draw deck; drew {hidden}; discard far; end;"
    "move 3; fill; end"
)
RECORD = after(TAKEN.format(hidden="sultan") + "; move 7")


def look_at(screen, zone, at):
    screen.cursor.point(Spot(zone, at))
    screen.paint()
    return part(screen, "panel")


async def test_each_thing_is_told_where_a_player_would_look():
    async with seated(RECORD, size=LARGE) as (_pilot, screen):
        caravansary = look_at(screen, Zone.BOARD, 6)
        assert "6 · Caravansary" in caravansary and "Deck: 20 cards." in caravansary
        assert "Discard pile, from the top: Long walk, Purse." in caravansary
        assert "Taken openly, still in hand: Second ruby." in look_at(screen, Zone.PLAYERS, 1)
        assert "Taken openly" not in look_at(screen, Zone.PLAYERS, 2)
        market = look_at(screen, Zone.BOARD, 10)
        assert "Next, in an unknown order: ■▲◆◆◆, ■■▲◆◆, ■●◆◆◆, ■■●◆◆." in market


async def test_the_help_page_has_it_all_and_nothing_twice():
    async with seated(RECORD, size=LARGE) as (pilot, screen):
        look_at(screen, Zone.BOARD, 6)
        await press(pilot, "h")
        page = prose(pilot.app)
        assert page.count("Discard pile, from the top") == 1 and "holds Second ruby." in page
        assert "10 · Large Market" in page and "11 · Small Market" in page


async def test_a_finger_finds_it_under_the_players():
    async with seated(RECORD, size=(UPRIGHT[0], 60), touch=True) as (pilot, _screen):
        await click(pilot, "0★")
        page = " ".join(prose(pilot.app).replace("█", "").split())
        assert "still in hand: Second ruby." in page and "from the top: Long walk, Purse." in page


@pytest.mark.parametrize("takeover", ["", "; hand 1 stay"], ids=["as dealt", "dealt again"])
async def test_a_replay_that_knows_every_hand_shows_nothing_of_a_hidden_card(takeover):
    async def everything(record):
        await pilot.app.push_screen(screen := ReplayScreen(record, at=len(record.events)))
        await at_rest(pilot)
        pages = []
        for zone, at in ((Zone.PLAYERS, 1), (Zone.BOARD, 6)):
            look_at(screen, zone, at)
            await at_rest(pilot)
            pages.append(screen_text(pilot.app))
            await press(pilot, "h")
            pages.append(screen_text(pilot.app))
            await press(pilot, "h")
        return pages

    async with brisk(size=(200, 50)) as pilot:
        one = await everything(after(TAKEN.format(hidden="sultan") + takeover))
        other = await everything(
            after(TAKEN.format(hidden="fetch") + takeover.replace("stay", "sell"))
        )
    assert one == other and "Second\xa0ruby" in one[0]
