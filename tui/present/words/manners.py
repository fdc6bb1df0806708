"""Words for what happens around the turns: take-backs, the clock, nudges and breaks."""

from collections import Counter
from collections.abc import Sequence

from ....core import Game, Move
from ....net.protocol.table import Deed, Remark, Table
from ...i18n import N_, _, ngettext
from ..namesakes import told_apart
from ..user_text import mention
from .names import listed
from .narration import narrate
from .tables import NAME_WIDTH

CLOCKS = (0, 20, 30, 45, 60, 90, 120, 180, 300)  # seconds, as the lobby offers them

_DEEDS: dict[str, str] = {
    Deed.TOOK_BACK: N_("{name} takes back their last moves."),
    Deed.REFUSED: N_("{name} asks to take back, and {by} refuses."),
    Deed.LAPSED: N_("{name} asks to take back, but not everyone answers."),
    Deed.WITHDREW: N_("{name} asks to take back, then thinks better of it."),
    Deed.HINT: N_("{name} takes a hint."),
    Deed.NUDGED: N_("{by} nudges {name}."),
    Deed.TIMED_OUT: N_("{name} runs out of time, and a bot ends the turn."),
    Deed.AWAY: N_("{name} steps away, and a bot stands in."),
    Deed.BACK: N_("{name} is back."),
    Deed.LEFT: N_("{name} leaves the table."),
}


def remark_sentence(remark: Remark, company: Sequence[str]) -> str:
    """Plain text; empty for what a later release remarks on. `company` are the players' names."""
    names = list(dict.fromkeys([*company, remark.name, remark.by or remark.name]))
    shown = dict(zip(names, told_apart(names, NAME_WIDTH), strict=True))
    sentence = _DEEDS.get(remark.deed)
    return _(sentence).format(name=shown[remark.name], by=shown.get(remark.by)) if sentence else ""


def minutes(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(int(seconds), 60))


def clock_label(table: Table) -> str:
    clock = table.options.clock
    return _("{time} a turn").format(time=minutes(clock)) if clock else _("no limit")


def what_goes(start: Game, events: Sequence[Move], viewer: int | None) -> tuple[str, list[str]]:
    """Of a take-back to `start`: what is undone, and a warning for each thing that was learnt."""
    game, own = start.copy(), len(events)
    later: dict[int, None] = {}
    drew: dict[int, None] = {}
    showed: dict[int, None] = {}
    for n, event in enumerate(events):
        if game.seat != start.seat:
            own, later[game.seat] = min(own, n), None
            if event.verb in ("card", "discard"):
                showed[game.seat] = None
        if event.verb == "drew":
            drew[game.seat] = None
        game.play(event)
    told = narrate(start, events[:own], viewer).full
    told = told or _("{name} ends the turn.").format(name=mention(start.seat))
    if later:
        also = ngettext("{names} has played since.", "{names} have played since.", len(later))
        told += " " + also.format(names=listed(map(mention, later)))
    verbs = Counter(event.verb for event in events)
    seen = ngettext("{names} has seen a new card.", "{names} have seen new cards.", len(drew))
    if len(drew) == 1 < verbs["drew"]:
        seen = _("{names} has seen {count} new cards.")
    shown = ngettext("{names} has shown a card.", "{names} have shown cards.", len(showed))
    warnings = (
        ("roll" in verbs, _("Dice would be rolled again.")),
        (drew, seen.format(names=listed(map(mention, drew)), count=verbs["drew"])),
        (showed, shown.format(names=listed(map(mention, showed)))),
        ("demand" in verbs, _("A new demand tile has been seen.")),
    )
    return told, [sentence for applies, sentence in warnings if applies]
