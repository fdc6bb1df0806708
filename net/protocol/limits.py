"""Every bound and every delay of the protocol. Times are in seconds, sizes in bytes."""

from ...core.components import SETUPS

MAX_MESSAGE = 1 << 20  # room for a whole game
MAX_REQUEST = 4096  # anything a peer sends but its log
MAX_GAME_EVENTS = 25_000  # in a game; a usual one has under a thousand
MAX_BATCH = 100  # moves in one submission
MAX_SAVE = 16 << 20
COMPACT_SAVE = 4 << 20  # past this, a save is written afresh as one entry

MIN_SEATS, MAX_SEATS = min(SETUPS), max(SETUPS)
MAX_WAITING = 16
MAX_SPECTATORS = 256
MAX_CONNECTIONS = 400
MAX_PACE = 3600.0
MIN_CLOCK, MAX_CLOCK = 5, 3600
NAMED_SPECTATORS = 12
CHAT_BACKLOG = 50  # lines that a newcomer is sent
CHAT_KEPT = 300  # by each peer
SET_ASIDE_KEPT = 8  # in a table, as are the next three
TAKE_BACKS_KEPT = 16
HANDOVERS_KEPT = 32
REMARKS_KEPT = 48
MOST_REFUSALS = 3  # of one seat's requests to take back, in a game

# Each key earns RATE requests a second and may save up BURST. Accepted moves are free.
RATE = 50
BURST = 200
CHAT_COST = 10
EVENTS_PER_REQUEST = 200  # catching up is charged by its length

TICK = 0.25
BEAT = 0.5  # between a player's heartbeats
QUIET = 2.25
GONE = 10.0
BEAT_PER_SPECTATOR = 0.04  # added to their own heartbeat, so that a crowd costs no more than a few
HOST_GONE = 5.0  # of silence before a player may take over
REDIAL = 2.0  # of silence before another connection is tried beside the first
GATHER = 30.0  # that a takeover waits for the other players, where no person can say "go on"
LATE_HOST = 20.0  # that it waits for the host of a later game than its own player knew of
SLEPT = 2.0  # between two ticks: this machine was not listening, so the silence was its own

ANSWER = 30.0  # that a request to take back stays open
NUDGE_AFTER = 10.0  # of a turn, and between two nudges
CLOCK_GRACE = 1.0
SLOW_PROGRAM = 10.0  # of thought, after which its owner and the table are told
STUCK_PROGRAM = 60.0  # after which a bot stands in for it

HANDSHAKE = 10.0  # a dozen packets in a row, each of which bad Wi-Fi may lose
IDLE = 30.0  # after which a silent connection is closed
BANNED = 5.0  # that a key is turned away for, after a flood or a message of several frames
QUEUE = 64  # messages held for one connection
INBOX = 8  # unread ones that a host holds from one connection
