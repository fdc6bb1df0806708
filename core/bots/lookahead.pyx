"""Looks some turns ahead: see `lookahead.pxd`.

Every line is followed for the same number of turns, so that the network's errors about the
rivals are the same in all. The searching seat tries a few lines a turn. Its rivals play their
best single turn, in answer to it: so tolls, rising prices and the last round all count.
"""

from cpython.time cimport perf_counter
from libc.math cimport fabs
from libc.string cimport memset

from ..rng cimport below, next_random
from ..rules.belongings cimport one_card
from ..rules.chance cimport count_chances, outcome, sample_outcome
from ..rules.event cimport detail_of
from ..rules.knowledge cimport name_cards
from ..rules.scoring cimport end_turn, is_last_round
from ..rules.state cimport DEALING, MAX_SEATS, SETTLING, is_chance, mover, NOWHERE
from .candidates cimport PLAIN, USUAL
from .judge cimport turns_to_go
from .luck cimport Fate, MAX_FATES, list_fates, meet_fate
from .planner cimport Shortlist, best_line, follow, plan
from .race cimport merit, outlook_of, RP

cdef float P[16]
P[:8] = [0.1, 0.03, 3.0, 0.1, 99, 0.0, 0.15, 0.0]

def tune(values):
    for k, v in values.items():
        if k >= 100:
            RP[k - 100] = v
        else:
            P[k] = v

# What a line of play carries with it.
cdef struct Path:
    int turns                # of the searching seat's, still to begin
    float leeway
    float luck[MAX_SEATS]    # turns gained by following one fate in place of their average
    float doubt


cdef Outlook look_ahead(Search* search, const State* view, const Line* line) noexcept nogil:
    cdef State game = view[0]
    cdef Rng rng = search.world
    cdef Path path
    memset(&path, 0, sizeof(Path))
    path.turns = search.turns
    path.leeway = search.leeway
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
        or perf_counter() > search.limits.deadline
    )
    return search.cut_short


cdef Outlook after_line(
    Search* search, const State* before, const Line* line, Path path
) noexcept nogil:
    cdef State game = before[0]
    cdef float turns[MAX_SEATS]
    cdef int seat
    cdef Line line2
    if must_stop(search):
        return Outlook(0, 0)
    follow(search.planner, &game, line)
    if is_chance(&game):
        return at_chance(search, &game, line.turns, path)
    if game.seat == before.seat:
        return at_decision(search, &game, path)
    if game.step < SETTLING and game.seat != search.seat and search.turns - path.turns >= P[4] and line.turns > P[2] and not is_last_round(&game):
        while game.seat != search.seat:
            path.luck[game.seat] -= 1
            end_turn(&game)
    if game.seat == search.seat:
        path.turns -= 1
    if game.step < SETTLING and path.turns:
        return at_decision(search, &game, path)

    for seat in range(game.seats):
        turns[seat] = path.luck[seat] + turns_to_go(&search.planner.judge, &game, seat)
    if game.step < SETTLING:
        line2 = best_line(search.planner, &game)
        turns[game.seat] = path.luck[game.seat] + 1 + line2.turns
    return outlook_of(&game, search.seat, turns, path.doubt)


cdef Outlook at_decision(Search* search, State* game, Path path) noexcept nogil:
    cdef Line line
    if game.seat == search.seat and path.leeway > 0:
        return at_choice(search, game, path)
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
    path.leeway = leeway - P[1]
    best = after_line(search, game, &found.lines[0], path)
    for index in range(1, found.size):
        worse_by = found.lines[index].cost - found.lines[0].cost
        if worse_by >= leeway:
            break
        path.leeway = leeway - worse_by - P[0]
        path.luck[game.seat] += P[5] * worse_by
        outlook = after_line(search, game, &found.lines[index], path)
        path.luck[game.seat] -= P[5] * worse_by
        if merit(outlook) > merit(best):
            best = outlook
    return best


cdef Outlook at_chance(Search* search, State* game, float expected, Path path) noexcept nogil:
    # `expected` is the mover's turns to go, over all the fates.
    cdef Fate fates[MAX_FATES]
    cdef State after
    cdef Outlook outlook, mean = Outlook(0, 0)
    cdef float leeway = path.leeway
    cdef int index, count = list_fates(game, fates)
    cdef bint mine = game.seat == search.seat
    if game.step == DEALING:
        if not (mine and path.turns == search.turns and leeway > P[7] + 0.5):
            return at_one_fate(search, game, guess_card(search, game), expected, path)
    elif expected > P[2] and not (mine and leeway >= P[3]):
        return at_one_fate(search, game, likeliest(fates, count), expected, path)
    for index in range(count):
        after = game[0]
        meet_fate(&after, fates[index])
        path.leeway = leeway - P[6] * (1 - fates[index].chance) * (1 + (game.step == DEALING))
        outlook = at_decision(search, &after, path)
        mean.win += fates[index].chance * outlook.win
        mean.finish += fates[index].chance * outlook.finish
    return mean


cdef Outlook at_one_fate(
    Search* search, State* game, Fate fate, float expected, Path path
) noexcept nogil:
    # Follows one fate, and takes back what it gave or cost.
    meet_fate(game, fate)
    cdef Line line = best_line(search.planner, game)
    path.luck[game.seat] += expected - line.turns
    path.doubt = max(path.doubt, fabs(expected - line.turns) / 2)
    return after_line(search, game, &line, path)


cdef Fate guess_card(Search* search, State* game) noexcept nogil:
    # The same in every line that draws at this point of the game.
    cdef Rng rng = search.world + game.round * MAX_SEATS + game.seat
    return Fate(detail_of(sample_outcome(game, &rng)), 1)


cdef Fate likeliest(const Fate* fates, int count) noexcept nogil:
    cdef int index, most = 0
    for index in range(count):
        if fates[index].chance > fates[most].chance:
            most = index
    return fates[most]
