"""What heads a Place's tile: the number by which the dice name it, and as much name as fits."""

from collections.abc import Callable

from ....core.components import Place
from ...i18n import pgettext
from .names import place_names

# With the number before them, these have at most 10 cells.
_CLIPPED: dict[int, Callable[[], str]] = {
    Place.WAINWRIGHT: lambda: pgettext("clipped name", "Wainwr."),
    Place.CARAVANSARY: lambda: pgettext("clipped name", "Caravan."),
    Place.BLACK_MARKET: lambda: pgettext("clipped name", "Black M."),
    Place.TEA_HOUSE: lambda: pgettext("clipped name", "Tea"),
    Place.LARGE_MARKET: lambda: pgettext("clipped name", "Lg. Mkt"),
    Place.SMALL_MARKET: lambda: pgettext("clipped name", "Sm. Mkt"),
    Place.SMALL_MOSQUE: lambda: pgettext("clipped name", "Mosque"),
    Place.GREAT_MOSQUE: lambda: pgettext("clipped name", "Mosque"),
    Place.GEMSTONE_DEALER: lambda: pgettext("clipped name", "Gems"),
}


def tile_names(place: int) -> list[str]:
    """The fullest first. The last has at most 10 cells."""
    clipped = [_CLIPPED[place]()] if place in _CLIPPED else []
    return [f"{place} {name}" for name in (*place_names(place), *clipped)]
