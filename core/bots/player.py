"""Anything that can play a seat, and the one checked way to ask it for a move."""

import contextlib
import os
import re
import traceback
from collections.abc import Callable, Iterable
from types import FrameType
from typing import Final, Protocol

from ..errors import IllegalMove
from ..game import Game
from ..notation import Move

Choose = Callable[[Game], Move | str]

LONGEST_MESSAGE: Final = 120  # characters, so that a sentence has room left for the file and line

_PYTHON: Final = os.__file__.removesuffix("os.py")
_ISTANBUL: Final = re.compile(
    re.escape(re.sub(r"core.bots.player\.py$", "", __file__)) + r"(core|net|tui)[/\\]"
)
_INSTALLED: Final = re.compile(r"[/\\](site|dist)-packages[/\\]")
_DUMPED: Final = re.compile(r'  File "(.+)", line (\d+) in ')
_ESCAPED: Final = re.compile(r"\\(x[89a-f][0-9a-f]|u[0-9a-f]{4}|U00(?:0[0-9a-f]|10)[0-9a-f]{4})")


class Player(Protocol):
    """If it also has `stop()`, that is called from another thread to cut its thinking short."""

    def choose(self, view: Game, /) -> Move | str: ...


class BotRaised(Exception):
    """Its text is the error and where it was raised: `KeyError: 'gem' (mybot.py:12)`."""

    def __init__(self, error: BaseException) -> None:
        super().__init__(error)
        self.error = error
        lines = _lines(traceback.walk_tb(error.__traceback__))
        message = _text_of(error)
        if isinstance(error, SyntaxError) and error.filename and error.lineno:
            lines.append((error.filename, error.lineno))
            message = str(error.msg)
        self.where = own_line(lines)
        self._message = " ".join(message.split())

    def __str__(self) -> str:
        text = type(self.error).__name__
        if len(self._message) > LONGEST_MESSAGE:
            text += f": {self._message[:LONGEST_MESSAGE]}..."
        elif self._message:
            text += f": {self._message}"
        return f"{text} ({self.where})" if self.where else text


class BotChoseIllegally(Exception):
    """Its text is what the bot chose."""


def checked_choice(choose: Choose, game: Game) -> Move:
    """A legal decision, made on a copy that holds only what the seat to move knows.

    Raises BotRaised or BotChoseIllegally.
    """
    try:
        chosen: object = choose(game.seen_by(game.seat))
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # the user's code may raise anything
        raise BotRaised(error) from error
    with contextlib.suppress(IllegalMove):
        move = Move(chosen) if isinstance(chosen, str) else chosen
        if isinstance(move, Move) and not move.is_chance and game.is_legal(move):
            return move
    raise BotChoseIllegally(_text_of(chosen))


def running_line(frame: FrameType) -> str:
    """As `own_line`, for a thread that is now in this frame."""
    return own_line(_lines(traceback.walk_stack(frame))[::-1])


def dumped_frame(line: str) -> tuple[str, int] | None:
    """The file and the number in a line of `faulthandler`'s, which escapes all but ASCII."""
    if not (frame := _DUMPED.match(line)):
        return None
    return _ESCAPED.sub(lambda code: chr(int(code[1][1:], 16)), frame[1]), int(frame[2])


def own_line(lines: Iterable[tuple[str, int]]) -> str:
    """The innermost of a stack's lines that the bot's author wrote, as `file:line`, or "".

    The stack is given from the outside in. A library's line will do if there is no other.
    """
    own, installed = "", ""
    for file, line in lines:
        if file == __file__:
            own = installed = ""  # what came before only called the bot
        elif file.startswith("<") or file.endswith((".pyx", ".pxd")) or _ISTANBUL.match(file):
            continue
        elif _INSTALLED.search(file):
            installed = f"{file}:{line}"
        elif not file.startswith(_PYTHON):
            own = f"{file}:{line}"
    with contextlib.suppress(OSError):  # the current folder may be gone
        return (own or installed).removeprefix(os.getcwd() + os.sep)  # noqa: PTH109
    return own or installed


def _lines(stack: Iterable[tuple[FrameType, int]]) -> list[tuple[str, int]]:
    return [(frame.f_code.co_filename, line) for frame, line in stack]


def _text_of(anything: object) -> str:
    try:
        return str(anything)
    except Exception:
        return f"<{type(anything).__name__}>"
