import os

import pytest

# Set on import, so that no fixture of any scope can reach the real network or speak French.
os.environ["ISTANBUL_DISCOVERY"] = "loopback"
os.environ["LANGUAGE"] = "en"


@pytest.fixture(autouse=True)
def istanbul_home(tmp_path, monkeypatch):
    """Each test has its own folder of saves, keys and settings."""
    home = tmp_path / "home"
    monkeypatch.setenv("ISTANBUL_HOME", str(home))
    return home
