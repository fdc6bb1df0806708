import os
import signal

import pytest

from tests.helpers.processes import Process

# Set on import, so that no fixture of any scope can reach the real network or speak French.
os.environ["ISTANBUL_DISCOVERY"] = "loopback"
os.environ["LANGUAGE"] = "en"

# Under nohup or `&` these are ignored, and so they would be by every process that a test starts.
# A handler is not passed on, so one that does nothing shields this process alone.
for number in signal.Signals:
    if number.name in ("SIGINT", "SIGHUP") and signal.getsignal(number) is signal.SIG_IGN:
        signal.signal(number, lambda *_: None)


@pytest.fixture(autouse=True)
def istanbul_home(tmp_path, monkeypatch):
    """Each test has its own folder of saves, keys and settings."""
    home = tmp_path / "home"
    monkeypatch.setenv("ISTANBUL_HOME", str(home))
    return home


@pytest.fixture
def spawn(tmp_path):
    started = []

    def start(*words, **options):
        started.append(Process(tmp_path / f"process-{len(started)}", *words, **options))
        return started[-1]

    yield start
    for process in started:
        process.popen.kill()
        process.popen.wait()
