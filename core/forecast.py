"""What a visit would bring and what a move would give up, found by playing on from it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .actions import ACTIONS, POWERS
from .components import CATCH_REWARD, GOODS, SULTAN_TRACK, Place
from .effects import Effect, after_playing, effect
from .game import Game
from .notation import Move

_ENCOUNTERS = frozenset(("governor", "smuggler"))
_PURSE = Move("card lira")
_CASH = (_PURSE, Move("card family lira"))


class Visit(NamedTuple):
    toll: int  # lira due on arriving
    to_catch: list[int]  # seats whose family member is there
    game: Game  # once the toll is paid and they are caught, if that can be done
    action: Move | None  # as `usual_action` has it there
    effect: Effect | None  # of that action, if it is legal

    @property
    def is_barred(self) -> bool:
        """The player has too few lira for the toll."""
        return self.game.snapshot()["step"] == "toll"

    @property
    def lira(self) -> int:
        """What arriving comes to, with lira as the reward for each catch."""
        return 0 if self.is_barred else CATCH_REWARD * len(self.to_catch) - self.toll


class Boost(NamedTuple):
    """An action that a card allows, improves or repeats."""

    card: str
    copies: int  # how many it takes
    game: Game  # once they are played
    action: Move
    effect: Effect  # of that action alone
    again: bool = False  # it follows the usual one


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
    action = _legal_action(game)
    unused = action is not None and action.verb != move.verb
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
    """The first of `action_variants` that is legal, or else the first, for its refusal.

    One for a good that would not fit, or for a tile that the player has, comes last.
    """
    player = game.snapshot()["seats"][game.seat]

    def is_idle(move: Move) -> bool:
        if move.verb == "trade":
            return player["goods"][GOODS.index(move.goods[0])] == player["capacity"]
        return move.verb == "mosque" and move.goods[0] in player["tiles"]

    variants = sorted(action_variants(game), key=is_idle)
    return next(filter(game.is_legal, variants), variants[0] if variants else None)


def most_sparing(game: Game, moves: Sequence[Move]) -> Move:
    """Of the sales or deliveries of most goods, one that keeps jewels and some of everything."""

    def rank(move: Move) -> tuple[int, list[int]]:
        left = after_playing(game, move).snapshot()["seats"][game.seat]["goods"]
        return left[GOODS.index("jewel")], sorted(left)

    most = max(len(move.goods) for move in moves)
    return max((move for move in moves if len(move.goods) == most), key=rank)


def cards_cover_toll(game: Game) -> bool:
    """Whether the toll that is due could be paid once every card that gives lira is played."""
    ahead = game.copy()
    for card in _CASH:
        while _holds(ahead, card) and ahead.is_legal(card):
            ahead.play(card)
    return ahead.is_legal("pay")


def boost_by(game: Game, card: Move) -> Boost | None:
    """The action after this legal card, if that is new or a dearer sale. Purses may be several."""
    ahead, copies = after_playing(game, card), 1
    while card == _PURSE and not _legal_action(ahead) and _holds(ahead, card):
        ahead.play(card)
        copies += 1
    if not (action := _legal_action(ahead)):
        return None
    usual = _legal_action(game)
    if usual and not (usual.verb == "sell" and len(action.goods) > len(usual.goods)):
        return None
    return Boost(card.card or "", copies, ahead, action, effect(ahead, action))


def boosts(game: Game) -> list[Boost]:
    """The most that each kind of card in hand could add to the open action."""
    found = list(_card_boosts(game))
    if (usual := _legal_action(game)) and ACTIONS[game.snapshot()["site"]].repeated_by:
        repeats = _card_boosts(after_playing(game, usual))
        found += [boost._replace(again=True) for boost in repeats]
    found.sort(key=lambda boost: boost.effect.lira[game.seat])
    return list({boost.card: boost for boost in found}.values())


def offers_green_tile(game: Game) -> bool:
    """Whether the open action, once taken, would let the player buy a good."""
    if POWERS["green"] not in game.snapshot()["seats"][game.seat]["tiles"]:
        return False
    return game.is_legal("fill") and any(
        move.verb == "green" for move in after_playing(game, "fill").legal_moves()
    )


def _card_boosts(game: Game) -> Iterator[Boost]:
    cards = (move for move in game.legal_moves() if move.verb == "card" and _holds(game, move))
    return filter(None, (boost_by(game, card) for card in cards))


def _holds(game: Game, card: Move) -> bool:
    """A view that does not know the hand lets any card be played."""
    return card.card in game.snapshot()["seats"][game.seat]["cards"]


def _legal_action(game: Game) -> Move | None:
    action = usual_action(game)
    return action if action and game.is_legal(action) else None


def _next_decision(game: Game, move: Move) -> Game:
    """Whichever way the dice go."""
    ahead = after_playing(game, move)
    while ahead.is_chance:
        ahead.play(ahead.legal_moves()[0])
    return ahead


def _open_encounters(game: Game) -> set[str]:
    return {move.verb for move in game.legal_moves()} & _ENCOUNTERS
