"""Text records: `key: value` header lines, then events separated by `;` or line ends."""

import codecs
import re
import reprlib
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Final, Literal

from .components import SETUPS
from .errors import IllegalMove
from .game import ENCOUNTER_ORDERS, Game
from .layouts import Layout, layout_name, resolve_layout
from .notation import Move
from .reasons import Reason, why_not

# A game between people is about 10 KB, and one of random moves 40 KB.
LARGEST_RECORD: Final = 2_000_000

# Invisible, but part of the spelling of Persian, Mongolian, an emoji or a flag.
_JOINERS: Final = "[\u200c\u200d\u180e\U000e0020-\U000e007f]"
_STRAY: Final = re.compile(f"(?<![^\\x00-\u058f]){_JOINERS}+")

Fault = Literal["empty", "binary", "huge", "no_players", "option", "repeated", "unknown", "illegal"]

_FAULTS: Final[dict[Fault, str]] = {
    "empty": "the record is empty",
    "binary": "this is not a text record",
    "huge": f"a record has at most {LARGEST_RECORD:,} bytes",
    "no_players": "a 'players:' line must come before the events",
    "option": "{text} is not a valid option",
    "repeated": "{text} contradicts an earlier line",
    "unknown": "{text} is not a move",
    "illegal": "{text} is not legal here",
}
_OPTIONS: Final = ("players", "layout", "encounters")
_HEADER: Final = re.compile(r"([^:;#]+):(.*)")
_CONTROLS: Final = re.compile(r"[\x00-\x08\x0e-\x19]")
_LINE_END: Final = re.compile(r"\r{0,2}\n|[\r\x85\u2028]")


class RecordError(ValueError):
    """A record that cannot be read.

    `text` is the header line or event at fault, and `legal` what could have stood there.
    """

    def __init__(
        self,
        fault: Fault,
        line: int | None = None,
        text: str = "",
        legal: tuple[str, ...] = (),
        reason: Reason | None = None,
    ) -> None:
        self.fault, self.line, self.text, self.legal, self.reason = fault, line, text, legal, reason
        where = f"line {line}: " if line else ""
        instead = f"; expected one of: {', '.join(legal)}" if legal else ""
        super().__init__(where + _FAULTS[fault].format(text=reprlib.repr(text)) + instead)


@dataclass(frozen=True)
class Record:
    """A game's options and its events so far. Players' names are the headers "seat 0" and on."""

    players: int
    layout: Layout
    encounters: str
    events: tuple[Move, ...] = ()
    headers: dict[str, str] = field(default_factory=dict)

    def start(self) -> Game:
        """The game before its first event."""
        return Game(self.players, self.layout, self.encounters)

    def game(self) -> Game:
        """The game after its last event."""
        game = self.start()
        for event in self.events:
            game.play(event)
        return game

    def text(self) -> str:
        writer = RecordWriter(self.start(), self.headers)
        return writer.header() + "".join(map(writer.add, self.events)) + writer.close()


class RecordWriter:
    """Writes a record as it is played, a turn to a line. Each method returns the text to append."""

    def __init__(self, start: Game, headers: Mapping[str, str] | None = None) -> None:
        self._game = start.copy()
        self._headers = headers or {}
        self._mid_line = False

    def header(self) -> str:
        game = self._game
        layout = layout_name(game.layout) or " ".join(map(str, game.layout))
        lines = [f"players: {game.players}", f"layout: {layout}", f"encounters: {game.encounters}"]
        lines += [_plain(f"{key}: {value}") for key, value in self._headers.items()]
        return "\n".join(lines) + "\n\n"

    def add(self, event: Move) -> str:
        """Raises IllegalMove if the event does not follow from those before it."""
        opening = self._game.is_chance and self._game.snapshot()["setup"]
        self._game.play(event)
        text = f"; {event}" if self._mid_line else str(event)
        self._mid_line = True
        if event.verb == "end" or (opening and not self._game.is_chance):
            text += self.close()
        return text

    def close(self) -> str:
        """Ends an unfinished line."""
        mid_line, self._mid_line = self._mid_line, False
        return "\n" if mid_line else ""


def parse_record(data: bytes | str) -> Record:
    """Reads a record and checks every event against the rules. Raises RecordError."""
    if len(data) > LARGEST_RECORD:
        raise RecordError("huge")
    text = data if isinstance(data, str) else _decode(data)
    if _CONTROLS.search(text):
        raise RecordError("binary")
    lines = list(_lines(text))
    if not lines:
        raise RecordError("empty")
    options, headers, body = _read_headers(lines)
    game = Game(int(options["players"]), options["layout"], options["encounters"])
    events = tuple(
        _play(game, number, event.strip())
        for number, line in body
        for event in _uncommented(line).split(";")
        if event.strip()
    )
    return Record(game.players, game.layout, game.encounters, events, headers)


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encodings = ["utf-32"]
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in data:
        # UTF-16 with no mark: Latin letters have their zero byte second or first.
        encodings = ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
        if data.count(0) < len(data) // 3:
            encodings = []
    else:
        encodings = ["utf-8", "cp1252"]
    for encoding in encodings:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise RecordError("binary")


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that say something, numbered from 1, with every kind of space made plain."""
    for number, line in enumerate(_LINE_END.split(text), start=1):
        if _uncommented(plain := _plain(line)):
            yield number, plain


def _plain(text: str) -> str:
    """One line with single spaces, nothing that could steer a terminal, and no stray invisibles."""
    text = " ".join(text.split())
    if not text.isprintable():
        text = " ".join(_STRAY.sub("", "".join(filter(_is_spelling, text))).split())
    return text


def _is_spelling(character: str) -> bool:
    """An unassigned character may be a letter or an emoji that is newer than this Python."""
    known = unicodedata.category(character) != "Cn"
    return character.isprintable() or not known or bool(re.match(_JOINERS, character))


def _uncommented(line: str) -> str:
    return line.partition("#")[0].strip()


def _read_headers(
    lines: list[tuple[int, str]],
) -> tuple[dict[str, str], dict[str, str], list[tuple[int, str]]]:
    """The options, the other headers, and the lines of events."""
    options: dict[str, str] = {}
    headers: dict[str, str] = {}
    body: list[tuple[int, str]] = []
    for index, (number, line) in enumerate(lines):
        if header := _HEADER.fullmatch(line):
            key, value = header[1].strip().lower(), header[2].strip()
            if key not in _OPTIONS:
                # No comment is cut off, since a player's name may hold a "#".
                headers[key] = value
                continue
            option = _read_option(key, _uncommented(value).lower(), number, line)
            if options.setdefault(key, option) != option:
                raise RecordError("repeated", number, line)
        elif options or _starts_with_move(line):
            body = lines[index:]
            break
        # Any other line above the options is a title.
    if "players" not in options:
        raise RecordError("no_players", body[0][0] if body else None)
    return {"layout": "short", "encounters": "before"} | options, headers, body


def _starts_with_move(line: str) -> bool:
    try:
        return Move(_uncommented(line).partition(";")[0]).is_chance
    except IllegalMove:
        return False


def _read_option(key: str, value: str, number: int, line: str) -> str:
    legal: tuple[str, ...]
    if key == "layout":
        legal = ("short", "long", "ordered", "1 2 3 ... 16")
        try:
            # "random" says nothing of which layout was played.
            return " ".join(map(str, resolve_layout("" if value == "random" else value)))
        except ValueError:
            pass
    else:
        legal = tuple(map(str, SETUPS)) if key == "players" else ENCOUNTER_ORDERS
        if value in legal:
            return value
    raise RecordError("option", number, line, legal)


def _play(game: Game, number: int, text: str) -> Move:
    move = None
    try:
        move = Move(text)
        game.play(move)
    except IllegalMove:
        legal = tuple(sorted(map(str, game.legal_moves())))
        if move is None:
            raise RecordError("unknown", number, text, legal) from None
        raise RecordError("illegal", number, text, legal, why_not(game, move)) from None
    return move
