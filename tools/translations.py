"""Compares the catalogues with the texts in the source, and with the glossary in docs/french.md.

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
GLOSSARY = Path(__file__).parents[1] / "docs" / "french.md"
QUOTATION = re.compile("«.*?»")  # it may be something to type, letter for letter
NOT_PROSE = re.compile(r"{.*?}|--[\w-]+")  # placeholders and flags
NAME = r"{(names?|host|payees|winner|player)}"
# What a text must not have, and why.
SLIPS = {
    r"[^\xa0][:;!?](\s|$)|[}\d] ?%": "needs a no-break space before : ; ! ? or %",
    r"«[^\xa0]|«[^»]*[^\xa0»]»": "needs a no-break space inside « »",
    r'[’“”"]|\.\.\.': "needs ' for an apostrophe, « » for quotes and … for dots",
    rf"\b([Dd]e|[Qq]ue) {NAME}": "would need an elision before a name such as Ada",
    rf"{NAME} (est|s'est|sont) (\w+é|parti|revenu|absent|prêt)s?\b": "agrees with a player's name",
    r"\w\((e|s|es)\)|\w·e\b": "needs words that hold for anyone, or ngettext",
    r"\b([Tt]u|[Tt]oi|[Tt]on|[Tt]a|[Tt]es)\b": "must say vous",
}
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


class Glossary(NamedTuple):
    names: list[str]  # always written with these capitals
    rejected: dict[str, str]  # a word, and what to write instead


def glossary(page: Path = GLOSSARY) -> Glossary:
    """From the page's tables of three columns: English, French and "Never"."""
    rows = re.findall(r"^\|[^|\n]*\|([^|\n]*)\|([^|\n]*)\|$", page.read_text("utf-8"), re.M)
    return Glossary(
        [name for french, _ in rows for name in re.findall(r"\*\*(.+?)\*\*", french)],
        {
            word: french.replace("*", "").strip()
            for french, never in rows
            for word in re.findall("`(.+?)`", never)
        },
    )


def slips(text: str, terms: Glossary) -> Iterator[str]:
    """How a French text departs from the conventions and the glossary."""
    unquoted = QUOTATION.sub(lambda quote: re.sub("[:;!?]", "", quote[0]), text)
    yield from (why for slip, why in SLIPS.items() if re.search(slip, unquoted))
    prose = NOT_PROSE.sub("", text).replace("\xa0", " ")
    for word, instead in terms.rejected.items():
        if re.search(rf"\b{re.escape(word)}(e?s?|x)\b", prose, re.I):
            yield f"has “{word}”, where the glossary has “{instead}”"
    for name in terms.names:
        if set(re.findall(rf"\b{re.escape(name)}\b", prose, re.I)) - {name, name.upper()}:
            yield f"must spell “{name}” with those capitals"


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
    """Texts built before they are looked up, and entries that are stale, double or ill-written."""
    for path, line, parts in marked_calls(source):
        if any(isinstance(part, ast.JoinedStr | ast.BinOp) for part in parts.values()):
            yield f"{path.name}:{line}: the text is built before it is translated"
    wanted, seen = messages(source), Counter[tuple[str | None, str]]()
    terms = glossary()
    for path, message, entry in entries(source):
        forms = list(entry.msgstr_plural.values()) or [entry.msgstr]
        seen[message.context, message.singular] += 1
        if message not in wanted:
            yield f"{path.name}: stale: {message.singular!r}"
        if seen[message.context, message.singular] > 1:
            yield f"{path.name}: translated twice: {message.singular!r}"
        if message.plural and len(forms) != 2:
            yield f"{path.name}: needs two plural forms: {message.singular!r}"
        for slip in dict.fromkeys(slip for form in forms for slip in slips(form, terms)):
            yield f"{path.name}: {slip}: {message.singular!r}"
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
