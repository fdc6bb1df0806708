"""Sentences take the printed numbers from the core."""

import re

from tools import translations

# Counts, and the steps of a list: no price, limit or roll.
WRITTEN_OUT = {
    "1. Move",
    "2. Toll",
    "3. Act",
    "2 tiles → {ruby}",
    "3rd",
    "pay 1 → tile",
    "pay 1 for its tile",
    "1",  # the first of a month
    "carry +1 of each",
    "Draw {draws}, discard 1",
    "Buy a ruby. Each one costs 1 lira more than the last.",
    "The Places by their numbers, from 1 to 16.",
    "Accuracy is 100 for a player who always finds the best turn.",
}


def test_no_sentence_about_the_rules_has_a_figure_of_its_own():
    with_figures = {
        message.singular
        for message, path in translations.messages().items()
        if "present" in path.parts[-3:]
        and path.stem not in ("first_game", "failures")  # one recorded game, and addresses
        and re.search(r"\d", re.sub(r"\{.*?\}", "", message.singular))
    }
    assert with_figures == WRITTEN_OUT
