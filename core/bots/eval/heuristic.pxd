# A heuristic for the turns that a player still needs: add up what they own, as if in lira.
#
# It knows nothing of the board or of rivals. It makes the weaker bots short-sighted, and it
# plays the first games from which the network learns.

from ...rules.belongings cimport copies_of, hand_size
from ...rules.bits cimport count_bits
from ...rules.goods cimport JEWEL, count_of, total
from ...rules.state cimport LIRA_CARD, Player, State
from ...rules.tables cimport PRINTED
from .needs cimport price_of_gems, purse

# In lira.
cdef enum:
    A_TURN = 6
    A_RUBY = 32
    AN_EXTENSION = 9
    A_TILE = 6
    A_GOOD = 2
    A_JEWEL = 3
    A_CARD = 1
    AN_ASSISTANT = 1


cdef inline float heuristic_turns(const State* game, int seat) noexcept nogil:
    cdef const Player* me = &game.players[seat]
    cdef int to_go = game.goal - me.rubies
    cdef int extensions_left = PRINTED.full_capacity - me.capacity
    cdef int useful_lira = PRINTED.extension_price * extensions_left
    if game.gem_price <= PRINTED.last_gem_price:
        useful_lira = max(useful_lira, price_of_gems(game, min(to_go, 2)))
    cdef int owned = (
        min(purse(me), useful_lira)
        + A_GOOD * total(me.goods) + (A_JEWEL - A_GOOD) * count_of(me.goods, JEWEL)
        + AN_EXTENSION * (me.capacity - 2 if extensions_left else 1)
        + A_TILE * count_bits(me.tiles)
        + A_CARD * min(hand_size(me) - copies_of(me.hand, LIRA_CARD), 2)
        + AN_ASSISTANT * min(me.stack, 2)
    )
    # No wealth is as good as the rubies themselves, so the estimate only tends to one turn.
    cdef float turns = <float>(A_RUBY * (to_go + 1) - owned) / A_TURN
    return 1 + (turns if turns > 1 else 1 / (2 - turns))
