"""The list of lessons: what each teaches, and which are done."""

from textual.app import ComposeResult

from .. import routes
from ..device import is_touch
from ..i18n import _
from ..present.lessons import LEARNING, LESSONS
from ..present.lessons.lesson import Lesson
from ..present.menu import Item
from ..present.text import Line, paragraph, plain
from ..widgets.drawing import Drawing
from ..widgets.page import Page


class LessonsScreen(Page):
    DEFAULT_CSS = """
    LessonsScreen #body, LessonsScreen #help { max-width: 72; }
    LessonsScreen #body { height: auto; max-height: 1fr; }
    LessonsScreen #progress { width: 100%; padding: 0 1; margin-bottom: 1; }
    LessonsScreen #help { margin-top: 1; }
    LessonsScreen.-touch #help, LessonsScreen.-touch #progress { display: none; }
    """

    def __init__(self) -> None:
        super().__init__()
        self.add_class(LEARNING)
        self._suggested = ""

    def caption(self) -> str:
        return f"{_('Lessons')} · {self._count()}" if is_touch() else _("Lessons")

    def body(self) -> ComposeResult:
        yield Drawing(self._progress, id="progress")
        yield self.menu

    def items(self) -> list[Item]:
        return [
            Item(
                self._label(number, lesson),
                self.app.poster(routes.ShowGuide(lesson=lesson.name)),
                help=_(lesson.teaches),
                id=lesson.name,
            )
            for number, lesson in enumerate(LESSONS, 1)
        ]

    def show(self) -> None:
        super().show()
        suggested = next(iter(self._to_do()), "")
        if suggested != self._suggested:
            self._suggested = suggested
            self.menu.point_at(suggested)

    def _label(self, number: int, lesson: Lesson) -> Line:
        """The tick of a lesson that is done takes the place of its number."""
        is_done = lesson.name in self.app.settings.lessons
        mark = plain(" ✓", "bold success") if is_done else plain(f"{number:>2}", "muted")
        return mark + plain(f"  {_(lesson.title)}")

    def _to_do(self) -> list[str]:
        return [each.name for each in LESSONS if each.name not in self.app.settings.lessons]

    def _count(self) -> str:
        done = len(LESSONS) - len(self._to_do())
        return _("Done: {done} of {total}").format(done=done, total=len(LESSONS))

    def _progress(self, width: int) -> list[Line]:
        advice = _("After the first game, each takes a minute or two. Any order will do.")
        return paragraph(f"{advice}\n{self._count()}", width)
