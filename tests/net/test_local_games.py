import asyncio
import subprocess
import sys
import threading
from dataclasses import replace

import pytest

from istanbul.core import Game
from istanbul.net import bot_turn, host_bots
from istanbul.net.guest_bot import play_seat
from istanbul.net.machine.status import Status
from istanbul.net.protocol.failures import Cause, Failure
from istanbul.net.script import Script
from tests.helpers.room import SETUP, moves
from tests.helpers.sessions import (
    eventually,
    failure_of,
    finish,
    live,
    local_game,
    opened,
    play_turn,
)

OPENING = moves(f"{SETUP}; drew stay; drew far")


def local(*who, **options):
    return opened(local_game(*who, save=False, **options))


def test_a_local_game_does_not_import_zeromq():
    program = (
        "import sys; from istanbul.net import connect, loop, starts\n"
        "async def main(): await (await connect.open_session(starts.Play(), 'A')).close()\n"
        "loop.run(main()); sys.exit('zmq' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], timeout=60).returncode == 0


@live
async def test_a_seed_repeats_the_whole_game(istanbul_home):
    sessions = [await local(bots=("easy", "easy"), seed=seed) for seed in (1, 1, 2)]
    await finish(*sessions)
    assert sessions[0].record() == sessions[1].record() != sessions[2].record()
    assert not istanbul_home.exists()


@live
async def test_people_at_one_keyboard_each_have_their_own_view():
    session = await local(("Ada", "Ben"), (), script=Script(OPENING))
    hands = [[s["cards"] for s in session.view(seat).snapshot()["seats"]] for seat in (0, 1, None)]
    assert hands == [[["stay"], ["?"]], [["?"], ["far"]], [["?"], ["?"]]]


@live
async def test_a_script_sets_the_dice_and_the_rivals_moves():
    script = Script(OPENING, chance=["roll 6 6"], rivals=["move 3", "end"])
    session = await local(script=script)
    for move in ("move 9", "bet 12", "end"):
        session.play(move)
    await session.until(lambda: session.can_play)
    assert list(session.events[6:]) == moves("move 9; bet 12; roll 6 6; end; move 3; end")


@live
async def test_the_lobby_of_a_local_game():
    session = await local(lobby=True)
    session.controls.add_human("Ada")
    session.controls.rename(2, "Ben")
    session.controls.add_bot("easy")
    session.controls.set_bot(3, "medium")
    session.controls.move_seat(3, 0)
    session.controls.remove(2)
    session.controls.set_options(replace(session.table.options, shuffle=False, encounters="after"))
    session.controls.pause()
    session.controls.start()
    seats = [(seat.name, seat.bot) for seat in session.table.seats]
    assert seats == [("Leyla", "medium"), ("Ada", ""), ("Ben", "")]
    assert (session.seats, session.game.encounters, session.addresses) == ((1, 2), "after", ())
    for command in (
        session.controls.start,
        session.controls.rematch,
        lambda: session.controls.add_bot("easy"),
    ):
        with pytest.raises(Failure, match="not_now"):
            command()


@pytest.mark.parametrize(
    ("bots", "cause"),
    [((), Cause.TOO_FEW_PLAYERS), (["easy"] * 5, Cause.TABLE_FULL), (["wise"], Cause.BAD_OPTIONS)],
)
@live
async def test_an_impossible_table_is_refused(bots, cause):
    assert (await failure_of(local_game(["Ada"], bots))).cause is cause


@live
async def test_subscribers_hear_of_changes_afterwards_until_they_stop():
    session, heard = await local(script=Script(OPENING)), []
    stop = session.subscribe(lambda: heard.append(len(session.draft)))
    session.play("move 2")
    session.play("fill")
    assert heard == []
    await eventually(lambda: heard)
    stop()
    session.undo()
    await session.close()
    assert (heard, session.status) == ([2], Status.CLOSED)
    with pytest.raises(Failure):
        await session.until(lambda: False)


@live
async def test_a_paused_bot_waits_and_a_quicker_pace_applies_at_once():
    session, awaited = await local(pace=3600, script=Script(OPENING)), []

    async def until(condition):
        awaited.append(condition)
        await session.until(condition)

    session._bots._pacing._until = until
    await play_turn(session)
    head = len(session.events)
    await eventually(lambda: awaited)  # it lingers
    session.controls.pause()
    session.controls.set_pace(0)
    await eventually(lambda: len(awaited) == 2 or len(session.events) > head)
    assert (len(session.events), awaited[-1]()) == (head, False)
    session.controls.pause(False)
    await session.until(lambda: session.can_play)


@live
async def test_a_lingering_bots_moves_arrive_one_by_one(monkeypatch):
    monkeypatch.setattr(bot_turn, "monotonic", lambda: 0)  # so that no stall uses up its time
    session = await local(pace=0.01, script=Script(OPENING, rivals=["move 3", "fill", "end"]))
    await play_turn(session)
    heads = set()
    session.subscribe(lambda: heads.add(len(session.events)))
    await session.until(lambda: session.can_play)
    assert heads >= {9, 10, 11}


@live
async def test_a_final_move_can_wait_in_the_draft_to_be_taken_back_or_submitted():
    session = await local(script=Script(OPENING))
    session.play("move 9")
    with pytest.raises(Failure, match="out_of_turn"):
        session.submit()
    for then in (session.undo, session.submit):
        session.play("bet 7", submit=False)
        assert (session.can_play, session.can_undo, session.can_submit) == (False, True, True)
        assert len(session.events) == len(OPENING)
        then()
    assert [event.verb for event in session.events[len(OPENING) :]] == ["move", "bet", "roll"]
    assert (session.can_undo, session.can_submit) == (False, False)


@live
async def test_a_turn_takes_its_pace_however_many_moves_it_has(monkeypatch):
    now, waits, timeout = [0.0], [], asyncio.timeout

    def skip(delay):
        waits.append(delay)
        now[0] += delay
        return timeout(0)

    monkeypatch.setattr(bot_turn, "monotonic", lambda: now[0])
    monkeypatch.setattr(asyncio, "timeout", skip)
    pacing = bot_turn.Pacing(eventually, lambda: 6, lambda: False)
    pacing.begin(Game(2))
    now[0] += 2  # thinking
    for left in ("move 9; bet 7", "bet 7", "card lira; end", "end"):
        await pacing.linger(moves(left), lambda: False)
    assert waits == [1, 1, 1, 1]


@live
async def test_the_hosts_bots_see_only_their_own_hand_and_are_stopped_on_closing(monkeypatch):
    seen, stopped = [], threading.Event()

    class Ponderer:
        def __init__(self, level, seed, threads):
            self.stop = stopped.set

        def choose(self, view):
            seen.append([seat["cards"] for seat in view.snapshot()["seats"]])
            stopped.wait(60)
            return view.legal_moves()[0]

    monkeypatch.setattr(host_bots, "Bot", Ponderer)
    session = await local(script=Script(OPENING))
    await play_turn(session)
    await eventually(lambda: seen)
    await session.close()
    assert (seen, stopped.is_set()) == ([[["?"], ["far"]]], True)


@live
async def test_a_game_that_reaches_its_limit_stops_its_bots_and_says_why(monkeypatch):
    monkeypatch.setattr("istanbul.net.protocol.log.MAX_GAME_EVENTS", len(OPENING) + 2)
    session = await local(script=Script(OPENING))
    await play_turn(session)
    await session.until(lambda: session.failure)
    assert session.failure.cause is Cause.GAME_TOO_LONG
    people = await local(("Ada", "Ben"), (), script=Script(OPENING))
    with pytest.raises(Failure, match="game_too_long"):
        await finish(people)


@pytest.mark.parametrize(
    ("choose", "cause", "detail"),
    [
        (lambda view: 1 / 0, Cause.BOT_RAISED, "ZeroDivisionError: division by zero"),
        (lambda view: sys.exit(3), Cause.BOT_RAISED, "SystemExit: 3"),
        (lambda view: "move 13", Cause.BOT_ILLEGAL, "move 13"),
        (lambda view: "hand 0 lira", Cause.BOT_ILLEGAL, "hand 0 lira"),
        (lambda view: "dance", Cause.BOT_ILLEGAL, "dance"),
        (lambda view: None, Cause.BOT_ILLEGAL, "None"),
    ],
)
@live
async def test_a_users_bot_that_goes_wrong_fails_clearly(choose, cause, detail):
    session = await local(script=Script(OPENING))
    with pytest.raises(Failure) as caught:
        await play_seat(session, type("Mine", (), {"choose": staticmethod(choose)})())
    said, _space, where = caught.value.detail.partition(" (")
    assert (caught.value.cause, said, session.draft) == (cause, detail, [])
    assert ("test_local_games.py:" in where) == (cause is Cause.BOT_RAISED)
