"""Sets up each other system's Python, with the project installed, under `build/platforms`.

One that can be run gets a script named `python`, which starts it through Wine or qemu.
"""

import os
import shlex
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from ..compiler import ZIG, Compiler

ROOT = Path(__file__).resolve().parents[2]
BUILDS = ROOT / "build" / "platforms"
PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")
ARM64_LIBRARIES = Path("/usr/aarch64-linux-gnu")

# Without conda's own ucrtbase, Wine's misreports a file lock that is held. Python cannot start
# there with its output in a file, so that goes through pipes.
_WINE = """export WINEPREFIX={folder}/${{WINE_FOLDER:-wine}} WINEDEBUG=-all
export WINEPATH={folder}/conda/Library/bin
export WINEDLLOVERRIDES='mscoree=;mshtml=;winedbg.exe=d;ucrtbase=n,b'
exec wine "${{WINE_PYTHON:-{folder}/conda/python.exe}}" "$@" > >(exec cat) 2> >(exec cat >&2)"""
# Wine 8 lacks this library of Windows', without which cryptography, and so ssh, cannot be loaded.
_BCRYPT_PRIMITIVES = """
unsigned char SystemFunction036(void *buffer, unsigned long size);
__declspec(dllexport) int ProcessPrng(void *buffer, unsigned long long size) {
    return SystemFunction036(buffer, size);
}
"""
_QEMU = f'exec qemu-aarch64 -L {ARM64_LIBRARIES} {{folder}}/conda/bin/python3 "$@"'


class Unavailable(Exception):
    """Something could not be had on this machine. It is no fault of the project's."""


@dataclass(frozen=True)
class System:
    name: str
    conda: str  # its platform on conda-forge
    python: str = "3.11"
    kind: str = "linux"  # as `sys.platform` says there
    target: str = ""  # for Zig; empty if this machine's own wheel serves
    wheels: tuple[str, ...] = ()  # the platform tags of those that it can install
    launch: str = ""  # empty if it cannot be run
    needs: tuple[str, ...] = ()  # programs and files

    @property
    def folder(self) -> Path:
        return BUILDS / self.name

    @property
    def launcher(self) -> Path:
        return self.folder / "python"

    @property
    def ready(self) -> Path:
        """A file that is there while it holds the checkout's code."""
        return self.folder / "ready"

    @property
    def packages(self) -> Path:
        within = "Lib" if self.kind == "win32" else f"lib/python{self.python}"
        return self.folder / "conda" / within / "site-packages"

    def modules(self) -> list[Path]:
        files = (self.packages / "istanbul").rglob("*")
        return [file for file in files if file.suffix in (".so", ".pyd")]

    def pip_options(self) -> list[str]:
        tags = (f"--platform={tag}" for tag in self.wheels)
        return [*tags, f"--python-version={self.python}", "--only-binary=:all:"]


def _manylinux(processor: str) -> tuple[str, ...]:
    return tuple(f"manylinux{glibc}_{processor}" for glibc in ("2014", "_2_26", "_2_28", "_2_34"))


WINDOWS = System(
    "windows",
    "win-64",
    kind="win32",
    target="x86_64-windows-gnu",
    wheels=("win_amd64",),
    launch=_WINE,
    needs=("wine",),
)
ARM64 = System(
    "linux-arm64",
    "linux-aarch64",
    target="aarch64-linux-gnu.2.28",
    wheels=_manylinux("aarch64"),
    launch=_QEMU,
    needs=("qemu-aarch64", str(ARM64_LIBRARIES / "lib" / "libstdc++.so.6")),
)
MACOS = System("macos-arm64", "osx-arm64", kind="darwin", target="aarch64-macos.11.0")
MACOS_INTEL = System("macos-x86-64", "osx-64", kind="darwin", target="x86_64-macos.11.0")
NEWEST = System(
    "python-3.15",
    "linux-64",
    python="3.15",
    wheels=_manylinux("x86_64"),
    launch='exec {folder}/conda/bin/python3 "$@"',
)


def requirements(*groups: str) -> list[str]:
    """For Windows too, whose own pip would add colorama."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    extra = [each for group in groups for each in project["dependency-groups"][group]]
    return [*project["project"]["dependencies"], *extra, "colorama"]


def fetch(*command: object) -> None:
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    if done.returncode:
        raise Unavailable(f"a download failed:\n{done.stderr.strip()}")


def build_wheel() -> Path:
    """This machine's, of the checkout as it is."""
    folder = BUILDS / "wheel"
    shutil.rmtree(folder, ignore_errors=True)
    for stale in ROOT.glob("build/release/lib.*"):  # setuptools would pack deleted files from it
        shutil.rmtree(stale)
    subprocess.run(
        [*PIP, "wheel", "--no-deps", "--no-build-isolation", "-w", folder, ROOT], check=True
    )
    return next(folder.glob("*.whl"))


def set_up(system: System, wheel: Path) -> None:
    """Raises `Unavailable`."""
    for need in ("micromamba", *system.needs):
        if not (shutil.which(need) or Path(need).exists()):
            raise Unavailable(f"{need} is not installed")
    wanted = requirements("test") if system.launch else []
    done, recipe = system.folder / "done", repr((system, system.folder, wanted))
    if not (done.exists() and done.read_text("utf-8") == recipe):
        _install_python(system, wanted)
        done.write_text(recipe, "utf-8")
    for earlier in system.packages.glob("istanbul*"):
        shutil.rmtree(earlier)
    shutil.unpack_archive(wheel, system.packages, "zip")
    if system.target:
        _build_core(system)
    system.ready.touch()


def _install_python(system: System, wanted: Iterable[str]) -> None:
    shutil.rmtree(system.folder, ignore_errors=True)
    conda = system.folder / "conda"
    options = ("--platform", system.conda, "--channel", "conda-forge", "--prefix", conda)
    fetch("micromamba", "create", "--yes", "--quiet", *options, f"python={system.python}")
    if system.kind == "win32":
        shutil.rmtree(conda / "lib", ignore_errors=True)  # Windows would take it for Lib
        source = system.folder / "bcryptprimitives.c"
        source.write_text(_BCRYPT_PRIMITIVES, "ascii")
        _compiler_for(system).build(source, conda / "bcryptprimitives.dll", ["-ladvapi32"])
    if system.launch:
        fetch(*PIP, "install", *system.pip_options(), "--target", system.packages, *wanted)
        script = system.launch.format(folder="$here")
        preamble = f"#!/usr/bin/env bash\nhere={shlex.quote(str(system.folder))}\nIFS=\n"
        system.launcher.write_text(f"{preamble}{script}\n", "utf-8")
        system.launcher.chmod(0o755)


def _compiler_for(system: System) -> Compiler:
    conda = system.folder / "conda"
    headers = "include" if system.kind == "win32" else f"include/python{system.python}"
    return Compiler([*ZIG, "-target", system.target], system.kind, conda / headers, conda / "libs")


def _build_core(system: System) -> None:
    """In place of the wheel's, from the same C and with the same flags."""
    import setup

    compiler, suffix = _compiler_for(system), ".pyd" if system.kind == "win32" else ".abi3.so"
    for module in system.modules():
        module.unlink()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        builds = []
        for extension in setup.core():
            name = extension.name.replace(".", "/") + suffix
            builds.append(
                pool.submit(setup.build_with, compiler, extension, system.packages / name)
            )
        for build in builds:
            build.result()
