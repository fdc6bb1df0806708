"""A seat's chance of winning, and the turns that it still needs: see `evaluator.pxd`."""

from ...rng cimport Rng, below, next_random
from ...rules.belongings cimport copies_of, hand_size
from ...rules.chance cimport sample_outcome
from ...rules.event cimport END, Event, MAX_MOVES, kind_of
from ...rules.goods cimport GOOD_KINDS, total
from ...rules.scoring cimport is_last_round
from ...rules.state cimport GOOD_CARD, Player, SETTLING, is_chance
from ...rules.turn cimport apply, generate
from .features cimport FEATURE_WORDS, Features, describe, set_up_describer
from .heuristic cimport heuristic_turns
from .needs cimport purse
from .network cimport predict

from ... import layouts

cdef float TURNS_A_RUBY = 3       # for ranking those whom the end of the game left short
cdef float BEST_TIE_BREAK = 0.7   # in turns: no sum of lira is worth a round, or another ruby
cdef float USUAL_LEFTOVER = 8     # the lira that earn half of that

cdef int NEWTON_STEPS = 4

cdef uint64_t MIXERS[FEATURE_WORDS]
cdef Rng mixing = 0
cdef int mixer
for mixer in range(FEATURE_WORDS):
    MIXERS[mixer] = next_random(&mixing) | 1


cdef int printed_index(Game game):
    printed = list(layouts.LAYOUTS.values())
    return printed.index(game.layout) if game.layout in printed else -1


cdef void set_up_evaluator(Evaluator* evaluator, Game game, Network network, float learned):
    evaluator.weights = network.weights
    evaluator.learned = learned
    set_up_describer(&evaluator.describer, &game.state, printed_index(game))


cdef inline uint64_t key_of(const Features* row) noexcept nogil:
    cdef uint64_t key = 0
    cdef int word
    for word in range(FEATURE_WORDS):
        key += (row.words[word] ^ (row.words[word] >> 31)) * MIXERS[word]
    return key


def features_hash():
    """A name for what the network is told: a digest of its rows over four fixed random games."""
    cdef Event events[MAX_MOVES]
    cdef Describer describer
    cdef Features row
    cdef Game game
    cdef Rng rng = 0, digest = 0
    cdef Event played
    for players, layout in enumerate([*layouts.LAYOUTS, range(16, 0, -1)], 2):
        game = Game(players, layout, "after" if players == 3 else "before")
        set_up_describer(&describer, &game.state, printed_index(game))
        while game.state.step < SETTLING or is_chance(&game.state):
            if is_chance(&game.state):
                played = sample_outcome(&game.state, &rng)
            else:
                played = events[below(&rng, generate(&game.state, events))]
            apply(&game.state, played)
            if kind_of(played) == END:
                describe(&describer, &game.state, below(&rng, game.state.seats), &row)
                digest ^= key_of(&row)
                digest = next_random(&digest)
    return f"{digest:016x}"


cdef inline Outlook ask_network(Evaluator* evaluator, const State* game, int seat) noexcept nogil:
    cdef Features row
    describe(&evaluator.describer, game, seat, &row)
    cdef uint64_t key = key_of(&row)
    cdef Remembered* entry = &evaluator.remembered[(key >> 40) % REMEMBERED]
    if entry.key != key:
        entry.key = key
        entry.outlook = predict(evaluator.weights, &evaluator.sums[seat], &row)
    return entry.outlook


cdef float standing(const State* game, int seat) noexcept nogil:
    # Falls as the final rank rises, counting the cards that are yet to be settled.
    cdef const Player* me = &game.players[seat]
    cdef int to_go = game.goal - me.rubies
    cdef int goods = min(total(me.goods) + copies_of(me.hand, GOOD_CARD), GOOD_KINDS * me.capacity)
    cdef double leftover = purse(me) + goods / 25.0 + hand_size(me) / 1000.0
    if game.step == SETTLING and seat < game.seat:
        leftover = me.lira + total(me.goods) / 25.0 + hand_size(me) / 1000.0
    cdef double tie_break = BEST_TIE_BREAK * leftover / (leftover + USUAL_LEFTOVER)
    return to_go * (TURNS_A_RUBY if to_go > 0 else BEST_TIE_BREAK) - tie_break


cdef float share_of_the_lead(const State* game, int seat) noexcept nogil:
    # If the game ended now, once everyone had settled.
    cdef float theirs, mine = standing(game, seat)
    cdef int other, tied = 0
    for other in range(game.seats):
        theirs = standing(game, other)
        if theirs < mine:
            return 0
        tied += theirs == mine
    return 1.0 / tied


cdef inline bint has_finished(const State* game, int seat) noexcept nogil:
    return (seat < game.seat or game.step >= SETTLING) and is_last_round(game)


cdef bint is_decided(const State* game, int seat) noexcept nogil:
    return has_finished(game, seat) and (game.step >= SETTLING or not share_of_the_lead(game, seat))


cdef Outlook evaluate(Evaluator* evaluator, const State* game, int seat) noexcept nogil:
    cdef Outlook outlook = Outlook(0, 0)
    if has_finished(game, seat):
        if is_decided(game, seat):
            outlook.win = share_of_the_lead(game, seat)
        else:
            outlook = ask_network(evaluator, game, seat)
        outlook.turns = standing(game, seat)
        return outlook
    if evaluator.learned > 0:
        outlook = ask_network(evaluator, game, seat)
    if evaluator.learned < 1:
        outlook.turns += (1 - evaluator.learned) * (heuristic_turns(game, seat) - outlook.turns)
    outlook.turns = max(outlook.turns, 1 - BEST_TIE_BREAK)
    return outlook


cdef void evaluate_all(Evaluator* evaluator, const State* game, Outlook* outlooks) noexcept nogil:
    # Each seat's own verdict is a little hopeful. Scaling everyone's odds alike corrects that
    # without drawing the chances together, as scaling the chances would.
    cdef double whole, slope, win, scale
    cdef int seat
    for seat in range(game.seats):
        outlooks[seat] = evaluate(evaluator, game, seat)
    for _ in range(NEWTON_STEPS):
        whole = slope = 0
        for seat in range(game.seats):
            whole += outlooks[seat].win
            slope += outlooks[seat].win * (1 - outlooks[seat].win)
        scale = min(max(1 + (1 - whole) / (slope + 1e-9), 0.5), 2)
        for seat in range(game.seats):
            win = outlooks[seat].win
            outlooks[seat].win = scale * win / (1 - win + scale * win)
    whole = 0
    for seat in range(game.seats):
        whole += outlooks[seat].win
    for seat in range(game.seats):
        outlooks[seat].win = outlooks[seat].win / whole if whole else 1.0 / game.seats
