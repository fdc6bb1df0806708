"""The prompt for each decision of a turn. What is legal, and why not, is the core's to say."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from ....core import Game, Move
from ....core.actions import ACTIONS, POWERS, REPEATS, SITES
from ....core.components import GOODS, Place
from ....core.forecast import action_variants, usual_action
from ....core.reasons import Why, why_not
from ...i18n import _
from ...keymap import yes_key
from ...symbols import GOOD_GLYPHS, SMUGGLER
from ..menu import Asker, Item, Prompt
from ..targets import Spot, Zone
from ..words import names
from ..words.labels import action_label, card_label
from .pickers import (
    DeliveryPicker,
    RecallPicker,
    SalePicker,
    back_row,
    list_prompt,
    offer,
    place_prompt,
    weighed_prompt,
)

_END = Move("end")
_REPEATS = [Move(f"card {card}") for card in REPEATS]
_RED_TILE = [Move(verb) for verb in ("keep", "four", "reroll")]
_PICKERS: dict[str, Callable[[Game, Sequence[Move]], Asker]] = {
    "recall": RecallPicker,
    "sell": SalePicker,
    "deliver": DeliveryPicker,
}


def turn_prompt(game: Game, idle: bool = False) -> Prompt:
    """What the player to move may decide now. `idle`: this turn's move used no assistant."""
    return _Turn(game).prompt(idle)


def action_row(game: Game, action: Move) -> Item:
    """The row that leads to this variant of the open action."""
    return _Turn(game).action_rows([action])[0]


def end_row(game: Game) -> Item:
    """The row that ends the turn, asks first, or says why not."""
    return next((row for row in turn_prompt(game).rows if row.move == _END), offer(game, _END))


class _Turn:
    def __init__(self, game: Game) -> None:
        self.game, self.now = game, game.snapshot()
        self.player = self.now["seats"][game.seat]
        self.legal: dict[str, list[Move]] = defaultdict(list)  # by verb, or "card far"
        for move in game.legal_moves():
            self.legal[f"card {move.card}" if move.verb == "card" else move.verb].append(move)

    def prompt(self, idle: bool) -> Prompt:
        cards = {card: self._card(card) for card in self.player["cards"] if card != "?"}
        extras = [choice for choice in cards.values() if not choice.refusal]
        step = self.now["step"]
        if POWERS["yellow"] in self.player["tiles"] and step in ("move", "toll", "visit"):
            extras.append(self._yellow())
        match step:
            case "move":
                prompt = self._move(extras)
            case "toll":
                rows = [self._offer("pay"), *extras]
                prompt = Prompt(_("A toll is due"), [*rows, self._end(rows[:1])])
            case "visit":
                prompt = self._visit(extras, idle)
            case "settle":
                prompt = Prompt(_("Leftover cards"), [*extras, self._end([])])
            case _:
                prompt = self._interlude(extras)
        discards = {move.card or "": offer(self.game, move) for move in self.legal["discard"]}
        return replace(prompt, cards=discards if step == "discard" else cards)

    def _offer(self, notation: str) -> Item:
        return offer(self.game, Move(notation))

    def _offers(self, verb: str, options: Sequence[object]) -> list[Item]:
        return [self._offer(f"{verb} {option}") for option in options]

    def _group(self, kind: str, label: str, asker: Asker, sample: str, help: str = "") -> Item:
        """A row that opens a prompt. With nothing legal in there, it has `sample`'s refusal."""
        refusal = "" if self.legal[kind] else self._offer(sample).refusal
        return Item(f"{label}…", refusal=refusal, opens=asker, help=help, covers=self.legal[kind])

    def _listed(self, kind: str, label: str, options: Sequence[object], help: str = "") -> Item:
        moves = [Move(f"{kind} {option}") for option in options]
        asker = partial(list_prompt, self.game, label, moves)
        return self._group(kind, label, asker, str(moves[0]), help)

    def _on_board(self, kind: str, label: str, title: str, help: str = "") -> Item:
        asker = partial(place_prompt, self.game, title, kind + " {}")
        sample = next(iter(self.player["assistants"]), int(Place.WAINWRIGHT))
        return self._group(kind, label, asker, f"{kind} {sample}", help)

    def _move(self, extras: list[Item]) -> Prompt:
        places = {}
        for place in self.game.layout:
            usual, idle = Move(f"move {place}"), Move(f"move {place} idle")
            forced = self.game.is_legal(idle) and not self.game.is_legal(usual)
            places[place] = offer(self.game, idle if forced else usual)
        direct = [choice.move for choice in places.values()]
        if idles := [move for move in self.legal["move"] if move not in direct]:
            asker = partial(place_prompt, self.game, _("Move where?"), "move {} idle")
            advice = _("Move without using an assistant: no toll, but no action either.")
            extras = [
                *extras,
                Item(_("Move without acting") + "…", opens=asker, help=advice, covers=idles),
            ]
        return Prompt(_("Where to?"), extras, places, start=Spot(Zone.BOARD, self.player["place"]))

    def _visit(self, extras: list[Item], idle: bool) -> Prompt:
        catches = self._offers("catch", ("lira", "card")) if self.now["to_catch"] else []
        actions, meetings = self.action_rows(action_variants(self.game)), self._meetings()
        if idle:
            actions = [Item(_("No action"), refusal=_("You came without an assistant."))]
        if (tile := POWERS["green"]) in self.player["tiles"] and self.now["site"] in SITES["fill"]:
            label = f"{GOOD_GLYPHS[tile]} " + _("Buy a good")
            extras = [self._listed("green", label, GOODS, names.tile_description(tile)), *extras]
        end = self._end(actions)
        if self.game.encounters == "before":
            rows = [*catches, *meetings, *actions, *extras, end]
        else:
            rows = [*actions, *catches, *meetings, *extras, end]
        repeats = [row for row in extras if row.move in _REPEATS]
        # An action that cannot be taken keeps the focus, so that Enter does not end the turn.
        usual = usual_action(self.game)
        actions = sorted(actions, key=lambda row: row.move != usual)
        wanted = [row for row in actions + repeats + catches if not row.refusal] + actions + [end]
        title = names.place_name(self.now["site"])
        return Prompt(title, rows, start=Spot(Zone.MENU, rows.index(wanted[0])))

    def _meetings(self) -> list[Item]:
        here = self.player["place"]
        rows = [self._offer("governor")] if self.now["governor"] == here else []
        if self.now["smuggler"] == here:
            label = f"{SMUGGLER} " + _("Meet the Smuggler")
            rows.append(self._listed("smuggler", label, GOODS, names.visitor_description(SMUGGLER)))
        return rows

    def action_rows(self, variants: Sequence[Move]) -> list[Item]:
        if not variants:
            return []
        verb, advice = variants[0].verb, names.place_description(self.now["site"])
        if verb == "bet":
            bets = ACTIONS[self.now["site"]].variants
            return [self._listed(verb, action_label(self.game, variants[0]), bets, advice)]
        if verb == "send":
            label = action_label(self.game, variants[0])
            return [self._on_board(verb, label, _("Send where?"), advice)]
        if verb in _PICKERS:
            return self._picked(variants[0])
        return [offer(self.game, move) for move in variants]

    def _picked(self, best: Move) -> list[Item]:
        """The best variant on one key, and a picker for the others."""
        rows, legal = [offer(self.game, best)], self.legal[best.verb]
        reason = why_not(self.game, best) if best.verb == "sell" else None
        # With no legal sale at all, what the core says of one good holds for every good.
        if reason and reason.why in (Why.GOODS, Why.NOT_IN_DEMAND):
            return [replace(rows[0], refusal=_("You have none of the goods in demand."))]
        if len(legal) > 1:
            label = _("Choose whom") if best.verb == "recall" else _("Choose the goods")
            opens = _PICKERS[best.verb](self.game, legal)
            advice = _("Opens a picker for any other selection.")
            rows.append(Item(f"{label}…", opens=opens, help=advice, covers=legal))
        return rows

    def _end(self, actions: Sequence[Item]) -> Item:
        end = offer(self.game, _END)
        if end.refusal or all(action.refusal for action in actions):
            return end
        rows = [
            back_row(),
            replace(end, label=_("End turn anyway"), key=yes_key()),
        ]
        warning = _("You have not taken this Place's action.")
        ask = partial(Prompt, _("Give up the action?"), rows, help=warning)
        return replace(end, opens=ask, covers=[_END], help=warning)

    def _card(self, card: str) -> Item:
        kind, label, advice = f"card {card}", card_label(card), names.card_description(card)
        match card:
            case "good":
                return self._listed(kind, label, GOODS, advice)
            case "family":
                return self._listed(kind, label, ("lira", "card"), advice)
            case "fetch":
                return self._on_board(kind, label, _("Fetch from where?"), advice)
        return self._offer(kind)

    def _yellow(self) -> Item:
        tile = POWERS["yellow"]
        label = f"{GOOD_GLYPHS[tile]} " + _("Fetch an assistant")
        return self._on_board("yellow", label, _("Fetch from where?"), names.tile_description(tile))

    def _interlude(self, extras: list[Item]) -> Prompt:
        """A step in the middle of an action or an encounter."""
        discards = [offer(self.game, move) for move in self.legal["discard"]]
        match self.now["step"]:
            case "draw":
                return Prompt(
                    _("Your second card"), self._offers("draw", ACTIONS[Place.CARAVANSARY].variants)
                )
            case "discard":
                return Prompt(_("Discard one card"), discards)
            case "red_tile":
                return weighed_prompt(self.game, self._rolled(), _RED_TILE)
            case "pay_governor":
                return Prompt(_("Pay the Governor"), [self._offer("pay"), *discards, *extras])
        gifts = [offer(self.game, move) for move in self.legal["give"]]
        return Prompt(_("Pay the Smuggler"), [self._offer("pay"), *gifts, *extras])

    def _rolled(self) -> str:
        dice = "+".join(map(str, self.now["dice"] or ()))
        if bet := self.now["bet"]:
            return _("Bet {bet}, rolled {dice}").format(bet=bet, dice=dice)
        return _("You rolled {dice}").format(dice=dice)
