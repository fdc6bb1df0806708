"""Turns the struct into the plain data that `snapshot_types.py` describes."""

from .notation cimport card_names
from .rules.bits cimport has
from .rules.goods cimport GOOD_KINDS, Goods, count_of
from .rules.places cimport demand_at, mosque_need
from .rules.scoring cimport is_last_round
from .rules.state cimport (
    ACTION, AT_TOLL, FOLLOW_UP, LAST_DELIVERY, MAX_NEUTRALS, PLACE_COUNT, Player, USING_RED_TILE,
    mover,
)
from .rules.tables cimport PRINTED, SOLD_OUT
from .rules.travel cimport toll_due

from typing import get_args

from .components import CARDS, GOODS, REACHES
from .snapshot_types import Step

cdef tuple STEPS = get_args(Step)
cdef tuple CARD_NAMES = tuple(CARDS), GOOD_NAMES = GOODS


cdef list counts(Goods goods):
    return [count_of(goods, 0), count_of(goods, 1), count_of(goods, 2), count_of(goods, 3)]


cdef list members(unsigned bits):
    cdef int index
    return [index for index in range(PLACE_COUNT + 1) if has(bits, index)]


cdef object demand(State* game, int market):
    return counts(demand_at(game, market)) if game.markets[market].shown else None


cdef dict seat_snapshot(Player* player):
    cdef int good
    cards = card_names(player.hand)
    return {
        "place": player.place,
        "stack": player.stack,
        "assistants": members(player.assistants),
        "family": player.family,
        "lira": player.lira,
        "rubies": player.rubies,
        "capacity": player.capacity,
        "goods": counts(player.goods),
        "tiles": [GOOD_NAMES[good] for good in range(GOOD_KINDS) if has(player.tiles, good)],
        "cards": ["?"] * player.unknown + cards if player.unknown else cards,
    }


cdef dict snapshot_of(State* game):
    cdef int index
    needs = [mosque_need(game, index) for index in range(GOOD_KINDS)]
    neutrals = [game.neutrals[index] for index in range(MAX_NEUTRALS) if game.neutrals[index]]
    neutrals.sort()
    return {
        "round": game.round,
        "governor": game.governor or None,
        "smuggler": game.smuggler or None,
        "neutrals": neutrals,
        "mail": game.mail_line,
        "sultan": game.delivery if game.delivery <= LAST_DELIVERY else None,
        "gem": game.gem_price if game.gem_price <= PRINTED.last_gem_price else None,
        "mosque": [None if need == SOLD_OUT else need for need in needs],
        "large": demand(game, 0),
        "small": demand(game, 1),
        "deck": game.deck_size,
        "pile": [CARD_NAMES[game.pile[index]] for index in range(game.pile_size)],
        "seats": [seat_snapshot(&game.players[index]) for index in range(game.seats)],
        "goal": game.goal,
        "last_round": is_last_round(game),
        "setup": bool(game.setting_up),
        "seat": game.seat,
        "step": STEPS[game.step],
        "reach": list(REACHES[game.turn.reach]),
        "site": game.turn.site or mover(game).place,
        "action_open": game.turn.open & ACTION != 0,
        "follow_up": game.turn.open & FOLLOW_UP != 0,
        "toll": toll_due(game) if game.step == AT_TOLL else 0,
        "lost": counts(game.turn.lost),
        "to_catch": members(game.turn.to_catch),
        "dice": [game.turn.low_die, game.turn.high_die] if game.step == USING_RED_TILE else None,
        "bet": game.turn.bet or None,
    }
