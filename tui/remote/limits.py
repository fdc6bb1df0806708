"""What a served guest may cost the host. Times are in seconds, sizes in bytes."""

WEB_PORTS = range(14540, 14550)
SSH_PORTS = range(14550, 14560)

MAX_SCREENS = 16  # but whoever has a seat always gets one
MAX_CONNECTIONS = 96  # on each port
MAX_MESSAGE = 4096
MAX_COLUMNS, MAX_ROWS = 300, 100
MAX_UNSENT = 32 * 1024  # past this a slow link loses its repaints, and later gets a whole one
GUESTS_KEPT = 64  # of those who have never played

# Each rate has the amount that may be saved up, then what is earned in a second.
STARTS = (24, 0.5)  # of screens
INPUT = (64 * 1024, 32 * 1024)  # each message counts for MESSAGE_COST more than its size
MESSAGE_COST = 64
TRAFFIC = (256 * 1024, 64 * 1024)  # of a connection, whatever it carries
EVENTS = (600, 200)  # keys, clicks and movements that reach a screen

BEAT = 2.0
SILENCE = 8.0  # after which a connection is closed
ARRIVAL = 90.0  # to load the page, or to type the password
LOITERING = 120.0  # at the welcome page, after which a screen may be taken for someone else
UNATTENDED = 15 * 60.0  # after which a screen without a seat is closed
LINGER = 30.0  # that a host without a screen waits, after the game, for a guest's next key
CRASHES = (3, 1 / 60)  # after each of which a screen is started again

# After each wrong try, an address waits this long; twice as long after the next, and so on.
FIRST_DELAY, LONGEST_DELAY = 0.5, 8.0
MAX_TRIES_WAITING = 4


class Allowance:
    """A token bucket."""

    def __init__(self, rate: tuple[float, float]) -> None:
        self._most, self._each_second = rate
        self._full_at = float("-inf")

    def spend(self, cost: float, now: float) -> bool:
        """Spends nothing unless there is enough."""
        full_at = max(self._full_at, now) + cost / self._each_second
        if (full_at - now) * self._each_second > self._most + 1e-6:
            return False
        self._full_at = full_at
        return True
