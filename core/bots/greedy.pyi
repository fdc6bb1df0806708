from ..game import Game
from ..notation import Move

def best_move(view: Game) -> Move: ...
