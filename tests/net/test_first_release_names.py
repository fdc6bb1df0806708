"""The first release drops joiners and counts namesakes in its own way, and still shares a table."""

import pytest

from istanbul.net import loop
from tests.helpers.friends import friend as friend
from tests.helpers.friends import owners_play
from tests.helpers.releases import ON_FIRST, needs_first
from tests.helpers.scripts import SPELLINGS
from tests.helpers.sessions import eventually, join

pytestmark = needs_first

PERSIAN, FAMILY = SPELLINGS["Persian"], SPELLINGS["family"]


def called(friend, name):
    """Its home keeps a plain name."""
    friend.name = name
    return friend


def names_at(friend):
    [saved] = friend.saves()
    return {seat.name for seat in saved.table.seats}


@pytest.mark.parametrize(
    ("heirs", "others"), [(ON_FIRST, None), (None, ON_FIRST)], ids=["old", "new"]
)
def test_either_takes_over_a_table_whose_names_have_joiners(friend, heirs, others):
    ada = called(friend("ada", others), SPELLINGS["Tibetan"])
    ben = called(friend("ben", heirs), PERSIAN)
    cem = called(friend("cem", others), FAMILY * 2 + SPELLINGS["Sinhala"])
    address = ada.host("--seats", 2)
    ben.join(address, "--take-over")
    cem.join(address)
    cem.reaches(3)
    ada.kill()
    played = owners_play(cem.log)
    cem.reaches(6)
    assert owners_play(cem.log)[: len(played)] == played and ben.redealt() == set()


def test_names_that_a_first_release_host_takes_for_different_are_told_apart(friend):
    ada, old = friend("ada", ON_FIRST), called(friend("old", ON_FIRST), "Ben\u3164")
    ben = called(friend("ben"), "Ben")
    address = ada.host("--seats", 2)
    for guest in (old, ben):
        guest.join(address)
    ben.reaches(2)
    assert names_at(ben) == {"Ben", "Ben 2"}


@pytest.mark.parametrize("hosting", [ON_FIRST, None], ids=["old", "new"])
def test_chat_arrives_whoever_hosts_and_with_its_joiners_from_this_release(friend, hosting):
    ada, old = friend("ada", hosting), friend("old", ON_FIRST)
    address = ada.host("--seats", 2)
    line = " ".join(SPELLINGS.values())

    async def chat():
        session = await join(address, PERSIAN)
        try:
            session.say(line)
            await eventually(lambda: session.chat)
            old.join(address)  # and is sent what was said
            await eventually(lambda: session.table.started)
            return session.chat[0]
        finally:
            await session.close()

    said = loop.run(chat())
    if hosting:
        assert said.name == "علیرضا" and "علیرضا" in said.text
    else:
        assert (said.name, said.text) == (PERSIAN, line)
