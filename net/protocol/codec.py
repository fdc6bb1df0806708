"""The envelope of everything that crosses the network: a msgpack map with a version and a type."""

import itertools
from collections.abc import Mapping
from typing import Any, TypeVar

import msgpack

from .failures import Cause, Failure
from .limits import MAX_REQUEST
from .schema import MAX_INT, from_data, to_data

T = TypeVar("T")

VERSION = 1

# The unpacker allocates a container before reading its items, so these bound its memory.
_MAX_ITEMS = 64
_MAX_CONTAINERS = 4096


def pack(message: object) -> bytes:
    data = to_data(message)
    data["v"] = VERSION
    data["t"] = type(message).__name__.lower()
    packed: bytes = msgpack.packb(data)
    return packed


def by_name(*kinds: type[T]) -> dict[str, type[T]]:
    return {kind.__name__.lower(): kind for kind in kinds}


def unpack(packed: bytes, kinds: Mapping[str, type[T]], limit: int) -> T:
    """Raises `Failure`: WRONG_VERSION, or MALFORMED for anything else that is not of `kinds`."""
    data = unpack_map(packed, limit)
    if data["v"] != VERSION:
        raise Failure(Cause.WRONG_VERSION, version=data["v"])
    return read(data, kinds)


def read(data: dict[str, Any], kinds: Mapping[str, type[T]]) -> T:
    try:
        return from_data(kinds[data["t"]], data)
    except (KeyError, ValueError):
        raise Failure(Cause.MALFORMED) from None


def unpack_map(packed: bytes, limit: int) -> dict[str, Any]:
    """The envelope, of whatever version."""
    if len(packed) > limit:
        raise Failure(Cause.MALFORMED)
    hooks = _counting_hooks() if len(packed) > MAX_REQUEST else {}
    try:
        data = msgpack.unpackb(
            packed, max_array_len=_MAX_ITEMS, max_map_len=_MAX_ITEMS, max_ext_len=0, **hooks
        )
    except (ValueError, TypeError, OverflowError, msgpack.UnpackException):
        raise Failure(Cause.MALFORMED) from None
    if not (
        type(data) is dict
        and type(data.get("t")) is str
        and type(data.get("v")) is int
        and 0 <= data["v"] <= MAX_INT
    ):
        raise Failure(Cause.MALFORMED)
    return data


def _counting_hooks() -> dict[str, Any]:
    containers = itertools.count()

    def count(container: T) -> T:
        if next(containers) > _MAX_CONTAINERS:
            raise ValueError("too many containers")
        return container

    return {"list_hook": count, "object_hook": count}
