"""Small questions and notices."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from textual.app import ComposeResult

from ..device import is_touch
from ..i18n import _
from ..present.menu import Item
from ..present.text import Line, Text, paragraph, plain
from ..routes import AskText
from .button_row import Button
from .drawing import Drawing
from .field import Field
from .page import Dialog


class Question(Dialog):
    """A sentence and some answers. Each answer closes the box, then does what it says."""

    DEFAULT_CSS = """
    Question #help { display: none; }
    """

    def __init__(self, caption: str, sentence: Text, answers: Sequence[Item] = ()) -> None:
        super().__init__()
        self._caption, self._sentence, self._answers = caption, sentence, answers

    def caption(self) -> str:
        return self._caption

    def body(self) -> ComposeResult:
        yield Drawing(lambda width: paragraph(self._sentence, width), id="sentence")
        yield self.menu

    def reword(self, sentence: Text) -> None:
        self._sentence = sentence
        self.query_one("#sentence").refresh(layout=True)

    def items(self) -> list[Item]:
        answers = self._answers or [Item(_("Close"))]
        return [replace(answer, run=partial(self._answer, answer)) for answer in answers]

    def buttons(self) -> list[Button]:
        # To a finger, Back would only repeat an answer that does nothing.
        closes = not self._answers or not all(answer.run for answer in self._answers)
        return [] if is_touch() and closes else super().buttons()

    def _answer(self, answer: Item) -> None:
        self.back()
        if answer.run:
            answer.run()


class TextQuestion(Dialog):
    """Asks for a line of text."""

    DEFAULT_CSS = """
    TextQuestion.-touch #help { display: none; }
    """

    def __init__(self, asked: AskText) -> None:
        super().__init__()
        self._asked = asked
        self._field = Field(asked.value, longest=asked.longest, secret=asked.secret)
        self._problem: str | None = None

    def caption(self) -> str:
        return self._asked.caption

    def body(self) -> ComposeResult:
        yield Drawing(self._sentence, id="sentence")
        yield self._field

    def help(self) -> Text:
        return plain(self._problem or "", "bold error")

    def buttons(self) -> list[Button]:
        return [
            Button(_("Enter"), _("Confirm"), self._submit, main=True),
            Button(_("Esc or ↑"), _("Back"), self.back),
        ]

    def press(self, key: str) -> bool:
        if key == "up":
            self.back()
        elif key == "enter":
            self._submit()
        return key in ("up", "enter")

    def _sentence(self, width: int) -> list[Line]:
        """A phone's keyboard leaves room beneath the field only for the buttons."""
        problem = paragraph(self.help(), width) if self._problem and is_touch() else []
        return paragraph(self._asked.sentence, width) + problem

    def _submit(self) -> None:
        self._problem = self._asked.check(self._field.value)
        if self._problem:
            self.show()
        elif self.app.screen is self:
            self.back()
            self._asked.accept(self._field.value)
