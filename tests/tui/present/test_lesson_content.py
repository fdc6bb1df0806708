"""What the lessons have the learner play, and whether what they say is so."""

from fractions import Fraction
from itertools import pairwise, product

import pytest

from istanbul.core import Game
from istanbul.core import components as printed
from istanbul.core.actions import ACTIONS
from istanbul.core.components import BETS, CARDS, DEMANDS, GOODS, PAYOUTS, Place
from istanbul.core.effects import after_playing, effect
from istanbul.core.forecast import action_variants
from istanbul.core.layouts import distance
from istanbul.tui.device import set_touch
from istanbul.tui.i18n import LANGUAGES, set_language
from istanbul.tui.present.lessons import LESSONS, lesson_named
from istanbul.tui.present.lessons.course import COURSE
from istanbul.tui.present.lessons.fields import text_of_step
from istanbul.tui.present.lessons.lesson import LEARNER, events_of
from tests.helpers.taps import KEY_WORDS


def decisions(lessons=COURSE):
    """Each move that the learner makes, with the position before it."""
    for chapter in (chapter for lesson in lessons for chapter in lesson.chapters):
        game = Game(chapter.players)
        for index, event in enumerate(chapter.events):
            if index >= len(chapter.opening) and game.seat == LEARNER and not event.is_chance:
                yield game.copy(), event
            game.play(event)


def own(game):
    return game.snapshot()["seats"][LEARNER]


def texts(lesson):
    for chapter, part in zip(lesson.chapters, lesson.parts, strict=True):
        for step in part.steps:
            yield chapter, step, text_of_step(chapter, step, "A")


def test_the_learner_takes_the_action_of_every_place():
    sites = {
        game.snapshot()["site"]
        for game, move in decisions()
        if move.verb == ACTIONS[game.snapshot()["site"]].verb
    }
    assert sites == set(Place)


def test_the_learner_plays_every_kind_of_card():
    assert {move.card for _game, move in decisions() if move.verb == "card"} == set(CARDS)


def test_the_learner_takes_and_uses_every_tile():
    def used(game, move):
        if move.verb == "move" and len(own(game)["assistants"]) == printed.FIRST_ASSISTANTS:
            return "jewel" if effect(game, move).left else None  # the fifth assistant
        return {"four": "fabric", "reroll": "fabric", "green": "spice", "yellow": "fruit"}.get(
            move.verb
        )

    assert {effect(game, move).tile for game, move in decisions()} == {None, *GOODS}
    assert {used(game, move) for game, move in decisions()} == {None, *GOODS}


def test_the_learner_meets_everyone_and_uses_the_red_tile_both_ways():
    verbs = {move.verb for _game, move in decisions()}
    assert {"catch", "governor", "smuggler", "four", "reroll"} <= verbs


def test_the_learner_wins_a_ruby_at_every_place_that_has_one_and_then_the_game():
    sites = {game.snapshot()["site"] for game, move in decisions() if effect(game, move).rubies}
    assert sites == {place for place, action in ACTIONS.items() if action.ruby}
    last = COURSE[-1].chapters[-1].before(COURSE[-1].farewell)
    assert last.winners == [LEARNER] and own(last)["rubies"] == printed.SETUPS[3].goal


@pytest.mark.parametrize("lesson", COURSE, ids=lambda lesson: lesson.name)
def test_a_lesson_is_a_few_turns_and_needs_no_dial(lesson):
    moves = list(decisions([lesson]))
    assert 2 <= sum(move.verb == "move" for _game, move in moves) <= 3
    for game, move in moves:
        if move.verb in ("sell", "deliver", "recall"):
            assert move == action_variants(game)[0]


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_text_names_a_key_on_a_touch_screen_or_quotes_what_is_not_there(language):
    set_language(language)
    set_touch(True)
    for lesson in LESSONS:
        for _chapter, _step, text in texts(lesson):
            assert not KEY_WORDS.search(text) and "None" not in text


def pays(game, bet):
    """On average, with the best use of the red tile."""

    def worth(game):
        if game.is_chance:
            rolls = (sorted(dice) for dice in product(range(1, 7), repeat=2))
            return Fraction(sum(worth(after_playing(game, f"roll {a} {b}")) for a, b in rolls), 36)
        if game.snapshot()["step"] == "red_tile":
            return max(worth(after_playing(game, move)) for move in game.legal_moves())
        return own(game)["lira"]

    return worth(after_playing(game, f"bet {bet}"))


def test_the_bets_that_are_advised_pay_best():
    advised = {}
    for game, move in decisions():
        if move.verb == "bet":
            assert move.args[0] == max(BETS, key=lambda bet, game=game: pays(game, bet))
            advised["fabric" in own(game)["tiles"]] = move.args[0]
    assert advised == {False: 7, True: 8}


class Moment:
    """The position in which a step begins."""

    def __init__(self, game):
        self.game = game
        self.__dict__ |= game.snapshot() | own(game)
        self.held = dict(zip(GOODS, self.goods, strict=True))

    def then(self, notation):
        game = self.game.copy()
        for event in events_of(notation):
            game.play(event)
        return Moment(game)

    def steps_to(self, place):
        return distance(self.game.layout, self.place, place)

    def best_sale(self):
        """How many goods, and for how much."""
        sale = action_variants(self.game)[0]
        return len(sale.goods), effect(self.game, sale).lira[LEARNER]


def rises(numbers):
    return all(a < b for a, b in pairwise(numbers))


def added(payouts):
    return [b - a for a, b in pairwise((0, *payouts))]


# What the texts say beyond their fields, by lesson: the words, and what must then hold.
CLAIMS = {
    "first-game": {
        "Collect 6 rubies ★ to win (5 with": lambda at: (at.goal, printed.SETUPS[3].goal) == (6, 5),
        "walks 1 or 2 steps": lambda at: at.reach == [1, 2] and at.place == Place.FOUNTAIN,
        "now shows 2■": lambda at: at.held["fabric"] == 2,
        "toll of 2 lira": lambda at: at.then("move 3").toll == 2,
        "2 of each good at most": lambda at: (at.capacity, at.stack) == (2, 2),
        "wants 15₺ for a ruby, and you have 9₺": lambda at: (at.gem, at.lira) == (15, 9),
        "You win 9₺": lambda at: at.lira == 9 + 9,
        "All four of your assistants are out": lambda at: len(at.assistants) == 4,
        "3 steps away": lambda at: at.steps_to(Place.GEMSTONE_DEALER) == 3,
        "one more ruby": lambda at: at.rubies == at.goal - 1 and at.steps_to(13) > 2,
        "pay 2₺": lambda at: at.then("move 6; governor; drew gem; pay").lira == at.lira - 2,
        "Six rubies": lambda at: at.rubies == 6,
    },
    "small-mosque": {
        "you pay only one": lambda at: (
            at.then("move 14; mosque fabric").held["fabric"] == at.held["fabric"] - 1
        ),
        "picked your assistant back up": lambda at: at.place not in at.assistants,
        "for two goods and no lira": lambda at: (
            (at.rubies, sum(at.goods), at.lira) == (1, 2 * at.capacity - 2, printed.FIRST_LIRA)
        ),
        "an assistant of yours is waiting": lambda at: Place.FABRIC_WAREHOUSE in at.assistants,
        "Large Market always want them": lambda _at: (
            all(tile[-1] for tile in DEMANDS[Place.LARGE_MARKET])
            and printed.SULTAN_TRACK[0] == "jewel"
        ),
    },
    "dice": {
        "room for them": lambda at: at.held["jewel"] == 0,
        "would bring one jewel": lambda at: at.then("keep").held["jewel"] == 1,
        "two jewels are certain": lambda at: at.then("four").held["jewel"] == 2,
        "all that your wheelbarrow holds": lambda at: at.held["jewel"] == at.capacity == 2,
        "3 steps away": lambda at: at.steps_to(Place.TEA_HOUSE) == 3,
        "you would fall short": lambda at: at.then("four").lira == at.lira + printed.LOST_BET,
        "enough for a ruby": lambda at: at.lira >= at.gem,
    },
    "great-mosque": {
        "one assistant left": lambda at: at.stack == 1,
        "just such a gap": lambda at: at.stack == 0 and at.mosque[3] == at.held["jewel"] + 1,
        "a fifth assistant": lambda at: (at.stack, len(at.assistants)) == (1, 4),
        "All five are out": lambda at: len(at.assistants) == 5,
        "and with it a ruby": lambda at: at.then("move 15; mosque fruit").rubies == at.rubies + 1,
    },
    "post-office": {
        "Your stack is empty": lambda at: at.stack == 0,
        "two goods and some lira": lambda at: (
            sum(at.then("move 5; mail").goods) == sum(at.goods) + 2
        ),
        "every kind of good": lambda at: all(at.goods) and "jewel" in printed.MAIL_LINES[-1],
        "recall all four": lambda at: len(at.assistants) == 4,
        "Your stack is whole": lambda at: not at.assistants,
    },
    "caravansary": {
        "is at the Caravansary": lambda at: at.governor == Place.CARAVANSARY,
        "both of yours": lambda at: len(at.cards) == 2 and "gem" in at.cards,
        "on top of the discard pile": lambda at: at.pile[-1] == "lira",
        "three of your goods, for 12₺": lambda at: at.then("move 10").best_sale() == (3, 12),
        "not buying fruit": lambda at: at.large[GOODS.index("fruit")] == 0,
        "four goods for 18₺": lambda at: at.best_sale() == (4, 18),
        "adds more than the one before": lambda _at: all(map(rises, map(added, PAYOUTS.values()))),
        "enough for two rubies": lambda at: at.lira >= 2 * at.gem + 1 and "gem" in at.cards,
    },
    "police": {
        "is at the Post Office": lambda at: at.then("move 5").to_catch,
        "the price of a ruby": lambda at: at.lira == at.gem,
        "The Dealer is far, a rival there": lambda at: (
            at.steps_to(16) > 2 and any(seat["place"] == 16 for seat in at.seats)
        ),
    },
    "wainwright": {
        "paid the Wainwright twice": lambda at: at.capacity == printed.FIRST_CAPACITY + 2,
        "twice as much": lambda at: at.capacity == 2 * printed.FIRST_CAPACITY,
        "a sale comes first": lambda at: at.lira < printed.EXTENSION_PRICE,
        "three of your goods, for 9₺": lambda at: at.then("move 11").best_sale() == (3, 9),
        "five goods for 20₺": lambda at: at.best_sale() == (5, 20),
        "three visits and 21₺": lambda at: at.capacity == printed.FIRST_CAPACITY + 3,
    },
    "sultan": {
        "His list begins ◆■▲●◇": lambda _at: (
            printed.SULTAN_TRACK == ("jewel", "fabric", "spice", "fruit", "any") * 2
        ),
        "lack a fruit ● and three jewels": lambda at: (
            [
                (printed.SULTAN_TRACK[: at.sultan] + printed.SULTAN_TRACK[: at.sultan + 1]).count(g)
                - at.held[g]
                for g in ("fruit", "jewel")
            ]
            == [1, 3]
        ),
        "next to the Palace": lambda at: distance(at.game.layout, 8, 13) == 1,
        "Three jewels!": lambda at: at.held["jewel"] == 3,
        "fits even the smallest wheelbarrow": lambda _at: all(
            setup.first_delivery <= len(GOODS) + 1 for setup in printed.SETUPS.values()
        ),
    },
    "dealer": {
        "Everyone has 3 rubies": lambda at: {seat["rubies"] for seat in at.seats} == {3},
        "would buy one": lambda at: at.gem <= at.lira < 2 * at.gem + 1,
        "A rival did buy": lambda at: at.seats[2]["rubies"] == 4 and at.lira >= 2 * at.gem + 1,
        "could still draw level": lambda at: at.seats[2]["rubies"] == at.goal - 1,
    },
}


@pytest.mark.parametrize(
    ("name", "words"), [(name, words) for name, claims in CLAIMS.items() for words in claims]
)
def test_what_a_text_says_is_true_of_its_position(name, words):
    said = [(chapter, step) for chapter, step, text in texts(lesson_named(name)) if words in text]
    assert said
    for chapter, step in said:
        assert CLAIMS[name][words](Moment(chapter.before(step)))
