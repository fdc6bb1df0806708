"""The banner at the top of the board screen, and the keys at its foot."""

from collections.abc import Sequence
from typing import NamedTuple

from ...i18n import _
from ...keymap import KeyLabel
from ...symbols import RUBY
from ..targets import Command
from ..text import Line, Run, fit, joined, over, spread, styled, under, width_of
from .scene import Scene


class Banner(NamedTuple):
    text: str  # the game's own words
    colour: str = ""  # a role; with one, the whole line is filled with it
    quoted: str = ""  # more, shown as it is, since it may hold someone's name


def draw_banner(scene: Scene, banner: Banner, width: int) -> Line:
    now = scene.now
    progress = _("Round {round}").format(round=now["round"])
    if now["last_round"] and now["step"] != "over":
        right = [Run(" ! " + _("LAST ROUND") + " ! ", "bold reverse error")]
    else:
        goal = _("goal {count}").format(count=f"{now['goal']}{RUBY}")
        right = under(styled(f" {progress} · {goal} "), "on-panel")
    left = joined([styled(banner.text, "bold", scene.names), [Run(banner.quoted)]])
    if width_of(left) + width_of(right) >= width and not now["last_round"]:
        right = []
    left = fit([Run(" "), *left], width - width_of(right))
    return [*over(left, f"bold reverse {banner.colour}" if banner.colour else "on-panel"), *right]


def draw_keys(keys: Sequence[KeyLabel], width: int) -> Line:
    """The last key keeps the right edge. Others are dropped, from the right, until all fit."""
    *caps, last = (
        under(
            [Run(key.cap, "bold accent"), Run(f" {key.label}", "muted")],
            target=Command(key.key) if key.key else None,
        )
        for key in keys
    )
    while width_of(joined([*caps, last], "  ")) + 2 > width:
        caps.pop()
    return under(spread([Run(" "), *joined(caps, "  ")], [*last, Run(" ")], width), "on-panel")
