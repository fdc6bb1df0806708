"""Looks some turns ahead: see `lookahead.pxd`.

Every line is followed for the same number of turns, so that the network's errors about the
rivals are much the same in all. The searching seat tries a few lines a turn. Its rivals play their
best single turn in answer, so tolls, rising prices and the last round all count.
"""

from libc.math cimport fabs
from libc.string cimport memset

from ...rng cimport next_random
from ...rules.belongings cimport one_card
from ...rules.chance cimport sample_outcome
from ...rules.event cimport detail_of
from ...rules.knowledge cimport name_cards
from ...rules.state cimport DEALING, MAX_SEATS, SETTLING, is_chance
from ..eval.evaluator cimport turns_to_go
from ..eval.outlook cimport merit, outlook_of
from .clock cimport now
from .luck cimport MAX_OUTCOMES, Outcome, apply_outcome, fraction, list_outcomes, outcome_at
from .planner cimport Shortlist, best_line, follow, noisy_line, plan

# Leeway, in turns, that these use up.
cdef float A_CHOICE = 0.03
cdef float A_DETOUR = 0.1     # besides what the line is worse by
cdef float A_SURPRISE = 0.15  # times how unlikely the outcome is

cdef float EVERY_OUTCOME = 0.1   # the leeway at which the seat's own dice are followed every way
cdef float LAST_TURNS = 3     # to go, within which anyone's are
cdef float RIVALS_NOISE = 0.3  # in a wild world

# What a line of play carries with it.
cdef struct Path:
    int turns               # of the searching seat's, still to begin
    float leeway
    float luck[MAX_SEATS]   # turns by which the outcomes followed were kinder than their average
    float doubt             # of that correction


cdef Outlook look_ahead(Search* search, const State* view, const Line* line) noexcept nogil:
    cdef State game = view[0]
    cdef Rng rng = search.world
    cdef Path path
    memset(&path, 0, sizeof(Path))
    path.turns = search.depth.turns
    path.leeway = search.depth.leeway
    search.seat = game.seat
    search.cut_short = False
    search.last_position = search.planner.judged + search.limits.positions
    search.planner.guess = <unsigned>next_random(&rng)
    deal_unknown_cards(&game, &rng)
    return after_line(search, &game, line, path)


cdef void deal_unknown_cards(State* game, Rng* rng) noexcept nogil:
    cdef int seat, step = game.step
    game.step = DEALING
    for seat in range(game.seats):
        while game.players[seat].unknown:
            name_cards(game, seat, one_card(detail_of(sample_outcome(game, rng))))
    game.step = step


cdef bint must_stop(Search* search) noexcept nogil:
    search.cut_short |= (
        search.limits.stopped
        or search.planner.judged > search.last_position
        or now() > search.limits.deadline
    )
    return search.cut_short


cdef inline Rng moment(const Search* search, const State* game) noexcept nogil:
    # Guesses are the same in every line at one moment of one world, so that lines compare fairly.
    cdef Rng rng = search.world + <Rng>game.round * MAX_SEATS + game.seat
    return next_random(&rng)


cdef Outlook after_line(
    Search* search, const State* before, const Line* line, Path path
) noexcept nogil:
    cdef State game = before[0]
    if must_stop(search):
        return Outlook(0, 0)
    follow(search.planner, &game, line)
    if is_chance(&game):
        return at_chance(search, &game, line.turns, path)
    path.turns -= game.seat == search.seat and game.seat != before.seat
    if game.step >= SETTLING or not path.turns:
        return at_horizon(search, &game, path)
    return at_decision(search, &game, path)


cdef Outlook at_horizon(Search* search, State* game, Path path) noexcept nogil:
    # The end of the game, or else the start of a turn of the searching seat's.
    cdef float turns[MAX_SEATS]
    cdef int seat
    turns = path.luck
    for seat in range(game.seats):
        if seat == game.seat and game.step < SETTLING:
            turns[seat] += 1 + best_line(search.planner, game).turns
        else:
            turns[seat] += turns_to_go(&search.planner.evaluator, game, seat)
    return outlook_of(game, search.seat, turns, path.doubt)


cdef Outlook at_decision(Search* search, State* game, Path path) noexcept nogil:
    cdef Line line
    if game.seat == search.seat and path.leeway > 0:
        return at_choice(search, game, path)
    if game.seat != search.seat and search.depth.wild:
        line = noisy_line(search.planner, game, RIVALS_NOISE, moment(search, game))
    else:
        line = best_line(search.planner, game)
    return after_line(search, game, &line, path)


cdef Outlook at_choice(Search* search, State* game, Path path) noexcept nogil:
    cdef Shortlist found
    cdef Outlook best, outlook
    cdef float worse_by, leeway = path.leeway
    cdef int index
    found.most = 6
    found.most_alike = 2
    plan(search.planner, game, &found)
    path.leeway = leeway - A_CHOICE
    best = after_line(search, game, &found.lines[0], path)
    for index in range(1, found.size):
        worse_by = found.lines[index].cost - found.lines[0].cost
        if worse_by >= leeway:
            break
        path.leeway = leeway - worse_by - A_DETOUR
        outlook = after_line(search, game, &found.lines[index], path)
        if merit(outlook, search.haste) > merit(best, search.haste):
            best = outlook
    return best


cdef Outlook at_chance(Search* search, State* game, float expected, Path path) noexcept nogil:
    # `expected` is the mover's turns to go, over all the outcomes.
    cdef Outcome outcomes[MAX_OUTCOMES]
    cdef State after
    cdef Outlook outlook, mean = Outlook(0, 0)
    cdef Rng rng = moment(search, game)
    cdef float guess = fraction(&rng) if search.depth.wild or game.step == DEALING else 0.5
    cdef float leeway = path.leeway
    cdef int index, count = list_outcomes(game, outcomes)
    cdef bint matters = (
        expected <= LAST_TURNS or game.seat == search.seat and leeway >= EVERY_OUTCOME
    )
    if game.step == DEALING or not matters:
        return at_one_outcome(search, game, outcome_at(outcomes, count, guess), expected, path)
    for index in range(count):
        after = game[0]
        apply_outcome(&after, outcomes[index])
        path.leeway = leeway - A_SURPRISE * (1 - outcomes[index].chance)
        outlook = at_decision(search, &after, path)
        mean.win += outcomes[index].chance * outlook.win
        mean.finish += outcomes[index].chance * outlook.finish
    return mean


cdef Outlook at_one_outcome(
    Search* search, State* game, Outcome outcome, float expected, Path path
) noexcept nogil:
    # Follows one outcome, and takes back what it gave or cost.
    apply_outcome(game, outcome)
    cdef Line line = best_line(search.planner, game)
    path.luck[game.seat] += expected - line.turns
    path.doubt = max(path.doubt, fabs(expected - line.turns) / 2)
    return after_line(search, game, &line, path)
