"""Menus, pickers and their words, without a screen."""

from dataclasses import replace
from functools import partial

import pytest

from istanbul.core import Move
from istanbul.core.components import Place
from istanbul.core.reasons import Reason, Why
from istanbul.tui.i18n import LANGUAGES, set_language
from istanbul.tui.present.history import History
from istanbul.tui.present.prompts.cursor import Cursor
from istanbul.tui.present.prompts.details import details
from istanbul.tui.present.prompts.turn import turn_prompt
from istanbul.tui.present.targets import Spot, Zone
from istanbul.tui.present.user_text import mention
from istanbul.tui.present.words.names import place_description
from istanbul.tui.present.words.narration import narrate
from istanbul.tui.present.words.reasons import reason_sentence
from tests.helpers.board import after, conformance_records, dial_settings, first_time
from tests.helpers.conformance import positions, recorded_games, start_of


def cursor_for(game):
    cursor = Cursor(game.layout, game.players)
    cursor.hand = list(dict.fromkeys(game.snapshot()["seats"][game.seat]["cards"]))
    cursor.ask(partial(turn_prompt, game), game.layout[0])
    return cursor


def spots(cursor):
    rows = [Spot(Zone.MENU, row) for row in range(len(cursor.prompt.rows))]
    return rows + [Spot(Zone.BOARD, place) for place in cursor.prompt.places]


def choose_everything(cursor, played, opens=lambda choice: True):
    """Chooses whatever the open prompt offers, with its dials in every position, and so on down."""
    for nudge in dial_settings(cursor):
        cursor.point(Spot(Zone.MENU, nudge.row))
        cursor.step(nudge.step, 0)
        played.add(cursor.choose(cursor.choice))
    for spot in spots(cursor):
        cursor.point(spot)
        choice = cursor.choice
        if choice.back or choice.run or choice.refusal or (choice.opens and not opens(choice)):
            continue
        played.add(cursor.choose(choice))
        if choice.opens:
            choose_everything(cursor, played)
            cursor.back()


def said(game, spot=None):
    cursor = cursor_for(game)
    cursor.point(spot or cursor.focus)
    return " ".join(note.text for note in details(game, cursor)).replace("\xa0", " ")


def test_the_pickers_reach_every_legal_decision_of_the_conformance_games_and_no_other():
    tried, opened = set(), set()  # each different menu, and each different picker, once

    def is_new(choice):
        if (moves := tuple(choice.covers)) in opened:
            played.update(moves)
            return False
        opened.add(moves)
        return True

    for recorded in recorded_games():
        game = start_of(recorded)
        for step in recorded["steps"]:
            if not game.is_chance and tuple(step["legal"]) not in tried:
                tried.add(tuple(step["legal"]))
                played = set()
                choose_everything(cursor_for(game), played, is_new)
                assert sorted(map(str, played - {None})) == step["legal"]
            game.play(step["play"])
    assert len(tried) > 5000


@pytest.mark.parametrize(("language", "every"), [("en", 149), ("fr", 151)])
def test_whatever_has_the_focus_has_help_and_whatever_is_refused_has_a_reason(language, every):
    set_language(language)
    for game, _event in positions(every):
        if game.is_chance:
            continue
        cursor = cursor_for(game)
        others = [Spot(Zone.HAND, index) for index in range(len(cursor.hand))]
        for spot in [*spots(cursor), *others, Spot(Zone.PLAYERS, 1), Spot(Zone.BOARD, 14)]:
            cursor.point(spot)
            notes, choice = [note.text for note in details(game, cursor)], cursor.choice
            assert notes and not any("{" in note for note in notes), (spot, choice)
            if (
                choice
                and choice.move
                and not game.is_legal(choice.move)
                and spot != cursor.prompt.start
            ):
                assert f"✗ {choice.refusal}" in notes


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_reason_is_a_sentence_of_its_own(language):
    set_language(language)
    reasons = {reason_sentence(Reason(why, 3, 2, "spice")) for why in Why}
    assert len(reasons) == len(Why)
    assert all(sentence.endswith(".") for sentence in reasons)


def test_a_move_is_previewed_with_the_assistant_and_the_action_that_follows():
    preview = said(after("").game(), Spot(Zone.BOARD, Place.FABRIC_WAREHOUSE))
    assert "Leaves an assistant; 3 stay with you. Then: +2■" in preview


@pytest.mark.parametrize("place", [Place.POLICE_STATION, Place.TEA_HOUSE, Place.CARAVANSARY])
def test_a_preview_does_not_say_the_action_twice(place):
    preview = said(after("").game(), Spot(Zone.BOARD, place))
    assert place_description(place) in preview and "Then:" not in preview


def test_a_place_that_would_bring_nothing_still_shows_its_toll():
    game = after("move 1; end").game()
    lines = {note.text: note.aside for note in details(game, cursor_for(game))}
    assert lines["y Wainwright"] == "−2₺"


def test_a_turn_opens_on_what_each_place_in_reach_would_bring_toll_included():
    game = after("move 2; end").game()
    lines = {note.text: note.aside for note in details(game, cursor_for(game)) if note.aside}
    assert (lines["d Fabric"], lines["n Spice"], lines["y Wainwright"]) == (
        "−2₺ +2■",
        "+2▲",
        "nothing",
    )
    assert len(lines) == 10


def test_goods_lost_to_a_full_wheelbarrow_are_previewed():
    game = after(
        "move 2; fill; end; move 12; end; move 11; end; move 14 idle; end;"
        "move 4 idle; end; move 9; end; move 3; fill; end; move 8 idle; end;"
        "move 16; end; move 7; end; move 4 idle; end; move 1; end; move 5"
    ).game()
    assert "No room for 1 spice ▲." in said(game)


def test_a_bet_shows_its_odds_and_starts_on_the_best():
    game = after("move 9").game()
    cursor = cursor_for(game)
    cursor.choose(cursor.choice)
    assert cursor.choice.move == Move("bet 7")
    assert [note.text for note in details(game, cursor)][:2] == [" 58% +7₺", " 42% +2₺"]


def test_what_cannot_be_afforded_says_by_how_much_and_keeps_the_focus():
    assert "✗ Needs 7 lira, you have 2." in said(after("move 1").game())


def test_an_action_that_forfeits_an_encounter_says_so():
    game = after("move 4").game()
    assert cursor_for(game).choice.move == Move("fill")
    assert "no longer be able to meet ♠" in said(game)


def test_sending_the_family_warns_of_the_encounter_that_it_forfeits():
    record = after("move 12")
    smuggler_here = (record.events[0], Move("roll 6 6"), *record.events[2:])
    assert "no longer be able to meet ♠" in said(replace(record, events=smuggler_here).game())


def test_an_encounter_that_forfeits_the_action_says_so():
    game = replace(after("move 4"), encounters="after").game()
    cursor = cursor_for(game)
    assert "give up" not in said(game)
    cursor.point(cursor.prompt.spot_of(Move("smuggler jewel")))
    cursor.choose(cursor.choice)
    assert "You give up this Place's action." in [note.text for note in details(game, cursor)]


def test_an_encounter_that_is_no_longer_open_stays_listed_with_its_reason():
    assert "✗ Encounters are over" in said(after("move 4; fill").game(), Spot(Zone.MENU, 0))


@pytest.mark.parametrize("verb", ["sell", "recall", "deliver"])
def test_the_largest_sale_recall_or_delivery_is_one_key_and_the_rest_are_one_picker(verb):
    def variants(game):
        return [move for move in game.legal_moves() if move.verb == verb]

    game = first_time(lambda game, _move: len(variants(game)) > 1, seat=None).game()
    cursor = cursor_for(game)
    assert len(cursor.choice.move.args) == max(len(move.args) for move in variants(game))
    assert [row.covers for row in cursor.prompt.rows if variants(game)[0] in row.covers] == [
        variants(game)
    ]


def test_a_turn_is_told_in_a_sentence_and_in_brief():
    record = after("move 9; bet 7; roll 3 4; end")
    turn = [Move(text) for text in ("move 9", "pay", "bet 8", "roll 4 6", "end")]
    told = narrate(record.game(), turn, None)
    start = f"{mention(1)} goes to the Tea House"
    toll = f"pays {mention(0)} a toll of 2₺"
    assert told.full == f"{start}, {toll}, bets on 8 and rolls 4+6 (+8₺)."
    assert told.brief == f"{start}, bets on 8, rolls 4+6… (in all +6₺)"


def test_a_hand_that_is_dealt_again_after_a_takeover_is_told_without_its_cards():
    told = narrate(after("").game(), [Move("hand 1 gem")], None)
    assert told.full == f"The cards held by {mention(1)} were not on record, and are dealt again."


def test_two_draws_are_told_as_one_deed():
    game = after("move 6").game()
    turn = [Move(text) for text in ("draw deck", "drew gem", "draw deck", "drew lira")]
    assert narrate(game, turn, 0).full == f"{mention(0)} draws Second ruby and Purse."
    assert narrate(game, turn, 1).full == f"{mention(0)} draws two cards."


def test_a_drawn_card_is_named_only_to_whoever_drew_it():
    game, turn = after("").game(), [Move(text) for text in ("move 6", "draw deck", "drew gem")]
    assert "Second ruby" in narrate(game, turn, 0).full
    assert "Second ruby" not in narrate(game, turn, 1).full + narrate(game, turn, None).full


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_kind_of_event_is_told(language):
    set_language(language)
    kinds = set()
    for game, text in positions(3):
        event, now = Move(text), game.snapshot()
        if (kind := (event.verb, event.card, now["step"])) not in kinds and not now["setup"]:
            kinds.add(kind)
            silent = text in ("end", "draw deck") or event.verb == "demand"
            assert narrate(game, [event], None).full.endswith((".", "!")) or silent
    assert len(kinds) > 60


def test_history_follows_events_that_grow_shrink_or_are_replaced():
    record = conformance_records()[0]
    history = History(record.start())
    other = [*record.events[:6], Move("move 3"), Move("fill")]
    for events in (record.events[:3], record.events[:90], record.events[:41], other, ()):
        history.follow(events)
        game = record.start()
        for index, event in enumerate(events, 1):
            game.play(event)
            assert history.position(index) == game
        assert [event for turn in history.turns for event in turn.events] == list(events)
