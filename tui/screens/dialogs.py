"""Small questions and notices."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from textual.app import ComposeResult
from textual.widgets import Input

from ...net.text import MAX_NAME, clean, clean_name
from ..i18n import _
from ..widgets.button_row import Button
from ..widgets.drawing import Drawing, Text, plain, wrapped
from ..widgets.menu import Item
from .page import Dialog


def text_field(value: str = "", *, longest: int, secret: bool = False) -> Input:
    field = Input(value, password=secret, max_length=longest, restrict=r"[^\x00-\x1f\x7f-\x9f]*")
    field.cursor_blink = False
    return field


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
        yield Drawing(lambda width: wrapped(self._sentence, width), id="sentence")
        yield self.menu

    def items(self) -> list[Item]:
        answers = self._answers or [Item(_("Close"))]
        return [replace(answer, run=partial(self._answer, answer)) for answer in answers]

    def _answer(self, answer: Item) -> None:
        self.back()
        if answer.run:
            answer.run()


class Prompt(Dialog):
    """Asks for a line of text. `check` says what is wrong with it, if anything."""

    def __init__(
        self,
        caption: str,
        sentence: str,
        accept: Callable[[str], object],
        field: Input,
        check: Callable[[str], str | None] = lambda text: None,
    ) -> None:
        super().__init__()
        self._caption, self._sentence, self._field = caption, sentence, field
        self._accept, self._check = accept, check
        self._problem: str | None = None

    def caption(self) -> str:
        return self._caption

    def body(self) -> ComposeResult:
        yield Drawing(lambda width: wrapped(self._sentence, width), id="sentence")
        yield self._field

    def help(self) -> Text:
        return plain(self._problem or "", "bold $error")

    def buttons(self) -> list[Button]:
        return [
            Button(_("Enter"), _("Confirm"), self._submit),
            Button(_("Esc or ↑"), _("Back"), self.back),
        ]

    def press(self, key: str) -> bool:
        if key == "up":
            self.back()
        return key == "up"

    def on_input_submitted(self) -> None:
        self._submit()

    def _submit(self) -> None:
        self._problem = self._check(self._field.value)
        if self._problem:
            self.show()
        elif self.app.screen is self:
            self.back()
            self._accept(self._field.value)


def password_prompt(sentence: str, accept: Callable[[str], object]) -> Prompt:
    return Prompt(_("Password"), sentence, accept, text_field(longest=200, secret=True))


def name_prompt(sentence: str, name: str, accept: Callable[[str], object]) -> Prompt:
    def check(text: str) -> str | None:
        return None if clean(text) else _("A name needs at least one letter.")

    field = text_field(name and clean_name(name), longest=MAX_NAME)
    return Prompt(_("Name"), sentence, lambda text: accept(clean_name(text)), field, check)
