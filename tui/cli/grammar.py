"""Every command and flag, with its help."""

from argparse import SUPPRESS, ArgumentParser
from collections.abc import Callable
from typing import NamedTuple

from ...core.game import ENCOUNTER_ORDERS
from ...net.protocol.limits import MAX_SEATS, MIN_SEATS
from ..i18n import LANGUAGES, N_, _
from ..settings import LONGEST_PACE
from . import values

LONGEST_ABSENCE = 3600  # seconds
ASK = object()  # `--password` with no value


class Command(NamedTuple):
    summary: str
    add_arguments: Callable[[ArgumentParser], None]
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


def _name(parser: ArgumentParser) -> None:
    parser.add_argument("--name", help=_("your name at the table"))


def _pace(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--pace",
        type=values.seconds(LONGEST_PACE),
        metavar="SECONDS",
        help=_("how long a bot lingers over a turn; 0 is flat out"),
    )


def _bots(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--bots",
        type=values.levels,
        metavar="LEVEL,...",
        help=_("a level for each bot: easy, medium or hard"),
    )


def _seed(parser: ArgumentParser, what: str) -> None:
    parser.add_argument("--seed", type=values.seed, metavar="N", help=what)


def _new_game(parser: ArgumentParser) -> None:
    _bots(parser)
    parser.add_argument(
        "--layout",
        type=values.layout,
        help=_("short (the default), long, ordered, random, or the 16 Places row by row"),
    )
    parser.add_argument(
        "--encounters",
        type=values.one_of(ENCOUNTER_ORDERS),
        metavar="|".join(ENCOUNTER_ORDERS),
        help=_("whether encounters come before the Place's action (the default) or after it"),
    )
    _pace(parser)


def _password(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--password",
        nargs="?",
        const=ASK,
        metavar="WORD",
        help=_("the table's password; with no value it is asked for"),
    )


def _listening(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=values.whole(0, 65535), help=_("the TCP port (default: a free one)")
    )
    parser.add_argument(
        "--bind",
        metavar="IP",
        help=_("listen on this address only; 127.0.0.1 keeps the table off the network"),
    )
    _password(parser)
    parser.add_argument(
        "--headless",
        action="store_true",
        help=_("no screen and no seat: start once the table is full, and exit after the game"),
    )
    parser.add_argument(
        "--stand-in",
        type=values.seconds(LONGEST_ABSENCE),
        metavar="SECONDS",
        help=_("with --headless: a bot plays for anyone who has been away this long"),
    )


def _take_over(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--take-over",
        action="store_true",
        help=_("with no screen: if the host is gone, continue the game on this machine"),
    )


def _visiting(parser: ArgumentParser) -> None:
    parser.add_argument(
        "address",
        nargs="?",
        metavar="HOST[:PORT]",
        help=_("the table's address; without it, the tables on this network are listed"),
    )
    _name(parser)
    _password(parser)


def _plain(parser: ArgumentParser) -> None:
    parser.add_argument("--plain", action="store_true", help=_("print the game as a text record"))


def _play(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--humans",
        type=values.whole(0, MAX_SEATS),
        default=1,
        metavar="N",
        help=_("how many people share this terminal (default: 1)"),
    )
    _name(parser)
    _new_game(parser)
    _seed(parser, _("makes the dice, the seat order, the bots and a random layout repeatable"))


def _host(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--seats",
        type=values.whole(MIN_SEATS, MAX_SEATS),
        metavar="N",
        help=_("how many play, counting you and the bots (default: 4)"),
    )
    _name(parser)
    _new_game(parser)
    parser.add_argument(
        "--no-hints", action="store_false", dest="hints", help=_("forbid hints at this table")
    )
    _seed(parser, _("sets the bots and a random layout, but never the dice"))
    _listening(parser)
    parser.add_argument(
        "--save", type=values.path, metavar="FILE", help=_("save the game in this new file")
    )


def _join(parser: ArgumentParser) -> None:
    _visiting(parser)
    parser.add_argument(
        "--bot",
        metavar="LEVEL",
        help=_(
            "no screen: easy, medium, hard or your own module:name plays, and prints its record"
        ),
    )
    _pace(parser)
    _seed(parser, _("sets the bot's choices"))
    _take_over(parser)


def _watch(parser: ArgumentParser) -> None:
    parser.set_defaults(watch=True)
    _visiting(parser)
    _plain(parser)


def _resume(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file",
        nargs="?",
        type=values.path,
        metavar="FILE",
        help=_("a save (default: the latest unfinished game)"),
    )
    _listening(parser)
    _pace(parser)
    _take_over(parser)


def _replay(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=values.path, metavar="FILE", help=_("a save or a text record"))
    _plain(parser)


def _demo(parser: ArgumentParser) -> None:
    _plain(parser)
    _new_game(parser)
    _seed(parser, _("sets the bots and a random layout, but never the dice"))


def _arena(parser: ArgumentParser) -> None:
    from .arena.command import add_arguments

    add_arguments(parser)


def _bench(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--seconds",
        type=values.seconds(LONGEST_PACE),
        default=0.5,
        help=_("how long to time each measure (default: 0.5)"),
    )
    parser.add_argument("--json", action="store_true", help=_("print the figures as JSON"))


COMMANDS = {
    "play": Command(
        N_("play on this terminal, against bots or passing the keyboard"),
        _play,
        ("play", "play --bots medium,hard --layout random", "play --humans 3"),
    ),
    "host": Command(
        N_("open a table for friends on your network"),
        _host,
        ("host", "host --seats 5 --bots easy --password", "host --headless --seats 3 --port 14530"),
    ),
    "join": Command(
        N_("take a seat at a table, or take yours back"),
        _join,
        ("join", "join 192.168.1.20 --name Ada", "join 192.168.1.20:14531 --bot hard"),
    ),
    "watch": Command(
        N_("follow a table as a spectator"),
        _watch,
        ("watch", "watch 192.168.1.20 --plain > game.txt"),
    ),
    "resume": Command(
        N_("reopen a saved game"), _resume, ("resume", "resume friday.istanbul --headless")
    ),
    "replay": Command(
        N_("step through a save or a text record"),
        _replay,
        ("replay game.txt", "replay friday.istanbul --plain"),
    ),
    "demo": Command(
        N_("watch bots play over real sockets"), _demo, ("demo", "demo --plain --bots easy,hard")
    ),
    "arena": Command(N_("play bots against each other, and compare them"), _arena, ()),
    "bench": Command(N_("measure the speed of the rules"), _bench, ("bench", "bench --json")),
}
