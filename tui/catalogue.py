"""Translations straight from a `.po` file, so that there is no compiled copy to go stale.

polib, which checks the file in the tests, takes a tenth of the whole start to read it.
"""

import gettext
import json
import re

_FIELD = re.compile(r'^(msg[\w\[\]]+) (".*"(?:\n".*")*)', re.MULTILINE)
_PLURAL = re.compile(r"plural=([^;]+)")


class Catalogue(gettext.NullTranslations):
    def __init__(self, text: str) -> None:
        super().__init__()
        self._forms: dict[tuple[str, str], list[str]] = {}  # by context and English
        context, forms = "", list[str]()
        for keyword, quoted in _FIELD.findall(text):
            value = quoted.replace('"\n"', "")
            value = json.loads(value) if "\\" in value else value[1:-1]
            if keyword == "msgctxt":
                context = value
            elif keyword == "msgid":
                self._forms[context, value] = forms = []
                context = ""
            elif keyword != "msgid_plural":
                forms.append(value)
        [rule] = _PLURAL.findall(self.gettext(""))
        self._plural = gettext.c2py(rule)

    def gettext(self, message: str) -> str:
        return self.pgettext("", message)

    def pgettext(self, context: str, message: str) -> str:
        forms = self._forms.get((context, message))
        return (forms and forms[0]) or message

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        forms = self._forms.get(("", msgid1))
        return (forms and forms[self._plural(n)]) or super().ngettext(msgid1, msgid2, n)
