"""What lies beyond a move: the visit that it leads to, and what the player's cards could add."""

from ....core import Game, Move
from ....core.actions import SITES
from ....core.components import FEE
from ....core.effects import Effect, preview
from ....core.forecast import (
    Boost,
    Visit,
    action_variants,
    boost_by,
    boosts,
    cards_cover_toll,
    leads_to_action,
    offers_green_tile,
    visit,
)
from ....core.reasons import Why, why_not
from ...i18n import _, ngettext
from ...symbols import CARD, GOOD_GLYPHS, LIRA, RUBY
from ..user_text import mention
from ..words import names
from ..words.figures import with_figures
from ..words.labels import action_label, brief_changes, changes, coins, gains, percentage, signed
from ..words.offers import tile_offer
from ..words.previews import Note, Tone
from .turn import action_row

# Their labels say no more than the Place's description, which comes next on the board.
_OPEN_ENDED = ("send", "draw")
_ANY, _JEWEL = GOOD_GLYPHS["any"], GOOD_GLYPHS["jewel"]


def summary_of_visit(game: Game, move: Move) -> tuple[str, bool]:
    """In few cells, the lira of arriving and then the action's. And whether it brings anything."""
    ahead = visit(game, move)
    brings = _yield_of(ahead)
    if not brings and (cards_cover_toll(ahead.game) if ahead.is_barred else boosts(ahead.game)):
        brings = _("with {card}").format(card=CARD)
    elif not brings and offers_green_tile(ahead.game):
        brings = f"+{_ANY} {signed(-FEE, LIRA)}"
    summary = f"{signed(ahead.lira, LIRA)} {brings}".rstrip() if ahead.lira else brings
    return summary or _("nothing"), bool(brings) or ahead.lira > 0


def _yield_of(ahead: Visit) -> str:
    """The action's gains and its price in lira. Empty if it is in vain."""
    action, done, now = ahead.action, ahead.effect, ahead.game.snapshot()
    if action is None or done is None or (action.verb == "fill" and not gains(done)):
        return ""
    if action.verb == "mosque":
        return action_label(ahead.game, action) + f" +{RUBY}" * done.rubies
    if action.verb == "trade":
        jewels = preview(ahead.game, action).chance
        return " ".join([f"+{_ANY}"] * gains(done) + [f"{_JEWEL}?"] * bool(jewels))
    return brief_changes(done) if gains(done) else tile_offer(now, now["site"])[0]


def what_follows(game: Game, move: Move) -> list[Note]:
    """For a legal move: the action that it leads to, or that a card allows."""
    if move.verb == "card":
        boost = boost_by(game, move)
        if boost is None or boost.copies > 1:
            return []
        return [_then(_outcome(boost.game, boost.action, boost.effect))]
    if not leads_to_action(game, move):
        return []
    ahead, notes = visit(game, move), []
    if ahead.to_catch:
        catch = ngettext(
            "You catch the family of {names}, for {reward} lira or a card.",
            "You catch the families of {names}, for {reward} lira or a card each.",
            len(ahead.to_catch),
        )
        notes.append(Note(with_figures(catch, names=names.listed(map(mention, ahead.to_catch)))))
    action, done = ahead.action, ahead.effect
    if action and not done:
        notes.append(Note(_obstacle(ahead, action), Tone.WARNING))
    elif action and done and action.verb == "bet":
        notes.append(Note(_best_bet(ahead.game), Tone.GAIN))
    elif action and done and (move.verb == "pay" or action.verb not in _OPEN_ENDED):
        notes.append(_then(_outcome(ahead.game, action, done)))
    return [*notes, *_extras(ahead.game)]


def card_prospects(game: Game, move: Move | None) -> list[Note]:
    """Beside the open action, legal or not."""
    now = game.snapshot()
    is_action = move and now["site"] in SITES.get(move.verb, ()) and now["step"] == "visit"
    return _extras(game) if is_action else []


def _extras(game: Game) -> list[Note]:
    lines = [_boosted(boost) for boost in boosts(game)]
    if offers_green_tile(game):
        bought = f"+1{_ANY} {signed(-FEE, LIRA)}"
        lines.append(_("With your green tile, also: {gain}").format(gain=bought))
    return [Note(line, Tone.ADVICE) for line in lines]


def _boosted(boost: Boost) -> str:
    card = names.copies_of(boost.card, boost.copies)
    sentence = _("With {card}, also: {gain}") if boost.again else _("With {card}: {gain}")
    return sentence.format(card=card, gain=_outcome(boost.game, boost.action, boost.effect))


def _then(outcome: str) -> Note:
    return Note(_("Then: {action}").format(action=outcome), Tone.GAIN)


def _outcome(game: Game, action: Move, done: Effect) -> str:
    if action.verb == "trade":
        chance = preview(game, action).chance
        jewels = _("{chance} for {good}").format(chance=percentage(chance).strip(), good=_JEWEL)
        parts = [f"+1{_ANY}"] * gains(done) + [jewels] * bool(chance)
        return ", ".join(parts) or _("nothing")
    if action.verb == "fill" and not gains(done):
        return _("nothing")
    return changes(done) if gains(done) else action_label(game, action)


def _best_bet(game: Game) -> str:
    bets = {bet: preview(game, bet) for bet in action_variants(game)}
    best = max(bets, key=lambda bet: bets[bet].average)
    chance = percentage(bets[best].chance).strip()
    sentence = _("Best bet: {chance} for {gain}")
    return sentence.format(chance=chance, gain=coins(int(best.args[0])))


def _obstacle(ahead: Visit, action: Move) -> str:
    reason = why_not(ahead.game, action)
    sentence = action_row(ahead.game, action).refusal
    if reason and reason.why is Why.LIRA and ahead.lira:  # not the lira that the player has now
        sentence = _("Needs {need}, and you would have {have}.")
        sentence = sentence.format(need=names.lira(reason.need), have=reason.have)
    return _("No action there yet: {reason}").format(reason=sentence)
