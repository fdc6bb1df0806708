"""The names of Places, goods, cards and Mosque tiles, and what each is for."""

from collections.abc import Callable, Iterable

from ....core.components import Place
from ...i18n import N_, _, ngettext, pgettext
from ...symbols import GOVERNOR, NEUTRAL, SMUGGLER
from .figures import with_figures

_PLACES: dict[int, tuple[str, str]] = {
    Place.WAINWRIGHT: (
        N_("Wainwright"),
        N_(
            "Pay {extension} lira to carry one more of each good. The third extension brings "
            "a ruby."
        ),
    ),
    Place.FABRIC_WAREHOUSE: (
        N_("Fabric Warehouse"),
        N_("Fill your wheelbarrow with fabric, for free."),
    ),
    Place.SPICE_WAREHOUSE: (
        N_("Spice Warehouse"),
        N_("Fill your wheelbarrow with spice, for free."),
    ),
    Place.FRUIT_WAREHOUSE: (
        N_("Fruit Warehouse"),
        N_("Fill your wheelbarrow with fruit, for free."),
    ),
    Place.POST_OFFICE: (
        N_("Post Office"),
        N_("Collect two goods and some lira. The offer changes after each visit."),
    ),
    Place.CARAVANSARY: (
        N_("Caravansary"),
        N_("Take two bonus cards, from the deck or the discard pile, then discard one."),
    ),
    Place.FOUNTAIN: (
        N_("Fountain"),
        N_("Call your assistants back. It takes no assistant, and there is no toll."),
    ),
    Place.BLACK_MARKET: (
        N_("Black Market"),
        N_(
            "Take one good, then roll for jewels: one from {jewels[0]}, two from {jewels[1]}, "
            "three from {jewels[2]}."
        ),
    ),
    Place.TEA_HOUSE: (
        N_("Tea House"),
        N_(
            "Name a number and roll two dice. Reach it to win that many lira, or else get "
            "{lost_bet}."
        ),
    ),
    Place.LARGE_MARKET: (
        N_("Large Market"),
        N_(
            "Sell up to five of the goods in demand, for {large[0]}, {large[1]}, {large[2]}, "
            "{large[3]} or {large[4]} lira."
        ),
    ),
    Place.SMALL_MARKET: (
        N_("Small Market"),
        N_(
            "Sell up to five of the goods in demand, for {small[0]}, {small[1]}, {small[2]}, "
            "{small[3]} or {small[4]} lira."
        ),
    ),
    Place.POLICE_STATION: (
        N_("Police Station"),
        N_("Send your family member from here to take the action of any other Place."),
    ),
    Place.SULTANS_PALACE: (
        N_("Sultan's Palace"),
        N_("Deliver the goods shown for a ruby. Each ruby costs one good more than the last."),
    ),
    Place.SMALL_MOSQUE: (
        N_("Small Mosque"),
        N_("Show enough fabric or spice and pay one for a lasting power. Both bring a ruby."),
    ),
    Place.GREAT_MOSQUE: (
        N_("Great Mosque"),
        N_("Show enough fruit or jewels and pay one for a lasting power. Both bring a ruby."),
    ),
    Place.GEMSTONE_DEALER: (
        N_("Gemstone Dealer"),
        N_("Buy a ruby. Each one costs 1 lira more than the last."),
    ),
}

_SHORT_NAMES: dict[int, Callable[[], str]] = {
    Place.WAINWRIGHT: lambda: pgettext("short name", "Wainwright"),
    Place.FABRIC_WAREHOUSE: lambda: pgettext("short name", "Fabric"),
    Place.SPICE_WAREHOUSE: lambda: pgettext("short name", "Spice"),
    Place.FRUIT_WAREHOUSE: lambda: pgettext("short name", "Fruit"),
    Place.POST_OFFICE: lambda: pgettext("short name", "Post Office"),
    Place.CARAVANSARY: lambda: pgettext("short name", "Caravansary"),
    Place.FOUNTAIN: lambda: pgettext("short name", "Fountain"),
    Place.BLACK_MARKET: lambda: pgettext("short name", "Black Market"),
    Place.TEA_HOUSE: lambda: pgettext("short name", "Tea House"),
    Place.LARGE_MARKET: lambda: pgettext("short name", "Large Market"),
    Place.SMALL_MARKET: lambda: pgettext("short name", "Small Market"),
    Place.POLICE_STATION: lambda: pgettext("short name", "Police"),
    Place.SULTANS_PALACE: lambda: pgettext("short name", "Sultan"),
    Place.SMALL_MOSQUE: lambda: pgettext("short name", "Small Mosque"),
    Place.GREAT_MOSQUE: lambda: pgettext("short name", "Great Mosque"),
    Place.GEMSTONE_DEALER: lambda: pgettext("short name", "Gem Dealer"),
}

_TINY_NAMES: dict[int, Callable[[], str]] = {
    Place.POST_OFFICE: lambda: pgettext("tiny name", "Post"),
    Place.CARAVANSARY: lambda: pgettext("tiny name", "Caravans."),
    Place.BLACK_MARKET: lambda: pgettext("tiny name", "Black Mkt"),
    Place.TEA_HOUSE: lambda: pgettext("tiny name", "Tea House"),
    Place.LARGE_MARKET: lambda: pgettext("tiny name", "Large Mkt"),
    Place.SMALL_MARKET: lambda: pgettext("tiny name", "Small Mkt"),
    Place.SMALL_MOSQUE: lambda: pgettext("tiny name", "Sm. Mosque"),
    Place.GREAT_MOSQUE: lambda: pgettext("tiny name", "Gt. Mosque"),
}

_GOODS = {
    "fabric": N_("fabric"),
    "spice": N_("spice"),
    "fruit": N_("fruit"),
    "jewel": N_("jewel"),
    "any": N_("any good"),
}

_CARDS = {
    "lira": (N_("Purse"), N_("Gain {purse} lira, at any time in your turn.")),
    "good": (N_("Free good"), N_("Gain one good of your choice, at any time in your turn.")),
    "family": (
        N_("Arrest"),
        N_("Send your family member back to the Police Station, for {reward} lira or a card."),
    ),
    "far": (
        N_("Long walk"),
        N_("Before moving: go {far[0]} or {far[1]} steps instead of {near[0]} or {near[1]}."),
    ),
    "stay": (N_("Stay put"), N_("Before moving: use the Place where you stand once more.")),
    "fetch": (N_("Whistle"), N_("Before moving: bring one assistant back to your stack.")),
    "sell": (N_("Free sale"), N_("At the Small Market: sell any goods, whatever the demand.")),
    "mail": (N_("More mail"), N_("After collecting at the Post Office: collect again.")),
    "sultan": (N_("Audience"), N_("After a delivery to the Sultan: deliver again.")),
    "gem": (N_("Second ruby"), N_("After buying from the Gemstone Dealer: buy again.")),
    "?": (N_("Hidden card"), N_("Only its holder knows this card.")),
}

_TILES = {
    "fabric": (
        N_("Red tile"),
        N_("At the Tea House and the Black Market, roll again or turn a die into a {face}."),
    ),
    "spice": (
        N_("Green tile"),
        N_("After filling up at a Warehouse, buy any good for {fee} lira."),
    ),
    "fruit": (N_("Yellow tile"), N_("Once a turn, pay {fee} lira to bring an assistant back.")),
    "jewel": (N_("Blue tile"), N_("A fifth assistant joins your stack.")),
}

_VISITORS = {
    GOVERNOR: N_("The Governor offers a bonus card, for {fee} lira or a card of yours."),
    SMUGGLER: N_("The Smuggler offers any good, for {fee} lira or a good of yours."),
    NEUTRAL: N_("A neutral merchant takes a toll of {toll} lira, then moves on."),
}


def place_name(place: int) -> str:
    return _(_PLACES[place][0])


def numbered_place(place: int) -> str:
    """With the number by which the dice name it."""
    return f"{place} · {place_name(place)}"


def place_short_name(place: int) -> str:
    """At most 13 cells, keeping the name's key word."""
    return _SHORT_NAMES[place]()


def place_names(place: int) -> list[str]:
    """The fullest first. The last has at most 10 cells."""
    broken = [pgettext("on two lines", "Caravan- sary")] * (place == Place.CARAVANSARY)
    tiny = _TINY_NAMES.get(place, _SHORT_NAMES[place])()
    return [place_name(place), place_short_name(place), *broken, tiny]


def place_description(place: int) -> str:
    return with_figures(_(_PLACES[place][1]))


def good_name(good: str) -> str:
    return _(_GOODS[good])


def card_name(card: str) -> str:
    return _(_CARDS[card][0])


def copies_of(card: str, count: int) -> str:
    """Such as "Purse×2", or the bare name for one."""
    return card_name(card) + (f"×{count}" if count > 1 else "")


def card_description(card: str) -> str:
    return with_figures(_(_CARDS[card][1]))


def tile_name(good: str) -> str:
    return _(_TILES[good][0])


def tile_description(good: str) -> str:
    return with_figures(_(_TILES[good][1]))


def visitor_description(glyph: str) -> str:
    return with_figures(_(_VISITORS[glyph]))


def count_of(good: str, count: int) -> str:
    """Such as "2 jewels"."""
    forms = {
        "fabric": ngettext("{count} fabric", "{count} fabrics", count),
        "spice": ngettext("{count} spice", "{count} spices", count),
        "fruit": ngettext("{count} fruit", "{count} fruits", count),
        "jewel": ngettext("{count} jewel", "{count} jewels", count),
    }
    return forms[good].format(count=count)


def lira(count: int) -> str:
    return ngettext("{count} lira", "{count} lira", count).format(count=count)


def rubies(count: int) -> str:
    return ngettext("{count} ruby", "{count} rubies", count).format(count=count)


def cards(count: int) -> str:
    return ngettext("{count} card", "{count} cards", count).format(count=count)


def listed(phrases: Iterable[str]) -> str:
    """Such as "a, b and c"."""
    *first, last = list(phrases) or [""]
    return _("{first} and {last}").format(first=", ".join(first), last=last) if first else last
