from collections import Counter

from istanbul.core import Move
from istanbul.core.components import DEMANDS, GOODS, Place
from istanbul.core.public import public_knowledge
from tests.helpers.board import after, conformance_records

MARKETS = {Place.LARGE_MARKET: "large", Place.SMALL_MARKET: "small"}
TAKEN = "move 6; draw deck; drew gem; draw deck; drew mail; discard gem; end;"
TAKEN += "move 6; pay; draw pile; draw deck; drew sultan; discard far; end"


def known(record):
    return public_knowledge(record.game(), record.events)


def test_a_card_from_the_pile_is_known_and_one_from_the_deck_is_not():
    assert known(after(TAKEN)).cards == {1: ("gem",)}


def test_a_new_hand_after_a_takeover_keeps_the_open_card_and_shows_no_other():
    assert known(after(f"{TAKEN}; hand 1 gem; hand 0 stay stay")).cards == {1: ("gem",)}


def test_nothing_is_known_before_the_opening():
    assert public_knowledge(after("").start(), []) == ({}, {})


def test_open_cards_are_those_that_a_watcher_would_count_and_hands_add_nothing():
    held = 0
    for record in conformance_records()[::3]:
        game, watched, masked = record.start(), record.start(), []
        taken = [Counter() for _seat in range(game.players)]
        for index, event in enumerate(record.events, 1):
            if event == Move("draw pile"):
                taken[game.seat][game.snapshot()["pile"][-1]] += 1
            elif event.verb in ("card", "discard"):
                taken[game.seat] -= Counter([event.card])
            game.play(event)
            masked.append(event.masked())
            watched.play(masked[-1])
            if index % 11 == 0:
                public = public_knowledge(game, record.events[:index])
                assert [Counter(public.cards.get(n, ())) for n in range(game.players)] == taken
                assert public == public_knowledge(watched, masked)
                held += bool(public.cards)
    assert held > 100


def test_demands_come_as_foretold_and_their_order_is_known_once_four_have_been_seen():
    certain = 0
    for record in conformance_records():
        game, tiles, foretold = record.start(), {market: [] for market in MARKETS}, []
        for index, event in enumerate(record.events, 1):
            game.play(event)
            if event.verb == "demand" or (event.verb == "sell" and not game.is_chance):
                market = game.snapshot()["site"]
                if event.verb == "demand":
                    shown = tuple(map(event.goods.count, GOODS))
                    market = next(place for place in MARKETS if shown in DEMANDS[place])
                tiles[market].append(tuple(game.snapshot()[MARKETS[market]]))
                stack = public_knowledge(game, record.events[:index]).stacks[market]
                foretold.append((tiles[market], len(tiles[market]), stack))
        for came, seen, (shuffled, ordered) in foretold:
            assert len(shuffled) == (5 - seen if seen < 4 else 0)
            assert len({came[seen - 1], *shuffled, *ordered}) == 5
            first, then = came[seen:][: len(shuffled)], came[seen + len(shuffled) : seen + 4]
            assert set(first) <= set(shuffled) and tuple(then) == ordered[: len(then)]
            certain += len(then) == 4
    assert certain > 20
