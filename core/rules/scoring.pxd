# The end of a turn, of the last round and of the game.

from libc.stdint cimport int64_t
from libc.string cimport memset

from .belongings cimport hand_size
from .bits cimport only_if
from .goods cimport total
from .state cimport MAX_SEATS, MOVING, OVER, Player, SETTLING, State, Turn


cdef inline bint is_last_round(const State* game) noexcept nogil:
    cdef int seat
    cdef bint reached = False
    for seat in range(MAX_SEATS):
        reached |= game.players[seat].rubies >= game.goal
    return reached


cdef inline void end_turn(State* game) noexcept nogil:
    cdef bint settling = game.step == SETTLING
    cdef bint round_is_over = game.seat + 1 == game.seats
    memset(&game.turn, 0, sizeof(Turn))
    game.seat = only_if(not round_is_over, game.seat + 1)
    game.step = SETTLING if settling else MOVING
    if is_last_round(game) and round_is_over:
        game.step = OVER if settling else SETTLING
    else:
        game.round += round_is_over


cdef inline int64_t lead_over(const Player* a, const Player* b) noexcept nogil:
    # Positive if `a` ranks above `b`: by rubies, then the tie-breaks of lira, goods and cards.
    if a.rubies != b.rubies:
        return a.rubies - b.rubies
    if a.lira != b.lira:
        return a.lira - b.lira
    if total(a.goods) != total(b.goods):
        return total(a.goods) - total(b.goods)
    return hand_size(a) - hand_size(b)


cdef inline int rank_of(const State* game, int seat) noexcept nogil:
    # From 1. Players who are still tied share a rank, and so a win.
    cdef int other, rank = 1
    for other in range(game.seats):
        rank += other != seat and lead_over(&game.players[other], &game.players[seat]) > 0
    return rank
