"""The banner at the top of the board screen, and the keys at its foot."""

from collections.abc import Sequence
from typing import NamedTuple

from ...i18n import _
from ...keymap import KeyLabel
from ...symbols import POINTER, RUBY
from ..targets import Command
from ..text import Line, Run, fit, joined, over, spread, styled, under, width_of
from ..words.previews import Note, Tone
from .plan import FULL
from .scene import Scene

_CLOCK_WIDTH = len(" 0:00 ")


class Clock(NamedTuple):
    time: str
    wording: str = "{time}"  # where there is room
    urgent: bool = False


class Banner(NamedTuple):
    text: str  # the game's own words
    colour: str = ""  # a role; with one, the whole line is filled with it
    quoted: str = ""  # more, shown as it is, since it may hold someone's name
    brief: str = ""  # what stays of it where the rest has to be told elsewhere
    clock: Clock | None = None


def abridged(banner: Banner, scene: Scene, width: int) -> tuple[Banner, list[Note]]:
    """A banner that is not cut, and notes with whatever it has lost."""
    taken = width_of(_progress(scene)) if scene.now["last_round"] else 0
    taken += _CLOCK_WIDTH * bool(banner.clock)
    if width_of(_message(scene, banner)) + taken < width:
        return banner, []
    brief = banner.brief or banner.text
    if width_of(styled(brief, "", scene.names)) + taken < width:
        rest = banner.text.removeprefix(brief).strip(f" {POINTER}")
    else:
        rest = banner.text
    notes = [Note(rest, Tone.HEADING), Note(banner.quoted, Tone.WARNING, verbatim=True)]
    return Banner(brief, banner.colour, clock=banner.clock), [note for note in notes if note.text]


def _message(scene: Scene, banner: Banner) -> Line:
    return joined([styled(banner.text, "bold", scene.names), [Run(banner.quoted)]])


def _progress(scene: Scene, worded: bool = True) -> Line:
    now = scene.now
    progress = _("Round {round}").format(round=now["round"])
    if now["last_round"] and now["step"] != "over":
        return [Run(" ! " + _("LAST ROUND") + " ! ", "bold reverse error")]
    goal = f"{now['goal']}{RUBY}"
    goal = _("goal {count}").format(count=goal) if worded else goal
    return under(styled(f" {progress} · {goal} "), "on-panel")


def _clock(clock: Clock | None, worded: bool) -> Line:
    if not clock:
        return []
    text = clock.wording.format(time=clock.time) if worded else clock.time
    return [Run(f" {text} ", "bold reverse error" if clock.urgent else "bold on-panel")]


def draw_banner(scene: Scene, banner: Banner, width: int) -> Line:
    left = _message(scene, banner)
    worded, bare = _clock(banner.clock, worded=True), _clock(banner.clock, worded=False)
    endings = [
        worded + _progress(scene),
        *([worded + _progress(scene, worded=False)] if width < FULL.width else []),
        bare + _progress(scene, worded=width >= FULL.width),
        *([] if scene.now["last_round"] else [worded, bare]),
    ]
    fitting = (each for each in endings if width_of(left) + width_of(each) < width)
    right = next(fitting, endings[-1])
    if banner.quoted and width_of(left) + width_of(right) >= width:
        right = right[len(bare) :]  # news of the table matters more
    left = fit([Run(" "), *left], width - width_of(right))
    return [*over(left, f"bold reverse {banner.colour}" if banner.colour else "on-panel"), *right]


def draw_keys(keys: Sequence[KeyLabel], width: int, height: int) -> list[Line]:
    """The last key keeps the right edge of the last row. Those that do not fit are dropped."""
    *caps, last = (
        under(
            [Run(key.cap, "bold accent"), Run(f" {key.label}", "muted")],
            target=Command(key.key) if key.key else None,
        )
        for key in keys
    )
    rows = []
    for end in [*[[]] * (height - 1), last]:
        count = len(caps)
        while width_of(joined([*caps[:count], end], "  ")) + 2 > width:
            count -= 1
        rows.append(spread([Run(" "), *joined(caps[:count], "  ")], [*end, Run(" ")], width))
        del caps[:count]
    return [under(row, "on-panel") for row in rows]
