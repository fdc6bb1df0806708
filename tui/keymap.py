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
    N_("Ask for a hint; for a spectator, show or hide the chances"),
    lambda now: _("hint") if now.seated else _("chances"),
    when=lambda now: now.hints and (now.deciding or not now.seated),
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
ROUNDS = Binding(("pageup", "pagedown"), N_("Step by round"), cap=N_("PgUp PgDn"))
ENDS = Binding(("home", "end"), N_("Go to the start or the end"), cap=N_("Home/End"))
AUTOPLAY = Binding(
    PAUSE.keys, "Start or stop autoplay", lambda now: _("autoplay") if now.paused else _("stop")
)
EXPORT = Binding(END_TURN.keys, "Export a text record", lambda _now: _("export"))
ANALYSE = Binding(
    ("v",), "Open the analysis board, if the game is over", lambda _now: _("analysis")
)
LEAVE = Binding(("q", "escape"), N_("Leave"), lambda _now: _("back"))

TURNS = Binding(
    ("left", "right"), N_("Step by turn, or click the chart"), lambda _now: _("turns"), cap="←→"
)
WAYS = Binding(
    ("up", "down"),
    N_("Look at the turn played and at the best ones, each drawn on the board"),
    lambda _now: _("compare"),
    when=lambda now: now.deciding,
    cap="↑↓",
)
PLAY_OUT = CHOOSE._replace(help=N_("Play that turn out on the board"), when=lambda _now: False)
MISTAKES = Binding(
    ("n", "b"), N_("Go to the next bad turn, or to the one before"), lambda _now: _("next mistake")
)
DECISION = Binding(("d",), N_("Go to this turn's next decision, after a roll or a draw"))
TRY = Binding(("t",), N_("Try a line of your own, or click a Place"), lambda _now: _("try"))
MORE = Binding(("m",), N_("A menu of what follows"), lambda _now: _("menu"))
SUMMARY = Binding(
    ("s",), N_("Accuracy, luck and skill, and the dice"), lambda _now: _("luck and skill")
)
PUZZLES = Binding(("z",), N_("Play the worst turns again, as puzzles"), lambda _now: _("puzzles"))
FOLLOW = Binding(("f",), N_("Choose whose bad turns are marked"))
PLAY_ON = Binding(("p",), N_("Play on from here against bots"), lambda _now: _("play on"))

STEP_BACK = UNDO._replace(help=N_("Undo, even a roll or the end of a turn"))
END_LINE = END_TURN._replace(help=N_("End your turn"))
AGAIN = Binding(
    ("c",), N_("Start again"), lambda _now: _("start again"), when=lambda now: now.can_undo
)
BEST = Binding(HINT.keys, N_("Show the best turn"), lambda _now: _("best turn"))
ANSWER = Binding(HINT.keys, N_("Show the answer"), lambda _now: pgettext("puzzle", "answer"))
SKIP = Binding(("p",), N_("Next puzzle"), lambda _now: _("next puzzle"))
COME_BACK = LEAVE._replace(help=N_("Come back to the analysis board"))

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
    ANALYSE,
    RULES._replace(when=lambda _now: False),
    LOG,
    LEAVE,
)
ANALYSIS = (
    *(TURNS, WAYS, PLAY_OUT, MISTAKES, DECISION, ROUNDS, ENDS, TRY),
    *(MORE, SUMMARY, PUZZLES, FOLLOW, PLAY_ON, HELP, RULES, LOG, LEAVE),
)
_TURN_KEYS = (ARROWS, TAB, CHOOSE, PLACES, BETS, STEP_BACK, END_LINE)
TRIAL = (*_TURN_KEYS, BEST, AGAIN, HELP, RULES, LOG, COME_BACK)
PUZZLE = (*_TURN_KEYS, ANSWER, SKIP, AGAIN, HELP, RULES, LOG, COME_BACK)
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


def analysis_tabs(has_earlier: bool, has_later: bool, can_try: bool) -> list[Tab]:
    earlier, later = TURNS.keys
    return [
        Tab("◄", pgettext("tab", "Earlier"), earlier, has_earlier),
        Tab("►", pgettext("tab", "Later"), later, has_later),
        Tab("??", pgettext("tab", "Mistake"), MISTAKES.key),
        Tab(REACHABLE, pgettext("tab", "Try"), TRY.key, can_try),
        Tab("≡", pgettext("tab", "Menu"), MORE.key),
        Tab("✗", pgettext("tab", "Leave"), LEAVE.key),
    ]


def trial_tabs(bindings: Sequence[Binding], now: Situation) -> list[Tab]:
    is_puzzle = SKIP in bindings
    return [
        Tab("←", pgettext("tab", "Undo"), UNDO.key, UNDO.when(now)),
        Tab("!", pgettext("tab", "Answer") if is_puzzle else pgettext("tab", "Best"), HINT.key),
        *[Tab("►", pgettext("tab", "Next"), SKIP.key)] * is_puzzle,
        Tab("?", pgettext("tab", "Help"), HELP.key),
        Tab("¶", pgettext("tab", "Log"), LOG.key, spare=True),
        Tab("✗", pgettext("tab", "Leave"), LEAVE.key),
    ]


def _reading_tabs() -> list[Tab]:
    return [
        Tab("?", pgettext("tab", "Help"), HELP.key),
        Tab("§", pgettext("tab", "Rules"), RULES.key, spare=True),
        Tab("¶", pgettext("tab", "Log"), LOG.key),
    ]


def help_rows(bindings: Sequence[Binding] = HELP_PAGE) -> list[tuple[str, str]]:
    return [(_(binding.cap or binding.key), _(binding.help)) for binding in bindings]


def analysis_help(*, touch: bool, served: bool) -> list[tuple[str, str]]:
    if touch:
        return [
            (_("The chart"), _("Each player's chance of winning. Tap it to go to a turn")),
            (_("Played"), _("The turn that was played, with the chance that it left")),
            (_("Option {rank}").format(rank=1), _("The best turn. Tap it twice to play it out")),
            (pgettext("tab", "Mistake"), _("Go to the next bad turn")),
            (pgettext("tab", "Try"), _("Play a line of your own, and be told how it compares")),
            (pgettext("tab", "Menu"), _("Luck and skill, puzzles, and whose mistakes are marked")),
        ]
    rows = help_rows([each for each in ANALYSIS if each is not PLAY_ON or not served])
    return [(" ".join(MISTAKES.keys) if cap == MISTAKES.key else cap, does) for cap, does in rows]


def trial_help(bindings: Sequence[Binding], *, touch: bool) -> list[tuple[str, str]]:
    if not touch:
        return help_rows([each for each in bindings if each not in (TAB, BETS)])
    helps = {each.key: _(each.help) for each in bindings}
    return [
        (_("Tap"), _("Look at a Place, a choice, a player or a card. Nothing is played yet")),
        (_("Tap again"), _("Play what you have just tapped")),
        *((tab.word, helps[tab.key]) for tab in trial_tabs(bindings, Situation())),
    ]
