"""The home screen's list of every save, under a heading for each state."""

import time
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial

from ...net import starts
from ...net.protocol.failures import Cause, Failure
from ...net.storage.dates import played_at
from ...net.storage.journal import Kind
from ...net.storage.outline import Outline
from ...net.storage.saves import SaveInfo, State, delete_save, is_in_use, read_save
from .. import routes
from ..base_app import BaseApp
from ..i18n import N_, _, ngettext
from ..present.menu import GAP, Item, heading
from ..present.namesakes import told_apart
from ..present.text import indented, plain, width_of
from ..present.user_text import safe_text
from ..present.words.dates import day_of
from ..present.words.failures import explain
from ..present.words.names import listed
from ..present.words.tables import seat_names, shown_name
from ..symbols import simplifier

_NAME, _FILE_NAME, _ROW = 12, 60, 34  # cells
_NAME_WIDTHS = (20, 16, 12, 10, 8, 7, 6, 5, 4)  # to try in turn
_INDENT, _PLAYERS = 6, 32  # cells before and for the players, under a game's row
# Seconds for which the cursor starts on a game that was left, and on one that was adjourned.
_STILL_WARM, _STILL_AWAITED = 3600, 31 * 24 * 3600

_HEADINGS = {
    State.READY: N_("Continue a game"),
    State.IN_USE: N_("Open in another terminal"),
    State.ASIDE: N_("Set aside"),
    State.UNREADABLE: N_("Cannot be opened"),
    State.FINISHED: N_("Finished games"),
}


class SavedGames:
    """The rows for some saves. Help is worded for one row at a time, as there may be thousands."""

    def __init__(self, app: BaseApp, saves: Iterable[SaveInfo]) -> None:
        self._app = app
        self._by_state: dict[State, list[SaveInfo]] = {
            state: [] for state in (State.ADJOURNED, *_HEADINGS)
        }
        self._by_id: dict[str, SaveInfo] = {}
        for save in sorted(saves, key=_last_played, reverse=True):
            # A lobby that is open is not a game yet, and leaves no file when it closes.
            if not (save.in_use and save.game and not save.game.table.started):
                self._by_state[save.state].append(save)
                self._by_id[str(save.path)] = save
        self._adjourned = _hosts_first(self._by_state[State.ADJOURNED])
        firsts = (*self._by_state[State.READY][:1], self._adjourned)
        self._latest = max(filter(None, firsts), key=_last_played, default=None)

    def __len__(self) -> int:
        return len(self._by_id)

    @property
    def awaited(self) -> str:
        """The row of the game that was left a short while ago, or else of one adjourned lately."""
        for save, seconds in ((self._latest, _STILL_WARM), (self._adjourned, _STILL_AWAITED)):
            if save and time.time() - save.file.modified < seconds:
                return str(save.path)
        return ""

    def items(self) -> list[Item]:
        items: list[Item] = []
        for state, saves in self._by_state.items():
            if saves:
                items += [GAP, _heading(state, len(saves))]
            for save in saves:
                items += self._rows(save)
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

    def _rows(self, save: SaveInfo) -> list[Item]:
        style = "muted" if save.failure and not _is_over(save) else ""
        stands_out = save.state is State.ADJOURNED
        label = plain(_summary(save), "bold accent" if stands_out else style)
        key = "c" if save is self._latest else "a" if save is self._adjourned else ""
        rows = [Item(label, partial(self._open, save), key, id=str(save.path))]
        if save.game:
            players = plain(_players(save.game), "" if stands_out else "muted")
            rows.append(Item(indented(players, _INDENT)))
        return rows

    def _remark(self, save: SaveInfo) -> str:
        if save.state is State.IN_USE:
            return _("It is open in another terminal; play it there, or close it first.")
        if save.state is State.ASIDE:
            return _("Another version of this game was chosen; this one can still be played.")
        if save.state is State.ADJOURNED and save.game:
            if save.game.kind is Kind.GUEST:
                return _("Take your seat again: the game goes on once the host reopens it.")
            return _("Reopen the table, and the others rejoin from their home screens.")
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
                self._app.post(routes.ShowSavedResult(read_save(save.path)))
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


def _heading(state: State, count: int) -> Item:
    if state is State.ADJOURNED:
        return Item(plain(ngettext("Adjourned game", "Adjourned games", count), "bold accent"))
    return heading(_(_HEADINGS[state]))


def _is_over(save: SaveInfo) -> bool:
    return bool(save.game and save.game.winners)


def _hosts_first(saves: Sequence[SaveInfo]) -> SaveInfo | None:
    """The latest; or its host's save, if several terminals on this machine shared that game."""
    ids = [save.game.table.id if save.game else "" for save in saves]
    same = [save for save, table in zip(saves, ids, strict=True) if table == ids[0]]
    return min(
        same, key=lambda save: bool(save.game and save.game.kind is Kind.GUEST), default=None
    )


def _last_played(save: SaveInfo) -> float:
    return played_at(save.file, save.game) if save.game and save.game.ranks else save.file.modified


def _summary(save: SaveInfo) -> str:
    game = save.game
    if game is None:
        return _file_name(save)
    date = day_of(played_at(save.file, game), weekday=not game.ranks)
    if game.ranks:
        names = tuple(game.table.seats[seat].name for seat in game.winners)
        room = _ROW - width_of(plain(_("Won by {names}").format(names=f" · {date}")))
        news = _("Won by {names}").format(names=_fitted(names, room, simplifier()))
    else:
        news = _("Round {round}").format(round=game.round) if game.round else _("Not started")
    return f"{news} · {date}"


def _players(game: Outline) -> str:
    """The bots are only counted, as their names tell no game from another."""
    people = tuple(seat.name for seat in game.table.seats if not (seat.bot or seat.program))
    count = len(game.table.seats) - len(people)
    bots = ngettext("{count} bot", "{count} bots", count).format(count=count) if count else ""
    if not (people and bots):
        return bots or _fitted(people, _PLAYERS, simplifier())
    return f"{_fitted(people, _PLAYERS - len(bots) - len(', '), simplifier())}, {bots}"


@lru_cache(maxsize=1024)
def _fitted(names: tuple[str, ...], width: int, _simplifier: object) -> str:
    """All of them, cut no more than they must be."""
    for each in _NAME_WIDTHS:
        text = ", ".join(told_apart(names, each))
        if width_of(plain(text)) <= width:
            break
    return text


def _company(game: Outline) -> str:
    if game.kind is Kind.HOST:
        return _("at your table")
    return _("at {host}'s table").format(host=shown_name(game.table.host_name, game.table, _NAME))


def _file_name(save: SaveInfo) -> str:
    return safe_text(save.path.name, _FILE_NAME) + "/" * save.file.is_folder


def _details(save: SaveInfo) -> str:
    seats = seat_names(save.game.table, _NAME) if save.game else ()
    names = listed(seats) if seats else ""
    company = _company(save.game) if save.game and save.game.kind is not Kind.LOCAL else ""
    return " · ".join(filter(None, (_age(_last_played(save)), company, names)))


def _age(modified: float) -> str:
    minutes = int(time.time() - modified) // 60
    if days := max(minutes, 0) // (24 * 60):
        return ngettext("{days} day ago", "{days} days ago", days).format(days=days)
    if minutes >= 60:
        return _("{hours} h ago").format(hours=minutes // 60)
    return _("{minutes} min ago").format(minutes=minutes) if minutes > 0 else _("just now")
