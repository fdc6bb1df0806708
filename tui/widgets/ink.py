"""From a run's style, in words, to the colours of a theme."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from rich.style import Style
from textual.color import Color
from textual.content import Content
from textual.style import Style as ContentStyle

from ..present.text import Line
from ..theme import THEMES

_ATTRIBUTES = frozenset(("bold", "italic", "underline", "reverse", "strike"))


class Look(NamedTuple):
    """What a style comes to. An empty colour is left to the widget."""

    ink: str
    paper: str
    attributes: frozenset[str]


@lru_cache(maxsize=4096)
def look_of(words: str) -> Look:
    ink, paper, attributes = "", "", set()
    for word in words.split():
        if word in _ATTRIBUTES:
            attributes.add(word)
        elif word.startswith("on-"):
            paper = word.removeprefix("on-")
        else:
            ink = word
    return Look(ink, paper, frozenset(attributes))


@lru_cache(maxsize=512)
def colour(theme: str, word: str) -> Color:
    role, _, percent = word.partition("/")
    pure = Color.parse(THEMES[theme].variables.get(role) or getattr(THEMES[theme], role))
    return colour(theme, "background").blend(pure, int(percent) / 100) if percent else pure


@lru_cache(maxsize=4096)
def segment_style(theme: str, look: Look) -> Style:
    """For a canvas, which has no colours but the screen's."""
    ink, paper = colour(theme, look.ink or "foreground"), colour(theme, look.paper or "background")
    return Style(color=ink.rich_color, bgcolor=paper.rich_color, **_flags(look))


def content_of(lines: Iterable[Line], theme: str) -> Content:
    """For a widget that its stylesheet colours."""
    return Content("\n").join(
        Content.assemble(*((run.text, _content_style(theme, run.style)) for run in line))
        for line in lines
    )


@lru_cache(maxsize=1024)
def _content_style(theme: str, words: str) -> ContentStyle:
    look = look_of(words)
    ink, paper = (colour(theme, word) if word else None for word in (look.ink, look.paper))
    return ContentStyle(paper, ink, **_flags(look))


def _flags(look: Look) -> dict[str, Any]:
    return dict.fromkeys(look.attributes, True)
