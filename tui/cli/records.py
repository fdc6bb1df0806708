"""Opens a save or a text record, or says what is wrong with it."""

from pathlib import Path

from ...core.record import LARGEST_RECORD, Record, RecordError, parse_record
from ...net.protocol.failures import Cause, Failure
from ...net.protocol.log import record_of
from ...net.storage.journal import Saved
from ...net.storage.saves import is_save, read_save
from ..i18n import N_, _
from ..present.words.reasons import reason_sentence
from .console import CommandError

MOST_ALTERNATIVES = 40

_SENTENCES = {
    "empty": N_("{file} is empty; give a save or a text record."),
    "binary": N_("{file} is neither a save nor a text record; check that it is the right file."),
    "huge": N_(
        "{file} is larger than a record can be ({limit} MB); check that it is the right file."
    ),
    "no_players": N_(
        "{file} does not say how many play; start it with a line such as “players: 3”."
    ),
    "option": N_("{file}, line {line}: “{text}” is not valid; the choices are {legal}."),
    "repeated": N_("{file}, line {line}: “{text}” contradicts an earlier line; keep one of them."),
    "unknown": N_("{file}, line {line}: “{text}” is not a move; what was legal there: {legal}."),
    "illegal": N_(
        "{file}, line {line}: “{text}” is not legal ({why}); what was legal there: {legal}."
    ),
}


def load_record(path: Path) -> Record:
    """Raises CommandError for a text record, and Failure for a save or an unreadable file."""
    return load_game(path)[0]


def load_game(path: Path) -> tuple[Record, Saved | None]:
    """Likewise, with the save if it is one."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_RECORD + 1)
    except FileNotFoundError:
        raise Failure(Cause.SAVE_MISSING, path=str(path)) from None
    except OSError as error:
        raise Failure(Cause.FILE_ERROR, path=str(path), detail=error.strerror or "") from None
    if is_save(data):
        saved = read_save(path)
        return record_of(saved.table, saved.log), saved
    try:
        return parse_record(data), None
    except RecordError as error:
        raise CommandError(_sentence(path, error)) from None


def load_unguarded_game(path: Path) -> tuple[Record, Saved | None]:
    """Likewise, but not an unfinished game whose table forbids the bots' help."""
    record, saved = load_game(path)
    if saved and not (saved.table.options.hints or record.game().is_over):
        raise CommandError(
            _("That game is being played at a table without hints; try again once it is over.")
        )
    return record, saved


def _sentence(path: Path, error: RecordError) -> str:
    legal = list(error.legal[:MOST_ALTERNATIVES])
    if len(error.legal) > MOST_ALTERNATIVES:
        legal.append("…")
    return _(_SENTENCES[error.fault]).format(
        file=path,
        line=error.line,
        text=error.text[:80],
        why=reason_sentence(error.reason) if error.reason else "",
        legal=", ".join(legal) or _("nothing, as the game was over"),
        limit=LARGEST_RECORD // 1_000_000,
    )
