"""What a visit would bring and what a move would give up, found by playing on from it."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from .actions import ACTIONS
from .components import GOODS, SULTAN_TRACK, Place
from .effects import Effect, after_playing, effect, preview
from .game import Game
from .notation import Move

_ENCOUNTERS = frozenset(("governor", "smuggler"))


class Visit(NamedTuple):
    toll: int  # lira due on arriving
    to_catch: list[int]  # seats whose family member is there
    game: Game  # once the toll is paid and they are caught, if that can be done
    action: Move | None  # as `usual_action` has it there
    effect: Effect | None  # of that action, if it is legal


class Forfeits(NamedTuple):
    encounters: list[str]  # "governor", "smuggler"
    action: bool


def visit(game: Game, move: Move) -> Visit:
    """Plays on from a legal move, errand or toll to the Place's action."""
    ahead = _next_decision(game, move)
    toll = ahead.snapshot()["toll"]
    if toll and ahead.is_legal("pay"):
        ahead = _next_decision(ahead, Move("pay"))
    to_catch = ahead.snapshot()["to_catch"]
    while ahead.encounters == "before" and ahead.is_legal("catch lira"):
        ahead.play("catch lira")
    action = usual_action(ahead)
    done = effect(ahead, action) if action and ahead.is_legal(action) else None
    return Visit(toll, to_catch, ahead, action, done)


def leads_to_action(game: Game, move: Move) -> bool:
    """Whether `visit` applies to this move."""
    return move.verb in ("move", "send") or (move.verb, game.snapshot()["step"]) == ("pay", "toll")


def forfeits(game: Game, move: Move) -> Forfeits:
    """What is open now, but no longer once this legal move has been seen through."""
    if move.verb == "end" or game.snapshot()["step"] != "visit":
        return Forfeits([], False)
    ahead = _next_decision(game, move)
    while ahead.snapshot()["step"] != "visit":
        ahead = _next_decision(ahead, ahead.legal_moves()[0])
    action = usual_action(game)
    unused = action is not None and game.is_legal(action) and action.verb != move.verb
    return Forfeits(
        sorted(_open_encounters(game) - _open_encounters(ahead) - {move.verb}),
        unused and not action_variants(ahead),
    )


def action_variants(game: Game) -> list[Move]:
    """The open action's variants to put before a player, legal or not; none if it is closed.

    Of the many recalls, sales and deliveries, it gives only the one that most players want.
    """
    now = game.snapshot()
    if not now["action_open"] or now["step"] != "visit":
        return []
    action = ACTIONS[now["site"]]
    if action.verb == "recall":
        away = now["seats"][game.seat]["assistants"] or [int(Place.WAINWRIGHT)]
        return [Move(f"recall {' '.join(map(str, away))}")]
    if action.verb not in ("sell", "deliver"):
        return action.moves()
    if legal := [move for move in game.legal_moves() if move.verb == action.verb]:
        return [most_sparing(game, legal)]
    named = 1 if action.verb == "sell" else SULTAN_TRACK[: now["sultan"] or 0].count("any")
    return [Move(" ".join([action.verb, *[GOODS[0]] * named]))]


def usual_action(game: Game) -> Move | None:
    """The first of `action_variants` that is legal, or else the first, for its refusal."""
    variants = action_variants(game)
    return next(filter(game.is_legal, variants), variants[0] if variants else None)


def most_sparing(game: Game, moves: Sequence[Move]) -> Move:
    """Of the sales or deliveries of most goods, one that keeps jewels and some of everything."""
    held = game.snapshot()["seats"][game.seat]["goods"]

    def rank(move: Move) -> tuple[int, list[int]]:
        left = [have + change for have, change in zip(held, effect(game, move).goods, strict=True)]
        return left[GOODS.index("jewel")], sorted(left)

    most = max(len(move.goods) for move in moves)
    return max((move for move in moves if len(move.goods) == most), key=rank)


def expected_gain(game: Game, move: Move) -> Fraction:
    """The lira and goods that a legal move brings on average. It only ranks the variants of one."""
    seen = preview(game, move)
    outcomes = seen.odds or [(Fraction(1), seen.effect)]
    gains = (chance * (done.lira[game.seat] + sum(done.goods)) for chance, done in outcomes)
    return sum(gains, Fraction(0))


def _next_decision(game: Game, move: Move) -> Game:
    """Whichever way the dice go."""
    ahead = after_playing(game, move)
    while ahead.is_chance:
        ahead.play(ahead.legal_moves()[0])
    return ahead


def _open_encounters(game: Game) -> set[str]:
    return {move.verb for move in game.legal_moves()} & _ENCOUNTERS
