import asyncio
import inspect

import pytest

from istanbul.net import connect
from istanbul.net.session import Session
from istanbul.tui.device import set_served, set_touch
from istanbul.tui.i18n import set_language
from istanbul.tui.symbols import set_simplifier


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    """Runs each `async def` test on an event loop of its own, of the kind that ZeroMQ needs."""
    test = pyfuncitem.obj
    if not inspect.iscoroutinefunction(test):
        return None
    arguments = {name: pyfuncitem.funcargs[name] for name in inspect.signature(test).parameters}
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(test(**arguments))
    return True


@pytest.fixture(autouse=True)
def plain_terminal(monkeypatch):
    """Colour is on and the language is English, whatever the last test or the shell chose."""
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("COLORTERM", "truecolor")
    yield
    set_language("en")
    set_touch(False)
    set_simplifier(None)
    set_served(False)


@pytest.fixture(autouse=True)
def turn_seconds(monkeypatch):
    """The screens' clock stands still. Call this to set it."""

    def set_to(seconds):
        monkeypatch.setattr(Session, "turn_seconds", seconds)

    set_to(0)
    return set_to


@pytest.fixture(autouse=True)
def tables_stay_on_this_machine(monkeypatch):
    """A table hosted from the home screen would otherwise listen on the real network."""
    interface = connect._interface
    monkeypatch.setattr(connect, "_interface", lambda bind: interface(bind or "127.0.0.1"))
