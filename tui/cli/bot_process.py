"""The process in which a user's bot thinks. `programs` starts it, and has the other end.

Pickles come in on stdin: how to load the bot, then views, or None to cut its thinking short. Each
answer is a line of JSON on stdout, and any other line there is Python's dump of the stacks. The
bot's own stdout is this process's stderr.
"""

import contextlib
import faulthandler
import io
import json
import os
import pickle
import queue
import sys
import threading
from collections.abc import Iterator

from ...core import Game
from ...core.bots.player import BotChoseIllegally, BotRaised, Player, checked_choice
from ...core.bots.search.pool import spare_threads
from ..i18n import set_language
from .user_bots import load_bot, with_weights


class _Server:
    def __init__(self) -> None:
        self._requests = os.fdopen(os.dup(0), "rb")
        self._answers = os.fdopen(os.dup(1), "w", encoding="ascii")
        self._spec, self._seed, language, self._patience, keyboard = pickle.load(self._requests)
        os.dup2(os.open(os.devnull, os.O_RDONLY) if keyboard is None else keyboard, 0)
        os.dup2(2, 1)
        sys.stdin = io.TextIOWrapper(io.BufferedReader(io.FileIO(0, closefd=False)))
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="replace")
        set_language(language)
        faulthandler.enable(self._answers)
        self._views: queue.SimpleQueue[Game | None] = queue.SimpleQueue()
        self._player: Player | None = None
        self._is_busy = True

    def run(self) -> None:
        threading.Thread(target=self._listen, daemon=True).start()
        try:
            with self._timed():
                self._player = _load(self._spec, self._seed)
        except ValueError as error:
            self._answer("unloadable", str(error))
            return
        self._answer("ready")
        while view := self._views.get():
            try:
                with self._timed():
                    move = checked_choice(self._player.choose, view)
            except BotRaised as raised:
                self._answer("raised", str(raised))
            except BotChoseIllegally as chosen:
                self._answer("illegal", str(chosen))
            else:
                self._answer("move", str(move))

    @contextlib.contextmanager
    def _timed(self) -> Iterator[None]:
        # Unlike a thread of ours, this needs no GIL, which a bot that is stuck in C may hold.
        faulthandler.dump_traceback_later(self._patience, file=self._answers)
        self._is_busy = True
        try:
            yield
        finally:
            self._is_busy = False
            faulthandler.cancel_dump_traceback_later()

    def _answer(self, kind: str, text: str = "") -> None:
        with contextlib.suppress(OSError):
            os.write(self._answers.fileno(), json.dumps([kind, text[:1000]]).encode() + b"\n")

    def _listen(self) -> None:
        with contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                if view := pickle.load(self._requests):
                    self._views.put(view)
                else:
                    with contextlib.suppress(Exception):  # the user's code may raise anything
                        getattr(self._player, "stop", lambda: None)()
        if self._is_busy:
            os._exit(0)
        self._views.put(None)  # so that the bot's own exit handlers run


def _load(spec: str, seed: int | None) -> Player:
    """Also a level with other weights, as `hard@FILE`. Raises ValueError with a sentence."""
    if found := with_weights(spec):
        level, weights = found
        return load_bot(level, seed, spare_threads(), weights)
    return load_bot(spec, seed)


def main() -> None:
    _Server().run()
