"""What a step's text may quote: the printed numbers, the position, and the names of things."""

from ....core import components as printed
from ....core.components import CARDS, GOODS
from ... import keymap
from ..words.figures import with_figures
from ..words.names import card_name
from .lesson import LEARNER, Chapter, Step, events_of


def text_of_step(chapter: Chapter, step: Step, letter: str) -> str:
    """`letter` marks the learner's pieces. Figures are those of the moment when the step begins."""
    now = chapter.before(step).snapshot()
    own = now["seats"][LEARNER]
    return with_figures(
        step.told(),
        me=letter,
        assistant=letter.lower(),
        card={card: card_name(card) for card in CARDS},
        all_extensions=printed.EXTENSION_PRICE * (printed.FULL_CAPACITY - printed.FIRST_CAPACITY),
        best_mail=max(lira for *_goods, lira in printed.MAIL_LINES),
        bet=next((event.args[0] for event in events_of(step.events) if event.verb == "bet"), None),
        rubies=own["rubies"],
        lira=own["lira"],
        capacity=own["capacity"],
        held=dict(zip(GOODS, own["goods"], strict=True)),
        mosque=dict(zip(GOODS, now["mosque"], strict=True)),
        gem=now["gem"],
        sultan=now["sultan"],
        dice=now["dice"],
        round=now["round"],
        **keymap.NAMES,
    )
