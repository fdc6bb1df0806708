"""Opens the session that a start asks for, with a screen or without."""

from random import Random

from ..core.layouts import resolve_layout
from ..net.address import parse_address
from ..net.io import openers
from ..net.io.session import Session
from ..net.table import Options
from . import launch
from .i18n import _
from .settings import Settings

TableStart = launch.Play | launch.Host | launch.Join | launch.Resume | launch.Demo


def guest_name(number: int) -> str:
    """What to call the second, third... person at one keyboard, until they say."""
    return _("Player {number}").format(number=number)


async def open_session(
    start: TableStart,
    settings: Settings,
    *,
    headless: bool = False,
    stand_in_after: float | None = None,
) -> Session:
    """Raises Failure. With `headless` nobody sits at this terminal, or waits there for a seat."""
    match start:
        case launch.Play():
            names = [settings.name, *map(guest_name, range(2, start.humans + 1))][: start.humans]
            options = _options(start, start.humans + len(start.bots), settings)
            return await openers.open_local(
                names, start.bots, options, start=not start.lobby, seed=start.seed
            )
        case launch.Host():
            return await openers.open_host(
                settings.name,
                _options(start, start.seats, settings),
                bots=start.bots,
                seated=not headless,
                headless=headless,
                port=start.port,
                bind=start.bind,
                password=start.password or "",
                seed=start.seed,
                save=start.save or True,
                stand_in_after=stand_in_after,
            )
        case launch.Join():
            address, password = parse_address(start.address or ""), start.password or ""
            if start.watch:
                return await openers.watch(address, settings.name, password=password)
            return await openers.join(address, settings.name, password=password, wait=not headless)
        case launch.Resume():
            return await openers.resume(
                start.file,
                headless=headless,
                port=start.port,
                bind=start.bind,
                password=start.password,
                pace=settings.pace,
                stand_in_after=stand_in_after,
            )
        case launch.Demo():
            options = _options(start, len(start.bots), settings)
            return await openers.open_demo(start.bots, options, seed=start.seed)


def _options(
    start: launch.Play | launch.Host | launch.Demo, seats: int, settings: Settings
) -> Options:
    layout = resolve_layout(start.layout, Random(start.seed))
    hints = not isinstance(start, launch.Host) or start.hints
    return Options(seats, layout, start.encounters, hints=hints, pace=settings.pace)
