"""The home screen's list of games: unfinished ones to resume, finished ones to replay."""

import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ...net import starts
from ...net.protocol.failures import Failure
from ...net.storage.files import failing_on
from ...net.storage.journal import Kind
from ...net.storage.saves import SaveInfo, read_record
from .. import routes
from ..base_app import BaseApp
from ..i18n import _, ngettext
from ..present.menu import GAP, Item, heading
from ..present.words.failures import explain
from ..present.words.names import listed
from ..present.words.tables import shown_name

_NAME = 12  # cells


def saved_game_items(app: BaseApp, saves: Sequence[SaveInfo]) -> list[Item]:
    unfinished = [_item(app, save) for save in saves if not save.winners]
    unfinished[:1] = [replace(latest, key="c") for latest in unfinished[:1]]
    finished = [_item(app, save) for save in saves if save.winners]
    return [
        *([heading(_("Continue a game")), *unfinished] if unfinished else []),
        *([GAP] if unfinished and finished else []),
        *([heading(_("Replay a finished game")), *finished] if finished else []),
    ]


def ask_to_delete(app: BaseApp, save: SaveInfo) -> None:
    def delete() -> None:
        try:
            with failing_on(save.path):
                save.path.unlink(missing_ok=True)
        except Failure as failure:
            app.tell(explain(failure), trouble=True)

    answers = [Item(_("Keep it")), Item(_("Delete it for good"), delete, "d")]
    app.post(routes.Ask(_("Delete this game?"), f"{_summary(save)}\n{_details(save)}", answers))


def _item(app: BaseApp, save: SaveInfo) -> Item:
    run = partial(_replay, app, save) if save.winners else app.poster(starts.Resume(file=save.path))
    return Item(_summary(save), run, help=_details(save), id=str(save.path))


def _summary(save: SaveInfo) -> str:
    seats = save.table.seats
    names = [shown_name(seat.name, _NAME) for seat in seats]
    if save.winners:
        return _("Won by {names}").format(names=listed(names[seat] for seat in save.winners))
    if save.kind is Kind.GUEST:
        company = _("at {host}'s table").format(host=shown_name(save.table.host_name, _NAME))
    elif save.kind is Kind.HOST:
        company = _("you host")
    elif len(save.seats) > 1:
        company = _("{count} at this keyboard").format(count=len(save.seats))
    else:
        bots = sum(bool(seat.bot) for seat in seats)
        company = ngettext("against {count} bot", "against {count} bots", bots).format(count=bots)
    return _("Round {round} · {company}").format(round=save.round, company=company)


def _details(save: SaveInfo) -> str:
    names = listed(shown_name(seat.name, _NAME) for seat in save.table.seats)
    return f"{_age(save.modified)} · {names}"


def _age(modified: float) -> str:
    minutes = int(time.time() - modified) // 60
    if days := max(minutes, 0) // (24 * 60):
        return ngettext("{days} day ago", "{days} days ago", days).format(days=days)
    if minutes >= 60:
        return _("{hours} h ago").format(hours=minutes // 60)
    return _("{minutes} min ago").format(minutes=minutes) if minutes > 0 else _("just now")


def _replay(app: BaseApp, save: SaveInfo) -> None:
    try:
        app.post(routes.ShowReplay(read_record(save.path)))
    except Failure as failure:
        app.tell(explain(failure), trouble=True)
