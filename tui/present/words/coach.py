"""What the analysis finds, in words. No sentence names a player, so each fits anyone's turn."""

from collections.abc import Sequence
from itertools import groupby
from typing import Final

from ....core import Game, Move
from ....core.bots.analysis.findings import Candidate, Decision, Grade, Kind, Plan, Prize
from ....core.components import GOODS
from ...i18n import N_, _, ngettext
from ...symbols import CARD, GOOD_GLYPHS, LIRA, good_glyphs
from .labels import coins, signed, step_label, tenths
from .names import card_name, listed, place_name, place_short_name, tile_description
from .names import rubies as ruby_count

# Smaller differences between two plans are within the noise of finding them.
NOTABLE_DELAY: Final = 0.15  # turns
NOTABLE_HINDRANCE: Final = 0.2  # turns

_GRADES: Final = {
    Grade.FORCED: (N_("No choice"), ""),
    Grade.BEST: (N_("Best turn"), ""),
    Grade.GOOD: (N_("Good turn"), ""),
    Grade.INACCURACY: (N_("Inaccuracy"), "?!"),
    Grade.MISTAKE: (N_("Mistake"), "?"),
    Grade.BLUNDER: (N_("Blunder"), "??"),
}
_RUBIES: Final = (Kind.RUBY, Kind.LAST_RUBY)


def grade_name(grade: Grade) -> str:
    return _(_GRADES[grade][0])


def grade_mark(grade: Grade) -> str:
    return _GRADES[grade][1]


def percent(chance: float) -> str:
    """Only a certainty reads 100, and only an impossibility 0."""
    whole = min(max(round(100 * chance), 1), 99) if 0 < chance < 1 else round(100 * chance)
    return _("{percent}%").format(percent=whole)


def points(change: float) -> str:
    """Of chance."""
    whole = round(100 * change)
    return signed(whole, "") if whole else "0"


def whole_turn(view: Game, candidate: Candidate) -> str:
    """Such as "Tea House → Bet on 7 → dice (say 7) → End turn"."""
    game, steps = view.copy(), []
    for event in (*candidate.moves, *candidate.sequel):
        steps.append(_step(game, event))
        game.play(event)
    return " → ".join(filter(None, steps))


def _step(game: Game, event: Move) -> str:
    if str(event) == "draw deck":
        return ""
    if event.verb == "drew":
        return _("draw (say {card})").format(card=card_name(str(event.args[0])))
    if event.verb == "roll" and game.snapshot()["step"] == "roll_action":
        return _("dice (say {total})").format(total=sum(map(int, event.args)))
    return "" if event.is_chance else step_label(game, event)


def reason(candidate: Candidate) -> str:
    """What the turn brings, and what that leads to."""
    plan, sentences = candidate.plan, []
    if (now := _at_once(candidate)) and not now.startswith(signed(-1, "")[0]):  # not a mere cost
        sentences.append(_("It brings {gains}.").format(gains=now))
    if later := _milestones(plan):
        sentences.append(_("That leads to {prizes}.").format(prizes=listed(later)))
    elif len(plan.route) > 1:
        sentences.append(_("Next stop: {place}.").format(place=place_name(plan.route[1])))
    elif not any(prize.kind in _RUBIES for prize in plan.prizes):
        sentences.append(_("No ruby is in reach, and lira break a tie."))
    for prize in plan.prizes:
        if prize.good and not prize.wait and len(sentences) == 1:
            sentences.append(tile_description(prize.good))
    return " ".join(sentences)


def comparison(decision: Decision) -> str:
    """What decides between the two plans, and then both, told to the same milestones."""
    played, best = decision.played, decision.best
    if best is played:
        return reason(played)
    stories = [_story(played), _story(best)]
    if stories[0] == stories[1]:
        return f"{_crux(decision)} {_('Both bring {story}.').format(story=stories[0])}"
    sentences = _("Played: {played}. Better: {better}.")
    told = [_crux(decision), sentences.format(played=stories[0], better=stories[1])]
    if _ruby_wait(best.plan) > _ruby_wait(played.plan):
        told.insert(1, _("That is worth a longer wait for the next ruby."))
    return " ".join(told)


def _story(candidate: Candidate) -> str:
    now, later = _at_once(candidate) or _("nothing"), listed(_milestones(candidate.plan))
    return _("{now}, then {later}").format(now=now, later=later) if later else now


def _crux(decision: Decision) -> str:
    played, best = decision.played, decision.best
    hindrance = best.plan.rivals_finish - played.plan.rivals_finish
    if decision.delay >= NOTABLE_DELAY:
        sooner = _("The better turn saves about {turns} in the whole race.")
        if hindrance >= NOTABLE_HINDRANCE:
            sooner = _("The better turn saves about {turns}, and costs the rivals {theirs}.")
        return sooner.format(turns=turn_count(decision.delay), theirs=tenths(hindrance))
    if decision.grade <= Grade.GOOD and decision.loss < 0.02:
        return _("There is little to choose between them.")
    if best.plan.rivals_tolls >= played.plan.rivals_tolls + 1:
        return _("The better turn is no faster, but stands where rivals must pay a toll.")
    if hindrance >= NOTABLE_HINDRANCE:
        slower = _("The better turn is no faster, but costs the rivals about {turns}.")
        return slower.format(turns=turn_count(hindrance))
    if _gambles(best) != _gambles(played):
        if _gambles(best):
            return _("The better turn is no faster, but the gamble wins more games.")
        return _("The better turn is no faster, but does not depend on the dice.")
    return _("The better turn is no faster, but wins more of the close finishes.")


def turn_count(count: float) -> str:
    # A fraction below 2 agrees as 0 does: plural in English, and singular in French.
    turns = ngettext("{count} turn", "{count} turns", 2 * (round(count, 1) >= 2))
    return turns.format(count=tenths(count))


def _ruby_wait(plan: Plan) -> float:
    return min((prize.wait for prize in plan.prizes if prize.kind in _RUBIES), default=float("inf"))


def _gambles(candidate: Candidate) -> bool:
    moves = (*candidate.moves, *candidate.sequel)
    return any(move.verb in ("bet", "trade", "reroll") for move in moves)


def _at_once(candidate: Candidate) -> str:
    """The turn's prizes or, with none, what it gains."""
    plan = candidate.plan
    if prizes := [prize for prize in plan.prizes if not prize.wait]:
        return listed(_prizes(prizes))
    amounts = zip(
        (*plan.goods, plan.lira, plan.cards), (*good_glyphs(GOODS), LIRA, CARD), strict=True
    )
    rounded = sorted(((round(count), glyph) for count, glyph in amounts), key=lambda a: a[0] < 0)
    gains = [" ".join(signed(count, glyph) for count, glyph in rounded if count)]
    if gains[0] and _gambles(candidate):
        gains = [_("{gains} on average").format(gains=gains[0])]
    if (back := round(plan.stack)) > 0:
        gains.append(ngettext("{count} assistant back", "{count} assistants back", back))
        gains[-1] = gains[-1].format(count=back)
    return listed(filter(None, gains))


def _milestones(plan: Plan) -> list[str]:
    """The next later prize and the next ruby; near the end, the next ruby and the last."""
    later = [prize for prize in plan.prizes if prize.wait]
    rubies = [prize for prize in later if prize.kind in _RUBIES]
    last = [prize for prize in rubies if prize.kind is Kind.LAST_RUBY]
    waits = {prize.wait for prize in ((rubies[:1] + last) if last else (later[:1] + rubies[:1]))}
    return [_dated([prize for prize in later if prize.wait == wait]) for wait in sorted(waits)]


def _dated(prizes: Sequence[Prize]) -> str:
    """Of one turn. A ruby stands for the tile or the extension that brings it."""
    first = prizes[0]
    what = _prizes([prize for prize in prizes if prize.kind in _RUBIES] or prizes)[0]
    if first.kind in _RUBIES:
        what += f" ({place_short_name(first.place)})"
    if first.wait == 1:
        return _("{prize} next turn").format(prize=what)
    phrase = ngettext("{prize} in {count} turn", "{prize} in {count} turns", first.wait)
    return phrase.format(prize=what, count=first.wait)


def _prizes(prizes: Sequence[Prize]) -> list[str]:
    phrases: list[str] = []
    for are_rubies, group in groupby(prizes, lambda prize: prize.kind in _RUBIES):
        alike = list(group)
        phrases += [ruby_count(len(alike))] if are_rubies and alike[1:] else map(_prize, alike)
    return phrases


def _prize(prize: Prize) -> str:
    match prize.kind:
        case Kind.LAST_RUBY:
            return _("the last ruby")
        case Kind.RUBY:
            return _("a ruby")
        case Kind.TILE:
            return _("the {good} tile").format(good=GOOD_GLYPHS[prize.good or GOODS[0]])
        case Kind.EXTENSION:
            return _("a larger wheelbarrow")
    return _("a sale for {price}").format(price=coins(prize.lira))
