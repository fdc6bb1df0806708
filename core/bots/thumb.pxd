# A rule of thumb for the turns that a player still needs: add up what they own, as if in lira.
#
# It knows nothing of the board or of rivals. It makes the weaker bots short-sighted, and it
# plays the first games from which the network learns.

from ..rules.belongings cimport copies_of
from ..rules.bits cimport has
from ..rules.goods cimport GOOD_KINDS, JEWEL, count_of
from ..rules.state cimport CARD_KINDS, POLICE_STATION, Player, State
from .needs cimport price_of_gems, purse

cdef extern from *:
    """
    static float TH[32] = {30, 7, 1.9, 3.0, 9, 9, 7, 7, 8, 0, 3, 3, 3, 4, 1.5, 2, 2, 5, 5, 3, 3, 1.2, 2, 0.3, 0.25, 1.0};
    """
    float TH[32]


cdef inline float by_thumb(const State* game, int seat) noexcept nogil:
    cdef const Player* me = &game.players[seat]
    cdef int index, to_go = game.goal - me.rubies
    cdef float tools = 0, goods = 0
    for index in range(GOOD_KINDS):
        goods += count_of(me.goods, index) * (TH[3] if index == JEWEL else TH[2])
        if has(me.tiles, index):
            tools += TH[5 + index] * (0.4 if has(me.tiles, index ^ 1) else 1)
    for index in range(CARD_KINDS):
        tools += min(copies_of(me.hand, index), 2) * TH[9 + index]
    tools += TH[19] * min(me.unknown, 2) + TH[20] * (me.family == POLICE_STATION)
    tools += TH[4] * (me.capacity - 2 if me.capacity < 5 else 1)
    cdef float lira = min(purse(me), price_of_gems(game, min(to_go, 2))) * TH[25]
    cdef float owned = lira + goods + tools * min(1, TH[23] + TH[24] * to_go)
    owned += TH[21] * me.stack + TH[22] * (me.stack > 0)
    return 1 + max(to_go * TH[0] - owned, 0.1 * (to_go * TH[0] - owned) + 3) / TH[1] + 1
