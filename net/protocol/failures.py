"""What can go wrong, as data. The interface words each cause in the player's language."""

from enum import StrEnum


class Cause(StrEnum):
    """Each comment names the fields of `Failure` that come with the cause."""

    # Typing an address.
    BAD_ADDRESS = "bad_address"  # address
    BAD_PORT = "bad_port"  # address, detail (the port as typed): not a number from 1 to 65535

    # Opening a table.
    PORT_BUSY = "port_busy"  # port
    CANNOT_LISTEN = "cannot_listen"  # address, port, detail: not this machine's, or not allowed

    # Reaching a table. All come with address.
    UNKNOWN_HOST = "unknown_host"  # the name does not resolve
    NOBODY_THERE = "nobody_there"
    LAN_DENIED = "lan_denied"  # detail: macOS has not let this terminal use the local network
    NOT_A_TABLE = "not_a_table"  # some other program answers on that port
    PASSWORD_NEEDED = "password_needed"
    WRONG_PASSWORD = "wrong_password"  # also a password given to a table that has none
    WRONG_VERSION = "wrong_version"  # version (the other side's)
    TABLE_FULL = "table_full"  # no seat; watching is still possible
    TOO_CROWDED = "too_crowded"  # no room even to watch
    GATHERING = "gathering"  # a takeover there admits no newcomer until it is done
    REMOVED = "removed"  # by the host
    OTHER_TABLE = "other_table"  # a different game is now played at that address

    # A move or a message that was refused.
    ILLEGAL = "illegal"  # detail (the move)
    OUT_OF_TURN = "out_of_turn"
    STALE = "stale"  # the game had moved on
    MALFORMED = "malformed"
    TOO_FAST = "too_fast"
    GAME_TOO_LONG = "game_too_long"
    HELD = "held"  # the table is waiting for its players to come back
    HOST_CANNOT_SAVE = "host_cannot_save"  # the move is sent again until it can

    # A take-back or a nudge that cannot be asked for.
    TAKE_BACK_FORBIDDEN = "take_back_forbidden"
    NOTHING_TO_TAKE_BACK = "nothing_to_take_back"
    ALREADY_REFUSED = "already_refused"
    REFUSED_TOO_OFTEN = "refused_too_often"
    CANNOT_AGREE = "cannot_agree"  # detail (who): absent, and their word is needed
    TOO_SOON = "too_soon"
    HOST_TOO_OLD = "host_too_old"  # it is on the first release

    # A command that does not apply.
    NOT_HOST = "not_host"
    NOT_NOW = "not_now"  # wrong phase, or the seat or the guest is no longer there
    NOT_CONNECTED = "not_connected"
    TOO_FEW_PLAYERS = "too_few_players"
    BAD_OPTIONS = "bad_options"  # detail (the option's name)

    # A host that breaks the protocol.
    HOST_NONSENSE = "host_nonsense"
    HOST_ILLEGAL = "host_illegal"  # detail (the event)
    HOST_DISAGREES = "host_disagrees"  # its position differs from the one that its events give

    # Saves and keys. All but NO_SAVE come with path.
    NO_SAVE = "no_save"  # nothing to resume
    SAVE_MISSING = "save_missing"
    SAVE_EXISTS = "save_exists"  # a new game never overwrites a file
    NOT_A_SAVE = "not_a_save"
    SAVE_DAMAGED = "save_damaged"  # offset (in bytes)
    SAVE_TOO_NEW = "save_too_new"  # version
    SAVE_TOO_BIG = "save_too_big"
    SAVE_LOCKED = "save_locked"  # open in another terminal
    KEY_MISSING = "key_missing"  # a guest's journal, whose key is not in that folder or is in use
    DISK_FULL = "disk_full"
    FILE_ERROR = "file_error"  # detail (the system's words)

    # A bot. Those that a host runs come with bot (the name of its seat).
    BOT_RAISED = "bot_raised"  # detail (the exception)
    BOT_ILLEGAL = "bot_illegal"  # detail (what it chose)
    BOT_SLOW = "bot_slow"  # detail (where it is, if that is known)
    BOT_STUCK = "bot_stuck"  # likewise; no bot can stand in for it at this table
    BOT_DIED = "bot_died"  # detail (how its process ended)
    BOT_UNLOADABLE = "bot_unloadable"  # detail (why, as a sentence): on being started again
    BOT_MISSING = "bot_missing"  # it is not running on this machine
    BOT_UNSEATED = "bot_unseated"  # bot: it was given for a game in which it has no seat


# Moves that were refused for one of these would be refused again.
UNPLAYABLE = (Cause.ILLEGAL, Cause.GAME_TOO_LONG)


class Failure(Exception):
    """The one error that the network layer raises. Its text fields are safe to print."""

    def __init__(
        self,
        cause: Cause,
        *,
        address: str = "",
        port: int = 0,
        path: str = "",
        offset: int = 0,
        version: int = 0,
        detail: str = "",
        bot: str = "",
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.address = address
        self.port = port
        self.path = path
        self.offset = offset
        self.version = version
        self.detail = detail
        self.bot = bot

    def __str__(self) -> str:
        fields = (
            f"{name}={value!r}" for name, value in vars(self).items() if name != "cause" and value
        )
        return " ".join((self.cause, *fields))
