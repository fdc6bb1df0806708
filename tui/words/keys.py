"""The table's keys, for its help and the rules reference."""

from ..i18n import _, pgettext
from ..symbols import REACHABLE


def yes_key() -> str:
    """For what one Enter too many must not do."""
    return pgettext("key for yes", "y")


def table_keys() -> list[tuple[str, str]]:
    return [
        ("← ↑ ↓ →", _("Look at any Place, choice, player or card; Tab jumps between them")),
        (_("Enter"), _("Choose; with the mouse, point to look and click to choose")),
        (f"{REACHABLE}a {REACHABLE}b…", _("The letter on a Place goes straight there")),
        ("u", _("Undo, as far back as the last roll or draw")),
        ("e", _("End your turn; in a replay, export the game")),
        ("i", _("Ask for a hint")),
        ("h", _("Help for what you are looking at")),
        ("r", _("Rules and legend")),
        ("l", _("The whole log")),
        ("c", _("Chat, when playing over the network")),
        ("p", _("Pause the bots; in a replay, play or stop")),
        ("m", _("Menu: players, settings, leave")),
    ]
