"""Served guests who play by what their screens show."""

import re

from tests.helpers.guests import ENTER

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
