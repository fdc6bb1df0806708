"""What a match between bots shows, as plain data and as a table."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import fmean, stdev
from typing import Any, Final

from ...i18n import _, ngettext
from .matches import Match, Result

Z: Final = 1.96  # standard errors either side of a 95% interval
FORMAT: Final = 1


def wilson(wins: float, games: int) -> tuple[float, float]:
    """The 95% interval of a win rate. It stays sound for few games and for a clean sweep."""
    middle = (wins + Z**2 / 2) / (games + Z**2)
    reach = Z * math.sqrt(max(wins * (games - wins), 0) / games + Z**2 / 4) / (games + Z**2)
    return max(middle - reach, 0), min(middle + reach, 1)


def summary(match: Match, results: Sequence[Result]) -> dict[str, Any]:
    """A shared win is split. Seats that hold the same bot add their wins together."""
    seats = Counter(match.lineup)
    wins, by_seat = dict.fromkeys(seats, 0.0), [0.0] * len(match.lineup)
    for result in sorted(results, key=lambda result: result.number):
        for seat in result.winners:
            wins[match.seating(result.number)[seat]] += 1 / len(result.winners)
            by_seat[seat] += 1 / len(result.winners)
    games = len(results)
    rounds = [result.rounds for result in results if result.winners]
    return {
        "format": FORMAT,
        "games": games,
        "unfinished": games - len(rounds),
        "players": len(match.lineup),
        "layouts": list(match.layouts),
        "encounters": match.encounters,
        "seed": match.seed,
        "mean_rounds": round(fmean(rounds), 3) if rounds else None,
        "rounds_margin": round(Z * stdev(rounds) / len(rounds) ** 0.5, 3) if rounds[1:] else None,
        "win_rate_by_seat": [round(won / games, 4) for won in by_seat],
        "bots": [
            {
                "name": entrant.name,
                "seats": seats[entrant],
                "seconds": entrant.seconds,
                "iterations": entrant.iterations,
                "weights": entrant.weights,
                "wins": round(won, 3),
                "win_rate": round(won / games, 4),
                "interval": [round(end, 4) for end in wilson(won, games)],
            }
            for entrant, won in wins.items()
        ],
    }


def table(found: dict[str, Any]) -> str:
    heading = ngettext(
        "{games} game of {players} players, layout {shown}, encounters {encounters}, seed {seed}",
        "{games} games of {players} players, layout {shown}, encounters {encounters}, seed {seed}",
        found["games"],
    )
    lines = [heading.format(shown=" / ".join(found["layouts"]), **found), "", *_rows(found), ""]
    if found["mean_rounds"]:
        margin = "" if found["rounds_margin"] is None else f" +/- {found['rounds_margin']:.2f}"
        lines.append(_("Mean rounds: {mean}").format(mean=f"{found['mean_rounds']:.2f}{margin}"))
    rates = "  ".join(f"{rate:.1%}" for rate in found["win_rate_by_seat"])
    lines.append(_("Wins in seat order: {rates}").format(rates=rates))
    if found["unfinished"]:
        lines.append(_("Games given up as endless: {count}").format(count=found["unfinished"]))
    return "\n".join(lines) + "\n"


def _rows(found: dict[str, Any]) -> list[str]:
    rows = [(_("Contender"), _("Seats held"), _("Games won"), _("Win rate"), _("95% interval"))]
    rows += [
        (
            bot["name"],
            str(bot["seats"]),
            f"{bot['wins']:.1f}".removesuffix(".0"),
            f"{bot['win_rate']:.1%}",
            "{:.1%} - {:.1%}".format(*bot["interval"]),
        )
        for bot in found["bots"]
    ]
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return ["  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows]
