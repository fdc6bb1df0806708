"""What each Place offers at present: in a few cells on its tile, and in sentences."""

from collections.abc import Sequence

from ....core import components as printed
from ....core.components import GOODS, WAREHOUSE_GOODS, Place
from ....core.snapshot_types import Snapshot
from ...i18n import _, pgettext
from ...symbols import CARD, GOOD_GLYPHS, LIRA, RUBY, good_glyphs
from . import names
from .figures import with_figures


def tile_offer(
    now: Snapshot, place: int, following: Sequence[int] | None = None
) -> tuple[str, ...]:
    """For a small tile: lines of 10, 13 and 11 cells, of which it may show only the first.

    An arrow is only for an exact price. `following` is a Market's next demand, once it is known.
    """
    match site := Place(place):
        case Place.WAINWRIGHT:
            price = f"{printed.EXTENSION_PRICE}{LIRA}"
            return _("extend {price}").format(price=price), _("carry more"), _("3rd") + f" → {RUBY}"
        case Place.POST_OFFICE:
            return _mail_offer(now["mail"])
        case Place.CARAVANSARY:
            top = [f"{CARD} {names.card_name(card)}" for card in now["pile"][-1:]]
            pile = [*top, _("discarded")] if top else [_("bonus cards")]
            return f"+{printed.CARAVANSARY_DRAWS}{CARD} −1{CARD}", *pile
        case Place.FOUNTAIN:
            return _("recall"), pgettext("under recall", "assistants")
        case Place.BLACK_MARKET:
            jewel, goods = GOOD_GLYPHS["jewel"], "/".join(good_glyphs(GOODS[:-1]))
            (least, _one), *_others, (_total, most) = printed.JEWEL_ROLLS
            roll = _("roll {total}+ for {good}").format(total=least, good=jewel)
            return f"{goods} +{jewel}?", roll, _("up to") + f" {most}{jewel}"
        case Place.TEA_HOUSE:
            won = with_figures(_("win {lowest_bet} to {highest_bet}"))
            lost = _("else") + f" {printed.LOST_BET}"
            return _("bet for") + f" {LIRA}", won + LIRA, lost + LIRA
        case Place.LARGE_MARKET | Place.SMALL_MARKET:
            payouts, demand = printed.PAYOUTS[site], counted_glyphs(_demand(now, place) or ())
            prices = "/".join(map(str, payouts)) + LIRA
            then = _("then") + f" {counted_glyphs(following)}" if following else _("by quantity")
            return _("sell {goods}").format(goods=demand), prices, then
        case Place.POLICE_STATION:
            return _("use family"), _("on any Place")
        case Place.SULTANS_PALACE:
            return _sultan_offer(now["sultan"])
        case Place.SMALL_MOSQUE | Place.GREAT_MOSQUE:
            return _mosque_offer(_needs(now, site))
        case Place.GEMSTONE_DEALER:
            return _gem_offer(now["gem"])
        case _:
            return _("fill up") + f" {GOOD_GLYPHS[WAREHOUSE_GOODS[site]]}", _("for free")


def wide_offer(
    now: Snapshot, place: int, following: Sequence[int] | None = None
) -> tuple[str, ...]:
    """The same with room for words: the first two lines have 18 cells."""
    small = tile_offer(now, place, following)
    worded = _wide_lines(now, Place(place), small[0])
    return *worded, *small[len(worded) :]


def _wide_lines(now: Snapshot, site: Place, small: str) -> tuple[str, ...]:
    match site:
        case Place.WAINWRIGHT:
            price = f"{printed.EXTENSION_PRICE}{LIRA}"
            return _("Extend for {price}").format(price=price), _("carry +1 of each")
        case Place.POST_OFFICE:
            return (_("Collect {offer}").format(offer=small),)
        case Place.CARAVANSARY:
            return (with_figures(_("Draw {draws}, discard 1")),)
        case Place.FOUNTAIN:
            return _("Call back"), _("your assistants")
        case Place.BLACK_MARKET:
            one, other, last = (GOOD_GLYPHS[good] for good in GOODS[:-1])
            take = _("Take {one}, {other} or {last}").format(one=one, other=other, last=last)
            return (take,)
        case Place.TEA_HOUSE:
            return (_("Bet on two dice"),)
        case Place.LARGE_MARKET | Place.SMALL_MARKET:
            return (_("Sell {goods}").format(goods=counted_glyphs(_demand(now, site) or ())),)
        case Place.POLICE_STATION:
            return _("Send your family"), _("to act anywhere")
        case Place.SULTANS_PALACE if due := now["sultan"]:
            return (f"{good_glyphs(printed.SULTAN_TRACK[:due])} → {RUBY}",)
        case Place.SMALL_MOSQUE | Place.GREAT_MOSQUE if needs := _needs(now, site):
            either = _("{one} or {other}").format(one=needs[0], other=needs[-1])
            hold = _("Hold {goods}").format(goods=either if needs[1:] else needs[0])
            return hold, _("pay 1 for its tile")
        case Place.GEMSTONE_DEALER if now["gem"]:
            return (_("Buy {ruby} for {price}").format(ruby=RUBY, price=f"{now['gem']}{LIRA}"),)
    if site in WAREHOUSE_GOODS:
        return (_("Fill up with {goods}").format(goods=GOOD_GLYPHS[WAREHOUSE_GOODS[site]]),)
    return ()


def present_offer(now: Snapshot, place: int) -> list[str]:
    """Sentences on whatever varies at this Place."""
    match site := Place(place):
        case Place.POST_OFFICE:
            *goods, lira = printed.MAIL_LINES[now["mail"]]
            parts = [*(names.count_of(str(good), 1) for good in goods), names.lira(lira)]
            return [_("Now: {offer}.").format(offer=names.listed(parts))]
        case Place.LARGE_MARKET | Place.SMALL_MARKET if demand := _demand(now, place):
            return [_("In demand: {goods}.").format(goods=spelled_goods(demand))]
        case Place.SULTANS_PALACE if due := now["sultan"]:
            track = printed.SULTAN_TRACK[:due]
            parts = [spelled_goods([track.count(good) for good in GOODS])]
            if free := track.count("any"):
                parts.append(f"{free}\u00a0{GOOD_GLYPHS['any']}\u00a0" + _("of your choice"))
            return [_("Now: {offer}.").format(offer=", ".join(parts))]
        case Place.GEMSTONE_DEALER if now["gem"]:
            return [_("Now: {offer}.").format(offer=names.lira(now["gem"]))]
        case Place.SULTANS_PALACE | Place.GEMSTONE_DEALER:
            return [_("No ruby is left here.")]
        case Place.SMALL_MOSQUE | Place.GREAT_MOSQUE:
            return [
                _("Show {need}, pay one:").format(need=f"{need}{GOOD_GLYPHS[good]}")
                + f" {names.tile_description(good)}"
                for good, need in _stacks(now, site)
                if need
            ]
    return []


def counted_glyphs(counts: Sequence[int]) -> str:
    """One glyph for each good, from counts in the order of the goods."""
    return "".join(GOOD_GLYPHS[good] * count for good, count in zip(GOODS, counts, strict=False))


def spelled_goods(counts: Sequence[int]) -> str:
    """Such as "2 spices ▲, 1 jewel ◆", which also teaches the glyphs."""
    return ", ".join(
        f"{names.count_of(good, count)}\u00a0{GOOD_GLYPHS[good]}"
        for good, count in zip(GOODS, counts, strict=True)
        if count > 0
    )


def _demand(now: Snapshot, market: int) -> Sequence[int] | None:
    return now["large"] if market == Place.LARGE_MARKET else now["small"]


def _stacks(now: Snapshot, mosque: Place) -> list[tuple[str, int | None]]:
    return [(good, now["mosque"][GOODS.index(good)]) for good in printed.MOSQUE_GOODS[mosque]]


def _needs(now: Snapshot, mosque: Place) -> list[str]:
    return [f"{need}{GOOD_GLYPHS[good]}" for good, need in _stacks(now, mosque) if need]


def _mosque_offer(needs: list[str]) -> tuple[str, ...]:
    """The goods are only shown, but for one, and those of either colour will do."""
    if not needs:
        return (_("sold out"),)
    hold = _("hold {goods}").format(goods="/".join(needs))
    return hold, _("pay 1 → tile"), _("2 tiles → {ruby}").format(ruby=RUBY)


def _mail_offer(current: int) -> tuple[str, ...]:
    lines = [f"{good_glyphs(line[:2])} {line[2]}{LIRA}" for line in printed.MAIL_LINES]
    visit = _("visit {number}/{count}").format(number=current + 1, count=len(lines))
    return lines[current], _("then") + f" {lines[(current + 1) % len(lines)]}", visit


def _sultan_offer(due: int | None) -> tuple[str, ...]:
    if due is None:
        return (_("sold out"),)
    track = good_glyphs(printed.SULTAN_TRACK)
    reward = next(tail for tail in (f" → {RUBY}", f"→{RUBY}", "") if due + len(tail) <= len(track))
    following = _("next needs") + f" +{track[due]}" if track[due:] else _("last one")
    return track[:due] + reward, following, f"{track[:due]}|{track[due:]}"


def _gem_offer(price: int | None) -> tuple[str, ...]:
    if price is None:
        return (_("sold out"),)
    last = price == printed.LAST_GEM_PRICE
    return f"{price}{LIRA} → {RUBY}", _("last one") if last else _("then") + f" {price + 1}{LIRA}"
