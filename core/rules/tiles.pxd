# The powers of the red, green and yellow Mosque tiles. The blue one acts once, in `take_tile`.

from .belongings cimport collect_assistant
from .bits cimport only_if
from .event cimport Event, FOUR, GREEN, KEEP, REROLL, YELLOW
from .goods cimport one
from .offers cimport offer, offer_goods_with_room, offer_places
from .places cimport reward_roll
from .state cimport (
    FABRIC_WAREHOUSE, FOLLOW_UP, FRUIT_WAREHOUSE, GREEN_TILE, Places, Player, RED_TILE, REROLLED,
    ROLLING_ACTION, State, USED_YELLOW, USING_RED_TILE, YELLOW_TILE, mover,
)
from .tables cimport PRINTED


# Red: change the roll at the Black Market or the Tea House

cdef inline void roll_for_action(State* game, int low_die, int high_die) noexcept nogil:
    if mover(game).tiles & RED_TILE and not game.turn.done & REROLLED:
        game.turn.low_die = low_die
        game.turn.high_die = high_die
        game.step = USING_RED_TILE
    else:
        reward_roll(game, low_die + high_die)


cdef inline Event* offer_red(State* game, Event* out) noexcept nogil:
    out = offer(out, KEEP, True)
    out = offer(out, REROLL, True)
    return offer(out, FOUR, game.turn.low_die < 4)


cdef inline void keep_dice(State* game) noexcept nogil:
    reward_roll(game, game.turn.low_die + game.turn.high_die)


cdef inline void turn_die_to_four(State* game) noexcept nogil:
    reward_roll(game, 4 + game.turn.high_die)


cdef inline void reroll(State* game) noexcept nogil:
    game.turn.done |= REROLLED
    game.step = ROLLING_ACTION


# Green: buy one more good after filling up

cdef inline Event* offer_green(State* game, Event* out) noexcept nogil:
    cdef Player* me = mover(game)
    cdef bint filled = FABRIC_WAREHOUSE <= game.turn.site <= FRUIT_WAREHOUSE
    if filled and me.tiles & GREEN_TILE and me.lira >= PRINTED.fee:
        return offer_goods_with_room(out, GREEN, me)
    return out


cdef inline void use_green(State* game, int good) noexcept nogil:
    mover(game).lira -= PRINTED.fee
    mover(game).goods += one(good)
    game.turn.open &= ~FOLLOW_UP


# Yellow: call an assistant back

cdef inline Event* offer_yellow(State* game, Event* out) noexcept nogil:
    cdef Player* me = mover(game)
    cdef Places away = only_if(me.tiles & YELLOW_TILE != 0, me.assistants)
    away = only_if(me.lira >= PRINTED.fee, only_if(not game.turn.done & USED_YELLOW, away))
    return offer_places(out, YELLOW, away) if away else out


cdef inline void use_yellow(State* game, int place) noexcept nogil:
    mover(game).lira -= PRINTED.fee
    collect_assistant(mover(game), place)
    game.turn.done |= USED_YELLOW
