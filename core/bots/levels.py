"""The ladder. No level beats the one below in more than about four two-player games out of five."""

from typing import Final, NamedTuple

from .search.worker import AMBITION


class Style(NamedTuple):
    """How a level below `hard` judges a turn."""

    learned: float  # the network's share; the heuristic has the rest
    naive: bool  # it leaves alone its family, the Governor, the Smuggler and the subtler cards
    noise: float  # the most by which it misjudges an errand, in turns
    ambition: float = 0  # with none it only races, and never gets in a rival's way on purpose
    iterations: int = 0  # of looking ahead as `hard` does, in place of all the above


STYLES: Final = {
    "easy": Style(0.1, True, 0.3),
    "casual": Style(0.33, True, 0.3),
    "steady": Style(0.57, False, 0.3),
    "medium": Style(0.82, False, 0.2),
    "keen": Style(1, False, 0.3, AMBITION),
    "tough": Style(1, False, 0, iterations=8),
}
LEVELS: Final = (*STYLES, "hard")  # weakest first
