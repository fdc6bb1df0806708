# What several rules do to a player's wheelbarrow, assistants and cards.

from .bits cimport bit
from .goods cimport Goods, ONE_OF_EACH, smaller_counts
from .state cimport (
    CARD_KINDS, Cards, DEALING, Player, State, Step, UNKNOWN_CARD, mover,
)


cdef inline Goods what_fits(const Player* me, Goods goods) noexcept nogil:
    return smaller_counts(goods, me.capacity * ONE_OF_EACH - me.goods)


cdef inline void gain(State* game, Goods goods) noexcept nogil:
    cdef Goods kept = what_fits(mover(game), goods)
    mover(game).goods += kept
    game.turn.lost += goods - kept


cdef inline void collect_assistant(Player* me, int place) noexcept nogil:
    me.assistants &= ~bit(place)
    me.stack += 1


cdef inline Cards one_card(int card) noexcept nogil:
    return <Cards>1 << (4 * card)


cdef inline Cards any_of(int card) noexcept nogil:
    return 15 * one_card(card)


cdef inline int copies_of(Cards cards, int card) noexcept nogil:
    return (cards >> (4 * card)) & 15


cdef inline int count_cards(Cards cards) noexcept nogil:
    cdef int card, count = 0
    for card in range(CARD_KINDS):
        count += copies_of(cards, card)
    return count


cdef inline int hand_size(const Player* me) noexcept nogil:
    return count_cards(me.hand) + me.unknown


cdef inline Cards may_hold(State* game) noexcept nogil:
    # Nonzero for each card that the mover holds, or that an unknown card could be.
    cdef Player* me = mover(game)
    return me.hand | game.unseen if me.unknown else me.hand


cdef inline bint holds(Cards cards, int card) noexcept nogil:
    return copies_of(cards, card) != 0


cdef inline int cards_to_draw(const State* game) noexcept nogil:
    return game.deck_size + game.pile_size


cdef inline void draw_card(State* game, Step then) noexcept nogil:
    # Asks chance for a card, which `receive_card` takes.
    if game.deck_size == 0:
        while game.pile_size:
            game.unseen += one_card(pop_pile(game))
            game.deck_size += 1
    game.turn.after_deal = then
    game.step = DEALING


cdef inline void receive_card(State* game, int card) noexcept nogil:
    game.deck_size -= 1
    if card == UNKNOWN_CARD:
        mover(game).unknown += 1
    else:
        mover(game).hand += one_card(card)
        game.unseen -= one_card(card)
    game.step = game.turn.after_deal


cdef inline int pop_pile(State* game) noexcept nogil:
    game.pile_size -= 1
    cdef int card = game.pile[game.pile_size]
    game.pile[game.pile_size] = 0  # so that equal games are equal bytes
    return card


cdef inline void take_from_pile(State* game) noexcept nogil:
    cdef Cards card = one_card(pop_pile(game))
    mover(game).hand += card
    mover(game).shown += card


cdef inline void put_on_pile(State* game, int card) noexcept nogil:
    # A copy that everyone knows of goes first: keeping it would show that there was another.
    cdef Player* me = mover(game)
    if holds(me.shown, card):
        me.shown -= one_card(card)
    if holds(me.hand, card):
        me.hand -= one_card(card)
    else:
        me.unknown -= 1
        game.unseen -= one_card(card)
    game.pile[game.pile_size] = card
    game.pile_size += 1
