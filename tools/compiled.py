"""Compiles and imports the tools' Cython, which is no part of the package.

It shares structs with the core, so each build is kept under a hash of all that went into it.
"""

import contextlib
import hashlib
import importlib.util
import sys
import sysconfig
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
    inputs = [source, ROOT / "setup.py", *sorted(ROOT.glob("core/**/*.pxd"))]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in inputs)).hexdigest()[:16]
    built = BUILDS / f"{source.stem}-{digest}{sysconfig.get_config_var('EXT_SUFFIX')}"
    if not built.exists():
        _compile(source, built)
    spec = importlib.util.spec_from_file_location(source.stem, built)
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _compile(source: Path, built: Path) -> None:
    """In a folder of its own and then moved, since several processes may be at it at once."""
    from setuptools import Distribution

    import setup

    BUILDS.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=BUILDS) as folder, contextlib.redirect_stdout(sys.stderr):
        stage = Path(folder)
        setup.stage(ROOT, stage)
        copy = stage / source.name
        copy.write_bytes(source.read_bytes())
        extensions = setup.cythonized({source.stem: copy}, stage, stage / "c")
        build = setup.BuildCore(Distribution({"ext_modules": extensions}))
        build.build_lib = build.build_temp = folder
        build.ensure_finalized()
        build.run()
        Path(build.get_ext_fullpath(source.stem)).replace(built)
