"""The prompt for each decision of a turn. What is legal, and why not, is the core's to say."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from ...core import Game, Move
from ...core.components import GOODS, MOSQUE_GOODS, SULTAN_TRACK, Place
from ...core.reasons import Why, why_not
from ..i18n import _
from ..symbols import GOOD_GLYPHS, SMUGGLER
from ..words import names
from ..words.keys import yes_key
from ..words.labels import card_label
from ..words.offers import WAREHOUSE_GOODS
from .pickers import (
    DeliveryPicker,
    RecallPicker,
    SalePicker,
    back_row,
    best_row,
    list_prompt,
    most_sparing,
    offer,
    place_prompt,
)
from .prompt import Asker, Choice, Prompt, Spot, Zone

_END = Move("end")
_BETS = range(3, 13)
_SIMPLE_ACTIONS = {
    Place.WAINWRIGHT: "extend",
    Place.POST_OFFICE: "mail",
    Place.GEMSTONE_DEALER: "buy",
}
_REPEATS = [Move("card mail"), Move("card sultan"), Move("card gem")]


def turn_prompt(game: Game, idle: bool = False) -> Prompt:
    """What the player to move may decide now. `idle`: this turn's move used no assistant."""
    return _Turn(game).prompt(idle)


def best_action(game: Game) -> Choice | None:
    """The Place's action as it would be offered first, if it is still to be taken."""
    rows = _Turn(game).action_rows()
    return next((row for row in rows if not row.refusal), rows[0] if rows else None)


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
        if "fruit" in self.player["tiles"] and self.now["step"] in ("move", "toll", "visit"):
            extras.append(self._yellow())
        match self.now["step"]:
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
        return replace(prompt, cards=discards if self.now["step"] == "discard" else cards)

    def _offer(self, notation: str) -> Choice:
        return offer(self.game, Move(notation))

    def _offers(self, verb: str, options: Sequence[str]) -> list[Choice]:
        return [self._offer(f"{verb} {option}") for option in options]

    def _group(self, kind: str, label: str, asker: Asker, sample: str, help: str = "") -> Choice:
        """A row that opens a prompt. With nothing legal in there, it has `sample`'s refusal."""
        refusal = "" if self.legal[kind] else self._offer(sample).refusal
        return Choice(f"{label}…", refusal=refusal, opens=asker, help=help, covers=self.legal[kind])

    def _listed(self, kind: str, label: str, options: Sequence[object], help: str = "") -> Choice:
        moves = [Move(f"{kind} {option}") for option in options]
        asker = partial(list_prompt, self.game, label, moves)
        return self._group(kind, label, asker, str(moves[0]), help)

    def _on_board(self, kind: str, label: str, title: str, help: str = "") -> Choice:
        asker = partial(place_prompt, self.game, title, kind + " {}")
        sample = next(iter(self.player["assistants"]), int(Place.WAINWRIGHT))
        return self._group(kind, label, asker, f"{kind} {sample}", help)

    def _move(self, extras: list[Choice]) -> Prompt:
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
                Choice(_("Move without acting") + "…", opens=asker, help=advice, covers=idles),
            ]
        return Prompt(_("Where to?"), extras, places, start=Spot(Zone.BOARD, self.player["place"]))

    def _visit(self, extras: list[Choice], idle: bool) -> Prompt:
        catches = self._offers("catch", ("lira", "card")) if self.now["to_catch"] else []
        actions, meetings = self.action_rows(), self._meetings()
        if idle:
            actions = [Choice(_("No action"), refusal=_("You came without an assistant."))]
        if "spice" in self.player["tiles"] and self.now["site"] in WAREHOUSE_GOODS:
            label = f"{GOOD_GLYPHS['spice']} " + _("Buy a good")
            extras = [self._listed("green", label, GOODS, names.tile_description("spice")), *extras]
        end = self._end(actions)
        if self.game.encounters == "before":
            rows = [*catches, *meetings, *actions, *extras, end]
        else:
            rows = [*actions, *catches, *meetings, *extras, end]
        repeats = [row for row in extras if row.move in _REPEATS]
        # An action that cannot be taken keeps the focus, so that Enter does not end the turn.
        wanted = [row for row in actions + repeats + catches if not row.refusal] + actions + [end]
        title = names.place_name(self.now["site"])
        return Prompt(title, rows, start=Spot(Zone.MENU, rows.index(wanted[0])))

    def _meetings(self) -> list[Choice]:
        here = self.player["place"]
        rows = [self._offer("governor")] if self.now["governor"] == here else []
        if self.now["smuggler"] == here:
            label = f"{SMUGGLER} " + _("Meet the Smuggler")
            rows.append(self._listed("smuggler", label, GOODS, names.visitor_description(SMUGGLER)))
        return rows

    def action_rows(self) -> list[Choice]:
        if not self.now["action_open"] or self.now["step"] != "visit":
            return []
        match site := Place(self.now["site"]):
            case Place.CARAVANSARY:
                return self._offers("draw", ("deck", "pile"))
            case Place.BLACK_MARKET:
                return self._offers("trade", GOODS[:-1])
            case Place.SMALL_MOSQUE | Place.GREAT_MOSQUE:
                return self._offers("mosque", MOSQUE_GOODS[site])
            case Place.TEA_HOUSE:
                return [self._listed("bet", _("Place a bet"), _BETS, names.place_description(site))]
            case Place.POLICE_STATION:
                label, advice = _("Send your family"), names.place_description(site)
                return [self._on_board("send", label, _("Send where?"), advice)]
            case Place.FOUNTAIN:
                everyone = " ".join(map(str, self.player["assistants"] or [int(Place.WAINWRIGHT)]))
                return self._picked("recall", Move(f"recall {everyone}"), RecallPicker)
            case Place.LARGE_MARKET | Place.SMALL_MARKET:
                return self._sales()
            case Place.SULTANS_PALACE:
                free = SULTAN_TRACK[: self.now["sultan"] or 0].count("any")
                return self._picked(
                    "deliver", self._best("deliver", "fabric " * free), DeliveryPicker
                )
        return [self._offer(_SIMPLE_ACTIONS.get(site, "fill"))]

    def _sales(self) -> list[Choice]:
        best = self._best("sell", "fabric")
        rows, reason = self._picked("sell", best, SalePicker), why_not(self.game, best)
        # With no legal sale at all, what the core says of fabric holds for every good.
        if reason and reason.why in (Why.GOODS, Why.NOT_IN_DEMAND):
            return [replace(rows[0], refusal=_("You have none of the goods in demand."))]
        return rows

    def _best(self, verb: str, sample: str) -> Move:
        legal = self.legal[verb]
        return most_sparing(self.game, legal) if legal else Move(f"{verb} {sample}")

    def _picked(
        self, verb: str, best: Move, picker: Callable[[Game, Sequence[Move]], Asker]
    ) -> list[Choice]:
        """The best variant on one key, and a picker for the others."""
        rows, legal = [offer(self.game, best)], self.legal[verb]
        if len(legal) > 1:
            label = _("Choose whom") if verb == "recall" else _("Choose the goods")
            opens, advice = picker(self.game, legal), _("Opens a picker for any other selection.")
            rows.append(Choice(f"{label}…", opens=opens, help=advice, covers=legal))
        return rows

    def _end(self, actions: Sequence[Choice]) -> Choice:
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

    def _card(self, card: str) -> Choice:
        kind, label, advice = f"card {card}", card_label(card), names.card_description(card)
        match card:
            case "good":
                return self._listed(kind, label, GOODS, advice)
            case "family":
                return self._listed(kind, label, ("lira", "card"), advice)
            case "fetch":
                return self._on_board(kind, label, _("Fetch from where?"), advice)
        return self._offer(kind)

    def _yellow(self) -> Choice:
        label = f"{GOOD_GLYPHS['fruit']} " + _("Fetch an assistant")
        return self._on_board(
            "yellow", label, _("Fetch from where?"), names.tile_description("fruit")
        )

    def _interlude(self, extras: list[Choice]) -> Prompt:
        """A step in the middle of an action or an encounter."""
        discards = [offer(self.game, move) for move in self.legal["discard"]]
        match self.now["step"]:
            case "draw":
                return Prompt(_("Your second card"), self._offers("draw", ("deck", "pile")))
            case "discard":
                return Prompt(_("Discard one card"), discards)
            case "red_tile":
                rows = [self._offer(verb) for verb in ("keep", "four", "reroll")]
                title = _("You rolled {dice}").format(
                    dice="+".join(map(str, self.now["dice"] or ()))
                )
                return Prompt(title, rows, start=best_row(self.game, rows))
            case "pay_governor":
                return Prompt(_("Pay the Governor"), [self._offer("pay"), *discards, *extras])
        gifts = [offer(self.game, move) for move in self.legal["give"]]
        return Prompt(_("Pay the Smuggler"), [self._offer("pay"), *gifts, *extras])
