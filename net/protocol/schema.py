"""Turns dataclasses into plain data and back, checking every type on the way in.

Fields that a class does not know are ignored, and those with a default may be left out, so that
later versions can add some.
"""

import functools
import typing
from collections.abc import Callable
from enum import Enum
from types import UnionType
from typing import Any, TypeVar

T = TypeVar("T")
Reader = Callable[[Any], Any]

MAX_INT = 2**53


class Misfit(ValueError):
    """The data does not have the shape asked for."""


def to_data(value: Any) -> Any:
    """A field that is None is left out."""
    kind = type(value)
    if kind in _SCALARS:
        return value
    if kind is tuple:
        return [to_data(item) for item in value]
    if isinstance(value, Enum):
        return value.value
    return {
        name: field if type(field) in _SCALARS else to_data(field)
        for name in kind.__slots__
        if (field := getattr(value, name)) is not None
    }


def from_data(kind: type[T], data: object) -> T:
    value: T = _reader(kind)(data)  # type: ignore[arg-type]
    return value


@functools.cache
def _reader(kind: Any) -> Reader:
    if kind in _SCALARS:
        return _SCALARS[kind]
    if isinstance(kind, UnionType):
        present = _reader(typing.get_args(kind)[0])
        return lambda data: None if data is None else present(data)
    if typing.get_origin(kind) is tuple:
        item = _reader(typing.get_args(kind)[0])
        return lambda data: tuple(map(item, _exactly(list, data)))
    if issubclass(kind, Enum):
        return functools.partial(_member, kind)
    return _record_reader(kind)


def _record_reader(kind: Any) -> Reader:
    readers = {name: _reader(hint) for name, hint in typing.get_type_hints(kind).items()}

    def read(data: Any) -> Any:
        known = _exactly(dict, data).items()
        fields = {name: readers[name](value) for name, value in known if name in readers}
        try:
            return kind(**fields)
        except TypeError:
            raise Misfit(f"a field of {kind.__name__} is missing") from None

    return read


def _exactly(kind: type, data: Any) -> Any:
    if type(data) is not kind:
        raise Misfit(f"expected {kind.__name__}")
    return data


def _member(kind: type[Enum], data: Any) -> Enum:
    try:
        return kind(_text(data))
    except ValueError:
        raise Misfit(f"unknown {kind.__name__}") from None


def _text(data: Any) -> str:
    if type(data) is not str:
        raise Misfit("expected text")
    return data


def _count(data: Any) -> int:
    if type(data) is not int or not 0 <= data <= MAX_INT:
        raise Misfit("expected a whole number")
    return data


def _amount(data: Any) -> float:
    if type(data) not in (int, float) or not 0 <= data <= MAX_INT:
        raise Misfit("expected a number")
    return float(data)


_SCALARS: dict[type, Reader] = {
    int: _count,
    float: _amount,
    str: _text,
    bool: functools.partial(_exactly, bool),
}
