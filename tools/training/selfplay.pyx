"""Games of the network against itself, turned into samples for `train.py`.

A sample is a row of features and the turns that the seat went on to need, by TD(λ): the later
verdicts of the same game, blended, with the luck of the dice taken out.
"""

from istanbul.core.bots.eval.evaluator cimport estimate, features_of, turns_to_go
from istanbul.core.bots.eval.features cimport Features
from istanbul.core.bots.eval.network cimport Network
from istanbul.core.bots.search.planner cimport Line, Planner, Shortlist, Worker, best_line, plan
from istanbul.core.game cimport Game
from istanbul.core.rng cimport Rng, below
from istanbul.core.rules.belongings cimport one_card
from istanbul.core.rules.bits cimport bit, has
from istanbul.core.rules.chance cimport sample_outcome
from istanbul.core.rules.event cimport detail_of
from istanbul.core.rules.scoring cimport end_turn
from istanbul.core.rules.state cimport (
    Cards, DEALING, FOUNTAIN, LAST_DELIVERY, MAX_NEUTRALS, MAX_SEATS, MOVING, NOWHERE,
    ROLLING_ACTION, SETTLING, State, is_chance,
)
from istanbul.core.rules.tables cimport PRINTED
from istanbul.core.rules.turn cimport apply

cdef enum:
    LONGEST_GAME = 200   # turns
    EXTRA_ROUNDS = 5     # after the first seat reaches the goal
    EXPLORING = 12       # one turn in this many tries a line other than the best
    SCRAMBLED = 12       # one game in this many starts from odd prices and purses

cdef float TRACE = 0.6   # λ, for each of a seat's own turns

# The position before a turn.
cdef struct Moment:
    State game
    unsigned retired   # seats, as bits
    float turns[MAX_SEATS]
    float excuse   # turns that the mover then lost to the dice, or by exploring

cdef struct Sample:
    Features row
    float turns

SAMPLE_BYTES = sizeof(Sample)


def self_play(
    Game game not None, Network network not None, float learned, float rival_weight, Rng rng
):
    """Plays a new game. Returns the bytes of its samples, and the round that it reached."""
    cdef Worker worker = Worker(game, network, learned, rival_weight)
    cdef Moment moments[LONGEST_GAME]
    cdef Sample samples[2 * LONGEST_GAME]
    cdef int played, count
    with nogil:
        played = play_game(&worker.planner, game.state, moments, &rng)
        count = draw_samples(&worker.planner, moments, played, samples, &rng)
    before_the_end = [index for index in range(played) if not moments[index].retired]
    return (<char*>samples)[:count * sizeof(Sample)], moments[before_the_end[-1]].game.round


cdef int play_game(Planner* planner, State game, Moment* moments, Rng* rng) noexcept nogil:
    # Returns the number of turns. Whoever reaches the goal retires and the others play on, or
    # the network's hopes for those who are behind would never be put to the test.
    cdef float results[MAX_SEATS]
    cdef unsigned retired = 0
    cdef int seat, played = 0, last_round = LONGEST_GAME
    while is_chance(&game):
        apply(&game, sample_outcome(&game, rng))
    if not below(rng, SCRAMBLED):
        scramble(&game, rng)
    while True:
        moments[played].game = game
        moments[played].retired = retired
        for seat in range(game.seats):
            moments[played].turns[seat] = (
                results[seat] if has(retired, seat) else estimate(&planner.evaluator, &game, seat)
            )
        if retired == bit(game.seats) - 1 or game.round > last_round or played == LONGEST_GAME - 1:
            return played
        seat = game.seat
        moments[played].excuse = play_turn(planner, &game, rng)
        played += 1
        if game.players[seat].rubies >= game.goal:
            results[seat] = turns_to_go(&planner.evaluator, &game, seat)
            retired |= bit(seat)
            last_round = min(last_round, <int>game.round + EXTRA_ROUNDS)
            retire(&game, seat)
        while has(retired, game.seat) and retired != bit(game.seats) - 1:
            end_turn(&game)


cdef void retire(State* game, int seat) noexcept nogil:
    game.players[seat].rubies = game.goal - 1
    game.players[seat].place = FOUNTAIN
    if game.step == SETTLING:
        game.step = MOVING
        game.round += 1


cdef void scramble(State* game, Rng* rng) noexcept nogil:
    # Good play seldom sells a ruby seller out or hoards lira, but people do.
    cdef int seat
    if below(rng, 2):
        game.gem_price = PRINTED.last_gem_price + 1 - below(rng, 6)
    else:
        game.delivery = LAST_DELIVERY + 1 - below(rng, 4)
    for seat in range(game.seats):
        game.players[seat].lira += below(rng, 2) * below(rng, 70)
        game.players[seat].rubies = below(rng, game.goal - 1)


cdef float play_turn(Planner* planner, State* game, Rng* rng) noexcept nogil:
    cdef Shortlist found
    cdef int index, seat = game.seat
    found.most = 6
    found.most_alike = 1 + below(rng, 2)
    planner.guess = below(rng, 60)
    plan(planner, game, &found)
    cdef Line line = found.lines[0 if below(rng, EXPLORING) else below(rng, found.size)]
    cdef float expected, excuse = line.turns - found.lines[0].turns
    cdef bint rolled
    while True:
        for index in range(line.length):
            apply(game, line.decisions[index])
            if is_chance(game):
                break
        if game.seat != seat:
            return excuse
        rolled = game.step == ROLLING_ACTION
        while is_chance(game):
            apply(game, sample_outcome(game, rng))
        expected = line.turns
        line = best_line(planner, game)
        excuse += (line.turns - expected) * rolled


cdef int draw_samples(
    Planner* planner, Moment* moments, int played, Sample* samples, Rng* rng
) noexcept nogil:
    # Two for each turn: for the seat that has just moved, which is what plans compare, and for any.
    cdef float needed[MAX_SEATS]
    cdef int subjects[2]
    cdef int index, seat, subject, seats = moments[0].game.seats, count = 0
    cdef Moment* moment
    needed = moments[played].turns
    for index in range(played - 1, -1, -1):
        moment = &moments[index]
        seat = moment.game.seat
        needed[seat] += 1 - moment.excuse
        subjects = [(seat + seats - 1) % seats, below(rng, seats)]
        for subject in subjects:
            if not has(moment.retired, subject):
                samples[count] = sample_of(planner, moment, subject, needed, rng)
                count += 1
        needed[seat] = TRACE * needed[seat] + (1 - TRACE) * moment.turns[seat]
    return count


cdef Sample sample_of(
    Planner* planner, Moment* moment, int seat, const float* needed, Rng* rng
) noexcept nogil:
    # Now and then blurs the position as `luck.pxd` does, or adds a card face down.
    cdef State game = moment.game
    cdef Sample made
    cdef int index
    made.turns = needed[seat]
    if not below(rng, 6):
        made.turns += add_unknown_cards(planner, &game, seat, rng) - moment.turns[seat]
    if not below(rng, 8):
        game.governor = NOWHERE
    if not below(rng, 8):
        game.smuggler = NOWHERE
    for index in range(MAX_NEUTRALS):
        if not below(rng, 8):
            game.neutrals[index] = NOWHERE
    made.row = features_of(&planner.evaluator, &game, seat)
    return made


cdef float add_unknown_cards(Planner* planner, State* game, int seat, Rng* rng) noexcept nogil:
    # Returns the verdict once their faces are seen.
    cdef State seen = game[0]
    cdef Cards card
    seen.step = DEALING
    for _ in range(1 if below(rng, 3) else 2):
        if seen.unseen:
            card = one_card(detail_of(sample_outcome(&seen, rng)))
            seen.players[seat].hand += card
            seen.unseen -= card
            game.players[seat].unknown += 1
    return estimate(&planner.evaluator, &seen, seat)
