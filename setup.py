"""Compiles the core. Everything else about the package is in pyproject.toml."""

import os
import shutil
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

# Cython names a module after its folders, so the sources are compiled from a copy laid out as
# the installed package.
STAGE = Path("build/stage")
JOBS = os.cpu_count() or 1


def packages() -> list[str]:
    folders = (
        init.parent for top in ("core", "net", "tui") for init in Path(top).rglob("__init__.py")
    )
    return [".".join(("istanbul", *folder.parts)) for folder in folders]


def stage() -> list[Path]:
    """Copies the Cython files, with their times, and returns the modules to compile."""
    shutil.rmtree(STAGE, ignore_errors=True)
    (STAGE / "istanbul").mkdir(parents=True)
    sources = [*Path("core").rglob("*.pyx"), *Path("core").rglob("*.pxd")]
    for source in sources:
        target = STAGE / "istanbul" / source
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(source, target)
        (target.parent / "__init__.py").touch()
    (STAGE / "istanbul" / "__init__.py").touch()
    return sorted(source for source in sources if source.suffix == ".pyx")


def extensions() -> list[Extension]:
    flags = ["/O2"] if sys.platform == "win32" else ["-O2", "-g0"]
    modules = [
        Extension(
            ".".join(("istanbul", *source.with_suffix("").parts)),
            [(STAGE / "istanbul" / source).as_posix()],
            extra_compile_args=flags,
        )
        for source in stage()
    ]
    return cythonize(
        modules,
        build_dir="build/c",
        include_path=[str(STAGE)],
        compiler_directives={
            "language_level": 3,
            "boundscheck": False,
            "wraparound": False,
            "cdivision": True,
            "auto_pickle": False,
        },
    )


setup(packages=packages(), ext_modules=extensions(), options={"build_ext": {"parallel": JOBS}})
