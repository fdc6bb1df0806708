"""Builds the core for Windows, Linux arm64 and macOS, and runs what can be run on this machine.

    make platforms [ARGS=--short]

It needs Linux on x86-64, micromamba, and Debian's wine, wine64, qemu-user, libc6-arm64-cross and
libstdc++6-arm64-cross. It ends with a line for each step, and fails if any step did. The short
version, which is CI's, only says so when something that it needs cannot be had.
"""

import argparse
import os
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from .no_compiler import install_on_windows
from .systems import (
    ARM64,
    MACOS,
    MACOS_INTEL,
    NEWEST,
    ROOT,
    WINDOWS,
    System,
    Unavailable,
    build_wheel,
    set_up,
)

SYSTEMS = (WINDOWS, ARM64, MACOS, MACOS_INTEL, NEWEST)
SHORT_SYSTEMS = (WINDOWS, ARM64, MACOS)
SHORT_UNDER_WINE = (
    "tests/core/test_conformance.py",
    "tests/net/storage",
    "tests/net/transport",
    "tests/test_promises.py",
    "tests/tui/cli/test_commands.py",
)
SHORT_TOGETHER = ("-k", "not linux_hosts and not wakes and not network")


def run(*command: object, **variables: str) -> None:
    environment = os.environ | {"ISTANBUL_DISCOVERY": "loopback", **variables}
    subprocess.run(list(map(str, command)), cwd=ROOT, env=environment, check=True)


def build(system: System, wheel: Path) -> None:
    set_up(system, wheel)
    audit = ("abi3audit", "--strict", "--assume-minimum-abi3", "3.11")
    run(sys.executable, "-m", *audit, *system.modules())


def pytest(python: object, workers: int, *words: str, **variables: str) -> None:
    quiet = ("--quiet", "-rfE", "--tb=short", "-p", "no:cacheprovider")
    spread = (f"--numprocesses={workers}", "--dist=worksteal")
    run(python, "-m", "pytest", *quiet, *spread, *words, **variables)


def once_ready(system: System, step: Callable[[], None]) -> Callable[[], None]:
    def checked() -> None:
        if not system.ready.exists():
            raise Unavailable(f"{system.name} was not set up")
        step()

    return checked


def steps(*, short: bool) -> dict[str, Callable[[], None]]:
    wheel, cores = build_wheel(), os.cpu_count() or 1
    found: dict[str, Callable[[], None]] = {
        f"the core for {system.name}, audited as abi3": partial(build, system, wheel)
        for system in (SHORT_SYSTEMS if short else SYSTEMS)
    }
    under_wine = partial(pytest, WINDOWS.launcher, cores, *(SHORT_UNDER_WINE if short else ()))
    found["the tests under Wine"] = once_ready(WINDOWS, under_wine)
    # These mostly wait, so more run at once than there are cores.
    together = partial(pytest, sys.executable, 3, "tests/platforms", "-ra")
    found["seeded games, and tables of two systems"] = once_ready(
        WINDOWS,
        partial(together, *SHORT_TOGETHER, ISTANBUL_SEEDED_GAMES="8") if short else together,
    )
    if not short:
        found["the tests on Python 3.15"] = once_ready(
            NEWEST, partial(pytest, NEWEST.launcher, cores)
        )
        found["pip install under Wine, with no compiler"] = once_ready(WINDOWS, install_on_windows)
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--short", action="store_true", help="a few minutes' worth")
    short = parser.parse_args().short
    for system in SYSTEMS:
        system.ready.unlink(missing_ok=True)
    lines, failed = [], False
    for title, step in steps(short=short).items():
        print(f"== {title}", flush=True)
        try:
            step()
            lines.append(f"ok       {title}")
        except Unavailable as reason:
            lines.append(f"NOT RUN  {title}: {reason}")
            failed |= not short
        except (OSError, subprocess.CalledProcessError) as error:
            print(error, flush=True)
            lines.append(f"FAILED   {title}")
            failed = True
    print(*lines, sep="\n")
    return failed


if __name__ == "__main__":
    sys.exit(main())
