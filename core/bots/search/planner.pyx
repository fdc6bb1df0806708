"""Tries every sensible way through a turn, and keeps the best: see `planner.pxd`."""

cimport cython

from ...notation cimport move_of
from ...rules.belongings cimport holds
from ...rules.event cimport DISCARD, END, MAX_MOVES, detail_of, event, kind_of
from ...rules.state cimport (
    DEALING, FAMILY_CARD, PLACE_COUNT, UNKNOWN_CARD, VISITING, YELLOW_TILE, is_chance, mover,
)
from ...rules.turn cimport apply, generate
from ..eval.evaluator cimport evaluate, set_up_evaluator
from ..eval.outlook cimport add_share, cost_of, cost_of_a_turn, win_of_a_turn
from .candidates cimport (
    PLAIN, THOROUGH, USUAL, is_afterthought, is_routine, leads_to_encounter, list_candidates,
    may_open_a_way,
)
from .luck cimport MAX_OUTCOMES, Outcome, advance, apply_outcome, fraction, list_outcomes

cdef enum:
    # In place of a line's length, once past a chance event.
    DRAWN = -1
    ROLLED = -2
    STAMINA = 3000    # positions after which a plan narrows: a huge hand allows millions

cdef uint64_t SCATTER = 0x9E3779B97F4A7C15ULL
cdef float NEVER = 1e9
cdef float CLOSE_BEHIND = 0.5      # turns behind the best line that an afterthought might make up
cdef float FAR_BEHIND = 0.7        # and that an encounter or a tile might
cdef float PICK_OF_THE_DRAW = 0.1  # turns gained by seeing a card before throwing one away


@cython.final
cdef class Worker:
    """One thread's planner, for one table. `Evaluator` and `Planner` explain the arguments."""

    def __cinit__(
        self, Game game not None, Network network not None, float learned, float ambition
    ):
        self.planner.ambition = ambition
        self.network = network
        self.planner.breadth = USUAL
        set_up_evaluator(&self.planner.evaluator, game, network, learned)


cdef void plan(Planner* planner, State* game, Shortlist* found) noexcept nogil:
    begin(planner, game)
    planner.found = found
    found.size = 0
    explore(planner, game, 0)


cdef Line best_line(Planner* planner, State* game) noexcept nogil:
    cdef Shortlist found
    found.most = 1
    found.most_alike = 1
    plan(planner, game, &found)
    return found.lines[0]


cdef Line noisy_line(Planner* planner, State* game, float noise, Rng seed) noexcept nogil:
    cdef Shortlist found
    cdef Rng rng
    cdef float cost, least = NEVER
    cdef int index, chosen = 0
    found.most = 5
    found.most_alike = 1
    plan(planner, game, &found)
    noise = turns_behind(planner, noise)
    for index in range(found.size):
        rng = seed + found.lines[index].errand
        cost = found.lines[index].cost + noise * fraction(&rng)
        if cost < least:
            least, chosen = cost, index
    return found.lines[chosen]


cdef void follow(const Planner* planner, State* game, const Line* line) noexcept nogil:
    cdef int index
    for index in range(line.length):
        advance(game, line.decisions[index], planner.guess)


cdef void appraise(Planner* planner, const State* game, Line* line) noexcept nogil:
    cdef State after = game[0]
    begin(planner, game)
    follow(planner, &after, line)
    if after.seat != game.seat:
        line.outlook = evaluate(&planner.evaluator, &after, game.seat)
    elif is_chance(&after):
        line.outlook = expect(planner, &after, ROLLED)
    else:
        line.outlook = explore(planner, &after, ROLLED)
    line.cost = cost_of(line.outlook, planner.ambition)


cdef tuple moves_of(State* game, const Line* line):
    cdef State after = game[0]
    moves = []
    while len(moves) < line.length and not is_chance(&after):
        apply(&after, line.decisions[len(moves)])
        moves.append(move_of(line.decisions[len(moves)]))
    return tuple(moves)


cdef inline void begin(Planner* planner, const State* game) noexcept nogil:
    planner.seat = game.seat
    planner.hopeless = NEVER
    planner.plans += 1
    planner.tired_at = planner.judged + STAMINA * (3 if planner.breadth == THOROUGH else 1)


cdef inline Breadth breadth_now(const Planner* planner) noexcept nogil:
    if planner.judged >= planner.tired_at and planner.breadth > PLAIN:
        return PLAIN
    return planner.breadth


cdef inline float turns_behind(const Planner* planner, float turns) noexcept nogil:
    # What it costs to be so far behind the best line.
    return turns * cost_of_a_turn(planner.found.lines[0].outlook, planner.ambition)


cdef Outlook explore(Planner* planner, State* game, int length) noexcept nogil:
    # The best that the rest of this turn can give. `length` decisions led here. Encounters multiply
    # the ways through a turn, so they come last, once it is known which actions are hopeless.
    cdef Event decisions[MAX_MOVES]
    cdef Outlook best = Outlook(0, NEVER)
    cdef int index, postponed = 0
    for index in range(list_candidates(game, breadth_now(planner), decisions)):
        if leads_to_encounter(game, decisions[index]):
            decisions[postponed] = decisions[index]
            postponed += 1
        else:
            improve(planner, game, decisions[index], length, &best)
    for index in range(postponed):
        if length == ROLLED or best.turns == NEVER or may_open_a_way(game, decisions[index]) or (
            cost_of(best, planner.ambition) <= planner.hopeless
        ):
            improve(planner, game, decisions[index], length, &best)
    return best


cdef inline void improve(
    Planner* planner, State* game, Event decision, int length, Outlook* best
) noexcept nogil:
    cdef Tried* tried = NULL
    cdef uint64_t key = 0
    if length != ROLLED and is_routine(game, decision):
        key = <uint64_t>errand_of(game) << 25 | decision
        # The slot must not depend on earlier plans, or a result would depend on its thread.
        tried = &planner.tried[(key * SCATTER >> 48) % TRIED]
        key |= planner.plans << 34
        if tried.key == key and tried.cost > planner.hopeless:
            return
    cdef Outlook outlook = attempt(planner, game, decision, length)
    cdef float cost = cost_of(outlook, planner.ambition)
    if tried and (tried.key != key or cost < tried.cost):
        tried.key, tried.cost = key, cost
    if cost < cost_of(best[0], planner.ambition):
        best[0] = outlook


cdef inline int errand_of(State* game) noexcept nogil:
    return mover(game).place * (PLACE_COUNT + 1) + game.turn.site


cdef Outlook attempt(Planner* planner, State* game, Event decision, int length) noexcept nogil:
    cdef State after = game[0]
    cdef Outlook outlook
    advance(&after, decision, planner.guess)
    if length >= 0:
        planner.line.decisions[length] = decision
    if kind_of(decision) == END:
        planner.judged += 1
        outlook = evaluate(&planner.evaluator, &after, planner.seat)
    elif is_chance(&after):
        outlook = expect(planner, &after, min(length, DRAWN))
    elif length >= 0:
        return explore(planner, &after, length + 1)
    else:
        outlook = explore(planner, &after, length)
        if kind_of(decision) == DISCARD and not holds(mover(game).hand, detail_of(decision)):
            outlook.win += PICK_OF_THE_DRAW * win_of_a_turn(outlook)
            outlook.turns -= PICK_OF_THE_DRAW
        return outlook

    if length >= 0 and outlook.turns < NEVER:
        planner.line.length = length + 1
        planner.line.outlook = outlook
        planner.line.cost = cost_of(outlook, planner.ambition)
        planner.line.errand = errand_of(game)
        consider(planner.found, &planner.line)
        if planner.line.cost == planner.found.lines[0].cost and planner.breadth != THOROUGH:
            planner.hopeless = planner.line.cost + turns_behind(planner, FAR_BEHIND)
        if kind_of(decision) == END:
            try_afterthoughts(planner, game, length)
    return outlook


cdef void try_afterthoughts(Planner* planner, State* game, int length) noexcept nogil:
    cdef Event decisions[MAX_MOVES]
    cdef State after
    cdef int index
    if game.step != VISITING or breadth_now(planner) <= PLAIN:
        return
    if not mover(game).tiles & YELLOW_TILE and not holds(mover(game).hand, FAMILY_CARD):
        return
    if planner.line.cost - planner.found.lines[0].cost > turns_behind(planner, CLOSE_BEHIND):
        return
    for index in range(generate(game, decisions)):
        if is_afterthought(game, decisions[index]):
            after = game[0]
            advance(&after, decisions[index], planner.guess)
            if is_chance(&after):
                attempt(planner, game, decisions[index], length)
            else:
                planner.line.decisions[length] = decisions[index]
                attempt(planner, &after, event(END, 0), length + 1)


cdef Outlook expect(Planner* planner, State* game, int length) noexcept nogil:
    # A card stays face down: the network knows what one is worth on average.
    cdef Outcome outcomes[MAX_OUTCOMES]
    cdef State after
    cdef Outlook mean = Outlook(0, 0)
    cdef int index
    if game.step == DEALING:
        after = game[0]
        apply_outcome(&after, Outcome(UNKNOWN_CARD, 1))
        return explore(planner, &after, length)
    for index in range(list_outcomes(game, outcomes)):
        after = game[0]
        apply_outcome(&after, outcomes[index])
        add_share(&mean, explore(planner, &after, ROLLED), outcomes[index].chance)
    return mean


cdef void consider(Shortlist* found, const Line* line) noexcept nogil:
    # Lines of exactly one value are the same turn in another order: the shorter stays.
    cdef int index, alike = 0, gap = found.size
    if found.size == found.most and line.cost > found.lines[found.size - 1].cost:
        return
    for index in range(found.size):
        if found.lines[index].cost == line.cost:
            if line.length < found.lines[index].length:
                found.lines[index] = line[0]
            return
        if found.lines[index].errand == line.errand:
            alike += 1
            if alike == found.most_alike:
                gap = index
    if gap == found.most:
        gap -= 1
    elif gap == found.size:
        found.size += 1
    elif line.cost > found.lines[gap].cost:
        return
    insert(found, gap, line)


cdef void insert(Shortlist* found, int gap, const Line* line) noexcept nogil:
    # Overwrites the entry at `gap`, and keeps those up to it in order.
    while gap and found.lines[gap - 1].cost > line.cost:
        found.lines[gap] = found.lines[gap - 1]
        gap -= 1
    found.lines[gap] = line[0]
