"""Compiles and imports the tools' Cython, which is no part of the package.

It shares structs with the core, so each build is kept under a hash of all that went into it.
"""

import contextlib
import hashlib
import importlib.util
import io
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
from functools import cache
from pathlib import Path
from types import ModuleType

ROOT = Path(__file__).parents[1]
BUILDS = ROOT / "build" / "tools"


@cache
def load(name: str) -> ModuleType:
    """`name` is the path of a .pyx file within `tools`."""
    source = ROOT / "tools" / name
    built = BUILDS / f"{source.stem}-{digest_of(source)}{sysconfig.get_config_var('EXT_SUFFIX')}"
    if not built.exists():
        _compile(source, built)
    spec = importlib.util.spec_from_file_location(source.stem, built)
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def digest_of(source: Path) -> str:
    inputs = [source, ROOT / "setup.py", *sorted(ROOT.glob("core/**/*.pxd"))]
    return hashlib.sha256(b"".join(path.read_bytes() for path in inputs)).hexdigest()[:16]


def check_out(folder: Path, tree: str, *paths: str) -> None:
    """Puts files from the repository's history there."""
    command = ["git", "archive", tree, *paths]
    archive = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")


def build(modules: dict[str, Path], stage: Path) -> list[Path]:
    """Compiles modules that lie in the staged folder, each beside its source."""
    from setuptools import Distribution

    import setup

    command = setup.BuildCore(
        Distribution({"ext_modules": setup.cythonized(modules, stage, stage / "c")})
    )
    command.build_lib = command.build_temp = str(stage)
    command.ensure_finalized()
    command.run()
    return [Path(command.get_ext_fullpath(name)) for name in modules]


def _compile(source: Path, built: Path) -> None:
    """In a folder of its own and then moved, since several processes may be at it at once."""
    import setup

    BUILDS.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=BUILDS) as folder, contextlib.redirect_stdout(sys.stderr):
        stage = Path(folder)
        setup.stage(ROOT, stage)
        copy = stage / source.name
        copy.write_bytes(source.read_bytes())
        build({source.stem: copy}, stage)[0].replace(built)
