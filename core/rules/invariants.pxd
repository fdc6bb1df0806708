# What is true of every game after every event. The checked build tests it as it plays.

from .belongings cimport copies_of, count_cards, one_card
from .bits cimport bit, count_bits, has
from .goods cimport GOOD_KINDS, JEWEL, ONE_OF_EACH, covers
from .state cimport (
    CARD_COUNT, CARD_KINDS, Cards, DEALING, DEMAND_TILES, FOUNTAIN, HIGHEST_ROLL, LAST_DELIVERY,
    MAIL_LINE_COUNT, NOWHERE, PLACE_COUNT, Player, State,
)
from .tables cimport PRINTED


cdef inline const char* broken_invariant(const State* game) noexcept nogil:
    # The name of one that does not hold, or NULL.
    cdef int index
    if game.step > DEALING or game.seat >= game.seats or game.round < 1:
        return "turn"
    if game.governor > HIGHEST_ROLL or game.smuggler > HIGHEST_ROLL:
        return "Governor and Smuggler"
    if game.mail_line >= MAIL_LINE_COUNT or game.delivery > LAST_DELIVERY + 1:
        return "tracks"
    if game.gem_price > PRINTED.last_gem_price + 1:
        return "gem price"
    for index in range(2):
        if max(game.markets[index].shown, game.markets[index].top + 1) > DEMAND_TILES:
            return "demand tiles"
    for index in range(game.seats):
        if not is_sound(&game.players[index]):
            return "player"
    if not keeps_its_tiles(game):
        return "Mosque tiles"
    if not keeps_its_cards(game):
        return "cards"
    return NULL


cdef inline bint is_sound(const Player* player) noexcept nogil:
    cdef int card
    for card in range(CARD_KINDS):
        if copies_of(player.shown, card) > copies_of(player.hand, card):
            return False
    return (
        player.lira >= 0
        and player.rubies <= 22
        and player.capacity <= PRINTED.full_capacity
        and covers(player.capacity * ONE_OF_EACH, player.goods)
        and player.stack + count_bits(player.assistants) == 4 + has(player.tiles, JEWEL)
        and player.assistants < bit(PLACE_COUNT + 1)
        and not player.assistants & (bit(NOWHERE) | bit(FOUNTAIN))
        and NOWHERE < player.place <= PLACE_COUNT
        and NOWHERE < player.family <= PLACE_COUNT
    )


cdef inline bint keeps_its_tiles(const State* game) noexcept nogil:
    cdef int good, seat, owners
    for good in range(GOOD_KINDS):
        owners = 0
        for seat in range(game.seats):
            owners += has(game.players[seat].tiles, good)
        if owners != game.tiles_taken[good] or owners > 4:
            return False
    return True


cdef inline bint keeps_its_cards(const State* game) noexcept nogil:
    cdef Cards everywhere = game.unseen
    cdef int index, unknown = 0
    if game.pile_size > CARD_COUNT:
        return False
    for index in range(game.pile_size):
        everywhere += one_card(game.pile[index])
    for index in range(game.seats):
        everywhere += game.players[index].hand
        unknown += game.players[index].unknown
    return everywhere == PRINTED.deck and count_cards(game.unseen) == game.deck_size + unknown
