# Chance, as a bot imagines it.
#
# The dice of the Tea House and the Black Market, and the cards drawn, decide games and are
# weighed. The rest is blurred: a piece that a roll moves leaves the board, which the network has
# learned to read as "anywhere", and the next demand tile is a guess.

from ...rng cimport Rng, below, next_random
from ...rules.belongings cimport copies_of, count_cards, one_card
from ...rules.chance cimport apply_roll, count_chances, outcome, sample_outcome
from ...rules.event cimport DREW, Event, detail_of, event
from ...rules.knowledge cimport name_cards
from ...rules.places cimport reward_roll
from ...rules.state cimport (
    BLACK_MARKET, CARD_KINDS, DEALING, HIGHEST_ROLL, MAX_SEATS, RED_TILE, REROLLED,
    ROLLING_ACTION, SHOWING_LARGE, SHOWING_SMALL, State, is_chance, mover,
)
from ...rules.tables cimport PRINTED
from ...rules.turn cimport apply

# One way for the dice or the deck to fall. Rolls with the same reward are one.
cdef struct Outcome:
    int result  # the total rolled, or the Card
    float chance

cdef enum:
    MAX_OUTCOMES = 10


cdef inline void advance(State* game, Event decision, unsigned guess) noexcept nogil:
    # Plays a decision, and whatever blurred chance follows it.
    apply(game, decision)
    blur(game, guess)


cdef inline void blur(State* game, unsigned guess) noexcept nogil:
    while is_chance(game) and game.step != ROLLING_ACTION and game.step != DEALING:
        if game.step in (SHOWING_LARGE, SHOWING_SMALL):
            apply(game, outcome(game, guess % count_chances(game)))
        else:
            apply_roll(game, 0, 0)


cdef inline void deal_unknown_cards(State* game, Rng* rng) noexcept nogil:
    cdef int seat, step = game.step
    game.step = DEALING
    for seat in range(game.seats):
        while game.players[seat].unknown:
            name_cards(game, seat, one_card(detail_of(sample_outcome(game, rng))))
    game.step = step


cdef inline int list_outcomes(State* game, Outcome* outcomes) noexcept nogil:
    # For the chance event at which `advance` stopped. Returns how many there are.
    cdef int card, count = 0
    if game.step == ROLLING_ACTION:
        return list_rolls(game, outcomes)
    cdef float cards = count_cards(game.unseen)
    for card in range(CARD_KINDS):
        if copies_of(game.unseen, card):
            outcomes[count] = Outcome(card, copies_of(game.unseen, card) / cards)
            count += 1
    return count


cdef inline Rng moment(Rng world, const State* game) noexcept nogil:
    # Guesses are the same in every line at one moment of one world, so that lines compare fairly.
    cdef Rng rng = world + <Rng>game.round * MAX_SEATS + game.seat
    return next_random(&rng)


cdef inline float fraction(Rng* rng) noexcept nogil:
    return below(rng, 1024) / 1024.0


cdef inline Outcome outcome_at(const Outcome* outcomes, int count, float guess) noexcept nogil:
    # Lays the chances end to end, from 0 to 1.
    cdef int index = 0
    while index < count - 1 and guess >= outcomes[index].chance:
        guess -= outcomes[index].chance
        index += 1
    return outcomes[index]


cdef inline void apply_outcome(State* game, Outcome fallen) noexcept nogil:
    if game.step == DEALING:
        apply(game, event(DREW, fallen.result))
    else:
        reward_roll(game, fallen.result)


cdef inline float at_least(int total) noexcept nogil:
    # The chance that two dice reach a total from 2 to 13.
    if total > 7:
        return (13 - total) * (14 - total) / 72.0
    return 1 - (total - 2) * (total - 1) / 72.0


cdef inline float at_least_with_four(int total) noexcept nogil:
    # The same if the lower die may become a 4: up to 10, only the higher counts, or a double 5.
    cdef int too_low = max(total - 5, 0)
    return at_least(total) if total > 10 else 1 - (too_low * too_low - (total == 10)) / 36.0


cdef inline float chance_of(State* game, int total, int worth_keeping) noexcept nogil:
    # With the red tile, the player rolls again unless the dice can be made `worth_keeping`.
    if not mover(game).tiles & RED_TILE or game.turn.done & REROLLED:
        return at_least(total)
    return at_least_with_four(total) + (1 - at_least_with_four(worth_keeping)) * at_least(total)


cdef inline int list_rolls(State* game, Outcome* outcomes) noexcept nogil:
    # From the best reward down.
    cdef int total, count = 0, lowest = game.turn.bet
    cdef float reached, better = 0
    if game.turn.site == BLACK_MARKET:
        lowest = HIGHEST_ROLL
        while PRINTED.jewels[lowest - 1]:
            lowest -= 1
    for total in range(HIGHEST_ROLL, lowest - 1, -1):
        if total == lowest or (
            game.turn.site == BLACK_MARKET and PRINTED.jewels[total] > PRINTED.jewels[total - 1]
        ):
            reached = chance_of(game, total, lowest)
            outcomes[count] = Outcome(total, reached - better)
            better = reached
            count += 1
    outcomes[count] = Outcome(2, 1 - better)
    return count + (better < 1)
