"""The invitation on a shared board: a code to scan, and what to type."""

from typing import NamedTuple

from ...i18n import _
from ..text import Line, Run, centred, fit, paragraph, plain, under
from .qr import qr_code

_NARROWEST = 34  # cells that its words have
_CODE_ROWS = 17  # of an address without an invitation, with the standard's margin


class Poster(NamedTuple):
    """Each way in may be empty."""

    link: str = ""
    ssh: str = ""
    join: str = ""  # the command, for those who have the game
    locked: bool = False  # the commands ask for a password
    ascii: bool = False  # its code would be twice as large, and never fit

    @property
    def has_code(self) -> bool:
        return bool(self.link) and not self.ascii

    @property
    def rows(self) -> int:
        """How many it would like, or 0 if there is no way in."""
        words = _ways(self, _NARROWEST)
        return 1 + _CODE_ROWS * self.has_code + len(words) if words else 0


def draw_poster(poster: Poster, width: int, height: int) -> list[Line]:
    """The code comes before the commands, and the address before both."""
    words = _ways(poster, width - 2)
    link = _ways(Poster(poster.link), width - 2)
    rooms = (height - 1 - len(each) for each in (words, link) if poster.has_code)
    code = next(filter(None, (qr_code(poster.link, width, room) for room in rooms)), [])
    title = _("Scan to join or watch") if code else _("To join or watch")
    rows = [*(centred(line, width) for line in (*code, *words)), *[[]] * height][: height - 1]
    return [
        under(fit([Run(f" {title}", "bold accent")], width), "on-panel"),
        *(under(fit(row, width), "on-surface") for row in rows),
    ]


def _ways(poster: Poster, width: int) -> list[Line]:
    ways = [plain(poster.link, "bold accent"), plain(poster.ssh), plain(poster.join)]
    if poster.locked and (poster.ssh or poster.join):
        ways.append(plain(f"({_('password needed')})", "muted"))
    return [line for way in ways if way for line in paragraph(way, width)]
