"""Where the pieces stand on a large tile. The more there are, the smaller they are drawn."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ....core.snapshot_types import Snapshot
from ...symbols import GLYPH_ROLES, seat_role
from ..words.holdings import pieces_on
from .pieces import SIZES, Kind, Medium, Piece, figure
from .scene import Scene


class Stand(NamedTuple):
    piece: Piece  # without its stack, if there is no room for that
    size: int
    x: int
    y: int  # of its feet


class _Scale(NamedTuple):
    """Sizes, for each kind of piece."""

    merchants: int
    visitors: int
    others: int
    stacks: bool = True
    gap: int = 1  # cells; with less than none, merchants stand arm in arm


def crowd_on(scene: Scene, now: Snapshot, place: int) -> tuple[Piece, ...]:
    there = pieces_on(now, place)
    return (
        *(merchant_of(scene, now, seat) for seat in there.merchants),
        *map(visitor, there.visitors),
        *(own_piece(scene, Kind.ASSISTANT, seat) for seat in there.assistants),
        *(own_piece(scene, Kind.FAMILY, seat) for seat in there.family),
    )


def merchant_of(scene: Scene, now: Snapshot, seat: int) -> Piece:
    stack = now["seats"][seat]["stack"]
    return Piece(Kind.MERCHANT, scene.people[seat].letter, seat_role(seat), stack)


def own_piece(scene: Scene, kind: Kind, seat: int) -> Piece:
    return Piece(kind, scene.people[seat].letter.lower(), seat_role(seat))


def visitor(glyph: str) -> Piece:
    return Piece(Kind.VISITOR, glyph, GLYPH_ROLES[glyph])


@lru_cache(maxsize=32)
def arranged(crowd: tuple[Piece, ...], width: int, height: int, medium: Medium) -> list[Stand]:
    """From the left, on the floor of that room. 18 cells by 3 hold any crowd."""
    for scale in _scales(height):
        stands, reach = _lined_up(crowd, scale, height, medium)
        if reach <= width:
            break
    return stands


def _scales(height: int) -> Iterator[_Scale]:
    """The grandest first. Merchants are the last to shrink."""
    sizes = [size for size in SIZES[:-1] if size <= height]
    for size in sizes:
        # The smallest merchant is no taller than a family member would be.
        if size > sizes[-1]:
            yield _Scale(size, size, size)
            yield _Scale(size, min(size, SIZES[1]), sizes[-1])
            yield _Scale(size, min(size, SIZES[1]), sizes[-1], gap=0)
        yield _Scale(size, min(size, SIZES[1]), 1)
        yield _Scale(size, sizes[-1], 1)
        yield _Scale(size, sizes[-1], 1, stacks=False)
        yield _Scale(size, 1, 1, stacks=False, gap=0)
        yield _Scale(size, 1, 1, stacks=False, gap=-1)
    yield _Scale(1, 1, 1, stacks=False)
    yield _Scale(1, 1, 1, stacks=False, gap=0)


def _lined_up(
    crowd: tuple[Piece, ...], scale: _Scale, height: int, medium: Medium
) -> tuple[list[Stand], int]:
    """And the cells that they take. Pieces of one row are piled up."""
    stands: list[Stand] = []
    reach, floor = 0, height - 1
    for piece in crowd:
        size = {Kind.MERCHANT: scale.merchants, Kind.VISITOR: scale.visitors}.get(
            piece.kind, scale.others
        )
        shown = piece if scale.stacks else piece._replace(stack=0)
        if size == 1 and stands and stands[-1].size == 1 and stands[-1].y:
            stands.append(Stand(shown, size, stands[-1].x, stands[-1].y - 1))
        else:
            x = reach + (max(scale.gap, 0) if size == 1 else scale.gap) * bool(stands)
            stands.append(Stand(shown, size, x, floor))
            reach = x + len(figure(shown, size, medium)[0])
    return stands, reach
