"""The home screen's picture: the game's name between domes and minarets, at dusk."""

from ..text import Line, centred, plain

# Each character is a pixel, half a cell high.
_MOSQUE = """
.#.........#.........#.
.#.........#.........#.
.#........###........#.
###.....#######.....###
.#.....#########.....#.
.#....###########....#.
###...###########...###
.#....#.#.#.#.#.#....#.
.#...#############...#.
.#..###############..#.
.#.#################.#.
.#.##.##.##.##.##.##.#.
.#.##.##.##.##.##.##.#.
#######################
"""
_TOWER = """
....#.......##.
....#......##..
...###.....#...
..#####....#...
.#######...##..
..#.#.#.....##.
.#######.......
..#####........
..##.##........
..#####....#...
..#####...###..
..##.##..#####.
..#####..#.#.#.
###############
"""
_BAZAAR = """
.................
...#.......#.....
..###.....###....
.#####...#####...
#######.#######..
##...##.##...##..
#################
"""
_NAME = """
#..###.###..##..#..#.###..#..#.#..
#.#.....#..#..#.##.#.#..#.#..#.#..
#..##...#..####.#.##.###..#..#.#..
#....#..#..#..#.#..#.#..#.#..#.#..
#.###...#..#..#.#..#.###...##..###
..................................
..................................
..................................
##################################
"""
_SPELLED = "I  S  T  A  N  B  U  L"
_SHORE = "###"
_ROWS = 7
_DUSK = ("governor", "governor", "ruby", "ruby", "seat-1", "accent", "accent")


def skyline(width: int, *, ascii: bool) -> list[Line]:
    """As much of the city as fits this width, centred."""
    scenes = (
        (_BAZAAR, _SHORE, _MOSQUE, _SHORE, _NAME, _SHORE, _TOWER, _SHORE, _BAZAAR),
        (_MOSQUE, "##", _NAME, "##", _TOWER),
    )
    scene = next((scene for scene in scenes if sum(map(_width, scene)) <= width), (_NAME,))
    blocks = " ,'#" if ascii else " ▄▀█"
    lines = []
    for row, colour in enumerate(_DUSK):
        line: Line = []
        for sprite in scene:
            lettering = sprite is _NAME and row < _ROWS - 1
            cells = _cells(sprite, row, blocks)
            if lettering and ascii:
                cells = (_SPELLED if row == _ROWS // 2 else "").center(len(cells))
            line += plain(cells, "bold foreground" if lettering else colour)
        lines.append(centred(line, width))
    return lines


def _width(sprite: str) -> int:
    return len(sprite.split()[0])


def _cells(sprite: str, row: int, blocks: str) -> str:
    pixels = sprite.split()
    pixels = ["." * _width(sprite)] * (2 * _ROWS - len(pixels)) + pixels
    pairs = zip(pixels[2 * row], pixels[2 * row + 1], strict=True)
    return "".join(blocks[2 * (upper == "#") + (lower == "#")] for upper, lower in pairs)
