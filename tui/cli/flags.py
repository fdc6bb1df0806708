"""Each command's flags, with their help. One that sets a start's option is named as its field."""

from argparse import ArgumentParser
from collections.abc import Callable

from ...core.bots import LEVELS
from ...core.game import ENCOUNTER_ORDERS
from ...net.protocol.limits import MAX_CLOCK, MAX_GAME_EVENTS, MAX_SEATS, MIN_CLOCK, MIN_SEATS
from ..i18n import _
from ..settings import LONGEST_PACE
from ..terminal.streams import readable
from . import values

LONGEST_ABSENCE = 3600  # seconds
ASK = object()  # `--password` with no value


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
        type=values.bots,
        metavar="LEVEL,...",
        help=_("each bot: your own module:name, or a level; from the weakest, {levels}").format(
            levels=", ".join(LEVELS)
        ),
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


def _manners(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--clock",
        type=values.clock(MIN_CLOCK, MAX_CLOCK),
        metavar="SECONDS",
        help=_("a limit on each turn, after which a bot finishes it; 0 for none"),
    )
    parser.add_argument(
        "--no-take-backs",
        action="store_false",
        dest="take_backs",
        help=_("forbid taking moves back at this table"),
    )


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
    _serving(parser, "--web", _("also seat friends from their browsers, phones included"))
    _serving(parser, "--ssh", _("also seat friends who come by ssh"))
    parser.add_argument(
        "--headless",
        action="store_true",
        help=_("no screen and no seat: start once the table is full, and exit after the game"),
    )
    _stand_in(parser, _("with --headless: a bot plays for anyone who has been away this long"))


def _serving(parser: ArgumentParser, flag: str, help: str) -> None:
    parser.add_argument(
        flag, nargs="?", const=True, type=values.whole(0, 65535), metavar="PORT", help=help
    )


def _stand_in(parser: ArgumentParser, help: str) -> None:
    parser.add_argument(
        "--stand-in",
        type=values.seconds(LONGEST_ABSENCE),
        metavar="SECONDS",
        help=help,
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
        metavar="N",
        help=_("how many people share this terminal (default: 1)"),
    )
    _name(parser)
    _new_game(parser)
    _manners(parser)
    _seed(parser, _("makes the dice, the seat order, the bots and a random layout repeatable"))
    parser.add_argument(
        "--from",
        dest="source",
        type=values.path,
        metavar="FILE",
        help=_("play on from a position of this save or text record, as a new game"),
    )
    parser.add_argument(
        "--at",
        type=values.whole(0, MAX_GAME_EVENTS),
        metavar="EVENTS",
        help=_("with --from: how many of its events have been played (default: all)"),
    )
    parser.add_argument(
        "--seat",
        type=readable,
        help=_(
            "with --from: the seat that you take, by name or by number from 0 (default: yours in "
            "a save, or else the one to move)"
        ),
    )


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
    _manners(parser)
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
            "no screen: your own module:name plays, or a level ({levels}), and prints its record"
        ).format(levels=", ".join(LEVELS)),
    )
    _pace(parser)
    _seed(parser, _("sets the bot's choices"))
    _take_over(parser)
    _stand_in(parser, _("after taking over: a bot plays for anyone who has been away this long"))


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
    parser.add_argument(
        "--bots",
        type=values.bots,
        metavar="MODULE:NAME,...",
        help=_("your own bots that played in that game; a save never starts one"),
    )
    _listening(parser)
    _pace(parser)
    _take_over(parser)


def _replay(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=values.path, metavar="FILE", help=_("a save or a text record"))
    _plain(parser)


def _analyse(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=values.path, metavar="FILE", help=_("a save or a text record"))
    parser.add_argument("--plain", action="store_true", help=_("print the analysis as text"))
    parser.add_argument("--json", action="store_true", help=_("print the figures as JSON"))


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


def _stats(parser: ArgumentParser) -> None:
    from ...net.club.book import Period

    parser.add_argument(
        "--period",
        type=values.one_of(list(Period)),
        default=Period.EVER,
        metavar="|".join(Period),
        help=_("which games count (default: ever); an evening lasts until 6 in the morning"),
    )
    parser.add_argument("--json", action="store_true", help=_("print the figures as JSON"))
    names = parser.add_mutually_exclusive_group()
    names.add_argument(
        "--merge",
        nargs=2,
        type=readable,
        metavar=("NAME", "INTO"),
        help=_("one person has two names: count the first one's games under the second"),
    )
    names.add_argument(
        "--unmerge", type=readable, metavar="NAME", help=_("count this name apart again")
    )


ADD_FLAGS: dict[str, Callable[[ArgumentParser], None]] = {
    "play": _play,
    "host": _host,
    "join": _join,
    "watch": _watch,
    "resume": _resume,
    "replay": _replay,
    "analyse": _analyse,
    "demo": _demo,
    "arena": _arena,
    "bench": _bench,
    "stats": _stats,
}
