"""An earlier release's bots, built from the repository's history, as sparring partners.

With three players or more, self-play settles on habits that suit a table of its own kind, such as
who pays whose tolls. A network that has met no others does badly among players with other habits.
"""

import contextlib
import importlib
import sys
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import istanbul.core
from istanbul.core import Game, Move
from tools.compiled import BUILDS, ROOT, build, check_out, digest_of

RELEASE = "d28dcfa"  # the last with the first network, which is also that of 2981a1e
PACKAGE = "istanbul.core.partner"
RIVAL_WEIGHTS = (0, 0.5, 0.5)  # as its `medium` and its `hard` have
NOISE = 0.15  # turns

Partner = Callable[[Game], tuple[Move, ...]]


def new_partner(game: Game, rng: Random) -> Partner:
    """It gives the moves of a turn, up to `end` or the next chance event."""
    one_ply, new_worker = load_partner()
    worker = new_worker(game, rival_weight=rng.choice(RIVAL_WEIGHTS))
    return lambda now: tuple(one_ply(worker, now, False, NOISE, rng.getrandbits(64)))


@cache
def load_partner() -> tuple[Any, Any]:
    folder = BUILDS / f"partner-{digest_of(Path(__file__))}"
    if not folder.exists():
        _compile(folder)
    istanbul.core.__path__.append(str(folder))
    options, worker = (
        importlib.import_module(f"{PACKAGE}.search.{n}") for n in ("options", "worker")
    )
    return options.one_ply, worker.new_worker


def _compile(built: Path) -> None:
    import setup

    BUILDS.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=BUILDS) as folder, contextlib.redirect_stdout(sys.stderr):
        stage = Path(folder)
        setup.stage(ROOT, stage)
        package = stage.joinpath(*PACKAGE.split("."))
        check_out(package, f"{RELEASE}:core/bots", "eval", "search")
        (package / "__init__.py").touch()
        sources = sorted(package.rglob("*.pyx"))
        build({".".join(p.relative_to(stage).with_suffix("").parts): p for p in sources}, stage)
        (stage / "built").mkdir()
        package.rename(stage / "built" / package.name)
        try:
            (stage / "built").rename(built)
        except OSError:
            if not built.exists():  # or else another process was quicker
                raise
