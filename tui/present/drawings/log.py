"""The log: turns in sentences and what people said, with a recap since the viewer's last turn."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ....net.protocol.table import ChatLine, Handover, Remark, SetAside
from ....net.protocol.text import MAX_CHAT, MAX_NAME
from ... import keymap
from ...i18n import _
from ..history import History
from ..namesakes import told_apart
from ..targets import Command
from ..text import Line, Run, fit, over, styled, text_of, under, width_of, wrap
from ..user_text import safe_text
from ..words.manners import remark_sentence
from ..words.tables import aside_notice
from .legend import legend_lines
from .plan import Plan
from .scene import Scene

Aside = ChatLine | SetAside | Remark | Handover  # whatever stands between the turns


class Entry(NamedTuple):
    line: Line
    recap: bool  # it came since the viewer's last turn
    brief: Line | None = None
    total: str = ""  # outlives the sentence when that has to be cut
    whole: bool = False  # never shortened while it is the newest: a turn under way, or chat


class Story(NamedTuple):
    history: History
    at: int  # how many events are told
    viewer: int | None
    names: Sequence[str]
    chat: Sequence[ChatLine] = ()
    first: int = 0  # the number of the first turn to tell
    asides: Sequence[SetAside] = ()
    given: Sequence[str] = ()  # the names as they are spelled, and as chat has them
    remarks: Sequence[Remark] = ()
    handovers: Sequence[Handover] = ()

    def entries(self, headings: bool, terse: bool = False) -> Iterator[Entry]:
        """From the latest back."""
        turns = self.history.turns
        others: list[Aside] = [*self.handovers, *self.chat, *self.asides, *self.remarks]
        chat = sorted((each for each in others if each.at <= self.at), key=lambda each: each.at)
        recap = self.history.recap_from(self.viewer, self.at)
        latest = self.history.turn_at(self.at)
        for number in range(latest, self.first - 1, -1):
            turn, recent = turns[number], number >= recap
            while chat and chat[-1].at > turn.first:
                yield from self._aside(chat.pop(), recent)
            if (told := turn.told(self.viewer, self.at)).full:
                told = told.terse() if terse else told
                names = self._names_at(turn.first)
                full, brief = (styled(text, "" if recent else "muted", names) for text in told[:2])
                yield Entry(full, recent, brief, told.total, whole=number == latest)
            if (
                headings
                and number
                and (number == 1 or turns[number - 1].start.round < turn.start.round)
            ):
                yield _heading(
                    _("Round {round}").format(round=turn.start.round), "muted/70", recent
                )
            if headings and number == recap and number and told.full and self.viewer is not None:
                yield _heading(_("Since your last turn"), "accent", recent)
        for each in reversed(chat):
            yield from self._aside(each, recap == 0)

    def _names_at(self, index: int) -> Sequence[str]:
        """Of those who had the seats when that event was played."""
        names = list(self.names)
        for handover in reversed(self.handovers):
            if index < handover.at:
                names[handover.seat] = self._shown(handover.name)
        return names

    def _shown(self, name: str) -> str:
        if name in self.given:
            return self.names[self.given.index(name)]
        return told_apart([*self.given, name], MAX_NAME)[-1]

    def _aside(self, aside: Aside, recap: bool) -> Iterator[Entry]:
        if isinstance(aside, ChatLine):
            line = self._said(aside)
        elif isinstance(aside, SetAside):
            line = [Run(aside_notice(aside), "warning")]
        elif isinstance(aside, Remark):
            line = [Run(remark_sentence(aside, self.given), "italic muted")]
        else:
            names = {
                "name": self._names_at(aside.at)[aside.seat],
                "former": self._shown(aside.name),
            }
            line = [Run(_("{name} takes over from {former}.").format_map(names), "italic muted")]
        if line[-1].text:
            yield Entry(line, recap, whole=True)

    def _said(self, line: ChatLine) -> Line:
        name = self._shown(line.name)
        if not line.seated:
            name = _("{name} (watching)").format(name=name)
        text = safe_text(line.text, 2 * MAX_CHAT)
        return [Run(f"{name} › ", "bold secondary"), Run(text, "italic")]


def _heading(title: str, style: str, recap: bool) -> Entry:
    return Entry([Run(f"── {title} ──", style)], recap)


def marked(rows: list[Line], recap: bool) -> list[Line]:
    return [[Run("▎" if recap else " ", "accent"), *row] for row in rows]


def draw_log(scene: Scene, story: Story, plan: Plan, advice: str = "") -> list[Line]:
    """`advice` takes the last rows. Under a small board, rows not needed yet hold the legend."""
    width, height = plan.regions["log"].size
    coach = coaching(advice, story.names, width)[:height]
    title = [under(fit([Run(" " + _("Log"), "bold accent")], width), "on-panel")] * plan.framed
    room = height - len(coach) - len(title)
    rows = latest_rows(story, width - 1, room, plan.framed) if room > 0 else []
    legend = [] if plan.framed else legend_lines(scene, width, room - len(rows))
    rows = [*title, *rows, *[[]] * (room - len(rows) - len(legend)), *legend, *coach][-height:]
    shade = "on-surface" if plan.framed else ""
    return [under(fit(row, width), shade, Command(keymap.LOG.key)) for row in rows]


def coaching(advice: str, names: Sequence[str], width: int) -> list[Line]:
    rows = wrap(styled(advice, "", names), width - 2) if advice else []
    return [over(fit([Run(" "), *row], width), "on-primary/22") for row in rows]


def latest_rows(
    story: Story, width: int, height: int, headings: bool, terse: bool = False
) -> list[Line]:
    """What fits. Rather than lose part of the recap, its earlier turns are told in brief."""
    entries: list[tuple[Entry, list[Line]]] = []
    used = 0
    for entry in story.entries(headings, terse):
        if len(entries) == height or (used >= height and not entry.recap):
            break
        entries.insert(0, (entry, wrap(entry.line, width, indent=2)))
        used += len(entries[0][1])
    rows: list[Line] = []
    for entry, whole in entries:
        shown = whole
        spared = entry.whole and entry is entries[-1][0] and len(whole) <= height
        if used > height and len(whole) > 1 and not spared:
            brief = entry.brief or entry.line
            shown = wrap(brief, width, indent=2)
            if used - len(whole) + len(shown) > height:
                shown = [_one_row(brief, entry.total, width)]
        used -= len(whole) - len(shown)
        rows += marked(shown, entry.recap)
    return rows[-height:]


def _one_row(line: Line, total: str, width: int) -> Line:
    """Cut between words, where it must be."""
    if width_of(line) <= width:
        return fit(line, width)
    end = styled(f" {total}", line[-1].style) if total else []
    start = wrap(line, max(width - width_of(end) - 1, 1))[0]
    if not text_of(start).endswith("…"):
        start = [*start[:-1], start[-1]._replace(text=start[-1].text.rstrip(",") + "…")]
    return fit(start + end, width)
