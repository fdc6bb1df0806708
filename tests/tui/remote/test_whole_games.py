"""Guests who have installed nothing play to the end, going by what their screens show."""

import contextlib
import re

import pytest

from tests.helpers.browser import LAPTOP, LOW_PHONE, SMALL_PHONE, Tab
from tests.helpers.friends import SERVING
from tests.helpers.guests import ENTER, SSH, Ssh

BOARD_ROWS = 13
TAPPED = ("End turn anyway", "Fill up", "Catch for 3", "End turn")


def banner(guest):
    return guest.text.partition("\n")[0]


def has_result(guest):
    return bool(re.search("wins|the win", guest.text)) and "Replay" in guest.text


def tap_once(phone):
    """Fills its wheelbarrow where it can, and otherwise only walks."""
    choices = [(words, phone.find(words)) for words in TAPPED]
    choice = next((words for words, cell in choices if cell and cell[1] > BOARD_ROWS), None)
    reachable = [(row.index("»"), y) for y, row in enumerate(phone.rows[:BOARD_ROWS]) if "»" in row]
    if choice or reachable:
        before = phone.text
        cell = phone.tap(choice or reachable[0])
        phone.until(lambda: phone.text != before)
        if phone.awaits_second_tap:
            phone.confirm(cell)


def key_for(guest):
    if "Give up" in guest.text:
        return "y"
    if "Where to?" in guest.text:
        return re.search("»([a-z])", guest.text)[1]
    return "e" if "End turn" in guest.text and "Catch" not in guest.text else ENTER


def press_once(guest, press, clock):
    before = guest.text
    press(key_for(guest))
    clock.until(lambda: guest.text != before)


def play_to_the_end(clock, players):
    """`players` gives each guest's way to take one step."""
    while True:
        clock.until(lambda: any("Your turn" in banner(g) or has_result(g) for g in players))
        if any(map(has_result, players)):
            return
        for guest, step in players.items():
            if "Your turn" in banner(guest):
                step()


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
        fan.until(lambda: all("Dia wins" in guest.text for guest in (*steps, fan)))
    assert dia.process.wait() == 0 and dia.log.seen_by(()) == ada.log.seen_by(())
    assert {seat.name for seat in ada.saves()[0].table.seats} == {"Zoé", "Ben", "cem", "Dia"}
    assert not (phone.errors or laptop.errors or fan.errors)
