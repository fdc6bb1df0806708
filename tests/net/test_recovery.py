"""Evenings that go wrong, with the real command on several machines."""

import signal
import sys

import pytest

from tests.helpers.friends import all_finish, owners_play
from tests.helpers.friends import friend as friend
from tests.helpers.friends import neighbour as neighbour
from tests.helpers.lan import lan as lan
from tests.helpers.sessions import eventually, hosting, live, opened, play_turn

HEIR = ("--take-over", "--stand-in", 1)

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="stops processes with signals")


def table_of(lan, host, *guests, heir=None, options=()):
    """The host has no seat, so that nobody at the table needs a screen."""
    host.process, address = lan.host(host.name, "--seats", len(guests), *options)
    for guest in guests:
        guest.join(address, *(HEIR if guest is heir else ()))
    for guest in guests:
        guest.reaches(2)


def next_week(lan, *friends):
    for number, each in enumerate(friends, 101):
        each.kill()
        lan.readdress(each.name, f"10.77.0.{number}")


def test_next_week_the_game_that_was_played_on_is_the_one_that_goes_on(lan, neighbour):
    ada, ben, cem, dia = everyone = [neighbour(name) for name in ("ada", "ben", "cem", "dia")]
    table_of(lan, ada, ben, cem, dia, heir=cem)
    ada.kill()
    cem.says("on cem's machine")
    ben.kill()
    dia.reaches(8)
    next_week(lan, *everyone)
    played = owners_play(dia.log)
    for early in (ada, ben, dia):
        early.resume()
    ben.says("Waiting for cem")
    cem.resume()
    all_finish(cem, ben, dia, keeping=played)
    assert cem.redealt() == set()


def test_a_guests_file_alone_brings_the_played_game_back(lan, neighbour):
    ada, ben, cem = everyone = [neighbour(name) for name in ("ada", "ben", "cem")]
    table_of(lan, ada, ben, cem, heir=cem)
    ada.kill()
    cem.says("on cem's machine")
    ben.reaches(8)
    next_week(lan, *everyone)
    played = owners_play(ben.log)
    ada.resume("--stand-in", 1)
    ben.resume()
    all_finish(ada, ben, keeping=played)


def test_after_a_split_the_side_that_played_goes_on(lan, neighbour):
    ada, ben, cem = (neighbour(name) for name in ("ada", "ben", "cem"))
    table_of(lan, ada, ben, cem, heir=ben)
    ada.kill()
    cem.says("on ben's machine")
    lan.isolate("cem")
    cem.kill()
    ben.reaches(cem.log.game.round + 3)
    with ben.asleep():  # or the game would be over before cem is ready
        played = owners_play(ben.log)
        cem.resume("--take-over")
        cem.says("on cem's machine")
        lan.isolate("cem", False)
    all_finish(ben, cem, keeping=played)


def test_next_week_the_guest_who_resumed_first_keeps_their_hand(lan, neighbour):
    ada, ben, cem = everyone = [neighbour(name) for name in ("ada", "ben", "cem")]
    table_of(lan, ada, ben, cem)
    next_week(lan, *everyone)
    ben.resume()
    ben.says("is gone")
    cem.resume(*HEIR)
    all_finish(cem, ben, keeping=owners_play(ben.log))
    assert cem.redealt() == set()


def test_a_takeover_on_bad_wifi_loses_no_card_and_no_move(lan, neighbour):
    ada, ben, cem, dia = (neighbour(name) for name in ("ada", "ben", "cem", "dia"))
    table_of(lan, ada, ben, cem, dia, heir=ben)
    for name in ("ben", "cem", "dia"):
        lan.lose(name, 15)  # at each end, so that 28% are lost between two of them
    ada.kill()
    had = {guest.name: guest.log for guest in (ben, cem, dia)}
    ben.says("on ben's machine")
    for name in ("ben", "cem", "dia"):
        lan.lose(name, 0)
    all_finish(ben, cem, dia, keeping=max(map(owners_play, had.values()), key=len))
    # A card that was drawn as the host died, and never reached its owner, is known to nobody.
    [saved] = ben.saves()
    for seat, name in enumerate(seat.name for seat in saved.table.seats):
        unseen = saved.log.owners[len(had[name].events) : saved.table.branch.at]
        assert name not in ben.redealt() or seat in unseen


def test_stand_ins_do_not_finish_the_game_of_a_host_that_has_lost_its_network(lan, neighbour):
    ada, ben, cem = (neighbour(name) for name in ("ada", "ben", "cem"))
    table_of(lan, ada, ben, cem, options=("--stand-in", 1))
    lan.isolate("ada")
    for guest in (ben, cem):
        guest.says("is gone")
    assert ada.log.game.round <= max(ben.log.game.round, cem.log.game.round) + 1
    lan.isolate("ada", False)
    all_finish(ada, ben, cem)


def test_a_player_who_wakes_does_not_take_over_from_a_host_that_is_there(friend):
    ada, ben, cem = map(friend, ("ada", "ben", "cem"))
    address = ada.host("--seats", 2, "--stand-in", 6)
    ben.join(address, *HEIR)
    cem.join(address)
    ben.reaches(2)
    with ben.asleep():
        ada.process.until(lambda: any(seat.stand_in for seat in ada.saves()[0].table.seats))
    all_finish(ada, ben, cem)
    assert "ontinuing the game" not in ben.process.err and "is gone" not in ben.process.err


def test_those_without_a_screen_are_told_that_the_host_has_quit_and_that_it_is_back(friend):
    ada, ben, fan = map(friend, ("ada", "ben", "fan"))
    address = ada.host("--seats", 2, "--bots", "easy")
    fan.run("watch", address, "--plain")
    fan.says("Waiting for the game")
    ben.join(address)
    ben.reaches(2)
    ada.process.popen.send_signal(signal.SIGINT)
    ada.process.wait()
    fan.says("The host, ada, has left the table")
    ben.says("--take-over")
    ada.resume()
    all_finish(ada, ben)
    assert fan.process.wait() == 0 and "Connected again" in fan.process.err


def test_a_lobby_that_closes_ends_those_without_a_screen_with_the_reason(friend):
    ada, fan = map(friend, ("ada", "fan"))
    fan.run("watch", ada.host(), "--plain")
    fan.says("Waiting for the game")
    ada.process.popen.send_signal(signal.SIGINT)
    assert fan.process.wait() == 1 and "The host closed the table" in fan.process.err


@pytest.mark.parametrize("flags", [HEIR, HEIR[:1]])
@live
async def test_a_bot_that_takes_over_gets_past_the_lost_hosts_seat_or_says_how(friend, flags):
    ada, ben = await opened(hosting()), friend("ben")
    ben.join(ada.addresses[0], *flags)
    await ada.until(lambda: not ada.table.free_seats)
    ada.controls.start()
    await play_turn(ada)
    await eventually(lambda: ben.log)
    await ada.close()
    if "--stand-in" in flags:
        all_finish(ben)
    else:
        ben.says("--stand-in SECONDS")
