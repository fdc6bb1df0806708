"""Every key of the screens that show the board: its names, its help, and when the key bar has it.

The screens bind what these do. The key bar, the help page and the manual's tables are made from
them. A page's own letters stand on the rows and buttons that it draws.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from .i18n import N_, _, pgettext
from .symbols import POINTER, REACHABLE

Action = Callable[[], object]

# One for each cell of the board, row by row. The other ten letters are commands.
PLACE_KEYS = "abdfgjknostvwxyz"


class Situation(NamedTuple):
    """All that the key bar, or the bar of tabs, depends on."""

    choosing: bool = False  # Enter would choose what has the focus
    deciding: bool = False
    nested: bool = False  # a picker is open
    can_undo: bool = False
    can_take_back: bool = False  # or has a request to answer
    can_end: bool = False
    can_pause: bool = False
    paused: bool = False  # the bots are, or a replay is
    can_chat: bool = False
    unread: int = 0
    hints: bool = False
    seated: bool = False


class Binding(NamedTuple):
    keys: tuple[str, ...]  # as Textual names them, the usual one first
    help: str  # marked for translation if `HELP_PAGE` has it
    label: Callable[[Situation], str] = lambda _now: ""  # on the key bar, unless empty
    when: Callable[[Situation], bool] = lambda _now: True  # the key bar has it
    cap: str = ""  # how it is written, unless as its usual key

    @property
    def key(self) -> str:
        return self.keys[0]

    def to(self, *actions: Action) -> dict[str, Action]:
        """One action for all its keys, or one for each."""
        each = actions * len(self.keys) if len(actions) == 1 else actions
        return dict(zip(self.keys, each, strict=True))


class KeyLabel(NamedTuple):
    cap: str
    label: str
    key: str = ""  # what a click on it presses


class Tab(NamedTuple):
    """A button of the bar that stands for the keys on a touch screen."""

    sign: str
    word: str
    key: str
    enabled: bool = True  # it keeps its place when it is not, so that no other slips under a finger
    spare: bool = False  # it is also offered elsewhere, so a narrow bar can do without it
    unread: int = 0


ARROWS = Binding(
    ("left", "up", "down", "right"),
    N_("Look at any Place, choice, player or card; Tab jumps between them"),
    lambda _now: _("look"),
    when=lambda now: not now.choosing,
    cap="← ↑ ↓ →",
)
TAB = Binding(
    ("tab", "shift+tab"), "Jump between the board, the choices, the players and the hand", cap="Tab"
)
CHOOSE = Binding(
    ("enter", "space"),
    N_("Choose; with the mouse, point to look and click to choose"),
    lambda _now: _("choose"),
    when=lambda now: now.choosing or now.deciding,
    cap=N_("Enter"),
)
PLACES = Binding(
    tuple(PLACE_KEYS),
    N_("The letter on a Place goes straight there"),
    cap=f"{REACHABLE}a {REACHABLE}b…",
)
BETS = Binding(tuple("13456789"), "Go to the first bet that begins with this digit", cap="A digit")
UNDO = Binding(
    ("u", "backspace"),
    N_("Undo, as far as the last roll or draw; beyond it, ask to take back"),
    lambda now: _("back") if now.nested else _("undo") if now.can_undo else _("take back"),
    when=lambda now: now.nested or now.can_undo or (now.can_take_back and not now.deciding),
)
END_TURN = Binding(
    ("e",),
    N_("End your turn; in a replay, export the game"),
    lambda _now: _("end turn"),
    when=lambda now: now.can_end,
)
PAUSE = Binding(
    ("p",),
    N_("Pause the bots and the clock; in a replay, play or stop"),
    lambda now: _("resume") if now.paused else _("pause"),
    when=lambda now: now.can_pause and (now.paused or not now.deciding),
)
CHAT = Binding(
    ("c",),
    N_("Chat, when playing over the network"),
    lambda now: _("chat") + f" ({now.unread})" * bool(now.unread),
    when=lambda now: now.can_chat,
)
HELP = Binding(
    ("h", "question_mark", "f1"), N_("Help for what you are looking at"), lambda _now: _("help")
)
HINT = Binding(
    ("i",),
    N_("Ask for a hint"),
    lambda _now: _("hint"),
    when=lambda now: now.deciding and now.hints,
)
RULES = Binding(("r",), N_("Rules and legend"), lambda _now: _("rules"))
LOG = Binding(("l",), N_("The whole log"), lambda _now: _("log"))
MENU = Binding(("m", "q"), N_("Menu: players, settings, leave"), lambda _now: _("menu"))
ESCAPE = Binding(("escape",), "Close a picker, or else open the menu")
PRESENT = Binding(("end",), "Return to the present, after looking back")

STEP = Binding(
    ARROWS.keys,
    "Choose a dial, and step by its unit: turn, round or event",
    lambda _now: _("step"),
    cap=ARROWS.cap,
)
LOOK = TAB._replace(label=lambda _now: _("look"))
ROUNDS = Binding(("pageup", "pagedown"), "Step by round")
ENDS = Binding(("home", "end"), "Go to the start or the end")
AUTOPLAY = Binding(
    PAUSE.keys, "Start or stop autoplay", lambda now: _("autoplay") if now.paused else _("stop")
)
EXPORT = Binding(END_TURN.keys, "Export a text record", lambda _now: _("export"))
LEAVE = Binding(("q", "escape"), "Leave", lambda _now: _("back"))

# Each screen's keys, in the order of its key bar: the most useful first, but the way out last.
GAME = (
    ARROWS,
    TAB,
    CHOOSE,
    PLACES,
    BETS,
    UNDO,
    END_TURN,
    PAUSE,
    CHAT,
    HELP,
    HINT,
    RULES,
    LOG,
    PRESENT,
    ESCAPE,
    MENU,
)
# A replay has no room on its bar for Enter and the rules.
REPLAY = (
    STEP,
    LOOK,
    CHOOSE._replace(when=lambda _now: False),
    ROUNDS,
    ENDS,
    AUTOPLAY,
    EXPORT,
    HELP,
    RULES._replace(when=lambda _now: False),
    LOG,
    LEAVE,
)
HELP_PAGE = (ARROWS, CHOOSE, PLACES, UNDO, END_TURN, HINT, HELP, RULES, LOG, CHAT, PAUSE, MENU)

WAYS_OUT = frozenset((*MENU.keys, *LEAVE.keys))

# For the sentences that name a key.
NAMES = {
    "undo": UNDO.key,
    "end": END_TURN.key,
    "help": HELP.key,
    "hint": HINT.key,
    "rules": RULES.key,
    "chat": CHAT.key,
}


def yes_key() -> str:
    """For what one Enter too many must not do."""
    return pgettext("key for yes", "y")


def no_key() -> str:
    return "n"


def key_bar(bindings: Sequence[Binding], now: Situation) -> list[KeyLabel]:
    return [
        KeyLabel(_("Arrows"), label)
        if binding.keys == ARROWS.keys
        else KeyLabel(_(binding.cap or binding.key), label, binding.key)
        for binding in bindings
        if binding.when(now) and (label := binding.label(now))
    ]


def game_tabs(now: Situation) -> list[Tab]:
    """Ending the turn, and returning to the present, are among the choices."""
    undo = Tab("←", pgettext("tab", "Undo"), UNDO.key, UNDO.when(now) or now.can_take_back)
    pause = Tab(POINTER if now.paused else "║", pgettext("tab", "Pause"), PAUSE.key, spare=True)
    return [
        *[undo] * now.seated,
        *[Tab("!", pgettext("tab", "Hint"), HINT.key, now.deciding)] * (now.seated and now.hints),
        *[pause] * now.can_pause,
        *_reading_tabs(),
        *[Tab("…", pgettext("tab", "Chat"), CHAT.key, unread=now.unread)] * now.can_chat,
        Tab("≡", pgettext("tab", "Menu"), MENU.key),
    ]


def replay_tabs() -> list[Tab]:
    return [*_reading_tabs(), Tab("✗", pgettext("tab", "Leave"), LEAVE.key)]


def _reading_tabs() -> list[Tab]:
    return [
        Tab("?", pgettext("tab", "Help"), HELP.key),
        Tab("§", pgettext("tab", "Rules"), RULES.key, spare=True),
        Tab("¶", pgettext("tab", "Log"), LOG.key),
    ]


def help_rows() -> list[tuple[str, str]]:
    return [(_(binding.cap or binding.key), _(binding.help)) for binding in HELP_PAGE]
