"""The quick reader of `.po` files agrees with polib and gettext."""

import gettext
import io

import polib
import pytest

from istanbul.tui.catalogue import Catalogue
from istanbul.tui.i18n import LOCALE_FOLDER

AWKWARD = r"""
msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\nPlural-Forms: nplurals=2; plural=(n > 1);\n"

# msgid "A comment"
msgctxt "aloud"
msgid "Say \"when\""
msgstr ""
"Dites \"stop\""
"\n\\ enfin"

msgid "Say \"when\""
msgstr ""

msgid "ruby"
msgid_plural "rubies"
msgstr[0] ""
msgstr[1] ""
"""


@pytest.mark.parametrize(
    "text", [(LOCALE_FOLDER / "fr.po").read_text("utf-8"), AWKWARD], ids=["French", "awkward"]
)
def test_every_entry_reads_as_gettext_has_it(text):
    entries = polib.pofile(text)
    ours, theirs = Catalogue(text), gettext.GNUTranslations(io.BytesIO(entries.to_binary()))
    assert len(entries) >= 3
    for entry in [*entries, polib.POEntry(msgid="A comment")]:
        if entry.msgid_plural:
            calls = [("ngettext", entry.msgid, entry.msgid_plural, n) for n in range(3)]
        elif entry.msgctxt:
            calls = [("pgettext", entry.msgctxt, entry.msgid)]
        else:
            calls = [("gettext", entry.msgid)]
        for name, *arguments in calls:
            assert getattr(ours, name)(*arguments) == getattr(theirs, name)(*arguments)
