# A decision or a chance outcome, as an integer. Saves and the wire carry notation instead, so
# this encoding is free to change.
#
#   bits   31..8     7..0
#          detail    Kind

from libc.stdint cimport uint32_t

ctypedef uint32_t Event

# Beside each Kind is its detail, if it has one.
cdef enum Kind:
    END
    MOVE                # Place
    MOVE_IDLE           # Place
    PAY
    CATCH_LIRA
    CATCH_CARD
    GOVERNOR
    SMUGGLER            # Good
    DISCARD             # Card
    GIVE                # Good
    EXTEND
    FILL
    MAIL
    DRAW_DECK
    DRAW_PILE
    RECALL              # Places
    TRADE               # Good
    BET                 # the number
    SELL                # Goods
    SEND                # Place
    DELIVER             # the Goods paid for "any"
    MOSQUE              # Good
    BUY
    KEEP
    REROLL
    FOUR
    GREEN               # Good
    YELLOW              # Place
    PLAY_LIRA
    PLAY_GOOD           # Good
    PLAY_FAMILY_LIRA
    PLAY_FAMILY_CARD
    PLAY_FAR
    PLAY_STAY
    PLAY_FETCH          # Place
    PLAY_SELL
    PLAY_MAIL
    PLAY_SULTAN
    PLAY_GEM
    ROLL                # the lower die, plus 8 times the higher
    DEMAND              # Goods
    DREW                # Card, or UNKNOWN_CARD
    HAND                # the seat; the cards travel beside the event

# The size of the buffer that `generate` fills. No list is longer than 144: the largest action, a
# `card sell` sale (125), with both kinds of catch or else `end` (2), the Governor (1), the Smuggler
# (4), `card lira` (1), `card good` (4), `card family` (2) and `yellow` (5). Before the move it is
# at most 21 + 7 + 12. Writers may scribble on up to 8 entries past the end of the list.
cdef enum:
    MAX_MOVES = 160


cdef inline Event event(Kind kind, unsigned detail) noexcept nogil:
    return <Event>kind | (detail << 8)


cdef inline Kind kind_of(Event played) noexcept nogil:
    return <Kind>(played & 0xFF)


cdef inline unsigned detail_of(Event played) noexcept nogil:
    return played >> 8


cdef inline Event roll(int a, int b) noexcept nogil:
    return event(ROLL, min(a, b) + 8 * max(a, b))
