import shutil
from datetime import datetime
from pathlib import Path

import pytest
from openskill.models import PlackettLuce

from istanbul.net.club import names
from istanbul.net.club.book import Duel, Period, within
from istanbul.net.club.club import Club
from istanbul.net.club.index import read_shelf
from istanbul.net.club.results import Player
from istanbul.net.protocol.table import Handover
from istanbul.net.storage.folders import saves_folder
from istanbul.net.storage.journal import Kind
from tests.helpers.club import finish, records
from tests.helpers.shelf import shelve

ADA, BOB, CEM = map(Player, ("Ada", "Bob", "Cem"))


def club():
    return Club(read_shelf(), names.load_merges())


def careers():
    return {career.player: career for career in club().book(Period.EVER).careers}


def tally():
    return {":".join(filter(None, who)): (c.games, c.wins) for who, c in careers().items()}


def in_turn(*games):
    for number, order in enumerate(games):
        finish(*order.split(), when=1.7e9 + number)


def test_games_and_wins_are_counted_with_the_most_wins_first():
    in_turn("Bob Ada", "Ada Bob Cem", "Ada Cem")
    shelve("unfinished")
    assert list(tally().items()) == [("Ada", (3, 2)), ("Bob", (2, 1)), ("Cem", (2, 0))]


def test_a_shared_win_is_split_and_level_head_to_head():
    finish("Ada", "Bob", "Cem", shared=True)
    assert tally() == {"Ada": (1, 0.5), "Bob": (1, 0.5), "Cem": (1, 0)}
    assert careers()[ADA].duels == [Duel(BOB, 0, 1, 0), Duel(CEM, 1, 0, 0)]
    assert club().ratings.of(ADA) == club().ratings.of(BOB) > club().ratings.of(CEM)


def test_head_to_head_counts_who_finished_ahead_whoever_won():
    in_turn("Cem Ada Bob", "Cem Ada Bob", "Bob Ada")
    assert careers()[ADA].duels == [Duel(BOB, 2, 0, 1), Duel(CEM, 0, 0, 2)]


def test_a_streak_is_broken_by_a_loss_and_not_by_an_absence():
    in_turn("Ada Bob", "Ada Bob", "Bob Cem", "Ada Cem", "Bob Ada", "Ada Cem")
    streaks = {who: (each.streak, each.longest_streak) for who, each in careers().items()}
    assert streaks == {ADA: (1, 3), BOB: (2, 2), CEM: (0, 0)}


def test_the_quickest_win_is_of_a_rated_game():
    finish("Cem", "Ada", which=0, played_on=True)
    finish("Ada", "Bob", which=-1)
    finish("Bob", "Ada", which=-1)
    finish("Bob", "Ada", which=3)
    rounds = [game.round for _record, game in records(2)]
    assert rounds[0] < rounds[3] < rounds[-1]
    assert club().book(Period.EVER).quickest.rounds == rounds[3]
    quickest = {who: each.quickest and each.quickest.rounds for who, each in careers().items()}
    assert quickest == {ADA: rounds[-1], BOB: rounds[3], CEM: None}


def test_ratings_are_openskills_in_the_order_played():
    games = ["Ada Bob Cem", "Cem Ada", "Bob Cem Ada", "Ada Cem", "Ada Bob"]
    in_turn(*games)
    model = PlackettLuce()
    skills = {name: model.rating() for name in ("Ada", "Bob", "Cem")}
    for order in map(str.split, games):
        rated = model.rate([[skills[name]] for name in order])
        skills |= {name: skill for name, [skill] in zip(order, rated, strict=True)}
    ratings, results = club().ratings, club().book(Period.EVER).results
    for name, skill in skills.items():
        assert ratings.of(Player(name)).points == round(40 * skill.mu)
        assert ratings.change(Player(name), results) == round(40 * skill.mu) - 1000
    assert [ratings.of(each).is_provisional for each in (ADA, BOB)] == [False, True]


def test_games_played_on_or_mostly_by_a_stand_in_count_but_are_not_rated():
    half = records(2)[0][1].round // 2
    finish("Ada", "Bob", played_on=True)
    finish("Ada", "Bob", stood_in=[0, half + 1])
    assert (tally()["Ada"], club().ratings.of(ADA)) == ((2, 2), None)
    finish("Ada", "Bob", stood_in=[half, half])
    assert club().ratings.of(ADA).games == 1


@pytest.mark.parametrize(("share", "winner"), [(0.3, "Ada"), (0.7, "Ayla:hard")])
def test_a_seat_that_changed_hands_counts_for_whoever_had_it_longest(share, winner):
    def handovers(seats, events):
        return (Handover(seats[0], "Ayla", int(events * share), "hard"),)

    finish("Ada", "Bob", handovers=handovers)
    assert tally() == {winner: (1, 1), "Bob": (1, 0)}


def test_a_bot_is_neither_its_namesake_at_another_level_nor_a_person():
    in_turn("Ayla:easy Bob", "Ayla:hard Bob", "Ayla Bob")
    names.merge("Ayla", "Bob")
    assert tally() == {"Ayla:easy": (1, 1), "Ayla:hard": (1, 1), "Bob": (3, 1)}


def test_names_that_read_the_same_are_one_person_as_last_spelled():
    in_turn("ada Bob", "ADA Bob", "Ada Bob")
    assert tally()["Ada"] == (3, 3)


def test_a_game_counts_once_however_many_saves_it_has_and_a_rematch_counts_again():
    finish("Bob", "Ada", id="t1", when=1.6e9, folder=saves_folder() / "archive")
    finish("Ada", "Bob", id="t1", when=1.7e9, kind=Kind.GUEST)
    host = finish("Ada", "Bob", id="t1", when=1.7e9, kind=Kind.HOST, played_on=True)
    shutil.copy(host, host.with_stem("copy"))
    finish("Ada", "Bob", id="t2", aside=True)
    assert tally() == {"Ada": (1, 1), "Bob": (1, 0)}
    assert [(each.when, each.rated) for each in read_shelf().results] == [(1.6e9, False)]
    finish("Ada", "Bob", id="t1", game=2)
    assert tally()["Ada"] == (2, 2)


def test_the_first_releases_saves_count():
    shutil.copytree(Path(__file__).parents[2] / "data/format1", saves_folder())
    assert sorted(tally()) == ["Ada", "Benoît", "Emre:easy"]
    assert [games for games, _wins in tally().values()] == [1, 1, 1]
    assert sum(wins for _games, wins in tally().values()) == 1


def test_tonight_and_this_year_both_turn_at_dawn():
    moments = [(2023, 12, 31, 5), (2023, 12, 31, 21), (2024, 1, 1, 1), (2024, 1, 1, 15)]
    for moment in [(2022, 6, 1), *moments]:
        finish("Ada", "Bob", when=datetime(*moment).timestamp())

    def counts(*now):
        results = [each for each in read_shelf().results if each.when <= datetime(*now).timestamp()]
        return [len(within(results, period, datetime(*now).timestamp())) for period in Period]

    assert counts(2024, 1, 1, 2) == [2, 3, 4]
    assert counts(2024, 1, 1, 20) == [1, 1, 5]


def test_merged_names_share_one_career_until_they_are_parted():
    in_turn("Bobby Ada", "Bob Ada", "Ada Rob")
    apart = tally()
    names.merge("Rob", "Bobby")
    names.merge("bobby", "Bob")
    assert tally() == {"Bob": (3, 2), "Ada": (3, 1)}
    assert (careers()[BOB].longest_streak, club().ratings.of(BOB).games) == (2, 3)
    names.merge("Bob", "Rob")
    assert list(tally()) == ["Rob", "Ada"]
    names.unmerge("Bobby")
    assert tally() == {"Bobby": (1, 1), "Rob": (2, 1), "Ada": (3, 1)}
    names.unmerge("Rob")
    assert tally() == apart


def test_someone_who_had_two_seats_played_one_unrated_game():
    finish("Bob", "Ada", "Bobby")
    names.merge("Bobby", "Bob")
    assert tally() == {"Bob": (1, 1), "Ada": (1, 0)}
    assert (careers()[BOB].duels, club().ratings.of(ADA)) == ([Duel(ADA, 1, 0, 0)], None)
