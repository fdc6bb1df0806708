"""The language of everything shown. Texts are translated when used, so it can change mid-run."""

import gettext
import os
import sys
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from .catalogue import Catalogue

LANGUAGES = {"en": "English", "fr": "Français"}
LOCALE_FOLDER = Path(__file__).parent / "locale"

_SOURCE = "en"
_LOCALE_VARIABLES = ("LC_ALL", "LC_MESSAGES", "LANG")
_MACOS_PREFERENCES = "Library/Preferences/.GlobalPreferences.plist"

_language = _SOURCE
_catalogue = gettext.NullTranslations()


def _(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue.ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    return _catalogue.pgettext(context, message)


def N_(message: str) -> str:
    """Marks a text for translation where it is defined; pass it to `_` where it is shown."""
    return message


def translated(message: str, code: str) -> str:
    """For someone else, who reads that one of LANGUAGES."""
    return _load(code).gettext(message)


def language() -> str:
    return _language


def set_language(code: str | None) -> None:
    """Speaks one of LANGUAGES from now on, or the system's language if given None."""
    global _language, _catalogue
    _language = code or system_language()
    _catalogue = _load(_language)


def system_language() -> str:
    return first_spoken(locales_in(os.environ) or _desktop_locales())


def first_spoken(locales: Iterable[str]) -> str:
    """The first of someone's preferred languages that is spoken here, else English."""
    for name in locales:
        code = name[:2].lower()
        if code in LANGUAGES and not name[2:3].isalpha():
            return code
    return _SOURCE


def locales_in(environment: Mapping[str, str]) -> list[str]:
    """LANGUAGE lists several and comes first, but as in gettext not in the C locale."""
    name = next(filter(None, map(environment.get, _LOCALE_VARIABLES)), "")
    if (listed := environment.get("LANGUAGE")) and name not in ("C", "POSIX"):
        return listed.split(":")
    return [name] if name else []


def _desktop_locales() -> list[str]:
    """Windows never sets the locale variables, and some macOS terminals do not."""
    if sys.platform == "win32":
        import ctypes
        import locale

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":
        import plistlib

        try:
            preferences = plistlib.loads((Path.home() / _MACOS_PREFERENCES).read_bytes())
        except (OSError, ValueError):
            return []
        return [str(name) for name in preferences.get("AppleLanguages", [])]
    return []


@cache
def _load(code: str) -> gettext.NullTranslations:
    if code == _SOURCE:
        return gettext.NullTranslations()
    return Catalogue((LOCALE_FOLDER / f"{code}.po").read_text("utf-8"))
