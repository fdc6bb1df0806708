"""The page's files, read and compressed once. Nothing else on the disk can be asked for."""

import gzip
import hashlib
import json
from importlib.resources import files
from typing import NamedTuple

from ..i18n import LANGUAGES, N_, translated
from .viewer import ENDINGS

_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_WIDGET = {"widget.js": "static/js/textual.js", "widget.css": "static/css/xterm.css"}
_WORDS = {
    **{ending.value: sentence for ending, sentence in ENDINGS.items()},
    "connecting": N_("Reaching the table…"),
    "reconnecting": N_("No word from the host. Your seat is kept; reconnecting…"),
    "cookies": N_("This page keeps your seat with a cookie. Allow cookies, then reload it."),
    "again": N_("Back to the table"),
}


class Asset(NamedTuple):
    kind: str
    plain: bytes
    compressed: bytes
    tag: str


def load_assets() -> dict[str, Asset]:
    own = files(__package__) / "page"
    data = {file.name: file.read_bytes() for file in own.iterdir() if _suffix(file.name) in _TYPES}
    data |= {name: (files("textual_serve") / path).read_bytes() for name, path in _WIDGET.items()}
    words = {
        code: {name: translated(sentence, code) for name, sentence in _WORDS.items()}
        for code in LANGUAGES
    }
    data["words.js"] = f"export const WORDS = {json.dumps(words)};\n".encode()
    return {name: _asset(name, plain) for name, plain in data.items()}


def _suffix(name: str) -> str:
    return name.rpartition(".")[2]


def _asset(name: str, plain: bytes) -> Asset:
    tag = f'"{hashlib.sha256(plain).hexdigest()[:16]}"'
    return Asset(_TYPES[_suffix(name)], plain, gzip.compress(plain, 6), tag)
