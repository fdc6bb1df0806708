"""Words for the bots' levels."""

from collections.abc import Sequence

from ....core.bots import LEVELS
from ...i18n import N_, _

# Its name alone, with "bot", and what it is like.
_WORDS = {
    "easy": (N_("easy"), N_("easy bot"), N_("It plays sensibly, but a beginner can beat it.")),
    "casual": (N_("casual"), N_("casual bot"), N_("For when you have won a first game.")),
    "steady": (N_("steady"), N_("steady bot"), N_("It knows its way, but lets chances slip.")),
    "medium": (N_("medium"), N_("medium bot"), N_("It gives a practised player a game.")),
    "keen": (N_("keen"), N_("keen bot"), N_("It seldom wastes a turn, so you must not.")),
    "tough": (N_("tough"), N_("tough bot"), N_("It takes a good plan to beat it.")),
    "hard": (N_("hard"), N_("hard bot"), N_("It plans several turns ahead, without mercy.")),
}


def level_name(level: str) -> str:
    return _(_WORDS[level][0])


def bot_label(level: str) -> str:
    return _(_WORDS[level][1])


def rung(level: str) -> str:
    """Its place on the ladder: 1/7 is the weakest."""
    return f"{LEVELS.index(level) + 1}/{len(LEVELS)}"


def bot_description(level: str) -> str:
    place = _("Level {number} of {count}.").format(
        number=LEVELS.index(level) + 1, count=len(LEVELS)
    )
    return f"{place} {_(_WORDS[level][2])}"


def suggestion(level: str, played: Sequence[str]) -> str:
    """Of the level that fits someone who has just met bots of those levels."""
    rungs, fit = [LEVELS.index(each) for each in played], LEVELS.index(level)
    if fit > max(rungs):
        sentence = _("You are ready for level {level} ({rung}).")
    elif fit < min(rungs):
        sentence = _("Level {level} ({rung}) would be more even.")
    else:
        sentence = _("Level {level} ({rung}) suits you.")
    return sentence.format(level=level_name(level), rung=rung(level))
