"""Earlier releases, which `make test` builds from the repository's history."""

from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

import pytest

FIRST = Path(__file__).parents[2] / "build" / "release-2981a1e"

# For a process: it then imports that release instead of this one.
ON_FIRST = {"PYTHONPATH": str(FIRST)}

needs_first = pytest.mark.skipif(
    not (FIRST / "istanbul" / "core" / f"game{EXTENSION_SUFFIXES[0]}").exists(),
    reason="release 2981a1e is not built for this Python: `make test` does so from the git history",
)
