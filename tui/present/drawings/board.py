"""The 4×4 board: small shaded tiles, or framed ones with pictures where there is room."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from ....core.components import MOSQUE_GOODS, PAYOUTS
from ....core.layouts import SIDE
from ...i18n import _, language
from ...keymap import PLACE_KEYS
from ...symbols import CHANGED, POINTER, REACHABLE, seat_role
from ..targets import Spot, Zone
from ..text import Line, Run, centred, fit, joined, spread, styled, under, width_of, wrap
from ..words.holdings import pieces_on
from ..words.offers import tile_offer, wide_offer
from ..words.tile_names import tile_names
from .crowds import crowd_on
from .pictures import PICTURE_WIDTH, picture, place_ink
from .pieces import Kind, Medium, Piece
from .plan import Plan
from .scene import Scene
from .stage import Stage, draw_stage
from .trails import badges, lit_by, with_arrows
from .walkers import piece_of, with_walkers

_FRAME, _REACHABLE_FRAME, _FOCUSED_FRAME = "╭─╮│╰╯", "┏━┓┃┗┛", "╔═╗║╚╝"
_ARROWS = ("↖↑↗", "← →", "↙↓↘")
_OPENING, _CLOSING = Run("(", "muted"), Run(")", "muted")  # around family members
_BAREST = 3  # rows: a name, an offer and the pieces
_ROOM_FOR_NAMES, _ROOM_FOR_KEY = 12, 13  # cells
_TWO_LINE_OFFERS = (*PAYOUTS, *MOSQUE_GOODS)  # the second line takes the row of absent pieces


class Tile(NamedTuple):
    """All that a tile's drawing depends on, so that an unchanged one is not drawn again."""

    place: int
    offer: tuple[str, ...]
    crowd: tuple[Piece, ...]
    walking: tuple[Piece, ...]  # those of them that are still on their way here
    figures: bool  # the pieces are more than letters
    mark: tuple[Run, ...]  # the turns that lead here, the way that a merchant left, or a change
    key: str  # the letter that chooses it, if it can be chosen
    focused: bool
    lit: str  # the colour of a turn that leads here, or of a merchant whom a whole room looks for
    faded: bool  # it cannot be chosen, or only to stand there idle
    medium: Medium
    shaded: bool
    language: str
    touch: bool
    armed: bool


def draw_board(scene: Scene, plan: Plan) -> list[Line]:
    draw = _framed_tile if plan.framed else _plain_tile
    lines = []
    for row, height in enumerate(plan.tile_heights):
        places = scene.layout[row * SIDE : (row + 1) * SIDE]
        tiles = [draw(_tile(scene, place, plan), plan.tile_width, height) for place in places]
        lines += [[run for tile in tiles for run in tile[y]] for y in range(height)]
    return with_walkers(with_arrows(lines, scene, plan), scene, plan)


def _tile(scene: Scene, place: int, plan: Plan) -> Tile:
    pieces, offer = pieces_on(scene.now, place), tile_offer(scene.now, place)
    changed = (pieces, offer) != (pieces_on(scene.before, place), tile_offer(scene.before, place))
    choice = scene.prompt.places.get(place)
    open_ = choice is not None and not choice.refusal
    idle = choice is not None and choice.move is not None and "idle" in choice.move.args
    focused = scene.focus == Spot(Zone.BOARD, place)
    playing = -1 if scene.now["step"] == "over" else scene.now["seat"]
    movers = (stride.mover for stride in scene.frame.strides)
    stack = scene.public.stacks.get(place)
    following = stack.ordered[0] if stack and not stack.shuffled else None
    return Tile(
        place,
        (wide_offer if plan.framed else tile_offer)(scene.now, place, following),
        crowd_on(scene, scene.now, place),
        tuple(
            piece_of(scene, scene.now, each) for each in movers if each.place(scene.now) == place
        ),
        plan.figures,
        badges(scene, place, plan)
        or _departure(scene, place)
        or ((Run(CHANGED, "accent"),) if changed else ()),
        PLACE_KEYS[scene.layout.index(place)] if open_ else "",
        focused,
        seat_role(playing) if plan.shared and playing in pieces.merchants else lit_by(scene, place),
        bool(scene.prompt.places) and (idle or not open_),
        scene.medium,
        scene.is_shaded,
        language(),
        scene.touch,
        focused and scene.armed,
    )


def _departure(scene: Scene, place: int) -> tuple[Run, ...]:
    earlier = (scene.last or scene.before)["seats"]
    for seat, (was, player) in enumerate(zip(earlier, scene.now["seats"], strict=True)):
        if was["place"] == place != player["place"]:
            row, column = divmod(scene.layout.index(place), SIDE)
            to_row, to_column = divmod(scene.layout.index(player["place"]), SIDE)
            arrow = _ARROWS[1 + _sign(to_row - row)][1 + _sign(to_column - column)]
            arrow = "|" if scene.ascii and arrow == "↑" else arrow  # ^ is spice
            return (Run(arrow, f"bold {seat_role(seat)}"),)
    return ()


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


def _key(tile: Tile) -> Line:
    if tile.touch:
        return [Run(REACHABLE, "bold accent")] if tile.key and not tile.armed else []
    if tile.focused:
        return [Run(f"[{tile.key or POINTER}]", "bold accent")]
    return [Run(REACHABLE + tile.key, "bold accent")] if tile.key else []


@lru_cache(maxsize=256)
def _plain_tile(tile: Tile, width: int, height: int) -> list[Line]:
    ink, inner = place_ink(tile.place), width - 1
    band, shade = (12, 4) if tile.faded else (34, 13)
    heading = f"{ink}/85" if tile.faded else f"bold {ink}"
    if tile.focused:
        heading, band, shade = f"bold reverse {ink}", 0, 26
    elif tile.lit:
        heading, band, shade = f"bold reverse {tile.lit}", 0, 26
    elif tile.key and not tile.faded:
        heading = "bold foreground"
    heading += " underline" * (not tile.shaded)  # where shades may not tell tiles apart
    title = _title(tile.place, inner, height)
    rows = [
        *(under(fit(line, inner), f"{heading} on-{ink}/{band}") for line in title),
        *(under(line, f"on-{ink}/{shade}") for line in _body(tile, inner, height - len(title))),
    ]
    return [under([*row, Run(" ")], target=Spot(Zone.BOARD, tile.place)) for row in rows]


def _title(place: int, width: int, height: int) -> list[Line]:
    """A narrow tile with a row to spare has two for its name."""
    names = tile_names(place)
    if width >= _ROOM_FOR_NAMES or height <= _BAREST:
        return [[Run(next(name for name in names[1:] if len(name) <= width))]]
    return next(
        [*rows, []][:2]
        for name in names
        if max(map(len, name.split())) <= width and len(rows := wrap([Run(name)], width)) <= 2
    )


def _body(tile: Tile, width: int, height: int) -> list[Line]:
    """The offer above and the pieces below. A narrow tile has its key beside the pieces."""
    narrow = width < _ROOM_FOR_KEY
    key, corner = ([], [*tile.mark, *_key(tile)]) if narrow else (_key(tile), list(tile.mark))
    first, *others = takewhile(lambda line: len(line) <= width, tile.offer)
    rows = [spread(styled(first, "muted" if tile.faded else ""), key, width)]
    rows += [fit(styled(line, "muted"), width) for line in (*others, "", "")[: height - 2]]
    pieces = _crowd(_groups(tile), width - width_of(corner))
    if not pieces and not corner and len(rows) == 1 and tile.place in _TWO_LINE_OFFERS:
        pieces = styled("".join(others[:1]), "muted")
    if tile.armed:
        rows[0] = _tap_again(width)
    return [*rows, spread(pieces, corner, width)]


def _tap_again(width: int) -> Line:
    return under(centred(_("tap again"), width), "bold background on-accent")


@lru_cache(maxsize=48)
def _framed_tile(tile: Tile, width: int, height: int) -> list[Line]:
    ink, inner = place_ink(tile.place), width - 2
    frame = (
        _FOCUSED_FRAME
        if tile.focused
        else _REACHABLE_FRAME
        if tile.lit or (tile.key and not tile.faded)
        else _FRAME
    )
    top_left, across, top_right, side, bottom_left, bottom_right = list(frame)
    edge = "bold accent" if tile.focused else tile.lit or (ink if tile.key else f"{ink}/40")
    shade = 24 if tile.focused else 3 if tile.faded else 12

    def border(left: str, label: Line, tail: Line, right: str) -> Line:
        rule = across * (inner - width_of(label) - width_of(tail))
        return [Run(left, edge), *label, Run(rule, edge), *tail, Run(right, edge)]

    name = next(name for name in tile_names(tile.place) if len(name) < inner)
    heading = (
        f"bold reverse {ink}" if tile.focused else f"{ink}/85" if tile.faded else f"bold {ink}"
    )
    key, mark = ([Run(" "), *part, Run(" ")] if part else [] for part in (_key(tile), tile.mark))
    if tile.figures:
        looks = (shade, tile.faded, tile.medium, tile.shaded)
        stage = Stage(tile.place, tile.offer, tile.crowd, tile.walking, *looks)
        body = draw_stage(stage, inner, height - 2)
    else:
        picture_ink = f"{ink}/{shade + (16 if tile.faded else 32)}"
        body = _lettered_body(tile, inner, height - 2, picture_ink)
        body = [under(row, f"on-{ink}/{shade}") for row in body]
    if tile.armed:
        body = [_tap_again(inner), *body[1:]]
    rows = [
        border(top_left, [Run(f" {name} "[:inner], heading)], [], top_right),
        *([Run(side, edge), *row, Run(side, edge)] for row in body),
        border(bottom_left, mark, key, bottom_right),
    ]
    spot = Spot(Zone.BOARD, tile.place)
    return [[run if run.target else Run(run.text, run.style, spot) for run in row] for row in rows]


def _lettered_body(tile: Tile, width: int, height: int, picture_ink: str) -> list[Line]:
    """The offer above, the pieces below, and the picture in the corner unless they need it."""
    first, *others = tile.offer
    rows = [styled(first, "muted" if tile.faded else "bold")]
    rows += [styled(line, "muted") for line in others[: height - _BAREST]]
    rows += [[] for _row in range(height - 2 - len(rows))]
    merchants, visitors, assistants, family = _groups(tile)
    beside = width - PICTURE_WIDTH - 1
    for groups in ([merchants, visitors], [assistants, family]):
        all_fit = width_of(_packed(groups)) <= beside
        rows.append(_crowd(groups, beside if all_fit else width - 1))
    art = picture(tile.place)
    if tile.medium is Medium.COLOUR and all(width_of(row) <= beside for row in rows[-len(art) :]):
        for y, dots in enumerate(art, height - len(art)):
            rows[y] = spread(rows[y], [Run(dots, picture_ink)], width - 1)
    return [[Run(" "), *fit(row, width - 1)] for row in rows]


def _groups(tile: Tile) -> list[Line]:
    """The letters of each kind of piece."""
    merchants, visitors, assistants, family = (
        [
            Run(piece.letter, f"bold {piece.colour}" + " reverse" * (kind is Kind.MERCHANT))
            for piece in tile.crowd
            if piece.kind is kind and piece not in tile.walking
        ]
        for kind in Kind
    )
    return [merchants, visitors, assistants, [_OPENING, *family, _CLOSING] if family else []]


def _crowd(groups: Sequence[Line], width: int) -> Line:
    """The pieces with as much air as fits. Those that do not fit are counted: "+3"."""
    wide = [[_padded(run) for run in group] for group in groups]
    for line in (joined(wide), joined(groups), _packed(groups)):
        if width_of(line) <= width:
            return line
    shown = line[: width - len("+17")]
    while shown and shown[-1] is _OPENING:
        shown.pop()
    hidden = sum(run not in (_OPENING, _CLOSING) for run in line[len(shown) :])
    return [*shown, Run(f"+{hidden}", "bold")]


def _packed(groups: Sequence[Line]) -> Line:
    return [run for group in groups for run in group]


def _padded(piece: Run) -> Run:
    return piece._replace(text=f" {piece.text} ") if "reverse" in piece.style else piece
