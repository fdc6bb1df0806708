"""Compiles the core. Everything else about the package is in pyproject.toml."""

import os
import shutil
import sys
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

from tools.compiler import Compiler, substitute

# Cython names a module after its folders, so the sources are compiled from a copy laid out as
# the installed package.
STAGE = Path("build/stage")
JOBS = min(os.cpu_count() or 1, 8)

# `make checked` and `make coverage` set this. Both also test the invariants after every event.
BUILD = os.environ.get("ISTANBUL_BUILD", "release")
FLAGS = {
    "release": ["-O3", "-g0", "-fno-plt"],
    "checked": [
        "-O1",
        "-g",
        "-fno-wrapv",
        "-fsanitize=address,undefined",
        "-fno-sanitize-recover=all",
    ],
    "coverage": ["-O0", "--coverage"],
}
EXACT = "-ffp-contract=off"  # or arm64 fuses multiply-adds, and a seeded bot plays otherwise
GCC_FLAGS, OPTIMISED = [*FLAGS[BUILD], EXACT], [*FLAGS["release"], EXACT]
# Its loops have fixed bounds, and the sanitizers would slow every test of the bots to a crawl.
UNCHECKED = ("istanbul.core.bots.eval.network",)

# One wheel then serves every Python from 3.11 on, but for the free-threaded ones.
ABI3 = not sysconfig.get_config_var("Py_GIL_DISABLED")
# Either makes the core's classes mutable, as `methods.pyx` needs.
MACROS = [("Py_LIMITED_API", "0x030B0000") if ABI3 else ("CYTHON_USE_TYPE_SPECS", "1")]
MACROS += [("ISTANBUL_CHECKED", "1")] if BUILD != "release" else []

DIRECTIVES = {
    "language_level": 3,
    "cdivision": True,
    "auto_pickle": False,
    # In the limited API, Cython's own kind of function is slow to call. Python's kind is not, and
    # reads its signature from the docstring.
    "binding": False,
    "embedsignature": True,
    "embedsignature.format": "clinic",
}


class BuildCore(build_ext):
    def run(self) -> None:
        # Python prefers a module built for its own version, as earlier releases' were.
        for folder in ("core", self.build_lib) if ABI3 else ():
            for pattern in ("*.cpython-*.so", "*.cp3*.pyd"):
                for stale in Path(folder).rglob(pattern):
                    stale.unlink()
        super().run()

    def build_extensions(self) -> None:
        self.substitute = substitute()
        super().build_extensions()

    def build_extension(self, ext: Extension) -> None:
        if self.substitute:
            build_with(self.substitute, ext, Path(self.get_ext_fullpath(ext.name)))
            return
        if self.compiler.compiler_type != "msvc":  # whose defaults optimise, and fuse nothing
            flags = OPTIMISED if BUILD == "checked" and ext.name in UNCHECKED else GCC_FLAGS
            ext.extra_compile_args = ext.extra_link_args = [*flags, *ext.extra_compile_args]
        super().build_extension(ext)


def build_with(compiler: Compiler, extension: Extension, module: Path) -> None:
    macros = [f"-D{name}={value}" for name, value in MACROS]
    compiler.build(Path(extension.sources[0]), module, [*GCC_FLAGS, *macros])


def packages() -> list[str]:
    folders = (
        init.parent for top in ("core", "net", "tui") for init in Path(top).rglob("__init__.py")
    )
    return [".".join(("istanbul", *folder.parts)) for folder in folders]


def stage(root: Path, folder: Path) -> list[Path]:
    """Copies the Cython files into the folder. Returns those to compile."""
    # Cython misses a change behind some relative cimports, so all depend on every header.
    headers = [root / "setup.py", *root.glob("core/**/*.pxd")]
    newest = max(header.stat().st_mtime for header in headers)
    copies = []
    for source in sorted(root.glob("core/**/*.p[xy][dx]")):
        target = folder / "istanbul" / source.relative_to(root)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)
        changed = max(newest, source.stat().st_mtime)
        os.utime(target, (changed, changed))
        (target.parent / "__init__.py").touch()
        copies.append(target)
    (folder / "istanbul" / "__init__.py").touch()
    return [copy for copy in copies if copy.suffix == ".pyx"]


def cythonized(
    modules: dict[str, Path], staged: Path, c_folder: Path, jobs: int = 0
) -> list[Extension]:
    extensions = [
        Extension(name, [source.as_posix()], define_macros=MACROS, py_limited_api=ABI3)
        for name, source in modules.items()
    ]
    return cythonize(
        extensions,
        build_dir=c_folder.as_posix(),
        nthreads=jobs,
        quiet=True,
        include_path=[str(staged)],
        emit_linenums=BUILD != "release",  # so that reports name the Cython lines
        compiler_directives=DIRECTIVES,
    )


def core() -> list[Extension]:
    shutil.rmtree(STAGE, ignore_errors=True)
    sources = stage(Path(), STAGE)
    modules = {".".join(path.relative_to(STAGE).with_suffix("").parts): path for path in sources}
    # Cython's workers hung under Wine, where they are spawned and not forked, as on macOS.
    jobs = JOBS if sys.platform == "linux" else 0
    return cythonized(modules, STAGE, Path("build", BUILD, "c"), jobs)


if __name__ == "__main__":  # Cython's worker processes may import this file
    setup(
        packages=packages(),
        ext_modules=core(),
        cmdclass={"build_ext": BuildCore},
        options={
            "build": {"build_base": f"build/{BUILD}"},
            "build_ext": {"parallel": JOBS},
            "bdist_wheel": {"py_limited_api": "cp311"} if ABI3 else {},
        },
    )
