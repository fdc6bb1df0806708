"""Guests who have installed nothing play to the end, going by what their screens show."""

import contextlib

import pytest

from tests.helpers.browser import LAPTOP, LOW_PHONE, SMALL_PHONE, Tab
from tests.helpers.friends import SERVING
from tests.helpers.guests import ENTER, SSH, Ssh
from tests.helpers.served_play import play_to_the_end, press_once, tap_once


def test_a_whole_game_by_taps_alone_on_an_upright_phone(browser, friend):
    ada = friend("Ada")
    ada.host("--seats", 2, "--bots", "medium", "--seed", 1, "--pace", 0, *SERVING)
    phone = Tab(browser, SMALL_PHONE).open(ada.ways_in()[0]).sit("Zoé")
    play_to_the_end(phone, {phone: lambda: tap_once(phone)})
    [saved] = ada.saves()
    assert saved.log.game.is_over and not any(seat.stand_in for seat in saved.table.seats)
    assert "Ayla wins" in phone.text and not phone.errors


@pytest.mark.skipif(not SSH, reason="needs the OpenSSH client on the path")
def test_one_table_finishes_with_every_kind_of_guest(browser, friend):
    ada, dia = friend("Ada"), friend("Dia")
    address = ada.host("--seats", 4, "--seed", 1, *SERVING)
    link, command = ada.ways_in()
    fan = Tab(browser, LOW_PHONE).open(link).sit("Wes", "Watch the game")
    phone = Tab(browser).open(link).sit("Zoé")
    laptop = Tab(browser, LAPTOP).open(link).sit("Ben")
    with contextlib.closing(Ssh(command, "cem")) as terminal:
        fan.until(lambda: "Your name" in terminal.text)
        terminal.write(ENTER)
        dia.run("join", address, "--bot", "medium", "--seed", 1)
        steps = {
            phone: lambda: tap_once(phone),
            laptop: lambda: press_once(laptop, laptop.page.keyboard.type, fan),
            terminal: lambda: press_once(terminal, terminal.write, fan),
        }
        play_to_the_end(fan, steps)
        fan.until(lambda: all("Dia (program) wins" in guest.text for guest in (*steps, fan)))
    assert dia.process.wait() == 0 and dia.log.seen_by(()) == ada.log.seen_by(())
    assert {seat.name for seat in ada.saves()[0].table.seats} == {"Zoé", "Ben", "cem", "Dia"}
    assert not (phone.errors or laptop.errors or fan.errors)
