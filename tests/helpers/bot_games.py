"""Games for the bots' tests."""

import random
from dataclasses import replace

from istanbul.core import Bot, Game
from istanbul.core.record import Record


def play_on(game, bots, seed=0, *, iterations=1, until=lambda game: False, rounds=60):
    """Plays until the end, or a decision that `until` likes. Returns the events."""
    rng, events, last_round = random.Random(seed), [], game.round + rounds
    while not game.is_over and (game.is_chance or not until(game)):
        assert game.round <= last_round, "the game has stalled"
        if game.is_chance:
            events.append(game.sample_chance(rng))
        else:
            bot = bots[game.seat % len(bots)]
            events.append(bot.choose(game.seen_by(game.seat), iterations=iterations))
        game.play(events[-1])
    return events


def middle_game(players=3, seed=0, round=6):
    """The start of a turn, with no choice yet forced."""
    game = Game(players)
    play_on(game, [Bot("medium", seed)], seed, until=lambda game: game.round >= round)
    return game


def recorded(levels, seed=0, **options):
    game = Game(len(levels))
    events = play_on(game, [Bot(level, seed) for level in levels], seed, **options)
    return Record(game.players, game.layout, game.encounters, tuple(events))


def aimless_games(players, seed):
    """Each decision of a game of random moves, with its hoards and scattered assistants."""
    rng = random.Random(seed)
    game = Game(players, ("short", "long", "ordered")[seed % 3], ("before", "after")[seed % 2])
    while not game.is_over:
        if not game.is_chance:
            yield game
        game.play(game.sample_chance(rng) if game.is_chance else rng.choice(game.legal_moves()))


def with_other_hidden_cards(game, rng):
    """The same game for the seat to move, but its rivals hold other cards."""
    twin = game.seen_by(game.seat)
    for seat in set(range(game.players)) - {game.seat}:
        cards = rng.sample(twin.unseen_cards(), len(twin.hidden_cards(seat)))
        twin.play(" ".join(["hand", str(seat), *cards]))
    return twin


def as_seen_by(record, seat):
    """The record as that seat's machine holds it, with the others' draws face down."""
    game, events = record.start(), []
    for event in record.events:
        events.append(event if game.secret_of(event) in (None, seat) else event.masked())
        game.play(event)
    return replace(record, events=tuple(events))
