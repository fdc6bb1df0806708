"""Earlier releases, which `make test` builds from the repository's history."""

from pathlib import Path

import pytest

FIRST = Path(__file__).parents[2] / "build" / "release-2981a1e"

# For a process: it then imports that release instead of this one.
ON_FIRST = {"PYTHONPATH": str(FIRST)}

needs_first = pytest.mark.skipif(
    not FIRST.is_dir(), reason="release 2981a1e is not built: `make test` needs the git history"
)
