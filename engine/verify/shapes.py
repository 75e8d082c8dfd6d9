"""Holds parsed JSON to the event types, for code that cannot trust where it came from."""

from functools import cache
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict


class ShapeError(Exception):
    """Names the place where the value is not what its type says."""


def shaped(value: object, shape: Any, place: str) -> Any:
    """A copy of the value without the fields that the shape does not know."""
    if type(value) is shape:
        return value
    origin, parts = get_origin(shape), get_args(shape)
    if origin in (Union, UnionType):
        for part in parts[:-1]:
            if type(value) is part:
                return value
        return shaped(value, parts[-1], place)
    if is_typeddict(shape) and isinstance(value, dict):
        return _record(value, shape, place)
    if origin is list and isinstance(value, list):
        return [shaped(each, parts[0], f"{place}[{index}]") for index, each in enumerate(value)]
    if origin is dict and isinstance(value, dict):
        return {key: shaped(each, parts[1], f"{place}[{key!a:.40}]") for key, each in value.items()}
    if origin is Literal and value in parts:
        return value
    raise ShapeError(f"{place} cannot be {value!a:.40}")


def _record(value: dict[str, object], shape: Any, place: str) -> dict[str, object]:
    record = {}
    for name, part in _fields(shape).items():
        if name in value:
            record[name] = shaped(value[name], part, f"{place}.{name}")
        elif name in shape.__required_keys__:
            raise ShapeError(f"{place} has no {name}")
    return record


@cache
def _fields(shape: Any) -> dict[str, Any]:
    return get_type_hints(shape)
