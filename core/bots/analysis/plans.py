"""What a turn leads to, found by rehearsing it and the next few with real dice."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean, median_low, mode
from typing import Final, NamedTuple

from ...components import GOODS, Place
from ...game import Game
from ...notation import Move
from ..search.options import Option, one_ply
from ..search.planner import Worker
from ..search.prospects import rehearse
from .findings import Kind, Plan, Prize

LONGEST_ROUTE: Final = 4
REHEARSALS: Final = 9
LIKELIEST_ROLL: Final = Move("roll 3 4")


class Rehearsed(NamedTuple):
    """The seat at the end of one of its turns."""

    place: int
    site: int
    sale: int
    rubies: int
    tiles: int  # a bit for each good
    capacity: int
    lira: int
    goods: tuple[int, ...]
    cards: int
    stack: int
    tolls: int  # that rivals then paid it


def plan_of(worker: Worker, view: Game, option: Option, rehearsals: int = REHEARSALS) -> Plan:
    now = view.snapshot()
    me = now["seats"][view.seat]
    tiles = sum(1 << GOODS.index(good) for good in me["tiles"])
    start = Rehearsed(0, 0, 0, me["rubies"], tiles, me["capacity"], 0, (), 0, 0, 0)
    results = [rehearse(worker, view, option, world) for world in range(rehearsals)]
    stories = [[Rehearsed(*turn) for turn in turns] for turns, _ in results]
    firsts = [story[0] for story in stories]
    return Plan(
        route=_usual_route(stories),
        prizes=_usual_prizes([dict(_prizes(start, story, now["goal"])) for story in stories]),
        lira=fmean(turn.lira for turn in firsts) - me["lira"],
        goods=tuple(
            fmean(turn.goods[good] for turn in firsts) - had for good, had in enumerate(me["goods"])
        ),
        cards=fmean(turn.cards for turn in firsts) - len(me["cards"]),
        stack=fmean(turn.stack for turn in firsts) - me["stack"],
        rivals_tolls=fmean(turn.tolls for turn in firsts),
        rivals_finish=fmean(finish for _, finish in results),
    )


def sequel_of(worker: Worker, view: Game, moves: Sequence[Move]) -> tuple[Move, ...]:
    """The rest of the turn after these moves, with the likeliest outcome of each roll or draw."""
    game, events = view.copy(), list(moves)
    for move in moves:
        game.play(move)
    while not events or events[-1].verb != "end":
        more = (_likeliest(game),) if game.is_chance else one_ply(worker, game, False, 0, 0)
        for event in more:
            game.play(event)
        events += more
    return tuple(events[len(moves) :])


def _likeliest(game: Game) -> Move:
    if game.is_legal(LIKELIEST_ROLL):
        return LIKELIEST_ROLL
    return max(game.chance_outcomes(), key=lambda outcome: outcome[1])[0]


def _usual_route(stories: list[list[Rehearsed]]) -> tuple[Place, ...]:
    """As far as a third of the rehearsals go the same way."""
    route: list[Place] = []
    enough = len(stories) / 3
    for turn in range(LONGEST_ROUTE):
        stories = [story for story in stories if len(story) > turn]
        places = Counter(story[turn].place for story in stories).most_common(1)
        if not places or places[0][1] < enough:
            break
        route.append(Place(places[0][0]))
        stories = [story for story in stories if story[turn].place == route[-1]]
    return tuple(route)


def _prizes(
    before: Rehearsed, story: list[Rehearsed], goal: int
) -> Iterator[tuple[tuple[Kind, int], Prize]]:
    """Each under a name that is the same in any rehearsal, such as the seat's third ruby."""
    sales = 0
    for wait, after in enumerate(story):
        site = Place(after.site)
        for good, name in enumerate(GOODS):
            if (after.tiles & ~before.tiles) >> good & 1:
                yield (Kind.TILE, good), Prize(Kind.TILE, site, wait, name)
        for capacity in range(before.capacity, after.capacity):
            yield (Kind.EXTENSION, capacity), Prize(Kind.EXTENSION, site, wait)
        if after.sale:
            sales += 1
            yield (Kind.SALE, sales), Prize(Kind.SALE, site, wait, lira=after.sale)
        for rubies in range(before.rubies + 1, after.rubies + 1):
            kind = Kind.LAST_RUBY if rubies == goal else Kind.RUBY
            yield (kind, rubies), Prize(kind, site, wait)
        before = after


def _usual_prizes(stories: list[dict[tuple[Kind, int], Prize]]) -> tuple[Prize, ...]:
    """Each prize that most rehearsals win, at the turn by which most have it."""
    won: dict[tuple[Kind, int], list[Prize]] = defaultdict(list)
    for story in stories:
        for name, prize in story.items():
            won[name].append(prize)
    usual, most = [], len(stories) // 2 + 1
    for prizes in won.values():
        if len(prizes) >= most:
            wait = sorted(prize.wait for prize in prizes)[most - 1]
            place = mode(prize.place for prize in prizes if prize.wait <= wait)
            lira = median_low(prize.lira for prize in prizes if prize.place == place)
            usual.append(Prize(prizes[0].kind, place, wait, prizes[0].good, lira))
    return tuple(sorted(usual, key=lambda prize: (prize.wait, prize.kind.value)))
