"""What happened, in sentences. People appear as mentions."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby, starmap
from typing import NamedTuple

from ....core import Game, Move
from ....core.components import Place
from ....core.effects import Effect, effect
from ....core.snapshot_types import Snapshot
from ...i18n import N_, _, ngettext
from ...symbols import GOOD_GLYPHS, good_glyphs
from ..user_text import mention
from .figures import with_figures
from .labels import changes, coins
from .names import card_name, copies_of, listed
from .names import cards as card_count

# Whole phrases, since the preposition depends on the Place in other languages.
_TOWARDS: dict[int, str] = {
    Place.WAINWRIGHT: N_("to the Wainwright"),
    Place.FABRIC_WAREHOUSE: N_("to the Fabric Warehouse"),
    Place.SPICE_WAREHOUSE: N_("to the Spice Warehouse"),
    Place.FRUIT_WAREHOUSE: N_("to the Fruit Warehouse"),
    Place.POST_OFFICE: N_("to the Post Office"),
    Place.CARAVANSARY: N_("to the Caravansary"),
    Place.FOUNTAIN: N_("to the Fountain"),
    Place.BLACK_MARKET: N_("to the Black Market"),
    Place.TEA_HOUSE: N_("to the Tea House"),
    Place.LARGE_MARKET: N_("to the Large Market"),
    Place.SMALL_MARKET: N_("to the Small Market"),
    Place.POLICE_STATION: N_("to the Police Station"),
    Place.SULTANS_PALACE: N_("to the Sultan's Palace"),
    Place.SMALL_MOSQUE: N_("to the Small Mosque"),
    Place.GREAT_MOSQUE: N_("to the Great Mosque"),
    Place.GEMSTONE_DEALER: N_("to the Gemstone Dealer"),
}

_SIDELINES = frozenset(
    ("card", "catch", "governor", "smuggler", "give", "green", "yellow", "keep", "drew")
)

_SELF_EXPLAINING = frozenset(("move", "pay", "end", "drew", "draw", "discard", "give", "sell"))

# Decisions that need no more than their verb and what they changed.
_DEEDS = {
    "governor": N_("meets the Governor"),
    "smuggler": N_("meets the Smuggler"),
    "extend": N_("extends the wheelbarrow"),
    "fill": N_("fills up"),
    "mail": N_("collects the mail"),
    "trade": N_("trades"),
    "deliver": N_("delivers"),
    "buy": N_("buys a ruby"),
    "keep": N_("keeps the roll"),
    "reroll": N_("tries again"),
    "four": N_("turns a die into a {face}"),
    "green": N_("buys a good"),
    "yellow": N_("fetches an assistant"),
}


def towards(place: int) -> str:
    return _(_TOWARDS[place])


class Telling(NamedTuple):
    full: str
    brief: str  # for want of room: the way, the action, and what it all came to
    latest: str  # the last thing that happened
    total: str  # what it all came to
    net: str  # the same without words

    def terse(self) -> "Telling":
        """For lines so short that the words of the total would crowd out the sentence."""
        return self._replace(brief=self.brief.replace(self.total, self.net), total=self.net)


class _Deed(NamedTuple):
    event: Move
    doing: str
    done: Effect


def narrate(start: Game, events: Iterable[Move], viewer: int | None) -> Telling:
    """One turn, or the opening. A drawn card is named only to the `viewer` who drew it."""
    game, name, latest = start.copy(), mention(start.seat), ""
    deeds: list[_Deed] = []
    chief, news, effects = [], [], []
    for event in events:
        before = game.snapshot()
        if item := _news(before, event):
            news.append(latest := item)
        elif not before["setup"]:
            effects.append(done := effect(game, event))
            if doing := _deed(before, event, done, viewer):
                deeds.append(_Deed(event, doing, done))
                latest = f"{name} {_as_one(deeds[-1:], viewer)}."
                if _is_chief(before, event, done, viewer):
                    chief.append(doing)
        game.play(event)
    if game.snapshot()["last_round"] and not start.snapshot()["last_round"]:
        news.append(_("This is the last round!"))
    told = listed(_as_one(list(run), viewer) for _kind, run in groupby(deeds, _kind_of))
    full = " ".join([f"{name} {told}.", *news] if deeds else news)
    total = _("(in all {changes})").format(changes=net) if (net := changes(*effects)) else ""
    main = (_repeated(doing, count) for doing, count in Counter(chief).items())
    brief = f"{name} {', '.join(main)}… {total}".rstrip()
    return Telling(full, brief if chief and len(brief) < len(full) else full, latest, total, net)


def _kind_of(deed: _Deed) -> str:
    return "" if deed.event.verb == "drew" else deed.doing


def _as_one(run: list[_Deed], viewer: int | None) -> str:
    """Deeds of one kind in a row, with what they changed unless their own words say so."""
    event, doing, done = run[0]
    if event.verb == "drew" and run[1:]:
        cards = Counter(str(each.event.args[0]) for each in run)
        if done.seat == viewer and "?" not in cards:
            return _("draws {card}").format(card=listed(starmap(copies_of, cards.items())))
        if len(run) == 2:
            return _("draws two cards")
        return _("draws {card}").format(card=card_count(len(run)))
    doing = _repeated(doing, len(run))
    net = changes(*(each.done for each in run), cards=event.verb != "card")
    return f"{doing} ({net})" if net and event.verb not in _SELF_EXPLAINING else doing


def _repeated(doing: str, times: int) -> str:
    if times <= 2:
        return _("{deed} twice").format(deed=doing) if times == 2 else doing
    return _("{deed} {count} times").format(deed=doing, count=times)


def _is_chief(before: Snapshot, event: Move, done: Effect, viewer: int | None) -> bool:
    """The move, a toll paid to the viewer, and the Place's action with its dice."""
    if event.verb == "pay":
        return viewer is not None and done.lira[viewer] > 0
    if event.verb in ("roll", "reroll", "four"):
        return bool(changes(done))
    if event.verb == "discard":
        return before["step"] == "discard"
    return event.verb not in _SIDELINES


def _news(before: Snapshot, event: Move) -> str:
    """What is not the player's own doing."""
    if event.verb == "hand":
        return _("The cards held by {name} were not on record, and are dealt again.").format(
            name=mention(int(event.args[0]))
        )
    wanderers = {
        "roll_governor": _("The Governor goes {there}."),
        "roll_smuggler": _("The Smuggler goes {there}."),
        "roll_neutral": _("A neutral merchant goes {there}."),
    }
    if sentence := wanderers.get(before["step"]):
        low, high = map(int, event.args)
        return sentence.format(there=f"{towards(low + high)} ({low}+{high}={low + high})")
    return ""


def _deed(before: Snapshot, event: Move, done: Effect, viewer: int | None) -> str:
    match (event.verb, *event.args):
        case ("move", int(place), *idle):
            stays = place == before["seats"][done.seat]["place"]
            goes = _("stays put") if stays else _("goes {there}").format(there=towards(place))
            return goes + (" " + _("with no assistant") if idle else "")
        case ("pay",) if before["step"] == "toll":
            payees = [mention(seat) for seat, lira in enumerate(done.lira) if lira > 0]
            toll = _("pays {payees} a toll of {price}") if payees else _("pays a toll of {price}")
            return toll.format(payees=listed(payees), price=coins(-done.lira[done.seat]))
        case ("pay",):
            return _("pays {price}").format(price=coins(-done.lira[done.seat]))
        case ("end",):
            return _("declines the toll and the action") if before["step"] == "toll" else ""
        case ("drew", str(card)) if done.seat == viewer and card != "?":
            return _("draws {card}").format(card=card_name(card))
        case ("drew", _card):
            return _("draws a card")
        case ("draw", "pile"):
            return _("takes {card}").format(card=card_name(done.taken or "?"))
        case ("draw" | "demand", *_unseen):
            return ""
        case ("discard", str(card)):
            return _("discards {card}").format(card=card_name(card))
        case ("give", str(good)):
            return _("gives {good}").format(good=GOOD_GLYPHS[good])
        case ("sell", *_goods):
            price = coins(done.lira[done.seat])
            return _("sells {goods} for {price}").format(
                goods=good_glyphs(event.goods), price=price
            )
        case ("card", str(card), *_option):
            return _("plays {card}").format(card=card_name(card))
    return _action(event, done)


def _action(event: Move, done: Effect) -> str:
    match (event.verb, *event.args):
        case ("catch", _reward) if done.caught is not None:
            return _("catches {name}'s family member").format(name=mention(done.caught))
        case ("recall", *places):
            recalls = ngettext(
                "recalls {count} assistant", "recalls {count} assistants", len(places)
            )
            return recalls.format(count=len(places))
        case ("bet", total):
            return _("bets on {total}").format(total=total)
        case ("roll", int(low), int(high)):
            return _("rolls {total}").format(total=f"{low}+{high}")
        case ("send", int(place)):
            return _("sends a family member {there}").format(there=towards(place))
        case ("mosque", str(good)):
            return _("takes the {good} tile").format(good=GOOD_GLYPHS[good])
    return with_figures(_(_DEEDS[event.verb]))
