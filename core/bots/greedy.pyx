"""The best single turn, by a simple evaluation."""

from ..game cimport Game
from ..notation cimport move_of
from ..rules cimport event as kinds
from ..rules.belongings cimport hand_size
from ..rules.bits cimport count_bits
from ..rules.chance cimport outcome
from ..rules.event cimport Event, MAX_EVENTS, kind_of, roll
from ..rules.goods cimport count_of
from ..rules.state cimport (
    DEALING, GEMSTONE_DEALER, MOVING, Player, ROLLING_ACTION, State, WAINWRIGHT, is_chance,
)
from ..rules.turn cimport apply, generate


cdef double worth(State* game, int seat) noexcept nogil:
    cdef Player* me = &game.players[seat]
    cdef double value = 30 * me.rubies + min(me.lira, 25) + 2 * min(hand_size(me), 3)
    cdef int good
    value += 12 * (me.capacity - 2) + 6 * count_bits(me.tiles)
    for good in range(4):
        value += count_of(me.goods, good) * (2.5 if good == 3 else 1.7)
    if me.lira >= game.gem_price and game.reach[me.place][0] >> GEMSTONE_DEALER & 1:
        value += 4
    if me.lira >= 7 and me.capacity < 5 and game.reach[me.place][0] >> WAINWRIGHT & 1:
        value += 1
    value += (game.round * 7919 + me.place * me.place * 104729) * (game.round + me.place) % 101 / 50.0
    return value + 2 * min(me.stack, 1) + 0.6 * me.stack


cdef double best_of(State* game, int seat, int extras, Event* best) noexcept nogil:
    cdef Event events[MAX_EVENTS]
    cdef Event unused
    cdef State child
    cdef double value, most = -1e9
    cdef int index, extra
    if is_chance(game):
        if game.step == DEALING and game.turn.after_deal == MOVING:
            return worth(game, seat) + 2
        child = game[0]
        apply(&child, roll(3, 4) if game.step == ROLLING_ACTION else outcome(game, 0))
        return best_of(&child, seat, extras, &unused)
    for index in range(generate(game, events)):
        extra = kind_of(events[index]) >= kinds.YELLOW
        if extra > extras:
            continue
        child = game[0]
        apply(&child, events[index])
        if kind_of(events[index]) == kinds.END:
            value = worth(&child, seat)
        else:
            value = best_of(&child, seat, extras - extra, &unused) - 0.01
        if value > most:
            most = value
            best[0] = events[index]
    return most


def best_move(Game view):
    cdef State game = view.state
    cdef Event best = 0
    with nogil:
        best_of(&game, game.seat, 1, &best)
    return move_of(best)
