"""Chat lines that tell players on the first release what their screens cannot show.

A host does not know their language, so each line has both.
"""

from ..protocol.table import ChatLine, Deed

ASKS = (
    "{name} asks to take back their last moves: say yes or no in the chat. · "
    "{name} demande un retour en arrière : répondez oui ou non dans la discussion."
)
WARNING = "{name}: your time is nearly up. · {name} : votre temps est presque écoulé."
ADJOURNED = (
    "{name} adjourns the game: it is saved. · {name} ajourne la partie : elle est enregistrée."
)
SLOW = "The program {name} is slow to answer. · Le programme {name} tarde à répondre."
STUCK = "A bot stands in for the program {name}. · Un robot remplace le programme {name}."
_KEPT = "The moves of {name} stand. · Pas de retour en arrière pour {name}."
DEEDS = {
    Deed.TOOK_BACK: "{name} takes back their last moves. · {name} revient en arrière.",
    Deed.REFUSED: _KEPT,
    Deed.LAPSED: _KEPT,
    Deed.WITHDREW: _KEPT,
    Deed.HINT: "{name} takes a hint. · {name} demande un conseil.",
    Deed.NUDGED: "{by}: your turn, {name}! · {by} : à vous, {name} !",
    Deed.TIMED_OUT: "Time is up: a bot ends the turn for {name}. · "
    "Temps écoulé : un robot finit le tour pour {name}.",
}
_ANSWERS = dict.fromkeys(("y", "yes", "ok", "o", "oui"), True) | dict.fromkeys(
    ("n", "no", "non"), False
)


def echo(sentence: str, name: str, by: str = "") -> ChatLine:
    return ChatLine("Istanbul", sentence.format(name=name, by=by), seated=True, echo=True)


def answer_in(text: str) -> bool | None:
    return _ANSWERS.get(text.strip(" .!").casefold())
