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


def stage(root: Path, folder: Path) -> list[Path]:
    """Copies the Cython files into the folder, with their times. Returns those to compile."""
    copies = []
    for source in sorted(root.glob("core/**/*.p[xy][dx]")):
        target = folder / "istanbul" / source.relative_to(root)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(source, target)
        (target.parent / "__init__.py").touch()
        copies.append(target)
    (folder / "istanbul" / "__init__.py").touch()
    return [copy for copy in copies if copy.suffix == ".pyx"]


def cythonized(
    modules: dict[str, Path], staged: Path, c_folder: Path, jobs: int = 0
) -> list[Extension]:
    flags = [] if sys.platform == "win32" else GCC_FLAGS[BUILD]  # MSVC's defaults optimise
    extensions = [
        Extension(
            name,
            [source.as_posix()],
            define_macros=[("ISTANBUL_CHECKED", "1")] if BUILD != "release" else [],
            extra_compile_args=flags,
            extra_link_args=flags,
        )
        for name, source in modules.items()
    ]
    return cythonize(
        extensions,
        build_dir=c_folder.as_posix(),
        nthreads=jobs,
        quiet=True,
        include_path=[str(staged)],
        emit_linenums=BUILD != "release",  # so that reports name the Cython lines
        compiler_directives={"language_level": 3, "cdivision": True, "auto_pickle": False},
    )


def core() -> list[Extension]:
    shutil.rmtree(STAGE, ignore_errors=True)
    sources = stage(Path(), STAGE)
    modules = {".".join(path.relative_to(STAGE).with_suffix("").parts): path for path in sources}
    return cythonized(modules, STAGE, Path("build", BUILD, "c"), JOBS)


if __name__ == "__main__":  # Cython's worker processes may import this file
    setup(
        packages=packages(),
        ext_modules=core(),
        options={"build": {"build_base": f"build/{BUILD}"}, "build_ext": {"parallel": JOBS}},
    )
