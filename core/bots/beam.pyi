from ..game import Game
from ..notation import Move
from .planner import Desk

def beam_turn(desk: Desk, view: Game, seconds: float, turns: int) -> tuple[Move, ...]: ...
