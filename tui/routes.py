"""The messages with which a screen asks for another. `router` alone knows what each one opens.

They are posted with `BaseApp.post`. A start from `net.starts` is one too: it opens that table.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

if TYPE_CHECKING:
    from ..core.bots.analysis.findings import Candidate, Puzzle
    from ..core.record import Record
    from ..net.protocol.table import Asking
    from ..net.session import Session
    from ..net.starts import Start
    from ..net.storage.journal import Saved
    from .present.drawings.log import Story
    from .present.menu import Item
    from .present.study import Study
    from .present.words.previews import Note
    from .remote.visit import Visit


class ShowHome:
    """Leaves the table, if any."""


class ShowWelcome(NamedTuple):
    """What a served guest has for a home screen."""

    visit: Visit


class ShowSettings:
    pass


class ShowHosting:
    pass


class ShowRules(NamedTuple):
    topic: str = "goal"
    instead: bool = False  # of the screen that asks


class ShowGuide(NamedTuple):
    chapter: int = 0
    lesson: str = ""  # by default, the first game


class ShowLessons:
    pass


class ShowReplay(NamedTuple):
    record: Record
    at: int = 0  # how many events have been played when it opens; by default, the opening's


class ShowAnalysis(NamedTuple):
    record: Record
    seats: Sequence[int] = ()  # of the people here, who see no other hand until the game is over
    at: int | None = None  # how many events have been played when it opens; by default, all


class ShowSummary(NamedTuple):
    study: Study


class ShowTrial(NamedTuple):
    study: Study
    at: int
    candidate: Candidate | None = None  # to play out
    place: int | None = None  # to look at


class ShowPuzzles(NamedTuple):
    study: Study
    puzzles: Sequence[Puzzle]


class ShowHelp(NamedTuple):
    notes: Sequence[Note]
    names: Sequence[str]
    keys: Sequence[tuple[str, str]] = ()  # each with what it does; by default, a game's


class ShowLog(NamedTuple):
    story: Callable[[], Story]


class _AtTable(NamedTuple):
    session: Session


class SitDown(_AtTable):
    """Shows this table from now on, whether in its lobby or its game."""


class ShowLobby(_AtTable):
    pass


class ShowGame(_AtTable):
    pass


class ShowChat(NamedTuple):
    session: Session
    unsent: str = ""


class ShowTableMenu(_AtTable):
    pass


class ShowTableOptions(_AtTable):
    pass


class ShowTakeBack(NamedTuple):
    session: Session
    asking: Asking | None = None  # to answer; with none, to ask


class ShowInvitation(_AtTable):
    """Starts serving guests, if need be."""


class ShowSeat(NamedTuple):
    session: Session
    name: str


class ShowResult(_AtTable):
    pass


class ShowClubBook:
    pass


class ShowSavedResult(NamedTuple):
    """Of a finished game, away from any table."""

    saved: Saved


class SetPace(NamedTuple):
    """Of the bots at this table, if it is hosted here."""

    seconds: float


class Ask(NamedTuple):
    """A sentence and some answers; with none, a notice."""

    caption: str
    sentence: str
    answers: Sequence[Item] = ()


class AskText(NamedTuple):
    caption: str
    sentence: str
    accept: Callable[[str], object]
    longest: int
    value: str = ""
    secret: bool = False
    check: Callable[[str], str | None] = lambda _text: None  # what is wrong with it, if anything


# What the application can start with.
Opening: TypeAlias = "Start | ShowHome | ShowWelcome | ShowReplay | ShowAnalysis"
Route: TypeAlias = """(
    Opening | ShowSettings | ShowHosting | ShowRules | ShowGuide | ShowHelp | ShowLog | SitDown
    | ShowLobby | ShowGame | ShowChat | ShowTableMenu | ShowSeat | ShowResult
    | ShowInvitation | ShowLessons | ShowClubBook | ShowSavedResult
    | ShowTableOptions | ShowTakeBack | ShowSummary | ShowTrial | ShowPuzzles | SetPace | Ask
    | AskText
)"""
