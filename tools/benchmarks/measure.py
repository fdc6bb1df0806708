"""What the benchmarks share."""

import contextlib
import os
import resource
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median, quantiles

BUILD = Path(__file__).parents[2] / "build"
PAYLOAD = b"x" * 100  # about one move, in a message or a save


def p95(values: Sequence[float]) -> float:
    return quantiles(values, n=20)[-1]


def spread(seconds: Sequence[float]) -> str:
    return f"median {median(seconds) * 1e3:6.2f} ms, 95th percentile {p95(seconds) * 1e3:6.2f} ms"


def megabytes(usage: resource.struct_rusage | None = None) -> float:
    """The peak of memory: by default, this process's."""
    usage = usage or resource.getrusage(resource.RUSAGE_SELF)
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


@contextlib.contextmanager
def folder_on_disk() -> Iterator[Path]:
    """In the checkout, because the temporary folder may be in memory, where fsync is free."""
    BUILD.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=BUILD) as folder:
        yield Path(folder)


def seconds_to_sync(folder: Path) -> float:
    """To append to a file there and have it on the disk."""
    with (folder / "floor").open("ab", buffering=0) as file:
        began = time.perf_counter()
        file.write(PAYLOAD)
        os.fsync(file.fileno())
        return time.perf_counter() - began
