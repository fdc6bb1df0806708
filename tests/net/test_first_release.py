"""Friends on the first release and on this one share a table, whoever hosts."""

import re
import subprocess
import sys

import pytest

from tests.helpers.friends import all_finish, owners_play
from tests.helpers.friends import friend as friend
from tests.helpers.releases import FIRST, ON_FIRST, needs_first

RELEASES = {"first": ON_FIRST, "this": None}
EACH_WAY = [("first", "this"), ("this", "first")]

pytestmark = needs_first


def test_the_first_release_is_what_those_processes_run(tmp_path):
    command = [sys.executable, "-c", "import istanbul.net as net; print(net.__file__)"]
    found = subprocess.check_output(command, env=ON_FIRST, cwd=tmp_path, text=True)
    assert found.startswith(str(FIRST))


@pytest.mark.parametrize("hosting", RELEASES)
def test_both_play_and_watch_through_a_crash_of_the_host(friend, hosting):
    ada, old, new = friend("ada", RELEASES[hosting]), friend("old", ON_FIRST), friend("new")
    address = ada.host("--seats", 3, "--bots", "easy", "--password", "sesame")
    fans = [friend(f"fan-{name}", env) for name, env in RELEASES.items()]
    for fan in fans:
        fan.run("watch", address, "--plain", "--password", "sesame")
        fan.says("Waiting for the game")
    for guest in (old, new):
        guest.join(address, "--password", "sesame")
    new.reaches(4)
    ada.kill()
    ada.resume()
    all_finish(ada, old, new)
    assert [fan.process.wait() for fan in fans] == [0, 0]
    # Only this release knows which seats are programs'.
    assert len({re.sub("programs: .*\n", "", fan.process.out) for fan in fans}) == 1


@pytest.mark.parametrize(("heirs", "others"), EACH_WAY)
def test_either_takes_over_and_the_other_keeps_its_hand(friend, heirs, others):
    ada, cem = friend("ada", RELEASES[others]), friend("cem", RELEASES[others])
    ben = friend("ben", RELEASES[heirs])
    address = ada.host("--seats", 2)
    ben.join(address, "--take-over")
    cem.join(address)
    cem.reaches(3)
    ada.kill()
    all_finish(ben, cem, keeping=owners_play(cem.log))
    assert ben.redealt() == set()
    assert {seat.program for seat in ben.saves()[0].table.seats} == {heirs == "this"}


@pytest.mark.parametrize(("heirs", "level"), [("first", "medium"), ("this", "casual")])
def test_a_level_or_a_program_that_the_first_release_lacks_outlives_its_host(
    friend, tmp_path, heirs, level
):
    bot = tmp_path / "mine.py"
    bot.write_text("from istanbul.core import Bot\nmagpie = Bot('easy')\n")
    ada, ben, old = friend("ada"), friend("ben", RELEASES[heirs]), friend("old", ON_FIRST)
    address = ada.host("--seats", 4, "--bots", f"casual,{bot}:magpie")
    ben.join(address, "--take-over")
    old.join(address)
    old.reaches(2)
    ada.kill()
    all_finish(ben, old)
    seats = ben.saves()[0].table.seats
    assert sorted(seat.bot for seat in seats if seat.bot) == [level, "medium"]
    assert ("magpie is not running here" in ben.process.err) == (heirs == "this")


@pytest.mark.parametrize(("stale", "playing"), EACH_WAY)
def test_an_old_save_gives_way_to_the_table_that_played_on(friend, stale, playing):
    ada = friend("ada", RELEASES[stale])
    ben, cem = (friend(name, RELEASES[playing]) for name in ("ben", "cem"))
    address = ada.host("--seats", 2)
    ben.join(address, "--take-over")
    cem.join(address)
    cem.reaches(2)
    ada.kill()
    cem.reaches(8)
    cem.kill()
    played = owners_play(cem.log)
    ada.resume()
    ada.gives_way()
    cem.resume()
    all_finish(ben, cem, keeping=played)
    assert ada.process.wait() == 0


@pytest.mark.parametrize(("hosting", "holding"), EACH_WAY)
def test_a_guests_later_game_outlives_a_host_restored_from_an_old_copy(friend, hosting, holding):
    ada, ben = friend("ada", RELEASES[hosting]), friend("ben", RELEASES[holding])
    ben.join(ada.host("--seats", 2, "--bots", "easy"))
    ben.reaches(2)
    [path] = ada.home.glob("saves/*.istanbul")
    old = path.read_bytes()
    ben.reaches(8)
    ada.kill()
    played = owners_play(ben.log)
    path.write_bytes(old)
    ada.resume()
    all_finish(ben, keeping=played)


@pytest.mark.parametrize(("saving", "opening"), EACH_WAY)
def test_each_opens_the_others_saves(friend, saving, opening):
    ada, ben = (friend(name, RELEASES[saving]) for name in ("ada", "ben"))
    ben.join(ada.host("--seats", 2, "--bots", "easy"))
    ben.reaches(4)
    for each in (ada, ben):
        each.kill()
    played = owners_play(ben.log)
    ada, ben = (friend(name, RELEASES[opening]) for name in ("ada", "ben"))
    for each in (ada, ben):
        each.resume()
    all_finish(ada, ben, keeping=played)
