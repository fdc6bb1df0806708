"""Why the strongest bot would play a turn, in a sentence."""

from ....core.bots.analysis.advice import Aim, Goal
from ...i18n import N_, _, ngettext
from ...symbols import GOOD_GLYPHS
from .names import place_name, tile_description

_PRIZES = {
    Goal.RUBY: N_("a ruby"),
    Goal.LAST_RUBY: N_("your last ruby"),
    Goal.TILE: N_("the {good} tile"),
    Goal.EXTENSION: N_("a larger wheelbarrow"),
    Goal.SALE: N_("a good sale"),
}
_ERRANDS = {
    Goal.LIRA: N_("It gathers lira for later."),
    Goal.GOODS: N_("It gathers goods for later."),
    Goal.CARDS: N_("It gathers bonus cards for later."),
    Goal.ASSISTANTS: N_("It gets your assistants back."),
    Goal.POSITION: N_("It puts you in a good spot for what follows."),
    Goal.TIE_BREAK: N_("No ruby is in reach, so it improves your tie-break."),
}


def aim_sentence(aim: Aim) -> str:
    if aim.goal in _ERRANDS:
        return _(_ERRANDS[aim.goal])
    prize = _(_PRIZES[aim.goal]).format(good=GOOD_GLYPHS.get(aim.good or "", ""))
    if aim.place and aim.turns:
        prize += f" ({place_name(aim.place)})"
    if aim.goal is Goal.TILE and aim.good and not aim.turns:
        return _("It brings a lasting power.") + f" {tile_description(aim.good)}"
    if not aim.turns:
        return _("It brings {prize} at once.").format(prize=prize)
    sentence = ngettext(
        "It sets up {prize} in {count} turn.", "It sets up {prize} in {count} turns.", aim.turns
    )
    return sentence.format(prize=prize, count=aim.turns)
