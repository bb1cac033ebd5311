"""The library's parameters as plain data, for a pickle."""

import ctypes
import itertools
import os
from typing import Any

import numpy as np

from ._native import Handle, core, encoded, files
from ._parameters import names, set_texels, set_value

# For `map` and `weather`: the path as it was given, and where that led at the time.
Paths = dict[str, tuple[str, str]]


def _from_here(path: str) -> str:
    return path if os.path.isabs(path) else os.path.join(os.getcwd(), path)


def located(params: Handle, known: Paths) -> Paths:
    """A path that has not changed is not read again, and so stays where it was."""
    return {
        name: known[name] if name in known and known[name][0] == path else (path, _from_here(path))
        for name in ("map", "weather")
        if (path := set_value(params, name)) is not None
    }


def state_of(params: Handle, paths: Paths) -> dict[str, Any]:
    width, height, texels = ctypes.c_int(), ctypes.c_int(), None
    first = files.params_texels(params, ctypes.byref(width), ctypes.byref(height))
    if first and "map" not in paths:
        floats = ctypes.cast(first, ctypes.POINTER(ctypes.c_float))
        texels = np.ctypeslib.as_array(floats, (height.value, width.value, 3)).copy()
    return {
        "values": {name: text for name in names() if (text := set_value(params, name)) is not None},
        "paths": paths,
        "texels": texels,
        "inputs": list(itertools.takewhile(bool, (files.params_input(params, i) for i in itertools.count()))),
    }


def restore(params: Handle, state: dict[str, Any]) -> None:
    """Into new parameters. Their files are read again."""
    moved = {name: place for name, (path, place) in state["paths"].items() if _from_here(path) != place}
    # One by one, in the table's order: unlike keywords, they need not all be in use.
    for name, text in (state["values"] | moved).items():
        core.params_set(params, encoded(name), encoded(text))
    if state["texels"] is not None:
        set_texels(params, state["texels"])
    for path in state["inputs"]:
        files.params_add_input(params, path)
    files.params_read_files(params, None)
