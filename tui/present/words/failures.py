"""One sentence for each thing that can go wrong: its cause, its file if any, and the remedy."""

from ....net.protocol.failures import Cause, Failure
from ....net.transport.permission import search_was_denied
from ...device import is_served
from ...i18n import N_, _

_SENTENCES = {
    Cause.BAD_ADDRESS: N_(
        "“{address}” is not an address; type the one in the host's lobby, such as 192.168.1.20."
    ),
    Cause.BAD_PORT: N_("“{detail}” is not a port; after the colon, put a number from 1 to 65535."),
    Cause.PORT_BUSY: N_(
        "Port {port} is already in use; close the program that holds it, or choose another "
        "with --port."
    ),
    Cause.CANNOT_LISTEN: N_(
        "Cannot open a table on {address}, port {port} ({detail}); give one of this machine's "
        "addresses with --bind, or another port with --port."
    ),
    Cause.UNKNOWN_HOST: N_(
        "The name {address} is unknown on this network; check its spelling, or type the numbers "
        "shown in the host's lobby."
    ),
    Cause.NOBODY_THERE: N_(
        "Nobody answers at {address}; check the address, that the table is open, and that the "
        "host's firewall lets Istanbul in."
    ),
    Cause.LAN_DENIED: N_(
        "macOS will not reach {address} ({detail}); allow your terminal in System Settings, "
        "Privacy & Security, Local Network, then start it again."
    ),
    Cause.NOT_A_TABLE: N_(
        "What answers at {address} is not an Istanbul table; check the port with the host."
    ),
    Cause.PASSWORD_NEEDED: N_(
        "The table at {address} needs a password; ask the host for it and give it with --password."
    ),
    Cause.WRONG_PASSWORD: N_(
        "Wrong password for the table at {address}; check it with the host, or leave it out if "
        "the table has none."
    ),
    Cause.WRONG_VERSION: N_(
        "The table at {address} runs another version of Istanbul (protocol {version}); install "
        "the same version on both machines."
    ),
    Cause.TABLE_FULL: N_(
        "The table at {address} is full; you can still follow the game with “istanbul watch”."
    ),
    Cause.TOO_CROWDED: N_(
        "The table at {address} has no room for another spectator; try again later."
    ),
    Cause.GATHERING: N_(
        "The table at {address} is waiting for its players to come back; try again once its game "
        "goes on."
    ),
    Cause.REMOVED: N_("The host removed you from the table; ask them before joining again."),
    Cause.OTHER_TABLE: N_(
        "A different game is now played at {address}; ask the host to resume yours, or join the "
        "new one."
    ),
    Cause.ILLEGAL: N_("The host refused “{detail}”, which is not legal now; choose another move."),
    Cause.OUT_OF_TURN: N_("It is not your turn, so nothing was played; wait for the others."),
    Cause.STALE: N_("The game moved on before your move arrived; look again, then play."),
    Cause.MALFORMED: N_(
        "The host could not read what was sent; check that you both run the same version."
    ),
    Cause.TOO_FAST: N_("That was too much at once for the host; wait a moment and try again."),
    Cause.GAME_TOO_LONG: N_("This game is as long as a game can be; start a new one."),
    Cause.HOST_CANNOT_SAVE: N_(
        "The host cannot save the game; your move will be played once they free some disk space."
    ),
    Cause.HELD: N_("The table is waiting for its players to come back; the host can play on."),
    Cause.TAKE_BACK_FORBIDDEN: N_("This table plays without take-backs; the host can allow them."),
    Cause.NOTHING_TO_TAKE_BACK: N_("You have nothing to take back; play a turn first."),
    Cause.ALREADY_REFUSED: N_("You have already asked to take those moves back; play on."),
    Cause.REFUSED_TOO_OFTEN: N_(
        "Three of your requests have come to nothing; you can ask again in the next game."
    ),
    Cause.CANNOT_AGREE: N_("{detail} is not there to agree; ask when they are back."),
    Cause.TOO_SOON: N_("It is too soon for a nudge; give them a few more seconds."),
    Cause.HOST_TOO_OLD: N_("The host's version of Istanbul cannot do that; ask them to upgrade."),
    Cause.NOT_HOST: N_("Only the host can do that; ask them."),
    Cause.NOT_NOW: N_("That is not possible now, as the table has changed; look again."),
    Cause.NOT_CONNECTED: N_("The host is out of reach; try again once you are reconnected."),
    Cause.TOO_FEW_PLAYERS: N_("A game takes two players at least; add a bot or wait for a friend."),
    Cause.BAD_OPTIONS: N_("The table cannot have that value for “{detail}”; choose another."),
    Cause.HOST_NONSENSE: N_(
        "The host sent something unreadable; wait for it to recover, or let a player continue "
        "the game on their own machine."
    ),
    Cause.HOST_ILLEGAL: N_(
        "The host sent “{detail}”, which is illegal; wait for it to recover, or let a player "
        "continue the game on their own machine."
    ),
    Cause.HOST_DISAGREES: N_(
        "The host's position disagrees with its own moves; wait for it to recover, or let a "
        "player continue the game on their own machine."
    ),
    Cause.NO_SAVE: N_("There is no unfinished game to resume; start one with “istanbul play”."),
    Cause.SAVE_MISSING: N_("There is no file {path}; check its name and folder."),
    Cause.SAVE_EXISTS: N_(
        "{path} already exists; reopen it with “istanbul resume”, or save under another name."
    ),
    Cause.NOT_A_SAVE: N_(
        "{path} is not an Istanbul save; if it is a text record, open it with “istanbul replay”."
    ),
    Cause.SAVE_DAMAGED: N_(
        "{path} is damaged at byte {offset} and was left untouched; restore a copy, or let "
        "another player continue the game from their machine."
    ),
    Cause.SAVE_TOO_NEW: N_(
        "{path} comes from a newer version of Istanbul (format {version}); upgrade to open it."
    ),
    Cause.SAVE_TOO_BIG: N_("{path} is too large to be a save; check that it is the right file."),
    Cause.SAVE_LOCKED: N_(
        "That game is already open in another terminal, which has locked {path}; play it there, or "
        "close it first."
    ),
    Cause.KEY_MISSING: N_(
        "The key to your seat is not in {path}, or another terminal is using it; close that "
        "terminal, or join the table again and ask its host for your seat."
    ),
    Cause.DISK_FULL: N_(
        "The disk is full, so {path} cannot be written; free some space and try again."
    ),
    Cause.FILE_ERROR: N_("Cannot use {path} ({detail}); check the path and its permissions."),
    Cause.BOT_RAISED: N_("The bot failed with {detail}; fix it and start it again."),
    Cause.BOT_ILLEGAL: N_(
        "The bot chose “{detail}”, which is not legal; make it choose among view.legal_moves()."
    ),
    Cause.BOT_SLOW: N_(
        "The bot is slow to answer, and is now at {detail}; if it is stuck there, fix it and start "
        "it again."
    ),
    Cause.BOT_STUCK: N_(
        "The bot is stuck at {detail}, so it has left for the host to replace it; fix it and join "
        "again."
    ),
    Cause.BOT_DIED: N_("The bot's process ended ({detail}); fix it and start it again."),
    Cause.BOT_UNLOADABLE: N_(
        "The bot could not be started again ({detail}); it plays once that is fixed."
    ),
    Cause.BOT_MISSING: N_(
        "The bot {bot} is not running here; to bring it back, name it after “istanbul resume "
        "--bots”."
    ),
    Cause.BOT_UNSEATED: N_(
        "That game has no seat for the bot {bot}; name it as when the game began, or leave it out."
    ),
}

# A served guest has no use for the host's files, addresses and commands, and is not told of them.
_FOR_GUESTS = {
    Cause.TABLE_FULL: N_("Every seat at this table is taken."),
    Cause.TOO_CROWDED: N_("The table has no room for another spectator; try again later."),
    Cause.GATHERING: N_(
        "The table is waiting for its players to come back; try again once its game goes on."
    ),
}


def explain(failure: Failure) -> str:
    sentence = _SENTENCES[failure.cause]
    if is_served():
        sentence = _FOR_GUESTS.get(failure.cause, sentence)
        if "{path}" in sentence:
            return _("The host's machine cannot use the file that keeps your seat; tell the host.")
        if any(mark in sentence for mark in ("{address}", "{port}", "“istanbul")):
            return _("The table cannot be reached; try again, or ask the host.")
    if failure.cause in (Cause.BOT_SLOW, Cause.BOT_STUCK) and not failure.detail:
        return _(sentence).format(detail=_("an unknown line"))
    return _(sentence).format_map(vars(failure))


def denied_search() -> str:
    """Why no table is listed, if the system is the cause. Otherwise empty."""
    sentence = _(
        "macOS does not let this terminal look for tables; allow it in System Settings, Privacy & "
        "Security, Local Network, then start it again."
    )
    return sentence if search_was_denied() else ""
