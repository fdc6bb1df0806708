from typing import Any

from ...game import Game
from .options import Option
from .planner import Worker

def rolled_out(worker: Worker, view: Game, turns: int, seed: int, worlds: int) -> list[float]: ...
def at_first_sight(worker: Worker, view: Game, mover: int) -> list[float]: ...
def rehearse(
    worker: Worker, view: Game, option: Option, world: int
) -> tuple[list[tuple[Any, ...]], float]: ...
