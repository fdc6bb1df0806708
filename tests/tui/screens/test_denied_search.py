"""A Mac whose terminal may not use the local network."""

import errno

import pytest

from istanbul.net import starts
from istanbul.net.transport import discovery, permission
from istanbul.tui.cli import main
from istanbul.tui.present.words.failures import denied_search
from tests.helpers.pilot import brisk, prose, resize, until


@pytest.fixture
def errors(monkeypatch):
    """What each broadcast meets. Nothing is sent."""
    met = [OSError(errno.EHOSTUNREACH, "")]
    monkeypatch.setattr(permission, "ASKS", True)
    monkeypatch.setattr(permission, "_search_denied", False)
    monkeypatch.setattr(discovery, "_targets", lambda lan: [("127.255.255.255", 9)])
    monkeypatch.setattr(discovery._Port, "send", lambda *_given: met[0])
    return met


async def test_the_list_of_tables_names_the_permission_until_it_is_given(errors):
    async with brisk(starts.Join()) as pilot:
        await until(pilot, "Local Network")
        errors[0] = None
        await until(pilot, "None yet")


@pytest.mark.parametrize("language", ["en", "fr"])
async def test_the_remedy_is_read_whole_at_any_size(errors, language):
    async with brisk(starts.Join(), (200, 50), language=language) as pilot:
        await until(pilot, "macOS")
        for size in ((140, 40), (80, 24), (44, 30)):
            await resize(pilot, *size)
            assert " ".join(denied_search().split()) in prose(pilot.app)


def test_the_command_without_a_screen_names_it_too(errors, capsys):
    assert main(["join"]) == 1
    assert "Local Network" in capsys.readouterr().err
