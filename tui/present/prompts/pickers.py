"""Choosing among the variants of one decision, starting from the one most players would want."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from ....core import Game, MalformedMove, Move
from ....core.components import GOODS, Place
from ....core.effects import Preview, preview
from ....core.forecast import most_sparing
from ....core.reasons import why_not
from ...device import is_touch
from ...i18n import _
from ...symbols import GOOD_GLYPHS
from ..menu import Item, Prompt, yes_or_no
from ..targets import Spot, Zone
from ..words.labels import changes, good_label, move_label, percentage
from ..words.names import place_short_name
from ..words.reasons import reason_sentence


def offer(game: Game, move: Move) -> Item:
    """The move as a choice, with the core's reason if it is not legal."""
    reason = why_not(game, move)
    return Item(
        move_label(game, move), move=move, refusal=reason_sentence(reason) if reason else ""
    )


def back_row() -> Item:
    return Item("← " + _("Back"), back=True)


def list_prompt(game: Game, title: str, moves: Iterable[Move]) -> Prompt:
    prompt = weighed_prompt(game, title, moves)
    return replace(prompt, rows=[*prompt.rows, back_row()])


def weighed_prompt(game: Game, title: str, moves: Iterable[Move]) -> Prompt:
    """It starts on the first of the legal rows that bring most on average."""
    rows = [offer(game, move) for move in moves]
    seen = {
        n: preview(game, row.move) for n, row in enumerate(rows) if row.move and not row.refusal
    }
    for n, ahead in seen.items():
        rows[n] = replace(rows[n], aside=_prospect(rows[n].move, ahead))
    best = max(seen, key=lambda n: seen[n].average, default=0)
    return Prompt(title, rows, start=Spot(Zone.MENU, best))


def _prospect(move: Move | None, seen: Preview) -> str:
    """The chance that the dice will win anything, or what they have won."""
    if move and move.verb in ("keep", "four"):
        return changes(seen.effect)
    return percentage(seen.chance) if seen.odds else ""


def place_prompt(game: Game, title: str, notation: str) -> Prompt:
    """A choice on the board, where `notation` has {} for the Place."""
    places = {int(place): offer(game, Move(notation.format(int(place)))) for place in Place}
    here = game.snapshot()["seats"][game.seat]["place"]
    legal = [place for place in game.layout if not places[place].refusal]
    start = here if len(legal) > len(Place) // 2 or not legal else legal[0]
    return Prompt(title, [back_row()], places, start=Spot(Zone.BOARD, start))


class _Dials:
    """A move put together from dials, under a row that plays it."""

    def __init__(self, game: Game, values: list[int]) -> None:
        self._game, self._values = game, values

    def _prompt(
        self,
        title: str,
        words: Sequence[object],
        dials: Iterable[tuple[str, str, int]],
    ) -> Prompt:
        """`words` make the move. Each dial has a label, its value in words and how many it has."""
        try:
            confirm = offer(self._game, Move(" ".join(map(str, words))))
        except MalformedMove:
            confirm = Item(_("Confirm"), refusal=_("Choose from one to five."))
        rows = [
            replace(confirm, label=label, value=value, step=partial(self._turn, row, count))
            for row, (label, value, count) in enumerate(dials)
        ]
        advice = "" if is_touch() else _("← → change a line, Enter confirms.")
        return Prompt(title, [*rows, confirm, back_row()], help=advice)

    def _turn(self, row: int, count: int, step: int) -> None:
        self._values[row] = (self._values[row] + step) % count


class SalePicker(_Dials):
    """How many of each good to sell."""

    def __init__(self, game: Game, sales: Sequence[Move]) -> None:
        most = {good: max(sale.goods.count(good) for sale in sales) for good in GOODS}
        self._most = {good: count for good, count in most.items() if count}
        best = most_sparing(game, sales)
        super().__init__(game, [best.goods.count(good) for good in self._most])

    def __call__(self) -> Prompt:
        counts = dict(zip(self._most, self._values, strict=True))
        sold = [good for good, count in counts.items() for _one in range(count)]
        dials = [
            (good_label(good), f"{counts[good]}/{most}", most + 1)
            for good, most in self._most.items()
        ]
        return self._prompt(_("Sell what?"), ["sell", *sold], dials)


class DeliveryPicker(_Dials):
    """Which goods pay for the Sultan's "any"."""

    def __init__(self, game: Game, deliveries: Sequence[Move]) -> None:
        self._goods = [good for good in GOODS if any(good in move.goods for move in deliveries)]
        best = most_sparing(game, deliveries)
        super().__init__(game, [self._goods.index(good) for good in best.goods])

    def __call__(self) -> Prompt:
        goods = [self._goods[value] for value in self._values]
        dials = [(GOOD_GLYPHS["any"], good_label(good), len(self._goods)) for good in goods]
        return self._prompt(_("Add which goods?"), ["deliver", *goods], dials)


class RecallPicker(_Dials):
    """Which assistants come back. Choosing a Place on the board turns its dial."""

    def __init__(self, game: Game, recalls: Sequence[Move]) -> None:
        self._places = sorted({place for move in recalls for place in move.places})
        super().__init__(game, [1] * len(self._places))

    def __call__(self) -> Prompt:
        called = [place for place, value in zip(self._places, self._values, strict=True) if value]
        dials = [(place_short_name(place), yes_or_no(place in called), 2) for place in self._places]
        prompt = self._prompt(_("Recall whom?"), ["recall", *called], dials)
        places = {
            place: replace(row, refusal="", step=None, run=partial(self._turn, index, 2, 1))
            for index, (place, row) in enumerate(zip(self._places, prompt.rows, strict=False))
        }
        return replace(prompt, places=places)
