"""CURVE keys: a table's, which its password gives, and this user's, which own seats."""

import contextlib
import hashlib
import os
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import zmq
from zmq.utils import z85

from ..protocol.failures import Cause, Failure
from . import files
from .folders import keys_folder

# A new seat gets a new key until there are this many, then the one unused for longest. So the
# key of an interrupted game is not busy at another table when that game resumes.
KEYS_KEPT = 64

_SALT = b"istanbul table key 1"


@dataclass
class Key:
    public: str  # in Z85, like `secret`
    secret: str
    file: BinaryIO | None = None  # locked while the key is in use

    def keep(self) -> None:
        """Puts its file back if that has vanished, since a guest's save is no use without it."""
        if not self.file or self.file.closed:
            return
        secret = z85.decode(self.secret.encode())
        if _secret_in(Path(self.file.name)) != secret:
            with contextlib.suppress(Failure):
                lost, self.file = self.file, _kept(secret).file
                lost.close()

    def release(self) -> None:
        if self.file:
            self.file.close()


def table_secret(password: str) -> str:
    """What a save keeps in place of the password. It takes some 50 ms, on purpose."""
    if not password:
        return ""
    typed = unicodedata.normalize("NFC", password).encode("utf-8", "surrogatepass")
    return hashlib.scrypt(typed, salt=_SALT, n=2**14, r=8, p=1, dklen=32).hex()


def table_key(secret: str) -> Key:
    return _pair(bytes.fromhex(secret) or hashlib.sha256(_SALT).digest())


def throwaway_key() -> Key:
    return _pair(os.urandom(32))


def own_key(wanted: Iterable[str]) -> Key | None:
    """Locks the first of these public keys that is this user's and not in use."""
    paths = {key.public: path for path in _key_files() if (key := _read(path))}
    taken = (_take(paths[public]) for public in wanted if public in paths)
    return next(filter(None, taken), None)


def spare_key() -> Key:
    """Locks a key for a new seat. Raises `Failure` if none can be kept."""
    paths = _key_files()
    if len(paths) >= KEYS_KEPT and (key := next(filter(None, map(_take, paths)), None)):
        return key
    return _kept(os.urandom(32))


def _kept(secret: bytes) -> Key:
    number = max((int(path.stem) for path in _key_files()), default=0)
    while not (key := _create(keys_folder() / f"{(number := number + 1)}.key", secret)):
        pass
    return key


def _pair(secret: bytes, file: BinaryIO | None = None) -> Key:
    encoded = z85.encode(secret)
    return Key(zmq.curve_public(encoded).decode(), encoded.decode(), file)


def _key_files() -> list[Path]:
    """The longest unused first."""
    with files.failing_on(keys_folder()):
        paths = [path for path in keys_folder().glob("*.key") if path.stem.isdecimal()]
        return sorted(paths, key=lambda path: path.stat().st_mtime)


def _secret_in(path: Path) -> bytes:
    try:
        return bytes.fromhex(path.read_text("ascii"))
    except (OSError, ValueError):
        return b""


def _read(path: Path, file: BinaryIO | None = None) -> Key | None:
    secret = _secret_in(path)
    return _pair(secret, file) if len(secret) == 32 else None


def _take(path: Path) -> Key | None:
    try:
        file = files.open_locked(path)
    except Failure:
        return None
    key = _read(path, file)
    if key:
        with contextlib.suppress(OSError):
            os.utime(path)
    else:
        file.close()
    return key


def _create(path: Path, secret: bytes) -> Key | None:
    """None if another terminal has just taken that number."""
    try:
        file = files.open_locked(path, create=True)
    except Failure as failure:
        if failure.cause is Cause.SAVE_LOCKED:
            return None
        raise
    with contextlib.ExitStack() as undo, files.failing_on(path):
        undo.enter_context(file)
        if file.read(1):
            return None
        try:
            file.write(f"{secret.hex()}\n".encode())
            files.sync(file)
        except OSError:
            file.close()
            path.unlink()  # or each try on a full disk would leave an empty key
            raise
        undo.pop_all()
    return _pair(secret, file)
