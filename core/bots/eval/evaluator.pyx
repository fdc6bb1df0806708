"""The turns that a seat still needs: see `evaluator.pxd`."""

from ...rules.belongings cimport copies_of, hand_size
from ...rules.goods cimport GOOD_KINDS, total
from ...rules.scoring cimport is_last_round
from ...rules.state cimport GOOD_CARD, Player, SETTLING
from .features cimport FEATURE_WORDS, describe, describe_table
from .heuristic cimport heuristic_turns
from .needs cimport purse
from .network cimport predict

from ...layouts import LAYOUTS

cdef float TURNS_A_RUBY = 3       # for ranking those whom the end of the game left short
cdef float BEST_TIE_BREAK = 0.7   # in turns: no sum of lira is worth a round, or another ruby
cdef float USUAL_LEFTOVER = 8     # the lira that earn half of that


cdef void set_up_evaluator(Evaluator* evaluator, Game game, Network network, float learned):
    printed = list(LAYOUTS.values())
    evaluator.printed = printed.index(game.layout) if game.layout in printed else -1
    evaluator.weights = &network.weights
    evaluator.learned = learned
    evaluator.table = describe_table(&game.state, evaluator.printed)


cdef Features features_of(const Evaluator* evaluator, const State* game, int seat) noexcept nogil:
    return describe(game, seat, evaluator.printed, &evaluator.table)


cdef float ask_network(Evaluator* evaluator, const State* game, int seat) noexcept nogil:
    cdef Features row = features_of(evaluator, game, seat)
    cdef uint64_t key = 0
    cdef int word
    for word in range(FEATURE_WORDS):
        key = (key ^ (key >> 29) ^ row.words[word]) * 0x9E3779B97F4A7C15ULL
    cdef Verdict* verdict = &evaluator.verdicts[(key >> 40) % REMEMBERED]
    if verdict.key != key:
        verdict.key = key
        verdict.turns = predict(evaluator.weights, &evaluator.sums[seat], &row)
    return verdict.turns


cdef float estimate(Evaluator* evaluator, const State* game, int seat) noexcept nogil:
    cdef float turns = 0
    if evaluator.learned > 0:
        turns += evaluator.learned * ask_network(evaluator, game, seat)
    if evaluator.learned < 1:
        turns += (1 - evaluator.learned) * heuristic_turns(game, seat)
    return max(turns, 1 - BEST_TIE_BREAK)


cdef float standing(const State* game, const Player* me) noexcept nogil:
    # Falls as the final rank rises, counting the cards that are yet to be settled.
    cdef int to_go = game.goal - me.rubies
    cdef int goods = min(total(me.goods) + copies_of(me.hand, GOOD_CARD), GOOD_KINDS * me.capacity)
    cdef double leftover = purse(me) + goods / 25.0 + hand_size(me) / 1000.0
    cdef double tie_break = BEST_TIE_BREAK * leftover / (leftover + USUAL_LEFTOVER)
    return to_go * (TURNS_A_RUBY if to_go > 0 else BEST_TIE_BREAK) - tie_break


cdef float turns_to_go(Evaluator* evaluator, const State* game, int seat) noexcept nogil:
    cdef const Player* me = &game.players[seat]
    cdef bint has_played = seat < game.seat or game.step >= SETTLING
    if me.rubies >= game.goal or has_played and is_last_round(game):
        return standing(game, me)
    return estimate(evaluator, game, seat)
