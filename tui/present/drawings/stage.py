"""The inside of a large tile: its picture at the back, its offer, and the pieces in front."""

from functools import lru_cache
from typing import NamedTuple

from ..targets import Spot, Zone
from ..text import Line, Run, fit, spread, styled, under, width_of
from .crowds import Stand, arranged
from .pictures import PICTURE_WIDTH, picture, place_ink
from .pieces import Medium, Piece, figure
from .scenery import SCENERY_HEIGHT, SCENERY_WIDTH, scenery
from .sprites import stamp

_OFFER_ROWS = 3
_ROOM_FOR_SCENERY = 9 + SCENERY_WIDTH  # cells; the offer may reach into its sky


class Stage(NamedTuple):
    place: int
    offer: tuple[str, ...]
    crowd: tuple[Piece, ...]
    walking: tuple[Piece, ...]  # their room is kept for them
    shade: int  # percent of the Place's colour
    faded: bool
    medium: Medium
    shaded: bool


def stands_on(crowd: tuple[Piece, ...], width: int, height: int, medium: Medium) -> list[Stand]:
    """Counted from the corner of a stage of that size."""
    stands = arranged(crowd, width - 1, height - _OFFER_ROWS, medium)
    return [stand._replace(x=stand.x + 1, y=stand.y + _OFFER_ROWS) for stand in stands]


@lru_cache(maxsize=48)
def draw_stage(stage: Stage, width: int, height: int) -> list[Line]:
    stands = stands_on(stage.crowd, width, height, stage.medium)
    sprites = [figure(stand.piece, stand.size, stage.medium) for stand in stands]
    first, *others = stage.offer
    words = [styled(first, "muted" if stage.faded else "bold")]
    words += (styled(line, "muted") for line in others)
    rows = [[Run(" "), *line] for line in (*words, *[[]] * (height - len(words)))]

    if stage.shaded and width >= _ROOM_FOR_SCENERY and height >= SCENERY_HEIGHT:
        _add_scenery(rows, stage, width)
    elif stage.medium is Medium.COLOUR:
        ends = (stand.x + len(sprite[0]) for stand, sprite in zip(stands, sprites, strict=True))
        _add_picture(rows, stage, width, max(ends, default=0))
    paper = f"on-{place_ink(stage.place)}/{stage.shade}"
    spot = Spot(Zone.BOARD, stage.place)
    # With 16 colours an ink may be a highlighter, which would run on into the blanks.
    onto_paper = _merged if stage.shaded else under
    lines = [onto_paper(fit(row, width), paper, spot) for row in rows]
    for piece, stand, sprite in zip(stage.crowd, stands, sprites, strict=True):
        if piece not in stage.walking:
            top = stand.y + 1 - len(sprite)
            stamp(lines, sprite, stand.x, top, coloured=stage.medium is Medium.COLOUR)
    return lines


def _merged(line: Line, paper: str, spot: Spot) -> Line:
    """On the paper, with blanks joined to the runs beside them: each run takes time to paint."""
    merged: Line = []
    for text, style, _target in line:
        own = style if " on-" in style else f"{style} {paper}"
        last = merged[-1] if merged else None
        shares_paper = last and last.style.endswith(paper) and own.endswith(paper)
        if last and shares_paper and (text.isspace() or last.text.isspace()):
            merged[-1] = Run(last.text + text, last.style if text.isspace() else own, spot)
        else:
            merged.append(Run(text, own, spot))
    return merged


def _add_picture(rows: list[Line], stage: Stage, width: int, crowded: int) -> None:
    """In a corner that the words and the pieces leave free."""
    art, beside = picture(stage.place), width - PICTURE_WIDTH - 1
    ink = f"{place_ink(stage.place)}/{stage.shade + (16 if stage.faded else 32)}"
    if crowded <= beside:
        top = len(rows) - len(art)
    elif max(map(width_of, rows)) <= beside:
        top = 0
    else:
        return
    for y, dots in enumerate(art, top):
        rows[y] = spread(rows[y], [Run(dots, ink), Run(" ")], width)


def _add_scenery(rows: list[Line], stage: Stage, width: int) -> None:
    left, top = width - SCENERY_WIDTH, len(rows) - SCENERY_HEIGHT
    hidden = tuple(max(width_of(row) + 1 - left, 0) for row in rows[top:])
    for y, art in enumerate(scenery(stage.place, stage.shade, stage.faded, hidden), top):
        rows[y] = spread(rows[y], art, width)
