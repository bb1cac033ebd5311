"""The C interface, as ctypes declarations."""

import ctypes
import functools
import os
from ctypes import c_char_p, c_double, c_float, c_int, c_size_t, c_void_p
from pathlib import Path
from typing import Any

PREFIX = Path(__file__).parent
_ABI_VERSION = 1


class Error(Exception):
    """Bad input, or a file or device that failed. The message names the cause."""


def _struct(name: str, /, **fields: Any) -> Any:
    return type(name, (ctypes.Structure,), {"_fields_": list(fields.items())})


Vectors = c_void_p * 3
Parameter = _struct(
    "Parameter",
    **dict.fromkeys(["name", "unit", "help", "default", "words", "models", "displaces"], c_char_p),
    minimum=c_double,
    maximum=c_double,
    takes=c_int,
    simple=c_int,
)
Control = _struct(
    "Control",
    group=c_char_p,
    **dict.fromkeys(["slider_minimum", "slider_maximum", "start"], c_double),
    logarithmic=c_int,
)
Sun = _struct("Sun", direction=c_float * 3, irradiance=c_float * 3, angular_diameter=c_float)
View = _struct(
    "View",
    **dict.fromkeys(["projection", "width", "height", "parts", "absolute"], c_int),
    **dict.fromkeys(["azimuth", "elevation", "field_of_view"], c_float),
    false_colour=c_int,
)
BakeOptions = _struct("BakeOptions", view=View, half=c_int, progress=c_void_p, user=c_void_p)
ExportOptions = _struct(
    "ExportOptions", host=c_char_p, width=c_int, y_up=c_int, absolute=c_int, progress=c_void_p, user=c_void_p
)

# Each function's result and arguments: a checked status, nothing, a pointer, text, size_t, int, double.
_TYPES: dict[str, Any] = {
    "!": c_int,
    "-": None,
    "p": c_void_p,
    "t": c_char_p,
    "n": c_size_t,
    "i": c_int,
    "d": c_double,
}
_FUNCTIONS = {
    "welkin": {
        "version": "t",
        "last_error": "t",
        "set_threads": "-i",
        "parameter_count": "n",
        "parameter_at": "!ntp",
        "control_at": "!ntp",
        "params_create": "!p",
        "params_copy": "!pp",
        "params_destroy": "-p",
        "params_set": "!ptt",
        "params_set_all": "!pnpp",
        "params_check_used": "!pt",
        "params_get": "!ptpp",
        "params_set_frame": "!pppp",
        "params_set_map": "!pp",
        "preset_name": "tn",
        "time_read": "!ptp",
        "time_write": "!pdp",
        "map_create": "!iipp",
        "map_destroy": "-p",
        "map_repaired_texels": "np",
        "sky_prepare": "!pppp",
        "sky_destroy": "-p",
        "sky_figure": "tpnp",
        "sky_sun": "!pp",
        "sky_sun_spectrum": "!pnpp",
        "batch_radiance": "!ppnipp",
        "batch_xyz": "!ppnipp",
        "batch_spectral": "!ppnipnpp",
        "batch_sample": "!ppnipppppp",
        "batch_pdf": "!ppnippp",
        "batch_aerial": "!ppnpppp",
        "view_height": "ip",
        "view_sun": "!ppp",
        "draw_linear": "!pppiip",
    },
    "welkin_files": {
        "params_open": "!pt",
        "params_read_files": "!pp",
        "params_save": "!pt",
        "params_texels": "pppp",
        "params_add_input": "!pt",
        "params_input": "tpn",
        "bake": "!pppt",
        "export": "!pppt",
    },
    "welkin_opencl": {"cl_open": "!np", "cl_close": "-p"},
}


def _check(status: int, *_: object) -> None:
    if status:
        raise Error(os.fsdecode(core.last_error()))


class Library:
    def __init__(self, name: str, through: str = "") -> None:
        library = ctypes.CDLL(str(PREFIX / f"lib/lib{through or name}.so.{_ABI_VERSION}"))
        for short, signature in _FUNCTIONS[name].items():
            function: Any = library[f"welkin_{short}"]
            function.restype, *function.argtypes = (_TYPES[letter] for letter in signature)
            if signature[0] == "!":
                function.errcheck = _check
            setattr(self, short, function)

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(name)


# A process may hold another copy of libwelkin, so take the one that libwelkin_files is bound to.
core, files = Library("welkin", through="welkin_files"), Library("welkin_files")


@functools.cache
def opencl() -> Library:
    try:
        return Library("welkin_opencl")
    except OSError as error:
        raise Error(f"OpenCL is not installed: {error}") from error


class Handle:
    """Owns what a C function makes through its last argument."""

    def __init__(self, destroy: Any, create: Any, *arguments: object) -> None:
        self._destroy, self._as_parameter_ = destroy, c_void_p()
        create(*arguments, ctypes.byref(self._as_parameter_))

    def __del__(self) -> None:
        self._destroy(self._as_parameter_)

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("a handle cannot be copied or pickled")


def encoded(text: "str | os.PathLike[str]") -> bytes:
    data = os.fsencode(text)
    if b"\0" in data:
        raise Error(f"{text!r} holds a null character")
    return data


def lent_text(function: Any, *arguments: object) -> str:
    """The text that a C function gives through its last argument."""
    text = c_char_p()
    function(*arguments, ctypes.byref(text))
    return os.fsdecode(text.value or b"")
