"""`istanbul stats`: the club book as text or as JSON, and the merging of names."""

import difflib
import json
import sys
from argparse import Namespace
from typing import Any

from ...net.club import names
from ...net.club.book import Career, Period, winners_of
from ...net.club.club import Club
from ...net.club.index import Shelf, read_shelf
from ...net.club.results import Player, Result
from ...net.protocol.text import clean_name, name_key
from ...net.storage.dates import local_time
from ..i18n import _
from ..present.drawings.club import duel_lines, league, records
from ..present.text import Line, plain, text_of
from ..present.words import club as words
from ..present.words.failures import explain
from ..symbols import set_simplifier, to_ascii
from ..terminal.streams import as_prose
from . import console
from .console import CommandError

_WIDTH, _LEAGUE_WIDTH = 79, 68  # cells
_EXPLAINED = 5  # unreadable saves


def run_stats(args: Namespace) -> None:
    """Raises `CommandError`, or `Failure` if the names cannot be stored."""
    shelf = read_shelf()
    for failure in shelf.unreadable[:_EXPLAINED]:
        console.say(explain(failure))
    if shelf.unreadable:
        console.say(words.unreadable_notice(len(shelf.unreadable)))
    if names.load_merges().broken:
        console.say(words.broken_names_notice())
    if args.merge:
        _merge(shelf, *args.merge)
    elif args.unmerge is not None:
        _unmerge(args.unmerge)
    club, period = Club(shelf, names.load_merges()), Period(args.period)
    if args.json:
        console.write(json.dumps(_figures(club, period)) + "\n")
    else:
        if as_prose("é", sys.stdout) != "é":
            set_simplifier(to_ascii)  # so that names are spelled out rather than lost
        console.show("".join(f"{text_of(line).rstrip()}\n" for line in _page(club, period)))


def _merge(shelf: Shelf, *typed: str) -> None:
    players = (player for result in shelf.results for player in result.players)
    people = {player.name for player in players if not player.bot}
    known = {name_key(name): name for name in sorted(people)}
    name, into = (_among(known, clean_name(each)) for each in typed)
    if name == into:
        raise CommandError(_("Those are the same name; give two different ones."))
    names.merge(name, into)
    notice = _("The games played as {name} now count for {other}.")
    console.say(notice.format(name=name, other=names.load_merges().main_name(name)))


def _among(known: dict[str, str], name: str) -> str:
    if name_key(name) in known:
        return known[name_key(name)]
    problem = _("No person called “{name}” has finished a game").format(name=name)
    for near in difflib.get_close_matches(name_key(name), known, n=1):
        problem += _(" (did you mean “{near}”?)").format(near=known[near])
    raise CommandError(_("{problem}; “istanbul stats” lists the names.").format(problem=problem))


def _unmerge(typed: str) -> None:
    name, merges = clean_name(typed), names.load_merges()
    if merges.main_name(name) == name and not merges.others_of(name):
        sentence = _(
            "“{name}” is merged with no other name; “istanbul stats” lists those that are."
        )
        raise CommandError(sentence.format(name=name))
    names.unmerge(name)
    console.say(_("{name} is counted apart again.").format(name=name))


def _page(club: Club, period: Period) -> list[Line]:
    book = club.book(period)
    if not book.results:
        return [plain(words.nothing_played(period))]
    title = (_("Club book"), words.period_label(period), words.games_count(len(book.results)))
    lines = [plain(" · ".join(title)), [], *records(book, _WIDTH)]
    lines += [[], *league(club, period, _LEAGUE_WIDTH)]
    if duels := duel_lines(club, period, _WIDTH):
        lines += [[], *duels]
    return lines


def _figures(club: Club, period: Period) -> dict[str, Any]:
    book = club.book(period)
    return {
        "period": period,
        "games": len(book.results),
        "rated_games": sum(result.rated for result in book.results),
        "players": [_career(club, period, career) for career in book.careers],
        "quickest_win": _win(book.quickest),
        "unreadable": [failure.path for failure in club.shelf.unreadable],
    }


def _career(club: Club, period: Period, career: Career) -> dict[str, Any]:
    player, rating = career.player, club.ratings.of(career.player)
    return {
        **_who(player),
        "aliases": [] if player.bot else club.merges.others_of(player.name),
        "games": career.games,
        "wins": int(career.wins) if career.wins.is_integer() else career.wins,
        "rating": rating.points if rating else None,
        "provisional": not rating or rating.is_provisional,
        "rating_change": club.ratings.change(player, club.book(period).results),
        "streak": career.streak,
        "longest_streak": career.longest_streak,
        "quickest_win": _win(career.quickest),
        "head_to_head": [
            {**_who(other), "ahead": ahead, "level": level, "behind": behind}
            for other, ahead, level, behind in career.duels
        ],
    }


def _who(player: Player) -> dict[str, Any]:
    return {"name": player.name, "bot": player.bot or None}


def _win(result: Result | None) -> dict[str, Any] | None:
    if result is None:
        return None
    return {
        "winners": list(map(_who, winners_of(result))),
        "rounds": result.rounds,
        "seats": len(result.players),
        "date": local_time(result.when).isoformat(timespec="minutes"),
    }
