"""Games of the network against itself, turned into samples for `learner.py`.

A sample is a row of features and the outlook that came true for the seat, by TD(λ): the later
verdicts of the same game, blended, with the luck of the dice taken out. Each seat learns from its
own verdicts alone. Scaling everyone's to sum to 1 would wear down, turn after turn, the worth of
all that its rivals cannot see, such as its cards.
"""

from istanbul.core.bots.eval.evaluator cimport evaluate, is_decided
from istanbul.core.bots.eval.features cimport Features, describe
from istanbul.core.bots.eval.outlook cimport Outlook
from istanbul.core.bots.search.planner cimport Planner, Shortlist, Worker, best_line, plan
from istanbul.core.bots.search.rollout cimport finish_turn, shift_chances
from istanbul.core.game cimport Game
from istanbul.core.notation cimport Move
from istanbul.core.rng cimport Rng, below
from istanbul.core.rules.belongings cimport one_card
from istanbul.core.rules.bits cimport bit, has
from istanbul.core.rules.chance cimport sample_outcome
from istanbul.core.rules.event cimport detail_of
from istanbul.core.rules.scoring cimport end_turn
from istanbul.core.rules.state cimport (
    Cards, DEALING, FOUNTAIN, LAST_DELIVERY, MAX_NEUTRALS, MAX_SEATS, MOVING, NOWHERE, SETTLING,
    State, is_chance,
)
from istanbul.core.rules.tables cimport PRINTED
from istanbul.core.rules.turn cimport apply

cdef enum:
    LONGEST_GAME = 200   # turns
    EXTRA_ROUNDS = 4     # after the end, at most
    PLAYING_ON = 3       # one game in this many has them
    EXPLORING = 12       # one turn in this many tries a line other than the best
    SCRAMBLED = 16       # one game in this many starts from odd prices and purses

# How much the chance counts in the loss, against the turns. With more players it is harder to
# tell from one seat's side, and would drown them.
cdef float[4] WIN_WEIGHTS = [10, 6, 5, 5]

# The position before a turn.
cdef struct Moment:
    State game
    unsigned retired   # seats, as bits
    Outlook outlooks[MAX_SEATS]
    Outlook luck       # that the mover then had with the dice, less what exploring cost
    Outlook excuse     # by which a partner's turn beat the network's own choice

cdef struct Sample:
    Features row
    Outlook outlook
    float win_weight
    float turns_weight

SAMPLE_BYTES = sizeof(Sample)


cdef class Company:
    """The sparring partners in one game."""

    cdef unsigned seats   # theirs, as bits
    cdef Game game
    cdef object partners

    def __cinit__(self, Game game not None, partners):
        self.game, self.partners = game.copy(), partners
        self.seats = sum([1 << seat for seat, partner in enumerate(partners) if partner])

    cdef void play(self, State* game, Rng* rng):
        cdef int seat = game.seat
        cdef Move move
        while game.seat == seat:
            self.game.state = game[0]
            for move in self.partners[seat](self.game):
                apply(game, move.event)
            while is_chance(game):
                apply(game, sample_outcome(game, rng))


def self_play(Game game not None, Worker worker not None, float trace, Rng rng, partners=()):
    """Plays a new game. Returns the bytes of its samples, and the round that it reached.

    `trace` is λ, for a round. `partners` has, for each seat, None or what plays it in place of
    the network. The worker is not to be used again.
    """
    cdef Company company = Company(game, partners)
    cdef Planner* planner = &worker.planner
    cdef Moment moments[LONGEST_GAME]
    cdef Sample samples[2 * LONGEST_GAME]
    cdef Outlook later[MAX_SEATS]
    cdef int seat, ended, played, count = 0
    cdef Moment last
    with nogil:
        played = ended = play_game(planner, company, game.state, moments, &rng)
        last = moments[ended]
        later = last.outlooks
        if last.game.step == SETTLING:
            played = play_on(planner, moments, ended, &rng)
            later = moments[played].outlooks
            count = draw_samples(planner, moments, ended, played, trace, later, samples, &rng)
        for seat in range(last.game.seats):
            later[seat].win = last.outlooks[seat].win
        count += draw_samples(planner, moments, 0, ended, trace, later, samples + count, &rng)
    return (<char*>samples)[:count * sizeof(Sample)], last.game.round


cdef int play_game(
    Planner* planner, Company company, State game, Moment* moments, Rng* rng
) except -1 nogil:
    # Returns the number of turns.
    cdef int seat, played = 0
    while is_chance(&game):
        apply(&game, sample_outcome(&game, rng))
    if not below(rng, SCRAMBLED):
        scramble(&game, rng)
    while True:
        moments[played].game = game
        moments[played].retired = 0
        for seat in range(game.seats):
            moments[played].outlooks[seat] = evaluate(&planner.evaluator, &game, seat)
        if game.step == SETTLING or played == LONGEST_GAME - 1:
            return played
        moments[played].luck = moments[played].excuse = Outlook(0, 0)
        if has(company.seats, game.seat):
            let_partner_play(planner, company, &game, rng, &moments[played].excuse)
        else:
            moments[played].luck = play_turn(planner, &game, rng)
        played += 1


cdef int let_partner_play(
    Planner* planner, Company company, State* game, Rng* rng, Outlook* excuse
) except -1 nogil:
    # Its seat is still taught what the network's choice would have been worth.
    cdef int seat = game.seat
    cdef Outlook best = best_line(planner, game).outlook
    with gil:
        company.play(game, rng)
    cdef Outlook outcome = evaluate(&planner.evaluator, game, seat)
    excuse[0] = Outlook(outcome.win - best.win, outcome.turns - best.turns)
    return 0


cdef int play_on(Planner* planner, Moment* moments, int played, Rng* rng) noexcept nogil:
    # Whoever has reached the goal retires and the others race on, or the network's hopes for those
    # who are behind would never be put to the test. Returns the number of turns in all.
    cdef State game = moments[played].game
    cdef Outlook results[MAX_SEATS]
    cdef unsigned retired = 0, everyone = bit(game.seats) - 1
    cdef int seat, last_round = <int>game.round + (0 if below(rng, PLAYING_ON) else EXTRA_ROUNDS)
    planner.ambition = 0
    while True:
        for seat in range(game.seats):
            if game.players[seat].rubies >= game.goal:
                results[seat] = evaluate(&planner.evaluator, &game, seat)
                retired |= bit(seat)
        for seat in range(game.seats):
            if has(retired, seat):
                retire(&game, seat)
        while has(retired, game.seat) and retired != everyone:
            end_turn(&game)
        moments[played].game = game
        moments[played].retired = retired
        for seat in range(game.seats):
            moments[played].outlooks[seat] = (
                results[seat] if has(retired, seat) else evaluate(&planner.evaluator, &game, seat)
            )
        if retired == everyone or game.round > last_round or played == LONGEST_GAME - 1:
            return played
        moments[played].excuse = Outlook(0, 0)
        moments[played].luck = play_turn(planner, &game, rng)
        played += 1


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


cdef Outlook play_turn(Planner* planner, State* game, Rng* rng) noexcept nogil:
    cdef Shortlist found
    found.most = 1 if below(rng, EXPLORING) else 7
    found.most_alike = 1 + below(rng, 2)
    planner.guess = below(rng, 60)
    plan(planner, game, &found)
    cdef int chosen = below(rng, found.size)
    cdef Outlook luck = finish_turn(planner, game, found.lines[chosen], rng).luck
    luck.win += found.lines[chosen].outlook.win - found.lines[0].outlook.win
    luck.turns += found.lines[chosen].outlook.turns - found.lines[0].outlook.turns
    return luck


cdef int draw_samples(
    Planner* planner, Moment* moments, int first, int stop, float trace, Outlook* later,
    Sample* samples, Rng* rng,
) noexcept nogil:
    # Two for each turn: for the seat that has just moved, which is what plans compare, and for
    # another. `later` is what came true after the last of these turns, and then before the first.
    cdef int subjects[2]
    cdef int index, seat, other, seats = moments[0].game.seats, count = 0
    cdef float turn_trace = trace ** (1.0 / seats)
    cdef Moment* moment
    for index in range(stop - 1, first - 1, -1):
        moment = &moments[index]
        seat = moment.game.seat
        later[seat].turns += 1 - moment.luck.turns - moment.excuse.turns
        later[seat].win -= moment.excuse.win
        shift_chances(later, moment.outlooks, seats, seat, -moment.luck.win)
        subjects = [(seat + seats - 1) % seats, (seat + below(rng, seats - 1)) % seats]
        for other in subjects:
            if not has(moment.retired, other) and not is_decided(&moment.game, other):
                samples[count] = sample_of(planner, moment, other, later[other], rng)
                count += 1
        later[seat].turns += (1 - trace) * (moment.outlooks[seat].turns - later[seat].turns)
        for other in range(seats):
            later[other].win += (1 - turn_trace) * (moment.outlooks[other].win - later[other].win)
    return count


cdef Sample sample_of(
    Planner* planner, Moment* moment, int seat, Outlook outlook, Rng* rng
) noexcept nogil:
    # Now and then blurs the position as `luck.pxd` does, or adds a card face down.
    cdef State game = moment.game
    cdef Sample made
    cdef Outlook before, after
    cdef int index
    made.outlook = outlook
    made.win_weight = 0 if moment.retired else WIN_WEIGHTS[game.seats - 2]
    made.turns_weight = game.players[seat].rubies < game.goal
    if not below(rng, 6):
        before = evaluate(&planner.evaluator, &game, seat)
        after = add_unknown_cards(planner, &game, seat, rng)
        made.outlook.win += after.win - before.win
        made.outlook.turns += after.turns - before.turns
    if not below(rng, 8):
        game.governor = NOWHERE
    if not below(rng, 8):
        game.smuggler = NOWHERE
    for index in range(MAX_NEUTRALS):
        if not below(rng, 8):
            game.neutrals[index] = NOWHERE
    describe(&planner.evaluator.describer, &game, seat, &made.row)
    return made


cdef Outlook add_unknown_cards(Planner* planner, State* game, int seat, Rng* rng) noexcept nogil:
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
    seen.step = game.step
    return evaluate(&planner.evaluator, &seen, seat)
