"""The home screen's list of games: unfinished ones to resume, finished ones to replay."""

import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ...net.failures import Failure
from ...net.io.saves import SaveInfo, read_record
from .. import launch
from ..app import IstanbulApp
from ..failures import explain
from ..i18n import _, ngettext
from ..widgets.drawing import fitted, plain
from ..widgets.menu import GAP, Item, heading
from ..words.names import listed
from ..words.tables import shown_name

_LABEL = 20  # cells


def saved_game_items(
    app: IstanbulApp, saves: Sequence[SaveInfo], resume: launch.Resume
) -> list[Item]:
    unfinished = [_item(app, save, resume) for save in saves if not save.winners]
    finished = [_item(app, save, resume) for save in saves if save.winners]
    return [
        *([heading(_("Continue a game")), *unfinished] if unfinished else []),
        *([GAP] if unfinished and finished else []),
        *([heading(_("Replay a finished game")), *finished] if finished else []),
    ]


def _item(app: IstanbulApp, save: SaveInfo, resume: launch.Resume) -> Item:
    names = [shown_name(seat.name) for seat in save.table.seats]
    if save.winners:
        state = _("Won by {names}").format(names=listed(names[seat] for seat in save.winners))
        run = partial(_replay, app, save)
    else:
        rivals = (name for seat, name in enumerate(names) if seat not in save.seats[:1])
        state = _("Round {round} · {names}").format(round=save.round, names=", ".join(rivals))
        run = partial(app.open, replace(resume, file=save.path))
    label = fitted(state, _LABEL) + " " + plain(_age(save.modified), "$muted")
    return Item(label, run, help=f"{listed(names)}. {_whose(save)}", id=str(save.path))


def _whose(save: SaveInfo) -> str:
    if save.kind == "guest":
        return _("At {host}'s table.").format(host=shown_name(save.table.host_name))
    return _("At your table.") if save.kind == "host" else _("On this terminal.")


def _age(modified: float) -> str:
    minutes = int(time.time() - modified) // 60
    if days := max(minutes, 0) // (24 * 60):
        return ngettext("{days} day ago", "{days} days ago", days).format(days=days)
    if minutes >= 60:
        return _("{hours} h ago").format(hours=minutes // 60)
    return _("{minutes} min ago").format(minutes=minutes) if minutes > 0 else _("just now")


def _replay(app: IstanbulApp, save: SaveInfo) -> None:
    try:
        app.open(launch.Replay(read_record(save.path)))
    except Failure as failure:
        app.tell(explain(failure), trouble=True)
