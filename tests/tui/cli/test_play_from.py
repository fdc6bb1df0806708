"""What `play --from` makes of its flags."""

from pathlib import Path

import pytest

from istanbul.net.storage.saves import read_save
from istanbul.tui.cli.console import CommandError
from istanbul.tui.cli.parser import parse
from istanbul.tui.cli.starts import opening_of
from tests.helpers.pilot import running, until
from tests.helpers.sessions import live, local_game, opened, table_of
from tests.helpers.tables import EXAMPLE

DATA = Path(__file__).parents[2] / "data"
RECORD, SAVE = DATA / "games/example.txt", DATA / "format1/finished.istanbul"
EVENTS = len(EXAMPLE.events)


def start_of(file, *flags):
    return opening_of(parse(["play", "--from", str(file), *map(str, flags)]))


def test_in_a_save_the_player_keeps_their_seat_and_name_and_bots_their_levels():
    saved, start = read_save(SAVE), start_of(SAVE, "--at", 40)
    own = saved.table.seats_of(saved.role.key)
    assert {start.seat, *dict(start.others)} == set(own)
    assert start.name == saved.table.seats[start.seat].name
    others = [seat for n, seat in enumerate(saved.table.seats) if n not in own]
    assert start.bots == tuple(seat.bot or "medium" for seat in others)


@pytest.mark.parametrize("seat", ["2", "emre"])
def test_a_seat_is_chosen_by_number_or_name_and_one_level_serves_for_all(seat):
    start = start_of(SAVE, "--at", 40, "--seat", seat, "--bots", "keen")
    assert (start.seat, start.name, start.bots) == (2, "", ("keen", "keen"))


@live
async def test_people_who_shared_a_keyboard_share_it_again():
    session = await opened(local_game(("Ada", "Ben"), pace=3600))
    start = start_of(session.save_path)
    assert {start.name, *dict(start.others).values()} == {"Ada", "Ben"}
    assert (start.at, start.bots) == (len(session.events), ("easy",))


@live
async def test_a_game_under_way_without_hints_cannot_be_tried_out():
    _host, guest = await table_of("Ben", hints=False)
    with pytest.raises(CommandError, match="without hints"):
        start_of(guest.save_path)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ([], f"is over; choose an earlier position with --at, from 0 to {EVENTS - 1}"),
        (["--at", EVENTS], "is over"),
        (["--at", EVENTS + 1], f"from 0 to {EVENTS - 1}"),
        (["--at", "-1"], "--at must be a whole number"),
        (["--at", 9, "--layout", "long"], "--layout cannot go with --from"),
        (["--at", 9, "--encounters", "after"], "--encounters cannot go with --from"),
        (["--at", 9, "--seat", "Zoe"], "no seat “Zoe”; give --seat one of these: 0, 1"),
        (["--at", 9, "--seat", 0, "--humans", 0], "leave out --seat"),
        (["--at", 9, "--humans", 5], "lower --humans"),
        (["--at", 9, "--bots", "easy,easy,easy,easy"], "name that many"),
        (["--at", 9], "Playing needs a terminal"),
    ],
)
def test_what_cannot_be_played_is_refused_with_its_cause(istanbul, flags, words):
    ran = istanbul("play", "--from", RECORD, *flags)
    assert ran.status == 2 and words in ran.err


@pytest.mark.parametrize("flag", ["--at", "--seat"])
def test_a_position_needs_a_file(istanbul, flag):
    assert "add --from FILE" in istanbul("play", flag, 0).err


async def test_the_board_opens_at_that_position_and_the_source_is_left_alone(tmp_path):
    source = tmp_path / "source.istanbul"
    source.write_bytes(SAVE.read_bytes())
    async with running(start_of(source, "--at", 40)) as pilot:
        await until(pilot, lambda: pilot.app.router.follower)
        session = pilot.app.router.follower.session
        assert session.table.played_on and session.save_path != source
        played = read_save(SAVE).log.seen_by(())[:40]
        assert [event.masked() for event in session.events[:40]] == played
    assert source.read_bytes() == SAVE.read_bytes()
