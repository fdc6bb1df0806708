"""Every figure that is shown, read back from its text and compared with playing the game out.

What is expected comes from `Game` alone: nothing here asks the code that makes the previews.
"""

import re
from collections import Counter
from fractions import Fraction
from functools import cache, partial
from itertools import product
from random import Random

import pytest

from istanbul.core import Game, Move
from istanbul.core.components import CARDS, GOODS, Place
from istanbul.tui.i18n import set_language
from istanbul.tui.present.prompts.cursor import Cursor
from istanbul.tui.present.prompts.details import details
from istanbul.tui.present.prompts.turn import turn_prompt
from istanbul.tui.present.targets import Spot, Zone
from istanbul.tui.present.user_text import mention
from istanbul.tui.present.words.labels import percentage
from istanbul.tui.present.words.names import card_name, place_short_name
from istanbul.tui.present.words.offers import present_offer
from tests.helpers.conformance import positions
from tests.helpers.stage import Stage, two_family_members_on

GLYPHS = "■▲●◆"
AMOUNTS = re.compile(r"([+−])(\d*)([★■▲●◆◇₺▤])")
ACTIONS = {"extend", "fill", "mail", "draw", "recall", "trade", "bet", "sell", "send", "deliver"}
ACTIONS |= {"mosque", "buy"}
ROLLS = Counter(f"roll {min(dice)} {max(dice)}" for dice in product(range(1, 7), repeat=2))


# The engine's answers.


def played(game, *events):
    game = game.copy()
    for event in events:
        game.play(event)
    return game


def own(game, seat=None):
    return game.snapshot()["seats"][game.seat if seat is None else seat]


def change(before, after):
    """Of the mover's belongings, by glyph."""

    def count(game):
        player = own(game, before.seat)
        others = {"★": player["rubies"], "₺": player["lira"], "▤": len(player["cards"])}
        return dict(zip(GLYPHS, player["goods"], strict=True)) | others

    old, new = count(before), count(after)
    return {glyph: new[glyph] - old[glyph] for glyph in old if new[glyph] != old[glyph]}


def mean(odds):
    return sum(gain * chance for gain, chance in odds.items())


def luck(game, start=None):
    """The chance of each gain from the dice, over every roll and every use of the red tile."""
    start, step = start or game, game.snapshot()["step"]
    if step == "red_tile":
        return max((luck(played(game, move), start) for move in game.legal_moves()), key=mean)
    if step != "roll_action":
        return {sum(change(start, game).values()): Fraction(1)}
    odds = Counter()
    for roll, ways in ROLLS.items():
        for gain, chance in luck(played(game, roll), start).items():
            odds[gain] += chance * ways / 36
    return odds


def actions(game):
    return [move for move in game.legal_moves() if move.verb in ACTIONS]


def results(game):
    return [change(game, played(game, action)) for action in actions(game)]


def arrival(game, move):
    """Where the action is decided, or else at the toll; and the same with everyone caught."""
    there = played(game, move)
    if there.snapshot()["step"] == "toll" and there.is_legal("pay"):
        there.play("pay")
    while there.is_chance:
        there.play("roll 6 6")
    caught = there.copy()
    while caught.is_legal("catch lira"):
        caught.play("catch lira")
    return caught if game.encounters == "before" else there, caught


def plays_of(game, card):
    plays = (move for move in game.legal_moves() if move.verb == "card" and move.card == card)
    return [played(game, move) for move in plays]


# What the screen says.


def amounts(text):
    return {
        glyph: int(count or 1) * (1 if sign == "+" else -1)
        for sign, count, glyph in AMOUNTS.findall(text)
    }


def cursor_at(game, move=None):
    """On this move, inside whichever picker has it."""
    cursor = Cursor(game.layout, game.players)
    cursor.ask(partial(turn_prompt, game), game.layout[0])
    while move:
        cursor.point(cursor.prompt.spot_of(Move(str(move))))
        if not cursor.choice.opens:
            break
        cursor.choose(cursor.choice)
    return cursor


def told(game, cursor):
    return [note.text.replace("\xa0", " ").strip() for note in details(game, cursor)]


def said(game, move=None):
    return told(game, cursor_at(game, move))


def found(pattern, lines):
    return [match for line in lines if (match := re.fullmatch(pattern, line))]


def overview(game):
    notes = details(game, cursor_at(game))
    return {note.text[2:]: note.aside for note in notes if note.aside}


def focused_moves(cursor):
    """Puts the focus on each legal move in turn, also in pickers and with dials turned."""
    rows = [Spot(Zone.MENU, row) for row in range(len(cursor.prompt.rows))]
    for spot in rows + [Spot(Zone.BOARD, place) for place in cursor.prompt.places]:
        cursor.point(spot)
        if cursor.choice.step:
            cursor.step(1, 0)
        choice = cursor.choice
        if choice.refusal or choice.run:
            continue
        if choice.opens:
            cursor.choose(choice)
            yield from focused_moves(cursor)
            cursor.back()
        elif choice.move:
            yield choice


# Dice.


@cache
def before_dice(place, red, errand=False, room=2):
    """The action is open, with room for so many jewels."""
    stage = Stage().extend(max(room - 2, 0))
    if red:
        stage.take_tile("fabric")
    for _jewel in range(2 - room):
        stage.visit(8).play("trade fabric; roll 4 4" + "; keep" * red)
    return (stage.visit(12).play(f"send {place}") if errand else stage.visit(place)).game


def check_odds(game, move):
    """Returns the true odds."""
    cursor, odds = cursor_at(game, move), luck(played(game, move))
    lines = told(game, cursor)
    shown = {sum(amounts(m[2]).values()): int(m[1]) for m in found(r"(\d+)% (.*)", lines)}
    assert shown == {gain: round(100 * chance) for gain, chance in odds.items()}
    averages = [float(match[1]) for match in found(r"On average: ([\d.]+).\.", lines)]
    assert averages == ([float(round(mean(odds), 1))] if len(odds) > 1 else [])
    if not str(move).startswith("trade"):
        lost = 2 if game.snapshot()["site"] == Place.TEA_HOUSE else 0
        assert cursor.choice.aside.strip() == f"{round(100 * (1 - odds.get(lost, 0)))}%"
    return odds


@pytest.mark.parametrize(
    ("red", "odds", "best"), [(False, "58% 42% 28% 17%", 7), (True, "95% 85% 68% 44%", 8)]
)
def test_the_red_tile_improves_the_odds_of_a_bet_and_raises_the_best_one(red, odds, best):
    cursor = cursor_at(before_dice(9, red))
    cursor.choose(cursor.choice)
    assert " ".join(row.aside.strip() for row in cursor.prompt.rows[4:8]) == odds
    assert cursor.choice.move == Move(f"bet {best}")


@pytest.mark.parametrize(("red", "errand"), [(False, False), (True, False), (True, True)])
def test_every_bet_has_its_true_odds_and_the_best_is_suggested(red, errand):
    game = before_dice(9, red, errand)
    odds = {bet: check_odds(game, f"bet {bet}") for bet in range(3, 13)}
    best = max(odds, key=lambda bet: mean(odds[bet]))
    stage = (Stage().take_tile("fabric") if red else Stage()).next_turn()
    start, way = (stage.visit(12), "send 9") if errand else (stage.approach(9), "move 9")
    assert f"Best bet: {round(100 * odds[best][best])}% for {best}₺" in said(start.game, way)


@pytest.mark.parametrize("room", [0, 1, 2, 3])
@pytest.mark.parametrize("red", [False, True])
def test_the_black_market_has_its_true_odds_whatever_room_there_is_for_jewels(red, room):
    game = before_dice(8, red, room=room)
    assert own(game)["capacity"] - own(game)["goods"][3] == room
    assert max(check_odds(game, "trade fruit")) == room


def test_a_visit_to_the_black_market_gives_the_chance_of_a_jewel():
    for stage in (Stage(), Stage().take_tile("fabric")):
        game = stage.approach(8).game
        nothing = luck(played(game, "move 8", "trade fruit"))[0]
        assert f"Then: +1◇, {round(100 * (1 - nothing))}% for ◆" in said(game, "move 8")


@pytest.mark.parametrize(
    ("place", "action", "room"),
    [*((9, f"bet {bet}", 2) for bet in (3, 8, 11, 12)), *((8, "trade fruit", n) for n in range(4))],
)
def test_after_any_first_roll_each_use_of_the_red_tile_is_told_truly(place, action, room):
    for roll in ROLLS:
        game = played(before_dice(place, True, room=room), action, roll)
        worth = {move: mean(luck(played(game, move), game)) for move in game.legal_moves()}
        assert worth[cursor_at(game).choice.move] == max(worth.values())
        check_odds(game, "reroll")
        for move in set(worth) - {Move("reroll")}:
            cursor, true = cursor_at(game, move), change(game, played(game, move))
            assert amounts(cursor.choice.aside) == amounts(told(game, cursor)[0]) == true


def test_only_a_certainty_reads_100_and_only_an_impossibility_0():
    chances = (0, Fraction(1, 1296), Fraction(1295, 1296), 1)
    assert [percentage(chance).strip() for chance in chances] == ["0%", "1%", "99%", "100%"]


def test_an_average_has_a_comma_in_french():
    set_language("fr")
    assert "En moyenne : 7,1₺." in said(before_dice(9, True), "bet 8")


# Cards, tolls and catches.


def test_a_purse_played_at_a_toll_shows_its_lira_and_the_toll():
    game = Stage(cards=["far", "lira"]).play("move 2; end; move 2").game
    assert said(game, "card lira")[:2] == ["+5₺ −1▤", f"Toll: 2₺ to {mention(0)}."]


@pytest.mark.parametrize(
    ("card", "verdict", "summary"),
    [
        ("lira", "To pay it you must play a card.", "with ▤"),
        ("gem", "✗ You cannot pay it, so no action.", "nothing"),
    ],
)
def test_a_toll_is_beyond_a_player_only_if_no_card_would_pay_it(card, verdict, summary):
    game = Stage(cards=[card]).play("move 3; end; move 2; end; move 2 idle; end").game
    assert verdict in said(game, "move 2") and overview(game)["Fabric"] == summary


def test_a_visit_counts_the_reward_for_those_caught_there():
    game = two_family_members_on(13).approach(13).game
    assert overview(game)["Sultan"] == "+6₺"


def test_a_shortfall_after_a_toll_is_of_the_lira_that_would_be_left():
    game = Stage().play("move 1; end").game
    assert "No action there yet: Needs 7 lira, and you would have 1." in said(game, "move 1")


def test_a_repeating_card_shows_the_second_action_at_its_own_price():
    stage = Stage(cards=["gem"]).earn(29).approach(16)
    assert {"Then: +1★ −14₺", "With Second ruby, also: +1★ −15₺"} <= {*said(stage.game, "move 16")}
    assert "Then: +1★ −15₺" in said(stage.play("move 16; buy").game, "card gem")


def test_a_card_that_would_pay_for_the_action_is_named_with_how_many_it_takes():
    arrest = Stage(cards=["family"]).visit(12).play("send 5; mail").approach(1).game
    assert "With Arrest: Extend for 7₺" in said(arrest, "move 1")
    assert overview(arrest)["Wainwright"] == "with ▤"
    purses = Stage(cards=["lira"]).draw("lira").draw("lira").approach(16).game
    assert "With Purse×3: +1★ −14₺" in said(purses, "move 16")


def test_the_green_tile_makes_a_full_warehouse_worth_a_visit():
    game = Stage().take_tile("spice").stock("fabric").approach(2).game
    assert overview(game)["Fabric"] == "+◇ −2₺"
    assert "With your green tile, also: +1◇ −2₺" in said(game, "move 2")
    assert change(game, played(game, "move 2", "fill", "green jewel")) == {"◆": 1, "₺": -2}


def test_the_black_market_starts_on_a_good_that_fits():
    assert cursor_at(Stage().stock("fabric").visit(8).game).choice.move == Move("trade spice")


def test_the_last_turn_does_not_promise_another():
    stage = Stage().buy(5).end_turn()
    stage.wander()
    stage.play(next(move for move in stage.legal("move") if move.endswith("idle")))
    assert "This is the last turn of the game." in said(stage.game, "end")


# Everything, in many positions.


@cache
def decisions():
    """The mover's view, in the recorded games and in seeded random ones."""
    rare = ("card sell", "card mail", "card gem", "card sultan", "buy", "deliver")
    recorded = enumerate(positions())
    games = [game for n, (game, event) in recorded if n % 23 == 0 or event.startswith(rare)]
    for seed in range(8):
        game, rng = Game(2 + seed % 4, "long", ("before", "after")[seed // 4]), Random(seed)
        for number in range(6000):
            if game.is_over:
                break
            moves = [move for move in game.legal_moves() if "idle" not in move.args]
            moves = [move for move in moves if move.verb != "end"] or game.legal_moves()
            game.play(game.sample_chance(rng) if game.is_chance else rng.choice(moves))
            games += [game.copy()] * (number % 13 == 0)
    return [game.seen_by(game.seat) for game in games if not (game.is_chance or game.is_over)]


def check_at_once(game, choice, lines, seen):
    move, after = choice.move, played(game, choice.move)
    while after.snapshot()["step"] == "draw_card":
        after.play(after.legal_moves()[-1])
    true, now = change(game, after), game.snapshot()
    paying = (move.verb, now["step"]) == ("pay", "toll")
    sums = found(r"([+−]\d+. ?)+", lines)
    assert (amounts(sums[0][0]) if sums else {}) == ({} if paying else true)
    if (price := re.search(r"(\d+)₺", choice.label)) and move.verb != "card":
        assert int(price[1]) == abs(true["₺"])
    lost = zip(GLYPHS, after.snapshot()["lost"], now["lost"], strict=True)
    spilled = "".join(match[1] for match in found(r"No room for (.*)\.", lines))
    assert {glyph: int(count) for count, glyph in re.findall(r"(\d) \w+ (.)", spilled)} == {
        glyph: new - old for glyph, new, old in lost if new > old
    }
    for match in found(r"Leaves an assistant; (\d) .*", lines):
        assert int(match[1]) == own(after)["stack"]
    due = game if paying else after
    tolls = found(r"Toll: (\d+)₺ to (.*)\.", lines)
    assert len(tolls) == (due.snapshot()["step"] == "toll")
    if tolls and due.is_legal("pay"):
        paid = played(due, "pay")
        assert int(tolls[0][1]) == -change(due, paid)["₺"]
        for seat in range(game.players):
            assert (mention(seat) in tolls[0][2]) == (
                own(paid, seat)["lira"] > own(due, seat)["lira"]
            )
        seen["toll"] += 1
    seen["spill"] += bool(spilled)


def check_action(there, text):
    """The figures are those of a legal action there, and no sale would bring more."""
    if shown := amounts(text):
        if "◇" in shown:
            assert any(sum(result.values()) == shown["◇"] for result in results(there))
        else:
            assert shown in results(there)
            assert shown.get("₺", 0) == max(result.get("₺", 0) for result in results(there))
    assert actions(there)


def check_cards(there, lines, seen):
    """Each promise about a card can be kept, and none that opens the action goes untold."""
    promised = set()
    for match in found(r"With ([A-Z][a-z ]+)(?:×(\d))?(, also)?: (.*)", lines):
        card = next(card for card in CARDS if card_name(card) == match[1])
        games = [played(there, action) for action in actions(there)] if match[3] else [there]
        for _copy in range(int(match[2] or 1)):
            games = [later for game in games for later in plays_of(game, card)]
        outcomes = [result for game in games for result in results(game)]
        assert amounts(match[4]) in outcomes if amounts(match[4]) else outcomes
        promised.add(card)
        seen[f"with {card}"] += 1
    for card in set(own(there)["cards"]) if not actions(there) else ():
        assert card in promised or not any(map(actions, plays_of(there, card)))


def test_every_preview_is_what_playing_it_brings():
    seen = Counter()
    for game in decisions():
        cursor = cursor_at(game)
        for choice in focused_moves(cursor):
            move = choice.move
            if "idle" in move.args and cursor.is_nested:
                continue
            lines = told(game, cursor)
            if cursor.focus != cursor.prompt.start or cursor.focus.zone is Zone.MENU:
                check_at_once(game, choice, lines, seen)
            if move.verb in ("move", "send") or (move.verb == "pay" and game.snapshot()["toll"]):
                there, _caught = arrival(game, move)
            else:
                there = played(game, move) if move.verb == "card" else game
            for match in found(r"Then: (.*)", lines):
                check_action(there, match[1])
                seen["then"] += 1
            if found(r"No action there yet.*", lines):
                assert not actions(there)
            if move.verb in ("move", "send", "sell", "mail", "buy", "deliver"):
                check_cards(there, lines, seen)
            seen[move.verb] += 1
            seen[f"card {move.card}"] += move.verb == "card"
    wanted = {*ACTIONS, "green", "yellow", "four", "governor", "smuggler", "catch", "give"}
    wanted |= {"toll", "spill", "then", *(f"card {card}" for card in CARDS)}
    wanted |= {f"with {card}" for card in ("lira", "good", "sell", "mail", "gem", "sultan")}
    assert not [kind for kind in wanted if not seen[kind]]


def test_the_list_of_places_in_reach_is_what_going_there_brings():
    checked = 0
    for game in decisions():
        prompt = turn_prompt(game)
        if game.snapshot()["step"] != "move" or game.snapshot()["reach"] == [0, 0]:
            continue
        summaries = overview(game)
        for place, choice in prompt.places.items():
            if choice.refusal:
                continue
            text, (there, caught) = summaries[place_short_name(place)], arrival(game, choice.move)
            if lira := change(game, caught).get("₺"):
                first, _space, text = text.partition(" ")
                assert amounts(first) == {"₺": lira}
            if text in ("", "nothing", "with ▤"):
                assert not any(results(there))
                assert place in (2, 3, 4, 8) or not actions(there)
            elif place not in (6, 8) and (shown := amounts(text)) and "◇" not in shown:
                assert any(shown.items() <= result.items() for result in results(there))
                assert shown.get("₺", 0) == max(result.get("₺", 0) for result in results(there))
                checked += 1
    assert checked > 500


def test_what_a_place_says_that_it_offers_is_what_its_action_does():
    verbs = set()
    for game, event in positions():
        move = Move(event)
        if move.verb not in ("mail", "buy", "deliver", "mosque"):
            continue
        now, true = game.snapshot(), change(game, played(game, move))
        text = " ".join(present_offer(now, now["site"])).replace("\xa0", " ")
        figures = [int(figure) for figure in re.findall(r"\d+", text)]
        if move.verb == "deliver":
            assert sum(figures) == -sum(true.get(glyph, 0) for glyph in GLYPHS)
        elif move.verb == "mosque":
            index = GOODS.index(move.goods[0])
            need = int(re.search(rf"Show (\d){GLYPHS[index]}, pay one", text)[1])
            assert need <= own(game)["goods"][index] and true[GLYPHS[index]] == -1
        else:
            assert figures[-1] == abs(true["₺"])
        verbs.add(move.verb)
    assert len(verbs) == 4
