"""How long a bot lingers over its turn: the steps on offer, and their names."""

from ..i18n import _, pgettext

PACES = (0.0, 0.2, 0.5, 1.0, 1.5, 2.0, 3.0, 5.0, 8.0)  # seconds


def next_pace(pace: float, step: int) -> float:
    """The next longer or shorter one of PACES, as far as they go."""
    further = [other for other in PACES[::step] if (other - pace) * step > 0]
    return further[0] if further else pace


def pace_label(pace: float) -> str:
    seconds = f"{pace:g}".replace(".", pgettext("decimal point", "."))
    return _("{seconds} s").format(seconds=seconds)
