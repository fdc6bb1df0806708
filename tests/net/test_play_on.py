"""A new game from a position of another."""

from dataclasses import replace

import pytest

from istanbul.net import starts
from istanbul.net.club.index import read_shelf
from istanbul.net.connect import open_session
from istanbul.net.protocol.failures import Cause, Failure
from istanbul.net.protocol.log import Log
from tests.helpers.sessions import failure_of, finish, live, opened, play_turn, resume
from tests.helpers.tables import EXAMPLE

NAMED = replace(EXAMPLE, headers={"seat 0": "Ben", "seat 1": "Emre", "seat 2": "Cem"})
WHOLE = Log(EXAMPLE.start()).after(EXAMPLE.events)
PUBLIC = replace(EXAMPLE, events=tuple(WHOLE.seen_by(())))
TURNS = [n + 1 for n, event in enumerate(EXAMPLE.events) if event.verb == "end"]


def play_on(record=NAMED, at=TURNS[6], seat=None, pace=3600, **options):
    return open_session(starts.PlayOn(record, at, seat, "easy", **options), "Ada", pace)


def position(record, at):
    return replace(record, events=record.events[:at]).game()


@live
async def test_the_player_takes_the_seat_to_move_and_bots_take_the_others():
    session = await opened(play_on(at=TURNS[7]))
    game = position(NAMED, TURNS[7])
    assert session.seats == (game.seat,) and session.can_play
    assert session.view(game.seat) == game.seen_by(game.seat)
    assert [seat.bot for seat in session.table.seats].count("easy") == NAMED.players - 1


@live
async def test_a_bot_keeps_a_bots_name_but_takes_no_persons():
    table = (await opened(play_on(seat=0))).table
    names = [seat.name for seat in table.seats]
    assert names[:2] == ["Ada", "Emre"] and "Cem" not in names
    assert [(each.name, each.at) for each in table.handovers] == [
        ("Ben", TURNS[6]),
        ("Cem", TURNS[6]),
    ]


@pytest.mark.parametrize("record", [EXAMPLE, PUBLIC], ids=["whole", "public"])
@live
async def test_any_position_comes_to_a_decision_with_every_card_known(record):
    for at in (*range(60), *range(60, len(record.events), 13), len(record.events) - 1):
        session = await play_on(record, at, save=False)
        host = session._node.host.log
        await session.close()
        assert host.events[:at] == record.events[:at] and not host.game.is_chance
        assert all("?" not in host.game.hidden_cards(seat) for seat in range(record.players))


@pytest.mark.parametrize("seed", range(3))
@live
async def test_a_hidden_card_that_is_played_next_is_dealt_to_its_owner(seed):
    def is_revealed(at):
        game, event = position(PUBLIC, at), PUBLIC.events[at]
        before = game.hidden_cards(game.seat).count("?")
        game.play(event)
        return event.verb == "card" and game.hidden_cards(game.seat).count("?") < before

    revealing = list(filter(is_revealed, range(len(PUBLIC.events))))
    assert revealing
    for at in revealing:
        session = await opened(play_on(PUBLIC, at, seed=seed, save=False))
        assert session.game.is_legal(PUBLIC.events[at])


@pytest.mark.parametrize("wrong", [{"at": len(EXAMPLE.events)}, {"at": -1}, {"seat": 7}])
@live
async def test_a_position_or_a_seat_that_is_not_there_is_refused(wrong):
    assert (await failure_of(play_on(**wrong))).cause is Cause.BAD_OPTIONS


@live
async def test_no_take_back_reaches_before_the_start_even_after_resuming():
    at = TURNS[6] + 1  # in the middle of a turn
    session = await opened(play_on(at=at))
    with pytest.raises(Failure, match="nothing_to_take_back"):
        session.manners.take_backs()
    while session.can_play:
        session.play(session.game.legal_moves()[-1])
    await session.close()
    again = await opened(resume(session.save_path))
    assert again.events == session.events
    assert again.manners.take_backs()[-1].at == at


@live
async def test_the_club_book_rates_no_such_game_and_leaves_out_one_that_is_mostly_its_source():
    for at in (len(NAMED.events) - 1, TURNS[0]):
        session = await opened(play_on(at=at, pace=0))
        await finish(session)
    [result] = read_shelf().results
    assert result.game.startswith(session.table.id) and not result.rated


@live
async def test_a_rematch_is_a_game_like_any_other():
    session = await opened(play_on(at=len(NAMED.events) - 1, pace=0))
    await finish(session)
    session.controls.rematch(at_once=True)
    await play_turn(session)
    assert not session.table.played_on and session.manners.take_backs()
