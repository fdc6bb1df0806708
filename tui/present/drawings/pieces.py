"""The pieces as figures, in several sizes: each has a shape, a colour and a letter of its own."""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from ...symbols import GOVERNOR, NEUTRAL, SMUGGLER
from .capitals import CAPITALS
from .sprites import CLEAR, Cell, Sprite, abreast, dotted, lettered


class Kind(Enum):
    MERCHANT = auto()
    VISITOR = auto()  # the Governor, the Smuggler or a neutral merchant
    ASSISTANT = auto()
    FAMILY = auto()


class Piece(NamedTuple):
    kind: Kind
    letter: str  # a player's, or a visitor's glyph
    colour: str
    stack: int = 0  # assistants with a merchant


class Medium(Enum):
    """What the terminal can draw with."""

    COLOUR = auto()
    OUTLINE = auto()  # blocks, but no colour
    ASCII = auto()


SIZES = (8, 5, 4, 3, 1)  # rows

# "#" is the piece's colour and "+" its shade, "s" skin, "g" gold and "k" black. "L" is where the
# letter goes. A figure is a head and a body, whose last row has its feet.
_BODIES = {
    8: "..##+s+##.. .#########. ###LLLLL### ###LLLLL### ###LLLLL### s##LLLLL##s "
    ".##LLLLL##. .#########. .+++++++++. ..++...++..",
    5: ".#####. ###L### s##L##s .#####. .++.++.",
    4: "###L### s##L##s .#####. .++.++.",
    3: "##L## ##L## .###. .+.+.",
}
_TURBANS = {
    8: "....###.... ..###g###.. .####g####. ..+++++++.. ...sksks... ...sssss...",
    5: "..###.. .##g##. .+++++. .sksks. ..sss..",
    4: "..###.. .##g##. .sksks. ..sss..",
    3: ".###. .sss.",
}
_HEADS = {
    GOVERNOR: {
        8: "..g..g..g.. ..gg.g.gg.. ..ggggggg.. ...sssss... ...sksks... ...sssss...",
        5: ".g.g.g. .ggggg. .ggggg. .sksks. ..sss..",
        4: ".g.g.g. .ggggg. .sksks. ..sss..",
        3: "g.g.g .sss.",
    },
    SMUGGLER: {
        8: ".....+..... ....+++.... ...+++++... ..++kkk++.. ..+kgkgk+.. ..+kkkkk+..",
        5: "...+... ..+++.. .+kkk+. .+gkg+. .+kkk+.",
        4: "...+... ..+++.. .+gkg+. .+kkk+.",
        3: "..+.. .+k+.",
    },
}
_STRIDES = {
    8: (".++...+++..", "..+++...++."),
    5: ("++..++.", ".++..++"),
    4: ("++..++.", ".++..++"),
    3: ("+..+.", ".+..+"),
}
_LESSER = {
    (Kind.ASSISTANT, 3): "..... .###. ##L## ##L## ##### .+++.",
    (Kind.ASSISTANT, 4): "....... ..###.. .#####. ####### ###L### ###L### .#####. ..+++..",
    (Kind.FAMILY, 3): "..+.. .sss. ##L## .#L#. .###. .#.#.",
    (Kind.FAMILY, 4): "..+.. .+++. .sss. .sss. ##L## ##L## .###. .#.#.",
}
# In ASCII, "#" is a filled cell.
_TYPED_HEADS = {GOVERNOR: r" \W/ ", SMUGGLER: r" /_\ "}
_TYPED_BODY = (' (") ', "##L##", "#####", " ### ")
_TYPED_LESSER = {Kind.ASSISTANT: (" ___ ", "##L##"), Kind.FAMILY: (" o ", "#L#", "/ \\")}


@lru_cache(maxsize=64)
def figure(piece: Piece, size: int, medium: Medium, step: int | None = None) -> Sprite:
    """At most `size` rows, one of SIZES. `step` counts the paces of a piece that is walking."""
    if size == 1:
        return _counter(piece)
    draw = _typed if medium is Medium.ASCII else _drawn
    body = draw(piece, size, medium, step)
    return abreast(body, _stack(piece, size, medium)) if piece.stack else body


def _counter(piece: Piece) -> Sprite:
    if piece.kind is Kind.FAMILY:
        return lettered(f"({piece.letter})", f"bold {piece.colour}")
    return lettered(f" {piece.letter} ", f"bold reverse {piece.colour}")


def _drawn(piece: Piece, size: int, medium: Medium, step: int | None) -> Sprite:
    if piece.kind in _TYPED_LESSER:
        dots = _LESSER[piece.kind, 4 if size == SIZES[0] else 3].split()
    else:
        dots = f"{_HEADS.get(piece.letter, _TURBANS)[size]} {_BODIES[size]}".split()
        if step is not None:
            dots[-1] = _STRIDES[size][step % 2]
    colour, coloured = piece.colour, medium is Medium.COLOUR
    colours = {"#": colour, "L": colour, "+": f"{colour}/70", "s": "skin", "g": "gold"}
    colours |= {"k": "black", "o": "background"} if coloured else {}
    strokes = iter(CAPITALS.get(piece.letter, CAPITALS[NEUTRAL]).replace("#", "o").split())
    if any("LL" in row for row in dots):
        large = [
            row.replace("LLLLL", next(strokes).replace(".", "#")) if "L" in row else row
            for row in dots
        ]
        return dotted(large, colours)
    style = f"bold background on-{colour}" if coloured else "bold reverse"
    letter = Cell(character=piece.letter, style=style)
    return tuple(
        tuple(letter if dot == "L" else cell for dot, cell in zip(upper, cells, strict=True))
        for upper, cells in zip(dots[::2], dotted(dots, colours), strict=True)
    )


def _typed(piece: Piece, size: int, _medium: Medium, _step: int | None) -> Sprite:
    head = _TYPED_HEADS.get(piece.letter, " (@) ")
    rows = _TYPED_LESSER.get(piece.kind) or (head, *_TYPED_BODY)[:size]
    filled = f"bold reverse {piece.colour}"
    cells = {" ": CLEAR, "#": Cell("", "", " ", filled), "L": Cell("", "", piece.letter, filled)}
    return tuple(
        tuple(cells.get(sign) or Cell("", "", sign, f"bold {piece.colour}") for sign in row)
        for row in rows
    )


def _stack(piece: Piece, size: int, medium: Medium) -> Sprite:
    """A disc for each assistant, in piles no higher than the merchant."""
    disc = Cell(character="▆", style=f"edge-{piece.colour}")
    if medium is Medium.ASCII:
        disc = Cell(character="=", style=f"bold {piece.colour}")
    width = {8: 5, 5: 3}.get(size, 2)
    heights = (min(size, left) for left in range(piece.stack, 0, -size))
    return abreast(*(((CLEAR, *(disc,) * width),) * height for height in heights))
