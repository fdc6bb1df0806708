"""Imports users' bots so that two versions can meet, though their modules have the same names.

Python has one table of modules for a process. So before a bot's code runs, the modules of the last
bot's folder are taken out of it, and its own are put back. Unlike renaming them, that also serves
an import inside a function, `importlib`, and a pickle that names a class.
"""

import errno
import importlib
import importlib.util
import os
import re
import sys
import threading
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from importlib.machinery import PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import ClassVar, Final

_STANDARD: Final = Path(os.__file__).parent


class Folder:
    """Within it, imports look in these paths: after the standard library, and before the rest.

    It stays in place until another is entered, for the sake of threads that the bot has started.
    """

    _present: ClassVar["Folder | None"] = None
    _libraries: ClassVar[set[str]] = set()  # that bots have imported from elsewhere
    _changing: ClassVar = threading.Lock()

    def __init__(self, *paths: Path) -> None:
        self._paths = [str(path) for path in paths]  # with any that the bot adds
        self._modules: dict[str, ModuleType] = {}  # its own, while another folder is in place
        self._has: dict[str, bool] = {}  # whether it has a module named like one of the libraries
        self._hidden: dict[str, ModuleType] = {}  # those libraries, while it is in place
        self._others: set[str] = set()  # the names of the modules that it found there
        self._usual_path: list[str] = []
        self._path: list[str] = []  # `sys.path`, as it last saw it
        self._usual_directory = ""
        self._directory = ""  # if the bot has changed it, which must not move the paths typed

    def __enter__(self) -> None:
        with Folder._changing:
            if Folder._present is not self or sys.path != self._path:
                if Folder._present:
                    Folder._present.leave()
                self._arrive()
        with suppress(OSError):
            self._usual_directory = os.getcwd()  # noqa: PTH109
            if self._directory:
                os.chdir(self._directory)

    def __exit__(self, *_error: object) -> None:
        if Folder._present is self and sys.path != self._path:
            self._paths[:0] = [path for path in sys.path if path not in self._path]
            self._path = sys.path.copy()
        with suppress(OSError):
            if (directory := os.getcwd()) != self._usual_directory:  # noqa: PTH109
                self._directory = directory
                os.chdir(self._usual_directory)

    def _arrive(self) -> None:
        self._usual_path = sys.path.copy()
        standard = [path for path in sys.path if _is_standard(path)]
        sys.path[:] = self._path = list(dict.fromkeys([*standard, *self._paths, *sys.path]))
        for name in Folder._libraries - self._has.keys():
            spec = PathFinder.find_spec(name, self._paths)
            self._has[name] = bool(spec and spec.origin)
        self._hidden = _take_out({name for name, has in self._has.items() if has})
        self._others = set(sys.modules)
        sys.modules.update(self._modules)
        Folder._present = self

    def leave(self) -> None:
        new = {name for name in sys.modules.keys() - self._others if "." not in name}
        own = {name for name in new if name in self._modules or self._holds(name)}
        Folder._libraries |= new - own - sys.stdlib_module_names
        self._modules = _take_out(own)
        sys.modules.update(self._hidden)
        if sys.path == self._path:
            sys.path[:] = self._usual_path
        else:
            gone = [path for path in self._paths if path not in self._usual_path]
            sys.path[:] = [path for path in sys.path if path not in gone]
        Folder._present = None

    def _holds(self, name: str) -> bool:
        spec = getattr(sys.modules.get(name), "__spec__", None)
        if spec is None:
            return False
        places = spec.submodule_search_locations or ([spec.origin] if spec.has_location else [])
        paths = {Path(path).resolve() for path in self._paths}
        return any(Path(place).parent.resolve() in paths for place in places)


def _take_out(packages: set[str]) -> dict[str, ModuleType]:
    """Removes these modules from Python's table, with all that is in them."""
    names = [name for name in packages if name in sys.modules]
    if inside := tuple(f"{name}." for name in names if hasattr(sys.modules[name], "__path__")):
        names += [name for name in list(sys.modules) if name.startswith(inside)]
    return {name: sys.modules.pop(name) for name in names}


_folder = cache(Folder)


def locate(module: str) -> tuple[Folder, Callable[[], ModuleType]]:
    """A module's folder, and what imports it there. A name is looked for in the current folder."""
    importlib.invalidate_caches()
    if module.lower().endswith(".py") or re.search(r"[/\\]", module):
        return _locate_file(module)
    here, (first, *rest) = Path.cwd(), module.split(".")
    for top in (here / first / "__init__.py", here / f"{first}.py"):
        if top.is_file():
            return _folder(here), partial(_import, top, rest)
    return _folder(here), partial(importlib.import_module, module)


def _locate_file(typed: str) -> tuple[Folder, Callable[[], ModuleType]]:
    path = Path(typed).expanduser()
    files = (path, path / "__init__.py", Path(f"{path}.py"))
    file = next((file.resolve() for file in files if file.is_file()), None)
    if file is None:
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), typed)
    # A file in a package is imported as part of it, for its relative imports.
    top, rest = file, list[str]()
    while "." not in _name_of(top) and (above := _folder_of(top) / "__init__.py").is_file():
        if above == top:  # the root of the disk
            break
        top, rest = above, [_name_of(top), *rest]
    return _folder(*dict.fromkeys([file.parent, _folder_of(top)])), partial(_import, top, rest)


def _import(top: Path, rest: list[str]) -> ModuleType:
    """`top` is a module's file, or a package's `__init__.py` with the `rest` inside it."""
    name = _name_of(top)
    if not _leads_to(name, top):
        name = "{}_{:08x}".format(re.sub(r"\W", "_", name), zlib.crc32(bytes(top)))
        if name not in sys.modules:
            _run_as(name, top)
    return importlib.import_module(".".join([name, *rest]))


def _leads_to(name: str, file: Path) -> bool:
    with suppress(ValueError, OSError):  # a module with no spec, or with no file
        spec = None if "." in name else importlib.util.find_spec(name)
        return bool(spec and spec.origin and file.samefile(spec.origin))
    return False


def _run_as(name: str, file: Path) -> None:
    loader = SourceFileLoader(name, str(file))  # whatever its suffix
    spec = importlib.util.spec_from_file_location(name, file, loader=loader)
    assert spec
    sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        loader.exec_module(sys.modules[name])
    except BaseException:
        sys.modules.pop(name, None)
        raise


def _name_of(file: Path) -> str:
    return file.parent.name if file.name == "__init__.py" else file.stem


def _folder_of(file: Path) -> Path:
    return file.parent.parent if file.name == "__init__.py" else file.parent


@cache
def _is_standard(entry: str) -> bool:
    path = Path(entry)
    beside = path.parent in (_STANDARD, _STANDARD.parent)
    return path == _STANDARD or (
        beside and (path.name in ("lib-dynload", "DLLs") or path.suffix == ".zip")
    )
