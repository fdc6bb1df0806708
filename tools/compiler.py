"""Finds the C compiler for the core. `setup.py`, the build backend and the Makefile all ask here.

    python -m tools.compiler

prints the package that must be fetched for the build, or nothing if this machine has a compiler.
It runs before anything is installed, so it needs only the standard library and setuptools.
"""

import contextlib
import importlib.util
import os
import platform
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

# Zig's makers publish it on PyPI, and it holds Clang, a linker and each system's C headers.
FETCHED = "ziglang>=0.15.2,<0.18"
ZIG = (sys.executable, "-m", "ziglang", "cc")

_HEADERS = Path(sysconfig.get_path("include"))
_LIBRARIES = Path(sys.base_prefix, "libs")  # only Windows links to Python
_NOTICE = """
Istanbul found no C compiler, so it fetches one from PyPI for this build: ziglang, about 100 MB.
"""
_NO_HEADERS = """Istanbul needs Python's C headers. To install them:
  Debian, Ubuntu:  sudo apt install python3-dev
  Fedora:          sudo dnf install python3-devel"""
_TRIAL = "#include <Python.h>\n#include <math.h>\ndouble trial(double x) { return exp(x); }\n"


@dataclass(frozen=True)
class Compiler:
    """One that takes gcc's arguments, and the Python that it builds for."""

    command: Sequence[str]
    system: str = sys.platform
    headers: Path = _HEADERS
    libraries: Path = _LIBRARIES

    def steps(self, words: Sequence[str], built: Path) -> list[list[str]]:
        """`words` are for compiling."""
        linking = {
            "win32": ["-DMS_WIN64", f"-L{self.libraries}", "-lpython3"],
            "darwin": ["-undefined", "dynamic_lookup"],
        }.get(self.system, ["-fPIC", "-lm"])
        return [[*self.command, "-shared", *words, *linking, "-o", str(built)]]

    def build(self, source: Path, module: Path, flags: Sequence[str] = ()) -> None:
        """Raises `OSError`, with the compiler's words."""
        words = ["-fwrapv", "-DNDEBUG", *flags, f"-I{self.headers}", str(source)]
        environment = {"ZIG_GLOBAL_CACHE_DIR": str(Path("build/zig").resolve()), **os.environ}
        # In a folder of its own, since for Windows it leaves other files beside the module.
        with tempfile.TemporaryDirectory() as folder:
            built = Path(folder, module.name)
            for step in self.steps(words, built):
                done = subprocess.run(
                    step, stdin=subprocess.DEVNULL, capture_output=True, env=environment
                )
                if done.returncode:
                    raise OSError(f"{shlex.join(step)}\n{done.stderr.decode(errors='replace')}")
            module.parent.mkdir(parents=True, exist_ok=True)
            module.unlink(missing_ok=True)  # a running game may have it mapped
            shutil.move(built, module)

    def works(self) -> bool:
        """A compiler can be there without its linker or the C library's headers."""
        if not shutil.which(self.command[0]) or _is_apples_stub(self.command[0]):
            return False
        with tempfile.TemporaryDirectory() as folder:
            source = Path(folder, "trial.c")
            source.write_text(_TRIAL, "ascii")
            try:
                self.build(source, Path(folder, "trial.so"))
            except OSError:
                return False
        return True


class ZigByParts(Compiler):
    """Zig's Clang and linker alone, for Windows on x86-64, against the system's own libraries.

    `zig cc` needs a kind of file lock for its cache, which Wine 8 lacks.
    """

    def steps(self, words: Sequence[str], built: Path) -> list[list[str]]:
        zig, compiled = self.command[:-1], built.with_suffix(".obj")
        own = Path(importlib.import_module("ziglang").__path__[0], "lib")
        headers = [f"-isystem{own / name}" for name in ("include", "libc/include/any-windows-any")]
        target = ["--target=x86_64-windows-gnu", "-DMS_WIN64", "-D__MSVCRT_VERSION__=0xE00"]
        system = Path(os.environ["SYSTEMROOT"], "System32")
        libraries = [str(system / f"{name}.dll") for name in ("ucrtbase", "kernel32", "ntdll")]
        libraries.append(str(self.libraries / "python3.lib"))
        stack_probe = ["-include:__chkstk", "-alternatename:___chkstk_ms=__chkstk"]
        linking = ["-lldmingw", "-dll", "-noentry", *stack_probe, f"-out:{built}"]
        return [
            [*zig, "clang", *target, "-nostdinc", *headers, *words, "-c", "-o", str(compiled)],
            [*zig, "lld-link", *linking, str(compiled), *libraries],
        ]


@cache
def substitute() -> Compiler | None:
    """None if the compiler that setuptools would choose works."""
    if not (_HEADERS / "Python.h").exists():
        raise SystemExit(_NO_HEADERS)
    if _usual_one_works():
        return None
    others = (Compiler([name]) for name in ("cc", "gcc", "clang"))
    if other := next(filter(Compiler.works, others), None):
        return other
    zig = Compiler([*ZIG, *_zig_target()])
    return ZigByParts(ZIG) if sysconfig.get_platform() == "win-amd64" and not zig.works() else zig


def requirements() -> list[str]:
    """What to fetch before building. If there is anything, the user is told."""
    compiler = substitute()
    if not (compiler and "ziglang" in compiler.command) or importlib.util.find_spec("ziglang"):
        return []
    print(_NOTICE, file=sys.stderr)
    if not sys.stderr.isatty():  # pip and uv hide what a build prints, unless it fails
        terminal = Path("CONOUT$" if sys.platform == "win32" else "/dev/tty")
        with contextlib.suppress(OSError):
            terminal.write_text(_NOTICE, "ascii")
    return [FETCHED]


def _usual_one_works() -> bool:
    if sys.platform == "win32":
        from setuptools.command.build_ext import new_compiler

        try:
            new_compiler().initialize()
        except Exception:  # whose class differs between releases of setuptools
            return False
        return True
    command = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc")
    return Compiler(command).works()


def _is_apples_stub(program: str) -> bool:
    """Without the developer tools, running one opens a window that offers to install them."""
    if sys.platform != "darwin" or not (shutil.which(program) or "").startswith("/usr/bin/"):
        return False
    return bool(subprocess.run(["/usr/bin/xcode-select", "-p"], capture_output=True).returncode)


def _zig_target() -> list[str]:
    """That of this Python, which may be an x86 one on an arm64 machine.

    Left to itself Zig builds for this very processor, and the wheel could not be shared.
    """
    tag = sysconfig.get_platform()
    machine = tag if sys.platform == "win32" else platform.machine()
    processor = "aarch64" if "arm64" in machine else "x86" if tag == "win32" else "x86_64"
    system = {"win32": "windows-gnu", "darwin": "macos.11.0"}.get(sys.platform)
    return ["-target", f"{processor}-{system}"] if system else ["-mcpu=baseline"]


if __name__ == "__main__":
    print(*requirements())
