# Turns played out with real dice and draws, each the best single turn. Training learns from such
# play, and the chances that are shown to people come from it.

from ...rng cimport Rng
from ...rules.state cimport State
from ..eval.outlook cimport Outlook
from .planner cimport Line, Planner

cdef struct Played:
    Outlook luck   # what the dice gave the mover beyond their average
    int site       # the Place of the turn's action
    int sale       # the lira that a Market paid


# Plays the line and the rest of the turn.
cdef Played finish_turn(Planner* planner, State* game, Line line, Rng* rng) noexcept nogil

# Adds to the seat's chance, at the others' expense in proportion to `shares`.
cdef void shift_chances(
    Outlook* outlooks, const Outlook* shares, int seats, int seat, float gained
) noexcept nogil
