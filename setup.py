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
JOBS = min(os.cpu_count() or 1, 8)

# `make checked` and `make coverage` set this. Both also test the invariants after every event.
BUILD = os.environ.get("ISTANBUL_BUILD", "release")
GCC_FLAGS = {
    "release": ["-O3", "-g0"],
    "checked": [
        "-O1",
        "-g",
        "-fno-wrapv",
        "-fsanitize=address,undefined",
        "-fno-sanitize-recover=all",
    ],
    "coverage": ["-O0", "--coverage"],
}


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
    flags = [] if sys.platform == "win32" else GCC_FLAGS[BUILD]  # MSVC's defaults optimise
    modules = [
        Extension(
            ".".join(("istanbul", *source.with_suffix("").parts)),
            [(STAGE / "istanbul" / source).as_posix()],
            define_macros=[("ISTANBUL_CHECKED", "1")] if BUILD != "release" else [],
            extra_compile_args=flags,
            extra_link_args=flags,
        )
        for source in stage()
    ]
    return cythonize(
        modules,
        build_dir=f"build/{BUILD}/c",
        nthreads=JOBS,
        quiet=True,
        include_path=[str(STAGE)],
        emit_linenums=BUILD != "release",  # so that reports name the Cython lines
        compiler_directives={"language_level": 3, "cdivision": True, "auto_pickle": False},
    )


if __name__ == "__main__":  # Cython's worker processes may import this file
    setup(
        packages=packages(),
        ext_modules=extensions(),
        options={"build": {"build_base": f"build/{BUILD}"}, "build_ext": {"parallel": JOBS}},
    )
