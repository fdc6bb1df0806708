"""The log: turns in sentences and what people said, with a recap since the viewer's last turn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ....net.table import ChatLine
from ....net.text import MAX_CHAT, MAX_NAME
from ...history import History
from ...i18n import _
from ...words.people import safe_text
from .lines import Line, Run, fit, over, spread, styled, under, wrap
from .plan import Plan
from .scene import Command


class Entry(NamedTuple):
    line: Line
    recap: bool  # it came since the viewer's last turn
    brief: Line | None = None


@dataclass(frozen=True)
class Story:
    history: History
    at: int  # how many events are told
    viewer: int | None
    names: Sequence[str]
    chat: Sequence[tuple[int, ChatLine]] = ()  # each with the number of the turn that it came in
    first: int = 0  # the number of the first turn to tell

    def entries(self, rounds: bool) -> Iterator[Entry]:
        """From the latest back."""
        history, chat = self.history, list(self.chat)
        recap = history.recap_from(self.viewer, self.at)
        latest = history.turn_at(self.at)
        while chat and chat[-1][0] > latest and self.at < len(history.events):
            chat.pop()
        for number in range(latest, self.first - 1, -1):
            turn = history.turns[number]
            while chat and chat[-1][0] >= number:
                yield Entry(_said(chat.pop()[1]), number >= recap)
            if (told := turn.told(self.viewer, self.at)).full:
                style = "" if number >= recap else "muted"
                full, brief = (styled(text, style, self.names) for text in (told.full, told.brief))
                yield Entry(full, number >= recap, brief)
            opens_round = number == 1 or history.turns[number - 1].start.round < turn.start.round
            if rounds and number and opens_round:
                title = _("Round {round}").format(round=turn.start.round)
                yield Entry([Run(f"── {title} ──", "muted/70")], number > recap)


def _said(line: ChatLine) -> Line:
    name = safe_text(line.name, 2 * MAX_NAME)
    return [Run(f"{name} › ", "bold secondary"), Run(safe_text(line.text, 2 * MAX_CHAT), "italic")]


def marked(rows: list[Line], recap: bool) -> list[Line]:
    return [[Run("▎" if recap else " ", "accent"), *row] for row in rows]


def draw_log(story: Story, plan: Plan, advice: str = "") -> list[Line]:
    """`advice` takes the last rows."""
    width, height = plan.regions["log"].size
    advised = wrap(styled(advice, "", story.names), width - 2) if advice else []
    coach = [over(fit([Run(" "), *row], width), "on-primary/22") for row in advised[:height]]
    recap = (
        []
        if story.viewer is None
        else marked([[Run(_("since your turn") + " ", "muted")]], True)[0]
    )
    heading = spread([Run(" " + _("Log"), "bold accent")], recap, width)
    title = [under(heading, "on-panel")] * plan.framed
    room = height - len(coach) - len(title)
    rows = _latest(story, width - 1, room, plan.framed) if room > 0 else []
    rows = [*title, *rows, *[[]] * (room - len(rows)), *coach][-height:]
    shade = "on-surface" if plan.framed else ""
    return [under(fit(row, width), shade, Command("l")) for row in rows]


def _latest(story: Story, width: int, height: int, rounds: bool) -> list[Line]:
    """What fits. Rather than lose part of the recap, its earlier turns are told in brief."""
    entries: list[tuple[Entry, list[Line]]] = []
    used = 0
    for entry in story.entries(rounds):
        if len(entries) == height or (used >= height and not entry.recap):
            break
        entries.insert(0, (entry, wrap(entry.line, width, indent=2)))
        used += len(entries[0][1])
    rows: list[Line] = []
    for entry, whole in entries:
        shown = whole
        if used > height and len(whole) > 1:
            brief = entry.brief or entry.line
            shown = wrap(brief, width, indent=2)
            if used - len(whole) + len(shown) > height:
                shown = [fit(brief, width)]
        used -= len(whole) - len(shown)
        rows += marked(shown, entry.recap)
    return rows[-height:]
