"""What a user's bot finds around it in the arena: its streams, and seeded generators."""

import ctypes
import io
import os
import random
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any, NoReturn

from ...i18n import _


class _NumpySeeder:
    """Seeds numpy's global generator: now if it is loaded, and otherwise as soon as it is."""

    def __init__(self) -> None:
        self._seed = 0

    def seed(self, seed: int) -> None:
        self._seed = seed
        if generator := sys.modules.get("numpy.random"):
            generator.seed(seed)
        elif self not in sys.meta_path:
            sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == "numpy.random" else None
        if spec and spec.loader:
            execute = spec.loader.exec_module

            def execute_and_seed(module: ModuleType) -> None:
                execute(module)
                module.seed(self._seed)

            spec.loader.exec_module = execute_and_seed  # type: ignore[method-assign]
        return spec


_numpy = _NumpySeeder()


def seed_generators(seed: float | str) -> None:
    _numpy.seed(zlib.crc32(str(seed).encode()))
    random.seed(seed)


@contextmanager
def printing_to_stderr() -> Iterator[None]:
    """Whatever prints meanwhile, be it Python, C or another process."""
    _flush()
    kept = None
    with suppress(OSError):  # either stream may be closed
        kept = os.dup(1)
        os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        _flush()
        if kept is not None:
            os.dup2(kept, 1)
            os.close(kept)


def give_up_stdout() -> None:
    """For good, so that a bot's threads and exit handlers cannot reach it either."""
    with suppress(OSError):
        os.dup2(2, 1)
    sys.stdout = sys.stderr


def _flush() -> None:
    with suppress(OSError, ValueError, AttributeError):
        sys.__stdout__.flush()  # type: ignore[union-attr]
    with suppress(OSError, AttributeError):
        _c_library().fflush(None)


@cache
def _c_library() -> ctypes.CDLL:
    return ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None)


class _NoInput(io.TextIOBase):
    def read(self, size: int | None = -1, /) -> NoReturn:
        raise EOFError(_("a bot cannot read stdin while several games run; use --jobs 1"))

    readline = read

    @property
    def buffer(self) -> "_NoInput":
        return self


def set_stdin(allowed: bool) -> None:
    """In a worker process, which Python has left with nothing to read."""
    with suppress(OSError):
        if allowed:
            sys.stdin = io.TextIOWrapper(io.BufferedReader(io.FileIO(0, closefd=False)))
            return
        with io.FileIO(os.devnull) as nothing:
            os.dup2(nothing.fileno(), 0)
        sys.stdin = _NoInput()
