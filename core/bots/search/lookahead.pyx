"""Looks some turns ahead: see `lookahead.pxd`.

Every line is followed for the same number of turns, so that the network's errors about the
rivals are much the same in all. The searching seat may try a few lines a turn. Its rivals play
their best single turn in answer, so tolls, rising prices and the last round all count.
"""

from libc.string cimport memset

from ...rng cimport next_random
from ...rules.state cimport DEALING, MAX_SEATS, MOVING, SETTLING, is_chance
from ..eval.evaluator cimport evaluate, evaluate_all
from ..eval.outlook cimport add_share, cost_of, cost_of_a_turn
from .clock cimport now
from .luck cimport (
    MAX_OUTCOMES, Outcome, apply_outcome, deal_unknown_cards, fraction, list_outcomes, moment,
    outcome_at,
)
from .planner cimport Shortlist, best_line, follow, noisy_line, plan

# Leeway, in turns, that these use up.
cdef float A_CHOICE = 0.03
cdef float A_DETOUR = 0.1     # besides what the line is worse by
cdef float A_SURPRISE = 0.15  # times how unlikely the outcome is

cdef float EVERY_OUTCOME = 0.1   # the leeway at which the seat's own dice are followed every way
cdef float LAST_TURNS = 3     # to go, within which anyone's are
cdef float RIVALS_NOISE = 0.3  # in a wild world
cdef float SAY = 0.25  # of a verdict on the way, against all that follows it

# What a line of play carries with it.
cdef struct Path:
    int turns      # of the searching seat's, still to begin
    float leeway
    Outlook luck   # what the outcomes followed gave that seat, beyond their average


cdef Outlook look_ahead(Search* search, const State* view, const Line* line) noexcept nogil:
    cdef State game = view[0]
    cdef Rng rng = search.world
    cdef Path path
    memset(&path, 0, sizeof(Path))
    path.turns = search.depth.turns
    path.leeway = search.depth.leeway
    search.seat = game.seat
    search.round = game.round
    search.first_sight = line.outlook.win
    search.cut_short = False
    search.last_position = search.planner.judged + search.limits.positions
    search.planner.guess = <unsigned>next_random(&rng)
    if must_stop(search):
        return Outlook(0, 0)
    follow(search.planner, &game, line)
    deal_unknown_cards(&game, &rng)  # only now, since the line may name one of the mover's
    return going_on(search, &game, view.seat, line.outlook, path)


cdef bint must_stop(Search* search) noexcept nogil:
    search.cut_short |= (
        search.limits.stopped
        or search.planner.judged > search.last_position
        or now() > search.limits.deadline
    )
    return search.cut_short


cdef Outlook after_line(
    Search* search, const State* before, const Line* line, Path path
) noexcept nogil:
    cdef State game = before[0]
    if must_stop(search):
        return Outlook(0, 0)
    follow(search.planner, &game, line)
    return going_on(search, &game, before.seat, line.outlook, path)


cdef Outlook going_on(
    Search* search, State* game, int mover, Outlook expected, Path path
) noexcept nogil:
    # From the end of a line, of which its mover expected so much.
    if is_chance(game):
        return at_chance(search, game, expected, path)
    path.turns -= game.seat == search.seat and game.seat != mover
    if game.step >= SETTLING or not path.turns:
        return at_horizon(search, game, path)
    return at_decision(search, game, path)


cdef Outlook after_chosen(
    Search* search, const State* game, const Line* line, Path path
) noexcept nogil:
    # The network errs differently at each turn of a path, so each verdict on the way has a say.
    cdef Outlook outlook = after_line(search, game, line, path)
    cdef Outlook seen = line.outlook
    if game.step != MOVING or seen.turns < LAST_TURNS:
        return outlook
    if game.seat == search.seat:
        seen.turns += game.round - search.round
        outlook.win += SAY * (seen.win - path.luck.win - outlook.win)
        outlook.turns += SAY * (seen.turns - path.luck.turns - outlook.turns)
    elif game.seats == 2:
        outlook.win += SAY * (1 - seen.win - path.luck.win - outlook.win)
    return outlook


cdef Outlook at_horizon(Search* search, State* game, Path path) noexcept nogil:
    # The end of the game, or else the start of a turn of the searching seat's.
    cdef Outlook outlook
    if game.step >= SETTLING:
        outlook = evaluate(&search.planner.evaluator, game, search.seat)
    else:
        outlook = best_line(search.planner, game).outlook
        outlook.win = pooled(search, game, outlook.win)
    outlook.win -= path.luck.win
    outlook.turns += game.round - search.round - path.luck.turns
    return outlook


cdef float pooled(Search* search, const State* game, float win) noexcept nogil:
    # Each rival knows its own prospects best, so their verdicts correct the searching seat's odds.
    cdef Outlook outlooks[MAX_SEATS]
    cdef double own = evaluate(&search.planner.evaluator, game, search.seat).win
    evaluate_all(&search.planner.evaluator, game, outlooks)
    cdef double agreed = outlooks[search.seat].win
    cdef double winning = win * agreed * (1 - own), losing = (1 - win) * (1 - agreed) * own
    return winning / (winning + losing) if winning > 0 and losing > 0 else win


cdef Outlook at_decision(Search* search, State* game, Path path) noexcept nogil:
    cdef Line line
    if game.seat == search.seat and path.leeway > 0:
        return at_choice(search, game, path)
    if game.seat != search.seat and search.depth.wild:
        line = noisy_line(search.planner, game, RIVALS_NOISE, moment(search.world, game))
    else:
        line = best_line(search.planner, game)
    return after_chosen(search, game, &line, path)


cdef Outlook at_choice(Search* search, State* game, Path path) noexcept nogil:
    cdef Shortlist found
    cdef Outlook best, outlook
    cdef float worse_by, leeway = path.leeway, ambition = search.planner.ambition
    cdef int index
    found.most = 6
    found.most_alike = 2
    plan(search.planner, game, &found)
    cdef float a_turn = cost_of_a_turn(found.lines[0].outlook, ambition)
    path.leeway = leeway - A_CHOICE
    best = after_chosen(search, game, &found.lines[0], path)
    for index in range(1, found.size):
        worse_by = (found.lines[index].cost - found.lines[0].cost) / a_turn
        if worse_by >= leeway:
            break
        path.leeway = leeway - worse_by - A_DETOUR
        outlook = after_chosen(search, game, &found.lines[index], path)
        if cost_of(outlook, ambition) < cost_of(best, ambition):
            best = outlook
    return best


cdef Outlook at_chance(Search* search, State* game, Outlook expected, Path path) noexcept nogil:
    # `expected` is the mover's, over all the outcomes.
    cdef Outcome outcomes[MAX_OUTCOMES]
    cdef State after
    cdef Outlook mean = Outlook(0, 0)
    cdef Rng rng = moment(search.world, game)
    cdef float guess = fraction(&rng) if search.depth.wild or game.step == DEALING else 0.5
    cdef float leeway = path.leeway
    cdef int index, count = list_outcomes(game, outcomes)
    cdef bint matters = (
        expected.turns <= LAST_TURNS or game.seat == search.seat and leeway >= EVERY_OUTCOME
    )
    if game.step == DEALING or not matters:
        return at_one_outcome(search, game, outcome_at(outcomes, count, guess), expected, path)
    for index in range(count):
        after = game[0]
        apply_outcome(&after, outcomes[index])
        path.leeway = leeway - A_SURPRISE * (1 - outcomes[index].chance)
        add_share(&mean, at_decision(search, &after, path), outcomes[index].chance)
    return mean


cdef Outlook at_one_outcome(
    Search* search, State* game, Outcome outcome, Outlook expected, Path path
) noexcept nogil:
    # Follows one outcome, and takes back what it gave or cost.
    apply_outcome(game, outcome)
    cdef Line line = best_line(search.planner, game)
    cdef float rest, gained = line.outlook.win - expected.win
    if game.seat == search.seat:
        path.luck.win += gained
        path.luck.turns += line.outlook.turns - expected.turns
    elif game.seats == 2:
        path.luck.win -= gained
    else:
        rest = max(1 - expected.win, search.first_sight, 1e-6)
        path.luck.win -= gained * search.first_sight / rest
    return after_line(search, game, &line, path)
