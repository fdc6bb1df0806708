"""The few rows of the log under a small board."""

import pytest

from istanbul.net.protocol.table import ChatLine
from istanbul.tui.present.drawings.log import Story, latest_rows
from istanbul.tui.present.history import History
from istanbul.tui.present.text import text_of
from tests.helpers.board import FRIENDS, after, part, seated
from tests.helpers.pilot import screen_text

ERRAND = "move 12; send 5; mail"


def rows_of(events, height, chat="", player=True, width=79):
    record = after(events)
    history = History(record.start())
    history.follow(record.events)
    said = [ChatLine("Bob", chat, seated=player, at=len(record.events))] if chat else []
    story = Story(history, len(record.events), 1, FRIENDS[:3], said)
    return [text_of(row)[1:].strip() for row in latest_rows(story, width, height, headings=False)]


def test_the_turn_under_way_is_told_whole_though_older_lines_must_go():
    assert " ".join(rows_of(ERRAND, 2)).endswith("and collects the mail (+1▲ +1● +2₺).")


def test_the_newest_chat_line_is_shown_whole():
    speech = "blah " * 20 + "so there"
    assert " ".join(rows_of(f"{ERRAND}; end", 2, speech)) == f"Bob › {speech}"


def test_a_spectator_cannot_pass_for_the_player_of_the_same_name():
    assert rows_of(ERRAND, 1, "I give up", player=False) == ["Bob (watching) › I give up"]


@pytest.mark.parametrize("height", [1, 2])
def test_a_turn_cut_to_one_row_still_says_what_it_came_to(height):
    row = rows_of(f"{ERRAND}; end", height)[-1]
    assert row.startswith("Ada goes") and row.endswith("… (in all +1▲ +1● +2₺)")


async def test_the_log_and_the_panel_share_the_legend_without_repeating_it():
    async with seated(after("move 2")) as (pilot, screen):
        assert "◆ jewel" in part(screen, "log") and "• changed" in screen_text(pilot.app)
        assert screen_text(pilot.app).count("◆ jewel") == 1


def test_a_cut_leaves_no_comma_hanging():
    rows = [rows_of(f"{ERRAND}; end", 1, width=width)[0] for width in range(40, 80)]
    assert any("Police Station… (" in row for row in rows) and ",…" not in "".join(rows)
