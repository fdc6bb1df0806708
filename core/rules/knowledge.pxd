# Who knows which cards. Nothing else in a game is hidden: the deck has no order until it is drawn.

from .belongings cimport copies_of, count_cards
from .state cimport CARD_KINDS, Cards, Player, State


cdef inline Cards hidden_faces(const Player* player) noexcept nogil:
    return player.hand - player.shown


cdef inline void forget_hand(State* game, int seat) noexcept nogil:
    # Leaves only what everyone knows of this hand.
    cdef Player* player = &game.players[seat]
    cdef Cards hidden = hidden_faces(player)
    player.hand = player.shown
    player.unknown += count_cards(hidden)
    game.unseen += hidden


cdef inline void keep_view_of(State* game, int viewer) noexcept nogil:
    # A viewer who is no seat is a spectator.
    cdef int seat
    for seat in range(game.seats):
        if seat != viewer:
            forget_hand(game, seat)


cdef inline bint are_unseen(const State* game, Cards cards) noexcept nogil:
    cdef int card
    for card in range(CARD_KINDS):
        if copies_of(cards, card) > copies_of(game.unseen, card):
            return False
    return True


cdef inline void name_cards(State* game, int seat, Cards cards) noexcept nogil:
    # Gives faces to unknown cards. They must be unseen, and the seat must hold that many.
    game.players[seat].hand += cards
    game.players[seat].unknown -= count_cards(cards)
    game.unseen -= cards
