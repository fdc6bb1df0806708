"""The prompts at which a turn waits for its player without a decision: to roll, or to sit down."""

from collections.abc import Callable

from ....core import Game
from ...device import is_touch
from ...i18n import _
from ...keymap import yes_key
from ...symbols import GOVERNOR, SMUGGLER
from ..menu import Item, Prompt
from ..targets import Spot, Zone
from ..user_text import mention
from .cursor import Weighty


def rolling_prompt(game: Game, roll: Callable[[], object], undo: Callable[[], object]) -> Prompt:
    governor = game.snapshot()["step"] == "roll_governor"
    label = _("Roll to move {visitor}").format(visitor=GOVERNOR if governor else SMUGGLER)
    row = Weighty(label, run=roll, help=_("This cannot be undone."))
    return Prompt(_("Paid"), [row, Item("← " + _("Undo"), run=undo)])


def handover_prompt(game: Game, uncover: Callable[[], object]) -> Prompt:
    if is_touch():
        advice = _("Cards stay hidden until {name} has the screen.")
    else:
        advice = _("Cards stay hidden until {name} has the keyboard.")
    name = mention(game.seat)
    row = Weighty(_("I am {name}").format(name=name), run=uncover, key=yes_key())
    # Away from the row, or the last player's Enter would uncover the cards.
    away = Spot(Zone.BOARD, game.snapshot()["seats"][game.seat]["place"])
    return Prompt(_("Next player"), [row], start=away, help=advice.format(name=name))
