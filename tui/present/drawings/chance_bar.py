"""Everyone's chances of winning at one moment, in one row."""

from itertools import accumulate, pairwise

from ...symbols import seat_role
from ..text import Line, Run, fit, joined
from .scene import Scene


def chance_bar(scene: Scene, width: int) -> Line:
    """Each has room for its label, and shares the rest by its chance."""
    from ..words.coach import percent

    people, chances = scene.people, scene.chances
    labels = [f"{each.letter} {percent(one)}" for each, one in zip(people, chances, strict=True)]
    spare = max(width - sum(map(len, labels)) - len(labels) - 1, 0)
    edges = [0, *(round(spare * share) for share in accumulate(chances))]
    parts = (
        [Run(label.center(len(label) + right - left), f"bold reverse {seat_role(seat)}")]
        for seat, (label, (left, right)) in enumerate(zip(labels, pairwise(edges), strict=True))
    )
    return fit([Run(" "), *joined(parts)], width)
