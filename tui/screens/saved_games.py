"""The home screen's list of every save, under a heading for each state."""

import time
from collections.abc import Iterable
from functools import partial

from ...net import starts
from ...net.protocol.failures import Cause, Failure
from ...net.storage.journal import Kind
from ...net.storage.saves import Outline, SaveInfo, State, delete_save, is_in_use, read_record
from .. import routes
from ..base_app import BaseApp
from ..i18n import N_, _, ngettext
from ..present.menu import GAP, Item, heading
from ..present.text import plain
from ..present.user_text import safe_text
from ..present.words.failures import explain
from ..present.words.names import listed
from ..present.words.tables import seat_names, shown_name

_NAME, _FILE_NAME = 12, 60  # cells
_STILL_WARM = 3600  # seconds for which the cursor starts on a game that was left

_HEADINGS = {
    State.READY: N_("Continue a game"),
    State.IN_USE: N_("Open in another terminal"),
    State.ASIDE: N_("Set aside"),
    State.UNREADABLE: N_("Cannot be opened"),
    State.FINISHED: N_("Replay a finished game"),
}


class SavedGames:
    """The rows for some saves. Help is worded for one row at a time, as there may be thousands."""

    def __init__(self, app: BaseApp, saves: Iterable[SaveInfo]) -> None:
        self._app = app
        self._by_state: dict[State, list[SaveInfo]] = {state: [] for state in _HEADINGS}
        self._by_id: dict[str, SaveInfo] = {}
        for save in sorted(saves, key=lambda save: save.file.modified, reverse=True):
            # A lobby that is open is not a game yet, and leaves no file when it closes.
            if not (save.in_use and save.game and not save.game.table.started):
                self._by_state[save.state].append(save)
                self._by_id[str(save.path)] = save
        self._latest = next(iter(self._by_state[State.READY]), None)

    def __len__(self) -> int:
        return len(self._by_id)

    @property
    def still_warm(self) -> str:
        """The row of the latest game to continue, if it was left a short while ago."""
        latest = self._latest
        warm = latest and time.time() - latest.file.modified < _STILL_WARM
        return str(latest.path) if latest and warm else ""

    def items(self) -> list[Item]:
        items: list[Item] = []
        for state, saves in self._by_state.items():
            if saves:
                items += [GAP, heading(_(_HEADINGS[state])), *map(self._item, saves)]
        return items[1:]

    def help(self, item: Item) -> str:
        save = self._by_id[item.id]
        if save.failure and save.state is State.UNREADABLE:
            # There is room only for the cause. Enter gives the whole path and the remedy.
            failure = Failure(**vars(save.failure))
            failure.path = _file_name(save)
            sentence = explain(failure)
            cause = sentence.rpartition(";")[0].rstrip()
            return f"{cause}." if cause else sentence
        return "\n".join(filter(None, (_details(save), self._remark(save))))

    def can_delete(self, item: Item) -> bool:
        return not self._by_id[item.id].file.is_folder

    def ask_to_delete(self, item: Item) -> None:
        save = self._by_id[item.id]
        if save.game and save.state is not State.UNREADABLE:
            caption, sentence = _("Delete this game?"), f"{_summary(save)}\n{_details(save)}"
        else:
            caption, sentence = _("Delete this file?"), f"{self.help(item)}\n{_details(save)}"
        if is_in_use(save.path):
            self._refuse_to_delete(Failure(Cause.SAVE_LOCKED))
        else:
            delete = Item(_("Delete it for good"), partial(self._delete, save), "d")
            self._app.post(routes.Ask(caption, sentence, [Item(_("Keep it")), delete]))

    def _item(self, save: SaveInfo) -> Item:
        label = plain(_summary(save), "muted" if save.failure and not _is_over(save) else "")
        key = "c" if save is self._latest else ""
        return Item(label, partial(self._open, save), key, id=str(save.path))

    def _remark(self, save: SaveInfo) -> str:
        if save.state is State.IN_USE:
            return _("It is open in another terminal; play it there, or close it first.")
        if save.state is State.ASIDE:
            return _("Another version of this game was chosen; this one can still be played.")
        if save is self._latest:
            # Its own heading may be far down the list.
            broken = self._by_state[State.UNREADABLE]
            if broken and broken[0].file.modified > save.file.modified:
                return _("A more recent save cannot be opened; it is listed below.")
        return ""

    def _open(self, save: SaveInfo) -> None:
        """Tries whatever the list says, as the file may have been freed or mended since."""
        try:
            if save.file.failure:
                raise save.file.failure
            if save.state is State.FINISHED:
                self._app.post(routes.ShowReplay(read_record(save.path)))
            else:
                self._app.post(starts.Resume(file=save.path))
        except Failure as failure:
            self._app.post(routes.Ask(_("Cannot open the game"), explain(failure)))

    def _delete(self, save: SaveInfo) -> None:
        try:
            delete_save(save.path)
        except Failure as failure:
            self._refuse_to_delete(failure)

    def _refuse_to_delete(self, failure: Failure) -> None:
        if failure.cause is Cause.SAVE_LOCKED:
            why = _("This game is open in another terminal; close it there to delete it.")
        else:
            why = explain(failure)
        self._app.tell(why, trouble=True)


def _is_over(save: SaveInfo) -> bool:
    return bool(save.game and save.game.winners)


def _summary(save: SaveInfo) -> str:
    game = save.game
    if game is None:
        return _file_name(save)
    if game.winners:
        names = (seat_names(game.table, _NAME)[seat] for seat in game.winners)
        return _("Won by {names}").format(names=listed(names))
    if not game.table.started:
        return _("Not started · {company}").format(company=_company(game))
    return _("Round {round} · {company}").format(round=game.round, company=_company(game))


def _company(game: Outline) -> str:
    if game.kind is Kind.GUEST:
        return _("at {host}'s table").format(
            host=shown_name(game.table.host_name, game.table, _NAME)
        )
    if game.kind is Kind.HOST:
        return _("you host")
    if len(game.seats) > 1:
        return _("{count} at this keyboard").format(count=len(game.seats))
    bots = sum(bool(seat.bot) for seat in game.table.seats)
    return ngettext("against {count} bot", "against {count} bots", bots).format(count=bots)


def _file_name(save: SaveInfo) -> str:
    return safe_text(save.path.name, _FILE_NAME) + "/" * save.file.is_folder


def _details(save: SaveInfo) -> str:
    seats = seat_names(save.game.table, _NAME) if save.game else ()
    names = listed(seats) if seats else ""
    return " · ".join(filter(None, (_age(save.file.modified), names)))


def _age(modified: float) -> str:
    minutes = int(time.time() - modified) // 60
    if days := max(minutes, 0) // (24 * 60):
        return ngettext("{days} day ago", "{days} days ago", days).format(days=days)
    if minutes >= 60:
        return _("{hours} h ago").format(hours=minutes // 60)
    return _("{minutes} min ago").format(minutes=minutes) if minutes > 0 else _("just now")
