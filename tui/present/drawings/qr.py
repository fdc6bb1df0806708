"""A QR code, black on white whatever the theme, as a camera wants it."""

from functools import lru_cache
from itertools import groupby

from ..text import Line, Run

_QUIET = (4, 3, 2)  # modules around the code: the standard's, then what cameras put up with
# The light modules are the ink, which is also right on a dark terminal with no colours.
_HALVES = {(True, True): "█", (True, False): "▀", (False, True): "▄", (False, False): " "}
_STYLE = "white on-black"


def qr_code(text: str, width: int, height: int, *, ascii: bool = False) -> list[Line]:
    """Nothing, if it does not fit."""
    for quiet in _QUIET:
        lines = _drawn(text, quiet, ascii)
        if len(lines) <= height and sum(len(run.text) for run in lines[0]) <= width:
            return lines
    return []


@lru_cache(maxsize=8)
def _drawn(text: str, quiet: int, ascii: bool) -> list[Line]:
    import segno

    code = segno.make(text, error="l", micro=False)
    light = [[not dark for dark in row] for row in code.matrix_iter(border=quiet)]
    if ascii:
        return [
            [
                Run("  " * len(list(run)), f"{_STYLE} reverse" if is_light else _STYLE)
                for is_light, run in groupby(row)
            ]
            for row in light
        ]
    light.append(light[-1])  # the rows are odd in number
    return [
        [Run("".join(_HALVES[pair] for pair in zip(top, bottom, strict=True)), _STYLE)]
        for top, bottom in zip(light[::2], light[1::2], strict=True)
    ]
