# How a position looks to one seat, and how two such looks compare.

from libc.math cimport sqrt

cdef struct Outlook:
    float win     # its chance of winning
    float turns   # that it still needs to reach the goal, less a fraction for what wins a tie


cdef inline float cost_of(Outlook outlook, float ambition) noexcept nogil:
    # Less is better. `ambition` is the turns that a player would give to turn a sure loss into a
    # sure win. With none it only races. With too much it dawdles once all is decided.
    return outlook.turns - ambition * outlook.win


cdef inline float win_of_a_turn(Outlook outlook) noexcept nogil:
    # What a turn saved adds to the chance of winning. Luck adds up as a random walk does, so a
    # lead counts for more near the end.
    return outlook.win * (1 - outlook.win) / (0.37 * sqrt(max(outlook.turns, 1)))


cdef inline float cost_of_a_turn(Outlook outlook, float ambition) noexcept nogil:
    return 1 + ambition * max(win_of_a_turn(outlook), 0)


cdef inline void add_share(Outlook* mean, Outlook outlook, float share) noexcept nogil:
    mean.win += share * outlook.win
    mean.turns += share * outlook.turns
