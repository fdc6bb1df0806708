"""The core's reasons for refusing a move, as sentences."""

from ....core.reasons import Reason, Why
from ...i18n import N_, _, ngettext
from ...symbols import GOOD_GLYPHS
from . import names

_SENTENCES = {
    Why.GAME_OVER: N_("The game is over."),
    Why.CHANCE_DUE: N_("A roll or a draw comes first."),
    Why.NOT_NOW: N_("Not at this point of the turn."),
    Why.SETTLING: N_("Only cards for lira or goods can still be played."),
    Why.FINISH_STEP: N_("Finish this step first."),
    Why.MOVE_FIRST: N_("Move your merchant first."),
    Why.ALREADY_MOVED: N_("You have already moved."),
    Why.TOLL_FIRST: N_("Pay the toll first."),
    Why.CATCH_FIRST: N_("Catch the family member here first."),
    Why.EMPTY_STACK: N_("You have no assistant to leave there."),
    Why.NO_ASSISTANT_THERE: N_("No assistant of yours to bring back."),
    Why.NO_ROOM: N_("No room for more {good}."),
    Why.NOBODY_HERE: N_("There is nobody to meet here."),
    Why.ENCOUNTERS_CLOSED: N_("Encounters are over for this turn."),
    Why.ACTION_CLOSED: N_("The action is no longer open."),
    Why.WRONG_PLACE: N_("Not at this Place."),
    Why.ACTION_FIRST: N_("Take the action first."),
    Why.ONCE_A_TURN: N_("Only once a turn."),
    Why.SOLD_OUT: N_("Sold out."),
    Why.FULLY_EXTENDED: N_("Your wheelbarrow is as large as it gets."),
    Why.TILE_OWNED: N_("You already have the {good} tile."),
    Why.NO_TILE: N_("Needs the {good} Mosque tile."),
    Why.NO_CARD: N_("You do not hold this card."),
    Why.NO_CARDS_LEFT: N_("Too few cards are left to draw."),
    Why.PILE_EMPTY: N_("The discard pile is empty."),
    Why.FAMILY_AWAY: N_("Your family member is not at the Police Station."),
    Why.FAMILY_HOME: N_("Your family member is already at the Police Station."),
    Why.NOT_IN_DEMAND: N_("The Market wants {need}{good} at most."),
    Why.NAME_ANY_GOODS: N_("Goods of your choice to name: {need}."),
    Why.DIE_TOO_HIGH: N_("The lower die already shows {have}."),
}


def reason_sentence(reason: Reason) -> str:
    need, have, glyph = reason.need, reason.have, GOOD_GLYPHS.get(reason.good or "", "")
    match reason.why:
        case Why.LIRA | Why.GOODS:
            return _("Needs {need}, you have {have}.").format(need=_amount(reason), have=have)
        case Why.TOO_FAR if not need:
            return _("You chose to stay put this turn.")
        case Why.TOO_FAR:
            return _("{steps} away; you go {need} at most.").format(steps=_steps(have), need=need)
        case Why.TOO_NEAR if not have:
            return _("You are here, and you must move.")
        case Why.TOO_NEAR:
            return _("{steps} away; you go {need} at least.").format(steps=_steps(have), need=need)
    return _(_SENTENCES[reason.why]).format(need=need, have=have, good=glyph)


def _amount(reason: Reason) -> str:
    if reason.why is Why.LIRA:
        return names.lira(reason.need)
    if reason.good:
        return f"{names.count_of(reason.good, reason.need)}\u00a0{GOOD_GLYPHS[reason.good]}"
    return ngettext("{count} good", "{count} goods", reason.need).format(count=reason.need)


def _steps(count: int) -> str:
    return ngettext("{count} step", "{count} steps", count).format(count=count)
