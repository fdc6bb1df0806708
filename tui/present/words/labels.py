"""Decisions in plain words, as they stand in a menu."""

from collections.abc import Iterable
from fractions import Fraction

from ....core import Game, Move
from ....core import components as printed
from ....core.components import GOODS, WAREHOUSE_GOODS
from ....core.effects import Effect, effect
from ...i18n import N_, _, ngettext
from ...symbols import CARD, GOOD_GLYPHS, GOVERNOR, LIRA, RUBY, SMUGGLER, good_glyphs
from .figures import with_figures
from .names import card_name, good_name, place_name, place_short_name, tile_name

# Whole phrases, since other languages need an article.
_FILLS = {
    "fabric": N_("Fill up: fabric"),
    "spice": N_("Fill up: spice"),
    "fruit": N_("Fill up: fruit"),
}


def coins(count: int) -> str:
    return f"{count}{LIRA}"


def percentage(chance: Fraction) -> str:
    """Three cells and the sign. Only a certainty reads 100, and only an impossibility 0."""
    percent = min(max(round(100 * chance), 1), 99) if 0 < chance < 1 else 100 * chance
    return _("{percent}%").format(percent=f"{int(percent):>3}")


def tenths(number: Fraction | float) -> str:
    whole, tenth = divmod(round(10 * number), 10)
    return _("{whole}.{tenth}").format(whole=whole, tenth=tenth)


def good_label(good: str) -> str:
    return f"{good_name(good)}\u00a0{GOOD_GLYPHS[good]}"


def changes(*effects: Effect, cards: bool = True) -> str:
    """What the player gains and pays in all, such as "+1★ −14₺". Empty if nothing."""
    return " ".join(signed(count, glyph) for count, glyph in _amounts(effects, cards))


def brief_changes(done: Effect) -> str:
    """Only the gains and the price in lira, with a single thing uncounted: "+★ −14₺"."""
    return " ".join(
        f"+{glyph}" if count == 1 and glyph != LIRA else signed(count, glyph)
        for count, glyph in _amounts([done])
        if count > 0 or glyph == LIRA
    )


def gains(done: Effect) -> bool:
    """Whether `changes` has anything with a plus."""
    return any(count > 0 for count, _glyph in _amounts([done]))


def _amounts(effects: Iterable[Effect], cards: bool = True) -> list[tuple[int, str]]:
    """Each total that is not zero, with its glyph. Gains come first."""
    glyphs = (RUBY, *good_glyphs(GOODS), LIRA, CARD)
    each = [
        (done.rubies, *done.goods, done.lira[done.seat], done.cards * cards) for done in effects
    ]
    amounts = zip(map(sum, zip(*each, strict=True)), glyphs, strict=False)
    return sorted((amount for amount in amounts if amount[0]), key=lambda amount: amount[0] < 0)


def signed(count: int, glyph: str) -> str:
    return f"+{count}{glyph}" if count > 0 else f"−{-count}{glyph}"


def card_label(card: str) -> str:
    return f"{CARD}\u00a0" + _("Play {card}").format(card=card_name(card))


def move_label(game: Game, move: Move) -> str:
    """The decision need not be legal."""
    match (move.verb, *move.args):
        case ("move", int(place), "idle"):
            return _("{place}, with no assistant").format(place=place_name(place))
        case ("move", int(place)):
            return place_name(place)
        case ("end",):
            return _("End turn")
        case ("pay",) if game.snapshot()["step"] == "toll":
            return _("Pay the toll")
        case ("pay",):
            return _("Pay {price}").format(price=coins(printed.FEE))
        case ("catch", "lira"):
            return _("Catch for {reward}").format(reward=coins(printed.CATCH_REWARD))
        case ("catch", "card"):
            return _("Catch for a card")
        case ("governor",):
            return f"{GOVERNOR} " + _("Meet the Governor")
        case ("smuggler", str(good)):
            return f"{SMUGGLER} " + _("Take {good}").format(good=good_label(good))
        case ("discard", str(card)):
            return _("Discard {card}").format(card=card_name(card))
        case ("give", str(good)):
            return _("Give {good}").format(good=good_label(good))
        case ("green", str(good)):
            return _("Buy {good}").format(good=good_label(good))
        case ("yellow", int(place)):
            return _("Fetch from: {place}").format(place=place_name(place))
        case ("card", str(card), *option):
            return _card_play(card, option[0] if option else None)
    return _variant_label(game, move)


def action_label(game: Game, move: Move) -> str:
    """As `move_label`, but a bet or an errand is named without the variant still to be chosen."""
    open_ended = {"bet": _("Place a bet"), "send": _("Send your family")}
    return open_ended.get(move.verb) or move_label(game, move)


def _card_play(card: str, option: int | str | None) -> str:
    match option:
        case None:
            return card_label(card)
        case int(place):
            detail = place_name(place)
        case "lira":
            detail = coins(printed.CATCH_REWARD)
        case "card":
            detail = _("a card")
        case _:
            detail = good_label(option)
    return f"{CARD}\u00a0" + _("{card}: {option}").format(card=card_name(card), option=detail)


def _variant_label(game: Game, move: Move) -> str:
    goods = good_glyphs(move.goods)
    match (move.verb, *move.args):
        case ("extend",):
            return _("Extend for {price}").format(price=coins(printed.EXTENSION_PRICE))
        case ("fill",):
            good = WAREHOUSE_GOODS[game.snapshot()["site"]]
            return f"{_(_FILLS[good])}\u00a0{GOOD_GLYPHS[good]}"
        case ("mail",):
            return _("Collect the mail")
        case ("draw", source):
            return _("Draw from the deck") if source == "deck" else _("Take from the pile")
        case ("recall", *places):
            label = ngettext("Recall {count} assistant", "Recall {count} assistants", len(places))
            return label.format(count=len(places))
        case ("trade", str(good)):
            return _("Take {good}, roll").format(good=good_label(good))
        case ("bet", total):
            return _("Bet on {total}").format(total=total)
        case ("sell", *_goods) if game.is_legal(move):
            price = coins(effect(game, move).lira[game.seat])
            return _("Sell {goods} for {price}").format(goods=goods, price=price)
        case ("sell", *_goods):
            return _("Sell goods")
        case ("send", int(place)):
            return _("Errand: {place}").format(place=place_name(place))
        case ("deliver", *_goods) if goods and game.is_legal(move):
            return _("Deliver, adding {goods}").format(goods=goods)
        case ("deliver", *_goods):
            return _("Deliver for a ruby")
        case ("mosque", str(good)):
            return f"{tile_name(good)} {GOOD_GLYPHS[good]}"
        case ("buy",):
            return _("Buy a ruby")
        case ("keep",):
            return _("Keep the roll")
        case ("reroll",):
            return _("Roll again")
        case ("four",):
            return with_figures(_("Turn a die into a {face}"))
    raise ValueError(f"{move} is not a decision")


def step_label(game: Game, move: Move) -> str:
    """Of a legal decision, with what a menu would show beside it."""
    if str(move) == "draw pile":
        return _("Take {card}").format(card=card_name(game.snapshot()["pile"][-1]))
    if move.verb == "recall":
        return f"{move_label(game, move)} ({', '.join(map(place_short_name, move.places))})"
    return move_label(game, move)


def describe_turn(game: Game, moves: Iterable[Move]) -> str:
    """Legal events from this position on, such as "Tea House → Bet on 7"."""
    game = game.copy()
    steps: list[str] = []
    for move in moves:
        if not move.is_chance and (move.verb != "end" or not steps):
            steps.append(step_label(game, move))
        game.play(move)
    return " → ".join(steps)
