"""A position as the bytes that a pickle holds.

People keep pickles, so this is a format and not the struct: whole numbers of fixed widths, low
byte first, in the order of `transfer`. If that order changes, or the numbering of `state.pxd`'s
enums, add a version in `game.pyx` and go on reading this one.

The rules trust their struct, so what is unpacked must be a position from which no legal move can
lead out of bounds, or to a step at which nothing is legal.
"""

from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memset

from .rules.belongings cimport cards_to_draw, copies_of, hand_size
from .rules.bits cimport bit, has
from .rules.goods cimport GOOD_KINDS, count_of
from .rules.invariants cimport broken_invariant
from .rules.scoring cimport is_last_round
from .rules.state cimport (
    ACTION, AT_TOLL, BLACK_MARKET, CARD_COUNT, CARD_KINDS, DEALING, DEMAND_TILES, DISCARDING,
    DRAWING, FOLLOW_UP, GOVERNOR_HERE, HIGHEST_ROLL, LARGE_MARKET, LOWEST_BET, MAX_NEUTRALS, MOVING,
    Market, OVER, PAYING_GOVERNOR, PAYING_SMUGGLER, PLACE_COUNT, POLICE_STATION, Player, RED_TILE,
    ROLLING_ACTION, ROLLING_GOVERNOR, ROLLING_NEUTRAL, ROLLING_SMUGGLER, SENT_FAMILY, SETTLING,
    SHOWING_LARGE, SHOWING_SMALL, SMALL_MARKET, SMUGGLER_HERE, STAY, TEA_HOUSE, Turn,
    USED_SELL_CARD, USED_YELLOW, USING_RED_TILE, VISITING, mover,
)
from .rules.tables cimport PRINTED, SOLD_OUT
from .rules.travel cimport toll_due

cdef enum:
    LONGEST = 256  # bytes; five players take 220
    COUNT = 6      # bytes for lira and the round, which leaves them room to grow
    CARDS = 5
    LOWEST_ROLL = 2

cdef struct Tape:
    uint8_t data[LONGEST]
    int at
    bint reading


cdef bytes pack(const State* game):
    cdef State copy = game[0]
    cdef Tape tape
    tape.at, tape.reading = 0, False
    transfer(&tape, &copy)
    return (<char*>tape.data)[:tape.at]


cdef bint unpack(State* game, bytes data) except -1:
    cdef State start = game[0]
    cdef Tape tape
    cdef int index
    memset(&tape, 0, sizeof(Tape))
    tape.reading = True
    for index in range(min(len(data), <int>LONGEST)):
        tape.data[index] = data[index]
    transfer(&tape, game)
    return tape.at == len(data) and is_possible(game, &start)


# The format. Each of these reads or writes, so that the two cannot drift apart.

cdef uint64_t number(Tape* tape, uint64_t value, int width) noexcept:
    cdef uint64_t found = 0
    cdef int index
    for index in range(width):
        if not tape.reading:
            tape.data[tape.at] = (value >> (8 * index)) & 0xFF
        found |= <uint64_t>tape.data[tape.at] << (8 * index)
        tape.at += 1
    return found


cdef void small(Tape* tape, uint8_t* fields, int count=1) noexcept:
    cdef int index
    for index in range(count):
        fields[index] = <uint8_t>number(tape, fields[index], 1)


cdef void transfer(Tape* tape, State* game) noexcept:
    cdef int index
    game.round = <int64_t>number(tape, game.round, COUNT)
    small(tape, &game.seat)
    small(tape, &game.step)
    small(tape, &game.setting_up)
    small(tape, &game.governor)
    small(tape, &game.smuggler)
    small(tape, game.neutrals, MAX_NEUTRALS)
    small(tape, &game.mail_line)
    small(tape, &game.delivery)
    small(tape, &game.gem_price)
    small(tape, game.tiles_taken, GOOD_KINDS)
    for index in range(2):
        small(tape, game.markets[index].order, DEMAND_TILES)
        small(tape, &game.markets[index].shown)
        small(tape, &game.markets[index].top)
    game.unseen = number(tape, game.unseen, CARDS)
    small(tape, &game.deck_size)
    small(tape, &game.pile_size)
    small(tape, game.pile, CARD_COUNT)
    transfer_turn(tape, &game.turn)
    for index in range(game.seats):
        transfer_player(tape, &game.players[index])


cdef void transfer_turn(Tape* tape, Turn* turn) noexcept:
    turn.lost = number(tape, turn.lost, 2)
    small(tape, &turn.reach)
    small(tape, &turn.site)
    small(tape, &turn.open)
    small(tape, &turn.done)
    small(tape, &turn.to_catch)
    small(tape, &turn.to_scatter)
    small(tape, &turn.after_deal)
    small(tape, &turn.bet)
    small(tape, &turn.low_die)
    small(tape, &turn.high_die)


cdef void transfer_player(Tape* tape, Player* player) noexcept:
    player.lira = <int64_t>number(tape, player.lira, COUNT)
    player.hand = number(tape, player.hand, CARDS)
    player.shown = number(tape, player.shown, CARDS)
    player.assistants = number(tape, player.assistants, 3)
    player.goods = number(tape, player.goods, 2)
    small(tape, &player.unknown)
    small(tape, &player.place)
    small(tape, &player.family)
    small(tape, &player.stack)
    small(tape, &player.rubies)
    small(tape, &player.capacity)
    small(tape, &player.tiles)


# The checks. Each may count on those before it.

cdef bint is_possible(State* game, const State* start) noexcept:
    return (
        has_every_card_once(game)
        and not broken_invariant(game)
        and has_earned_everything(game, start)
        and are_pieces_placed(game, start)
        and is_stacked(&game.markets[0])
        and is_stacked(&game.markets[1])
        and (is_opening(game) if game.setting_up else is_turn(game))
    )


cdef bint has_every_card_once(const State* game) noexcept:
    # Kind by kind, as in the invariants' sum one count could carry into the next.
    cdef int card, index, copies
    for index in range(CARD_COUNT):
        if game.pile[index] >= (<int>CARD_KINDS if index < game.pile_size else 1):
            return False
    for card in range(CARD_KINDS):
        copies = copies_of(game.unseen, card)
        for index in range(game.seats):
            copies += copies_of(game.players[index].hand, card)
        for index in range(min(game.pile_size, <int>CARD_COUNT)):
            copies += game.pile[index] == card
        if copies != copies_of(PRINTED.deck, card):
            return False
    return True


cdef bint has_earned_everything(const State* game, const State* start) noexcept:
    cdef const Player* player
    cdef int seat, good, taken, own
    cdef int sold = game.delivery - start.delivery + game.gem_price - start.gem_price
    for seat in range(game.seats):
        player = &game.players[seat]
        own = (
            (player.capacity == PRINTED.full_capacity)
            + (player.tiles & 3 == 3) + (player.tiles & 12 == 12)  # both tiles of a Mosque
        )
        if player.rubies < own or player.tiles >= bit(GOOD_KINDS):
            return False
        if player.capacity < start.players[seat].capacity:
            return False
        for good in range(GOOD_KINDS):
            if count_of(player.goods, good) > player.capacity:
                return False
        sold -= player.rubies - own
    for good in range(GOOD_KINDS):
        taken = game.tiles_taken[good]
        if taken and PRINTED.mosque_needs[game.seats][taken - 1] == SOLD_OUT:
            return False
    return sold == 0 and game.delivery >= start.delivery and game.gem_price >= start.gem_price


cdef bint are_pieces_placed(const State* game, const State* start) noexcept:
    cdef int index, place
    for index in range(MAX_NEUTRALS):
        place = game.neutrals[index]
        if place != start.neutrals[index]:
            if not start.neutrals[index] or not LOWEST_ROLL <= place <= HIGHEST_ROLL:
                return False
    return game.governor != 1 and game.smuggler != 1


cdef bint is_stacked(const Market* market) noexcept:
    cdef unsigned seen = 0
    cdef int index, tile
    for index in range(DEMAND_TILES):
        tile = market.order[index]
        if index >= market.shown:
            if tile:
                return False
        elif tile >= DEMAND_TILES or has(seen, tile):
            return False
        seen |= bit(tile)
    return market.shown == DEMAND_TILES or market.top == max(market.shown - 1, 0)


cdef bint is_opening(const State* game) noexcept:
    cdef const Turn* turn = &game.turn
    cdef int step = game.step
    return (
        game.setting_up == 1
        and game.round == 1
        and step in (ROLLING_GOVERNOR, ROLLING_SMUGGLER, SHOWING_LARGE, SHOWING_SMALL, DEALING)
        and (game.governor != 0) == (step > ROLLING_GOVERNOR)
        and (game.smuggler != 0) == (step > ROLLING_SMUGGLER)
        and game.markets[0].shown == (step > SHOWING_LARGE)
        and game.markets[1].shown == (step > SHOWING_SMALL)
        and (game.seat == 0 or step == DEALING)
        and game.deck_size == CARD_COUNT - game.seat
        and is_before_the_move(turn)
        and not turn.reach | turn.done | turn.after_deal
    )


cdef bint is_before_the_move(const Turn* turn) noexcept:
    return not (
        turn.lost | turn.site | turn.open | turn.done & ~USED_YELLOW | turn.to_catch
        | turn.to_scatter | turn.bet | turn.low_die | turn.high_die
    )


cdef bint is_turn(State* game) noexcept:
    cdef const Turn* turn = &game.turn
    cdef bint dealing = game.step == DEALING
    cdef int step = turn.after_deal if dealing else game.step
    if not (game.governor and game.smuggler and game.markets[0].shown and game.markets[1].shown):
        return False
    if turn.after_deal not in (MOVING, AT_TOLL, VISITING, DRAWING, DISCARDING, PAYING_GOVERNOR):
        return False
    if turn.reach > STAY or dealing and not game.deck_size:
        return False
    if step == MOVING:
        return is_before_the_move(turn)
    if step in (SETTLING, OVER):
        return is_before_the_move(turn) and is_last_round(game)
    return is_after_the_move(game, step) and can_go_on(game, step, dealing)


cdef bint is_after_the_move(State* game, int step) noexcept:
    cdef const Turn* turn = &game.turn
    cdef int seat, index, here = mover(game).place
    if turn.done & SENT_FAMILY:
        if here != POLICE_STATION or turn.site == here or not 1 <= turn.site <= PLACE_COUNT:
            return False
    elif turn.site != here:
        return False
    if turn.to_catch >= bit(game.seats) or has(turn.to_catch, game.seat):
        return False
    for seat in range(game.seats):
        if has(turn.to_catch, seat) and game.players[seat].family != here:
            return False
    for index in range(MAX_NEUTRALS):
        if has(turn.to_scatter, index) and game.neutrals[index] != here:
            return False
    return (
        turn.open < 16
        and turn.open & (ACTION | FOLLOW_UP) != ACTION | FOLLOW_UP
        and turn.done < 16
        and (turn.site == SMALL_MARKET or not turn.done & USED_SELL_CARD)
        and (turn.to_scatter != 0) == (step == ROLLING_NEUTRAL)
        and turn.to_scatter < bit(MAX_NEUTRALS)
        and (turn.bet == 0 or LOWEST_BET <= turn.bet <= HIGHEST_ROLL)
        and turn.low_die <= turn.high_die <= 6
    )


cdef bint can_go_on(State* game, int step, bint dealing) noexcept:
    # Whether the step has what it needs, counting the card that is being dealt.
    cdef const Turn* turn = &game.turn
    cdef const Player* me = mover(game)
    cdef bint has_a_card = dealing or hand_size(me) > 0
    if step == VISITING:
        return True
    if step in (AT_TOLL, ROLLING_NEUTRAL):
        return not (turn.open | turn.to_catch | turn.done & ~USED_YELLOW) and toll_due(game) > 0
    if step in (PAYING_GOVERNOR, ROLLING_GOVERNOR):
        return not turn.open & GOVERNOR_HERE and (
            step == ROLLING_GOVERNOR or has_a_card or me.lira >= PRINTED.fee
        )
    if step in (PAYING_SMUGGLER, ROLLING_SMUGGLER):
        return not turn.open & SMUGGLER_HERE and (step == ROLLING_SMUGGLER or me.goods != 0)

    # The others are in the middle of the action.
    if turn.open & (ACTION | FOLLOW_UP):
        return False
    if step == DRAWING:
        return cards_to_draw(game) > dealing
    if step == DISCARDING:
        return has_a_card
    if step in (SHOWING_LARGE, SHOWING_SMALL):
        return (
            turn.site - LARGE_MARKET == step - SHOWING_LARGE
            and game.markets[step - SHOWING_LARGE].shown < DEMAND_TILES
        )
    if turn.site != BLACK_MARKET and not (turn.site == TEA_HOUSE and turn.bet):
        return False
    return step == ROLLING_ACTION or (
        step == USING_RED_TILE and me.tiles & RED_TILE != 0 and turn.low_die > 0
    )
