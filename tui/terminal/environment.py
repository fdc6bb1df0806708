"""What the environment's variables say of a terminal, each by its own convention."""

import codecs
import contextlib
import locale
import os
import re
import sys
from collections.abc import Mapping
from typing import Literal, NamedTuple

Environment = Mapping[str, str]
Depth = Literal["standard", "256", "truecolor"]  # as Rich names them; "standard" is 16 colours

_DEPTHS: tuple[Depth, ...] = ("standard", "256", "truecolor")
_FORCED_DEPTHS: dict[str, Depth] = {"2": "256", "3": "truecolor"}
_TRUE_COLOUR = re.compile("direct|truecolor|24bit|kitty|alacritty|foot|ghostty|wezterm|contour")
_NO_COLOUR = re.compile(r"(dumb|unknown|vt\d+.*|.*-(m|mono))$")
_FEW_GLYPHS = re.compile(r"linux|vt\d|ansi$|cons\d|wsvt|sun")  # fonts of a few hundred at most
# Those in which ASCII is itself. A guest's locale is looked up only if it is one of them.
_ENCODINGS = re.compile(
    r"utf8|(iso8859|koi8)_\w\w?|latin\d|cp(125\d|437|8[56]\d|9[345]\d)|windows_125\d"
    r"|euc(jp|kr|cn)|gb(k|2312|18030)|big5(hkscs)?|s(hift)?jis|tis620"
)
_PLAIN_LOCALES = ("C", "POSIX")
_COERCED_LOCALES = ("C.UTF-8", "C.utf8", "UTF-8")


class Traits(NamedTuple):
    """All that is known of a terminal's characters before it is asked."""

    encoding: str = "utf-8"
    language: str = ""  # of its locale, as "ja"
    few_glyphs: bool = False


def traits_in(environment: Environment) -> Traits:
    """Goes by the locale's name, which need not be installed here."""
    name = _locale_name(environment)
    few_glyphs = bool(_FEW_GLYPHS.match(environment.get("TERM", "")))
    return Traits(_encoding_of(name), re.split("[_.@-]", name)[0].lower(), few_glyphs)


def local_traits() -> Traits:
    if sys.platform == "win32":
        return Traits()  # a console speaks Unicode, whatever its code page
    environment = dict(os.environ)
    # Python puts this in place of a locale that is C, or is not installed.
    is_coerced = sys.flags.utf8_mode and environment.get("LC_CTYPE") in _COERCED_LOCALES
    if is_coerced:
        del environment["LC_CTYPE"]
    traits = traits_in(environment)
    if asked := environment.get("PYTHONIOENCODING", "").partition(":")[0]:
        return traits._replace(encoding=_codec(asked))
    name = _locale_name(environment)
    if name and "." not in name and not is_coerced:  # only the system knows what "en_IN" means
        return traits._replace(encoding=_codec(locale.getencoding()))
    return traits


def is_dumb(environment: Environment) -> bool:
    """It cannot move its cursor, so it cannot show a screen."""
    compatible = environment.get("TTY_COMPATIBLE")
    if compatible in ("0", "1"):
        return compatible == "0"
    return environment.get("TERM") in ("dumb", "unknown")


def colour_depth(environment: Environment) -> Depth | None:
    forced = environment.get("FORCE_COLOR", "").lower()
    if environment.get("NO_COLOR") or forced in ("0", "false"):
        return None
    shown = _depth_shown(environment)
    if forced or environment.get("CLICOLOR_FORCE", "") not in ("", "0"):
        return max(shown or "standard", _FORCED_DEPTHS.get(forced, "standard"), key=_DEPTHS.index)
    return None if environment.get("CLICOLOR") == "0" else shown


def _depth_shown(environment: Environment) -> Depth | None:
    kind, claim = (environment.get(name, "").lower() for name in ("TERM", "COLORTERM"))
    if kind.startswith("linux") and not _NO_COLOUR.match(kind):
        return "standard"
    # GNU screen passes on the claim of the terminal around it, and then garbles such colours.
    in_gnu_screen = "STY" in environment and kind.startswith("screen")
    if claim in ("truecolor", "24bit") and not in_gnu_screen:
        return "truecolor"
    if _NO_COLOUR.match(kind) and not claim:
        return None
    if kind.endswith(("-256color", "-256")):
        return "256"
    if kind.endswith(("-8color", "-16color", "-88color")):
        return "standard"
    if _TRUE_COLOUR.search(kind) or (not kind and sys.platform == "win32"):
        return "truecolor"
    return "256" if "256color" in kind else "standard"


def _locale_name(environment: Environment) -> str:
    return next(filter(None, map(environment.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "")[:64]


def _encoding_of(name: str) -> str:
    if name in _PLAIN_LOCALES:
        return "ascii"
    if name.startswith(_COERCED_LOCALES):
        return "utf-8"
    codeset = (name if "." in name else locale.normalize(name)).partition(".")[2].partition("@")[0]
    return _codec(codeset) if codeset else "utf-8"


def _codec(name: str) -> str:
    """Locales spell these with any hyphens or none, and Python wants some of them."""
    name = re.sub("^(iso8859|koi8|windows)", r"\1_", re.sub("[-_]", "", name.lower()))
    if _ENCODINGS.fullmatch(name):
        with contextlib.suppress(LookupError):
            return codecs.lookup(name).name
    return "ascii"
