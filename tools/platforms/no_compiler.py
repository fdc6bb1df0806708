"""Installs the checkout under Wine, which has no compiler, as a Windows user would."""

import os
import shutil
import subprocess
import tempfile
import tomllib
from pathlib import Path

from ..compiler import FETCHED
from .systems import PIP, ROOT, WINDOWS, fetch, requirements


def install_on_windows() -> None:
    """Raises `Unavailable`, or `OSError` if the install or its game fails."""
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        # Its pip is given what PyPI has as a folder, since it knows nothing of this machine's
        # mirrors and certificates.
        project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
        wanted = [FETCHED, *project["build-system"]["requires"], *requirements()]
        fetch(*PIP, "download", *WINDOWS.pip_options(), "--dest", work / "wheels", *wanted)
        source = work / "Jeux de société"
        listed = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, text=True)
        for file in filter(None, listed.split("\0")):
            (source / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / file, source / file)

        kept = {key: value for key, value in os.environ.items() if not key.startswith("PIP_")}
        offline = kept | {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": "../wheels"}
        offline["ISTANBUL_HOME"] = str(work / "home")
        inside = offline | {"WINE_PYTHON": str(work / "env" / "Scripts" / "python.exe")}
        _run(source, offline, "venv", "../env")
        if "found no C compiler" not in _run(source, inside, "pip", "install", "--verbose", "."):
            raise OSError("the build did not say that it fetches a compiler")
        print(_run(work, inside, "istanbul.tui", "arena", "hard", "medium", "--games", "2"))


def _run(folder: Path, environment: dict[str, str], *words: str) -> str:
    command = [str(WINDOWS.launcher), "-m", *words]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True)
    said = (done.stdout + done.stderr).decode(errors="replace")
    if done.returncode:
        raise OSError(said)
    return said
