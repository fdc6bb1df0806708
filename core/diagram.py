"""A position as plain text, for `print(game)`. It uses the words of the notation, and ASCII."""

from collections.abc import Iterable, Sequence
from typing import Final

from .components import GOODS, Place
from .layouts import SIDE, Layout
from .snapshot_types import Snapshot

WIDTH: Final = 19  # of a cell, so that the board fits 80 columns
KEY: Final = "M merchant, a assistant, f family member, each with its seat; N neutral merchant"

_NAMES: Final = {place: place.name.replace("_", " ").title() for place in Place} | {
    Place.SULTANS_PALACE: "Sultan's Palace"
}


def diagram(
    now: Snapshot, layout: Layout, encounters: str, is_chance: bool, winners: Sequence[int]
) -> str:
    heading = f"Round {now['round']}: {_moment(now, is_chance, winners)}"
    rules = f"{now['goal']} rubies end the game, and encounters come {encounters} the action."
    parts = [[heading, *_turn(now), rules], [*_board(now, layout), KEY], _seats(now), _offers(now)]
    return "\n\n".join("\n".join(line.rstrip() for line in part) for part in parts)


def _moment(now: Snapshot, is_chance: bool, winners: Sequence[int]) -> str:
    if winners:
        return f"over, won by seat{'s' * (len(winners) > 1)} {_listed(winners, ' and ')}"
    who = f"chance to play for seat {now['seat']}" if is_chance else f"seat {now['seat']} to play"
    phase = ", setting up" if now["setup"] else ", last round" if now["last_round"] else ""
    return f"{who} ({now['step']}){phase}"


def _turn(now: Snapshot) -> list[str]:
    facts = {
        "{} to {} steps".format(*now["reach"]): now["step"] == "move",
        f"action open at {now['site']}": now["action_open"],
        f"follow-up open at {now['site']}": now["follow_up"],
        f"toll {now['toll']}": now["toll"],
        f"to catch the family of seat {_listed(now['to_catch'], ' and ')}": now["to_catch"],
        f"bet {now['bet']}": now["bet"],
        f"dice {_listed(now['dice'] or ())}": now["dice"],
    }
    told = [fact for fact, holds in facts.items() if holds]
    return [f"This turn: {', '.join(told)}."] if told else []


def _board(now: Snapshot, layout: Layout) -> list[str]:
    rule = "+".join(["-" * WIDTH] * SIDE)
    lines = [rule]
    for start in range(0, len(layout), SIDE):
        cells = [_cell(now, Place(place)) for place in layout[start : start + SIDE]]
        for index in range(max(2, *map(len, cells))):
            lines.append("|".join("".join(cell[index : index + 1]).ljust(WIDTH) for cell in cells))
        lines.append(rule)
    return lines


def _cell(now: Snapshot, place: Place) -> list[str]:
    seats = list(enumerate(now["seats"]))
    pieces = [
        *(f"M{seat}" for seat, own in seats if own["place"] == place),
        *["N"] * now["neutrals"].count(place),
        *(f"a{seat}" for seat, own in seats if place in own["assistants"]),
        *(f"f{seat}" for seat, own in seats if own["family"] == place),
        *["Governor"] * (now["governor"] == place),
        *["Smuggler"] * (now["smuggler"] == place),
    ]
    lines = [f"{place.value:2} {_NAMES[place]}", ""]
    for piece in pieces:
        if len(f"{lines[-1]} {piece}") > WIDTH:
            lines.append("")
        lines[-1] += f" {piece}"
    return lines


def _seats(now: Snapshot) -> list[str]:
    counted = ("seat", "rubies", "lira", *GOODS, "capacity", "stack")
    lines = [" ".join(counted)]
    for seat, own in enumerate(now["seats"]):
        counts = (seat, own["rubies"], own["lira"], *own["goods"], own["capacity"], own["stack"])
        lines.append(
            " ".join(f"{n:{len(title)}}" for n, title in zip(counts, counted, strict=True))
        )
    for seat, own in enumerate(now["seats"]):
        held = {"cards": own["cards"], "tiles": own["tiles"]}
        if told := [f"{kind}: {_listed(names)}" for kind, names in held.items() if names]:
            lines.append(f"Seat {seat} holds {'; '.join(told)}")
    return lines


def _offers(now: Snapshot) -> list[str]:
    needs = (
        f"{good} {need or 'sold out'}" for good, need in zip(GOODS, now["mosque"], strict=True)
    )
    offers = {
        _NAMES[Place.SULTANS_PALACE]: f"{now['sultan']} goods" if now["sultan"] else "sold out",
        _NAMES[Place.GEMSTONE_DEALER]: f"{now['gem']} lira" if now["gem"] else "sold out",
        "Mosque tiles": ", ".join(needs),
        _NAMES[Place.LARGE_MARKET]: _demand(now["large"]),
        _NAMES[Place.SMALL_MARKET]: _demand(now["small"]),
        _NAMES[Place.POST_OFFICE]: f"line {now['mail']}",
        "Deck": str(now["deck"]),
        "Pile, top last": _listed(now["pile"]) or "empty",
    }
    return [f"{title:17}{offer}" for title, offer in offers.items()]


def _demand(counts: list[int] | None) -> str:
    if counts is None:
        return "not shown yet"
    return ", ".join(f"{good} {count}" for good, count in zip(GOODS, counts, strict=True) if count)


def _listed(items: Iterable[object], between: str = " ") -> str:
    return between.join(map(str, items))
