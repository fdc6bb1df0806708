import asyncio

import pytest

from istanbul.net.storage.keys import table_secret
from istanbul.tui.remote import gate
from istanbul.tui.remote.gate import Gate, TooManyTries
from istanbul.tui.remote.limits import MAX_TRIES_WAITING, Allowance


@pytest.fixture
def waits(monkeypatch):
    """How long each try was made to wait, on a clock that stands still."""
    asked, sleep = [], asyncio.sleep

    async def note(seconds):
        asked.append(max(seconds, 0))
        await sleep(0)

    monkeypatch.setattr(gate, "time", type("Clock", (), {"monotonic": lambda: 10_000}))
    monkeypatch.setattr(gate.asyncio, "sleep", note)
    return asked


@pytest.fixture
def guarded():
    return Gate(table_secret("sesame"), lambda: "k7m3x9qp")


async def test_each_wrong_try_doubles_the_wait_of_its_own_address_alone(guarded, waits):
    for _ in range(7):
        assert not await guarded.admits("192.0.2.1", "guess")
    assert await guarded.admits("192.0.2.2", "K7M3X9QP")
    assert waits == [0, 0.5, 1, 2, 4, 8, 8, 0]


async def test_tries_made_at_once_wait_in_line_and_a_long_line_is_refused(guarded, waits):
    tries = [guarded.admits("192.0.2.1", "guess") for _ in range(20)]
    answers = await asyncio.gather(*tries, return_exceptions=True)
    assert answers.count(False) == len(waits) == MAX_TRIES_WAITING
    assert all(isinstance(answer, TooManyTries) for answer in answers[MAX_TRIES_WAITING:])


async def test_the_password_counts_only_where_the_way_in_is_encrypted(guarded, waits):
    assert not await guarded.admits("192.0.2.1", "sesame")
    assert await guarded.admits("192.0.2.1", "sesame", password=True)


def test_an_allowance_gives_its_burst_and_then_its_rate():
    allowance = Allowance((3, 2))
    assert [allowance.spend(1, 0) for _ in range(4)] == [True, True, True, False]
    assert [allowance.spend(1, 0.5) for _ in range(2)] == [True, False]
