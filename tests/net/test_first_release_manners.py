"""A person on the first release plays on through take-backs, clocks and an adjournment."""

import asyncio
import contextlib
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from istanbul.net.machine.status import Status
from istanbul.net.protocol.failures import Failure
from istanbul.net.protocol.table import Deed
from tests.helpers.releases import ON_FIRST, needs_first
from tests.helpers.sessions import hosting, join, live, opened, play_turn, resume

pytestmark = needs_first

PLAYER = Path(__file__).parents[1] / "helpers" / "first_release_player.py"


class Old:
    def __init__(self, process):
        self._process = process

    async def does(self, line):
        print(line, file=self._process.stdin, flush=True)
        return json.loads(await asyncio.to_thread(self._process.stdout.readline))

    async def until(self, condition):
        while not condition(await self.does("look")):
            await asyncio.sleep(0.05)

    async def reads(self, words):
        await self.until(lambda has: words in has["chat"])


@contextlib.asynccontextmanager
async def mixed_table(folder, **options):
    """Ada hosts, and plays before Ben, who plays before the one on the first release."""
    ada = await opened(hosting(3, **options))
    ben = await opened(join(ada.addresses[0], "Ben"))
    env = os.environ | ON_FIRST | {"ISTANBUL_HOME": str(folder / "old")}
    words = [sys.executable, "-P", PLAYER, str(ada.addresses[0]), "Old"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(words, env=env, cwd=folder, **pipes) as process:
        try:
            await ada.until(lambda: len(ada.table.seats) == 3)
            ada.controls.start()
            old = Old(process)
            await old.until(lambda has: has["events"])
            yield ada, ben, old
        finally:
            process.kill()


async def slip(ada, ben, old, answer):
    """Returns how many events there were before it."""
    await play_turn(ada)
    before = len(ada.events)
    await play_turn(ben)
    [offer] = ben.manners.take_backs()
    ben.manners.take_back(offer.seat, offer.at)
    await ada.until(lambda: ada.table.asking)
    ada.manners.answer(True)
    await old.reads("Ben asks to take back")
    await old.does(f"say {answer}")
    await ben.until(lambda: ben.table.remarks)
    return before


@pytest.mark.parametrize(("answer", "deed"), [("Oui !", Deed.TOOK_BACK), ("no", Deed.REFUSED)])
@live
async def test_they_answer_in_the_chat_and_play_on(tmp_path, answer, deed):
    async with mixed_table(tmp_path) as (ada, ben, old):
        before = await slip(ada, ben, old, answer)
        assert ben.table.remarks[0].deed == deed
        assert [line.text for line in ben.chat] == [answer]
        if deed is Deed.TOOK_BACK:
            await old.until(lambda has: has["events"] == before)
            await play_turn(ben)
        await old.does("play")
        await ada.until(lambda: ada.can_play and len(ada.events) == before + 4)


@live
async def test_they_take_over_after_a_take_back_and_the_others_follow(tmp_path):
    async with mixed_table(tmp_path) as (ada, ben, old):
        before = await slip(ada, ben, old, "yes")
        await old.until(lambda has: has["events"] == before)
        await ada.close()
        await old.does("take_over")
        await ben.until(lambda: ben.table.host_name == "Old" and ben.status is Status.CONNECTED)
        assert [event.verb for event in ben.events[before:]] == ["hand"] and not ben.rival
        assert ben.table.remarks[0].deed == Deed.TOOK_BACK
        await play_turn(ben)
        with pytest.raises(Failure, match="host_too_old"):
            ben.manners.take_backs()


@pytest.mark.parametrize("heir", ["Ben", "Old"])
@live
async def test_a_take_back_that_only_they_saw_is_not_undone_by_a_player_who_missed_it(
    tmp_path, heir
):
    async with mixed_table(tmp_path) as (ada, ben, old):
        await play_turn(ada)
        await play_turn(ben)
        await old.does("play")
        await ada.until(lambda: ada.can_play)
        before = len(ada.events)
        await play_turn(ada)
        await ben.until(lambda: ben.can_play)
        await ben.close()
        await ada.until(lambda: ada.table.seats[1].left)
        ada.manners.take_back(0, before)
        await old.reads("Ada asks")
        await old.does("say yes")
        await old.until(lambda has: has["events"] == before)
        await ada.close()
        if heir == "Old":
            await old.does("take_over")
        ben = await opened(resume(ben.save_path))
        if heir == "Ben":
            await ben.until(lambda: ben.can_take_over)
            ben.take_over()
        await ben.until(lambda: ben.status is Status.CONNECTED)
        assert {event.verb for event in ben.events[before:]} == {"hand"} and not ben.rival


@live
async def test_they_are_warned_by_the_clock_and_told_of_an_adjournment(tmp_path):
    async with mixed_table(tmp_path, clock=5) as (ada, ben, old):
        await play_turn(ada)
        await play_turn(ben)
        await old.reads("Old: your time is nearly up")
        await ada.until(lambda: ada.can_play and ada.timesheet.stood_in[2:] == (1,))
        ada.controls.adjourn()
        await ada.close()
        await old.reads("Ada adjourns the game")
