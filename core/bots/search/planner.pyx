"""Tries every sensible way through a turn, and keeps the best: see `planner.pxd`."""

cimport cython

from ...notation cimport move_of
from ...rules.belongings cimport holds
from ...rules.event cimport DISCARD, END, MAX_MOVES, detail_of, event, kind_of
from ...rules.scoring cimport end_turn
from ...rules.state cimport (
    DEALING, FAMILY_CARD, PLACE_COUNT, UNKNOWN_CARD, VISITING, YELLOW_TILE, is_chance, mover,
)
from ...rules.turn cimport apply, generate
from ..eval.evaluator cimport estimate, set_up_evaluator, turns_to_go
from .candidates cimport PLAIN, THOROUGH, USUAL, is_afterthought, list_candidates
from .luck cimport MAX_OUTCOMES, Outcome, advance, apply_outcome, fraction, list_outcomes

cdef enum:
    IMAGINED = -1     # in place of a line's length, once past a chance event
    STAMINA = 3000    # positions after which a plan narrows: a huge hand allows millions

cdef float NEVER = 1e9
cdef float CLOSE_BEHIND = 0.5      # turns behind the best line that an afterthought might make up
cdef float PICK_OF_THE_DRAW = 0.1  # turns gained by seeing a card before throwing one away


@cython.final
cdef class Worker:
    """One thread's planner, for one table. `Evaluator` and `Planner` explain the arguments."""

    def __cinit__(
        self, Game game not None, Network network not None, float learned, float rival_weight
    ):
        self.planner.rival_weight = rival_weight
        self.network = network
        self.planner.breadth = USUAL
        set_up_evaluator(&self.planner.evaluator, game, network, learned)


cdef void plan(Planner* planner, State* game, Shortlist* found) noexcept nogil:
    begin(planner, game)
    planner.found = found
    found.size = 0
    explore(planner, game, 0)
    if planner.rival_weight:
        mind_rivals(planner, game, found)


cdef void mind_rivals(Planner* planner, State* game, Shortlist* found) noexcept nogil:
    # Sorts the lines again, now that each is also judged by what it leaves to the others.
    cdef Line line
    cdef int index
    for index in range(found.size):
        line = found.lines[index]
        line.cost = cost_of(planner, game, &line)
        insert(found, index, &line)


cdef float cost_of(Planner* planner, const State* game, const Line* line) noexcept nogil:
    cdef State after = game[0]
    cdef float theirs = 0
    cdef int seat
    follow(planner, &after, line)
    if after.seat == game.seat:
        end_turn(&after)
    for seat in range(game.seats):
        if seat != game.seat:
            theirs += estimate(&planner.evaluator, &after, seat)
    return line.turns - planner.rival_weight * theirs / (game.seats - 1)


cdef Line best_line(Planner* planner, State* game) noexcept nogil:
    cdef Shortlist found
    found.most = 4 if planner.rival_weight else 1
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
        line.turns = turns_to_go(&planner.evaluator, &after, game.seat)
    elif is_chance(&after):
        line.turns = expect(planner, &after)
    else:
        line.turns = explore(planner, &after, IMAGINED)
    line.cost = cost_of(planner, game, line)


cdef tuple moves_of(State* game, const Line* line):
    cdef State after = game[0]
    moves = []
    while len(moves) < line.length and not is_chance(&after):
        apply(&after, line.decisions[len(moves)])
        moves.append(move_of(line.decisions[len(moves)]))
    return tuple(moves)


cdef inline void begin(Planner* planner, const State* game) noexcept nogil:
    planner.seat = game.seat
    planner.tired_at = planner.judged + STAMINA * (3 if planner.breadth == THOROUGH else 1)


cdef inline Breadth breadth_now(const Planner* planner) noexcept nogil:
    if planner.judged >= planner.tired_at and planner.breadth > PLAIN:
        return PLAIN
    return planner.breadth


cdef float explore(Planner* planner, State* game, int length) noexcept nogil:
    # The fewest turns to go that the rest of this turn can give. `length` decisions led here.
    cdef Event decisions[MAX_MOVES]
    cdef float best = NEVER
    cdef int index
    for index in range(list_candidates(game, breadth_now(planner), decisions)):
        best = min(best, attempt(planner, game, decisions[index], length))
    return best


cdef float attempt(Planner* planner, State* game, Event decision, int length) noexcept nogil:
    cdef State after = game[0]
    cdef float turns
    advance(&after, decision, planner.guess)
    if length != IMAGINED:
        planner.line.decisions[length] = decision
    if kind_of(decision) == END:
        planner.judged += 1
        turns = turns_to_go(&planner.evaluator, &after, planner.seat)
    elif is_chance(&after):
        turns = expect(planner, &after)
    elif length != IMAGINED:
        return explore(planner, &after, length + 1)
    elif kind_of(decision) == DISCARD and not holds(mover(game).hand, detail_of(decision)):
        return explore(planner, &after, IMAGINED) - PICK_OF_THE_DRAW
    else:
        return explore(planner, &after, IMAGINED)

    if length != IMAGINED:
        planner.line.length = length + 1
        planner.line.turns = planner.line.cost = turns
        planner.line.errand = mover(game).place * (PLACE_COUNT + 1) + game.turn.site
        consider(planner.found, &planner.line)
        if kind_of(decision) == END and turns - planner.found.lines[0].turns < CLOSE_BEHIND:
            try_afterthoughts(planner, game, length)
    return turns


cdef void try_afterthoughts(Planner* planner, State* game, int length) noexcept nogil:
    cdef Event decisions[MAX_MOVES]
    cdef State after
    cdef int index
    if game.step != VISITING or breadth_now(planner) <= PLAIN:
        return
    if not mover(game).tiles & YELLOW_TILE and not holds(mover(game).hand, FAMILY_CARD):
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


cdef float expect(Planner* planner, State* game) noexcept nogil:
    # A card stays face down: the network knows what one is worth on average.
    cdef Outcome outcomes[MAX_OUTCOMES]
    cdef State after
    cdef float turns = 0
    cdef int index
    if game.step == DEALING:
        after = game[0]
        apply_outcome(&after, Outcome(UNKNOWN_CARD, 1))
        return explore(planner, &after, IMAGINED)
    for index in range(list_outcomes(game, outcomes)):
        after = game[0]
        apply_outcome(&after, outcomes[index])
        turns += outcomes[index].chance * explore(planner, &after, IMAGINED)
    return turns


cdef void consider(Shortlist* found, const Line* line) noexcept nogil:
    # Lines of exactly one value are the same turn in another order: the shorter stays.
    cdef int index, alike = 0, gap = found.size
    if found.size == found.most and line.turns > found.lines[found.size - 1].turns:
        return
    for index in range(found.size):
        if found.lines[index].turns == line.turns:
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
    elif line.turns > found.lines[gap].turns:
        return
    insert(found, gap, line)


cdef void insert(Shortlist* found, int gap, const Line* line) noexcept nogil:
    # Overwrites the entry at `gap`, and keeps those up to it in order.
    while gap and found.lines[gap - 1].cost > line.cost:
        found.lines[gap] = found.lines[gap - 1]
        gap -= 1
    found.lines[gap] = line[0]
