"""Compares the texts in the source with the catalogues.

python -m tools.translations [PATH_PART ...]

prints the missing entries, ready to paste into tui/locale/fr.po, then whatever else is wrong.
"""

import ast
import re
import string
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import polib

from istanbul.tui.i18n import LOCALE_FOLDER

SOURCE = LOCALE_FOLDER.parent
QUOTATION = re.compile("«.*?»")  # it may be something to type, letter for letter
TIGHT_PUNCTUATION = re.compile(r"[^\xa0][:;!?](\s|$)")
MARKERS = {
    "_": ("singular",),
    "N_": ("singular",),
    "ngettext": ("singular", "plural"),
    "pgettext": ("context", "singular"),
}


class Message(NamedTuple):
    singular: str
    plural: str = ""
    context: str | None = None


def marked_calls(source: Path) -> Iterator[tuple[Path, int, dict[str, ast.expr]]]:
    for path in sorted(source.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and (roles := MARKERS.get(getattr(node.func, "id", ""))):
                yield path, node.lineno, dict(zip(roles, node.args, strict=False))


def messages(source: Path = SOURCE) -> dict[Message, Path]:
    """Each text to translate, with the first file that has it."""
    found: dict[Message, Path] = {}
    for path, _, parts in sorted(marked_calls(source), key=lambda call: call[:2]):
        texts = {role: str(n.value) for role, n in parts.items() if isinstance(n, ast.Constant)}
        if len(texts) == len(parts):
            found.setdefault(Message(**texts), path)
    return found


def entries(source: Path = SOURCE) -> Iterator[tuple[Path, Message, polib.POEntry]]:
    for path in sorted((source / "locale").glob("*.po")):
        for entry in polib.pofile(str(path), encoding="utf-8"):
            yield path, Message(entry.msgid, entry.msgid_plural, entry.msgctxt), entry


def missing(source: Path = SOURCE) -> dict[Message, Path]:
    translated = {message for _, message, entry in entries(source) if entry.translated()}
    return {
        message: path for message, path in messages(source).items() if message not in translated
    }


def faults(source: Path = SOURCE) -> Iterator[str]:
    """Texts built before they are looked up, and entries that are stale, double or unfaithful."""
    for path, line, parts in marked_calls(source):
        if any(isinstance(part, ast.JoinedStr | ast.BinOp) for part in parts.values()):
            yield f"{path.name}:{line}: the text is built before it is translated"
    wanted, seen = messages(source), Counter[tuple[str | None, str]]()
    for path, message, entry in entries(source):
        forms = list(entry.msgstr_plural.values()) or [entry.msgstr]
        seen[message.context, message.singular] += 1
        if message not in wanted:
            yield f"{path.name}: stale: {message.singular!r}"
        if seen[message.context, message.singular] > 1:
            yield f"{path.name}: translated twice: {message.singular!r}"
        if message.plural and len(forms) != 2:
            yield f"{path.name}: needs two plural forms: {message.singular!r}"
        if any(TIGHT_PUNCTUATION.search(QUOTATION.sub("«»", form)) for form in forms):
            yield f"{path.name}: needs a no-break space before : ; ! or ?: {message.singular!r}"
        originals = (message.singular, message.plural)
        if entry.translated() and list(map(fields, forms)) != list(
            map(fields, originals[: len(forms)])
        ):
            yield f"{path.name}: placeholders differ: {message.singular!r}"


def fields(text: str) -> set[str]:
    return {name for _, name, _, _ in string.Formatter().parse(text) if name is not None}


def blank_entry(message: Message) -> polib.POEntry:
    entry = polib.POEntry(msgid=message.singular, msgctxt=message.context)
    if message.plural:
        entry.msgid_plural, entry.msgstr_plural = message.plural, {0: "", 1: ""}
    return entry


if __name__ == "__main__":
    for message, path in missing().items():
        where = Path(path).relative_to(SOURCE).as_posix()
        if any(part in where for part in sys.argv[1:] or [""]):
            print(f"# {where}\n{blank_entry(message)}")
    for fault in faults():
        print(fault, file=sys.stderr)
