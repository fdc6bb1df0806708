"""From a run's style, in words, to the colours of a palette."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from rich.style import Style
from textual.color import Color
from textual.content import Content
from textual.style import Style as ContentStyle

from ..palettes import Look, Palette
from ..present.text import Line

_ATTRIBUTES = frozenset(("bold", "italic", "underline", "reverse", "strike"))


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
    return Look(
        ink.removeprefix("edge-"), paper, _shared(frozenset(attributes)), ink.startswith("edge-")
    )


@cache
def _shared(attributes: frozenset[str]) -> frozenset[str]:
    return attributes


@lru_cache(maxsize=4096)
def segment_style(palette: Palette, look: Look) -> Style:
    """For a canvas, which has no colours but the screen's."""
    background = palette.colour("background")
    ink, paper, attributes = palette.paint(look, background)
    ink, paper = ink or palette.colour("foreground"), paper or background
    return Style(color=ink.rich_color, bgcolor=paper.rich_color, **_flags(attributes))


def content_of(lines: Iterable[Line], palette: Palette, beneath: Color) -> Content:
    """For a widget that its stylesheet colours, with that background."""
    return Content("\n").join(
        Content.assemble(*((run.text, _content_style(palette, run.style, beneath)) for run in line))
        for line in lines
    )


@lru_cache(maxsize=1024)
def _content_style(palette: Palette, words: str, beneath: Color) -> ContentStyle:
    ink, paper, attributes = palette.paint(look_of(words), beneath)
    return ContentStyle(paper, ink, **_flags(attributes))


def _flags(attributes: Iterable[str]) -> dict[str, Any]:
    return dict.fromkeys(attributes, True)
