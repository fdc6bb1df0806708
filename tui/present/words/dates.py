"""A game's date as people remember it: one that ran past midnight belongs to the evening before."""

import time

from ....net.storage.dates import evening_of, local_time
from ...i18n import _, pgettext


def day_of(when: float, *, weekday: bool = False) -> str:
    """Such as "22 Dec", with the year unless it is this one; for tonight's games, the time."""
    day, tonight = evening_of(when), evening_of(time.time())
    if day == tonight:
        return f"{local_time(when):%H:%M}"
    month = _("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()[day.month - 1]
    words = f"{pgettext('day', '1') if day.day == 1 else day.day} {month}"
    if day.year != tonight.year:
        return f"{words} {day.year}"
    return (
        f"{_('Mon Tue Wed Thu Fri Sat Sun').split()[day.weekday()]} {words}" if weekday else words
    )


def duration(millis: int) -> str:
    """Such as "4:07", or "1:04:07" from an hour on."""
    minutes, seconds = divmod(round(millis / 1000), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
