"""The parameter table, and Python values as the library reads them."""

import ctypes
import dataclasses
import datetime
import enum
import functools
import itertools
import os
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from . import _arrays, _native
from ._native import Error, Handle, core, encoded

Value = (
    float
    | str
    | Sequence[float]
    | os.PathLike[str]
    | datetime.datetime
    | np.datetime64
    | np.ndarray[Any, Any]
    | None
)


class Takes(enum.IntFlag):
    """The forms that a value may take, besides the parameter's words."""

    NUMBER = 1
    WHOLE_NUMBER = 2
    COLOUR = 4
    PATH = 8
    TEXT = 16
    TIME = 32
    ZONE = 64
    COORDINATE = 128


@dataclasses.dataclass(frozen=True)
class Parameter:
    name: str
    unit: str
    help: str
    default: str  # as it would be typed; empty if there is none
    words: list[str]
    models: list[str]
    displaces: list[str]
    minimum: float
    maximum: float
    takes: Takes
    simple: bool
    group: str  # its heading in a panel
    slider: tuple[float, float]  # the part of its range that a slider spans
    logarithmic: bool
    start: float  # its default; if that is no number, a typical value


def parameters(model: str = "") -> dict[str, Parameter]:
    """Every parameter, with the ranges that `model` accepts."""
    table = {}
    for index in range(core.parameter_count()):
        row, control = _native.Parameter(), _native.Control()
        core.parameter_at(index, encoded(model), ctypes.byref(row))
        core.control_at(index, encoded(model), ctypes.byref(control))
        name, unit, about, default, words, models, displaces = (
            getattr(row, field).decode() for field, _ in row._fields_[:7]
        )
        table[name] = Parameter(
            name,
            unit,
            about,
            default,
            words.split(),
            models.split(),
            displaces.split(),
            row.minimum,
            row.maximum,
            Takes(row.takes),
            bool(row.simple),
            control.group.decode(),
            (control.slider_minimum, control.slider_maximum),
            bool(control.logarithmic),
            control.start,
        )
    return table


@functools.cache
def names() -> tuple[str, ...]:
    return tuple(parameters())


def presets() -> list[str]:
    """The names of the built-in skies."""
    return [name.decode() for name in itertools.takewhile(bool, map(core.preset_name, itertools.count()))]


def typed(value: Value) -> str:
    if isinstance(value, str | os.PathLike):
        return os.fspath(value)
    if isinstance(value, np.datetime64):
        return str(value.astype("datetime64[ms]"))
    if isinstance(value, datetime.datetime):
        return value.isoformat()
    return ",".join(map(str, np.ravel(np.asarray(value)).tolist()))


def assign(params: Handle, values: Mapping[str, Value]) -> None:
    """None returns a parameter to its default."""
    given = {encoded(name): encoded(typed(value)) for name, value in values.items() if value is not None}
    for name in values:
        if values[name] is None:
            core.params_set(params, encoded(name), None)
    texts = ctypes.c_char_p * len(given)
    core.params_set_all(params, len(given), texts(*given), texts(*given.values()))
    for key in given:
        core.params_check_used(params, key)


def set_texels(params: Handle, texels: object) -> int:
    """Takes an array as the map. Returns how many of its texels had to be repaired."""
    rgb = _arrays.texels(texels)
    texture = Handle(core.map_destroy, core.map_create, rgb.shape[1], rgb.shape[0], _arrays.address(rgb))
    core.params_set_map(params, texture)
    return int(core.map_repaired_texels(texture))


def set_value(params: Handle, name: str) -> str | None:
    text, is_set = ctypes.c_char_p(), ctypes.c_int()
    core.params_get(params, name.encode(), ctypes.byref(text), ctypes.byref(is_set))
    return os.fsdecode(text.value or b"") if is_set else None


def is_used(params: Handle, name: str) -> bool:
    try:
        core.params_check_used(params, name.encode())
    except Error:
        return False
    return True


def set_values(params: Handle) -> dict[str, str]:
    values = {name: set_value(params, name) for name in names()}
    return {name: text for name, text in values.items() if text is not None and is_used(params, name)}
