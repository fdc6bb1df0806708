"""How long the arena waits for a user's bot, and what it says of one that hangs or dies."""

import signal
from collections.abc import Callable
from typing import Final

from ...i18n import _
from .lineup import Entrant
from .progress import Progress
from .workers import Died, Waiting

# Seconds for one decision, each besides so many times the bot's own seconds.
NOTICE, NOTICE_TIMES = 5, 2
TIMEOUT, TIMEOUT_TIMES = 30, 10
LOADING_TIMES: Final = 4  # the timeout, for an import or a constructor


class Patience:
    def __init__(self, timeout: float | None, tell: Callable[[str], object]) -> None:
        """A `timeout` of None is the usual one, and 0 is none."""
        self._timeout = timeout
        self._tell = tell
        self._told: dict[tuple[Entrant, bool], float] = {}  # the longest wait that was mentioned

    def limit(self, entrant: Entrant, loading: bool = False) -> float:
        usual = TIMEOUT + TIMEOUT_TIMES * (entrant.seconds or 0)
        limit = usual if self._timeout is None else self._timeout or float("inf")
        return limit * LOADING_TIMES if loading else limit

    def bear(self, entrant: Entrant, waiting: Waiting) -> None:
        """Mentions a long wait, and again when one is twice as long. Then raises ValueError."""
        loading = not waiting.progress.round
        facts = {"bot": entrant.name, "where": _where(waiting.progress, waiting.line)}
        if waiting.seconds >= (limit := self.limit(entrant, loading)):
            sentence = _(
                "{bot} gave no answer in {seconds} s ({where}); "
                "check its code, or allow it more with --timeout."
            )
            raise ValueError(sentence.format(seconds=f"{round(limit, 1):g}", **facts))
        first = NOTICE + NOTICE_TIMES * (entrant.seconds or 0)
        if waiting.seconds >= max(first, 2 * self._told.get((entrant, loading), 0)):
            self._told[entrant, loading] = waiting.seconds
            sentence = _("Still waiting for {bot} after {seconds} s ({where}).")
            self._tell(sentence.format(seconds=int(waiting.seconds), **facts))


def obituary(entrant: Entrant, died: Died) -> str:
    """`entrant` is the last whose code was called."""
    how = _("exit status {status}").format(status=died.status)
    if -died.status in set(signal.Signals):
        how = signal.Signals(-died.status).name
    if not died.progress.in_call:
        sentence = _("A process died in game {game} ({how}), though no bot of yours was thinking.")
        return sentence.format(game=died.progress.number + 1, how=how)
    sentence = _("The process died ({how}) while {bot} was running ({where}); check its code.")
    return sentence.format(bot=entrant.name, how=how, where=_where(died.progress, died.line))


def _where(progress: Progress, line: str) -> str:
    moment = _("round {round} of game {game}") if progress.round else _("while loading")
    moment = moment.format(round=progress.round, game=progress.number + 1)
    return f"{line}, {moment}" if line else moment
