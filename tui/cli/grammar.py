"""Every command, and the flags that all share. `flags` has their own."""

from argparse import SUPPRESS, ArgumentParser
from typing import NamedTuple

from ..i18n import LANGUAGES, N_, _
from . import values


class Command(NamedTuple):
    summary: str
    examples: tuple[str, ...]


def add_display(parser: ArgumentParser) -> None:
    """These are read before or after the command, so they have no default to overwrite with."""
    parser.add_argument(
        "--lang",
        type=values.one_of(LANGUAGES),
        default=SUPPRESS,
        metavar="|".join(LANGUAGES),
        help=_("language (default: as in the settings, or the system's)"),
    )
    parser.add_argument(
        "--ascii", action="store_true", default=SUPPRESS, help=_("draw with ASCII characters only")
    )


SPELLINGS = {"analyze": "analyse"}
COMMANDS = {
    "play": Command(
        N_("play on this terminal, against bots or passing the keyboard"),
        (
            "play",
            "play --bots medium,hard --layout random",
            "play --humans 3",
            "play --from game.txt --at 120",
        ),
    ),
    "host": Command(
        N_("open a table for friends on your network"),
        ("host", "host --seats 5 --bots easy --password", "host --headless --seats 3 --port 14530"),
    ),
    "join": Command(
        N_("take a seat at a table, or take yours back"),
        ("join", "join 192.168.1.20 --name Ada", "join 192.168.1.20:14531 --bot hard"),
    ),
    "watch": Command(
        N_("follow a table as a spectator"),
        ("watch", "watch 192.168.1.20 --plain > game.txt"),
    ),
    "resume": Command(N_("reopen a saved game"), ("resume", "resume friday.istanbul --headless")),
    "replay": Command(
        N_("step through a save or a text record"),
        ("replay game.txt", "replay friday.istanbul --plain"),
    ),
    "analyse": Command(
        N_("see where a game was won and lost, and how much was luck"),
        ("analyse friday.istanbul", "analyse game.txt --plain", "analyse game.txt --json"),
    ),
    "demo": Command(
        N_("watch bots play over real sockets"), ("demo", "demo --plain --bots easy,hard")
    ),
    "arena": Command(N_("play bots against each other, and compare them"), ()),
    "bench": Command(N_("measure the speed of the rules"), ("bench", "bench --json")),
    "stats": Command(
        N_("show the club book: who has played and won most"),
        ("stats", "stats --period tonight", "stats --json", "stats --merge Bobby Bob"),
    ),
}
