"""A prepared sky."""

import ctypes
import datetime
import functools
import os
import warnings
from collections.abc import Mapping
from ctypes import byref
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays, _native
from ._arrays import Floats, address, pointers
from ._native import Error, Handle, core, encoded, files, lent_text
from ._parameters import Value, assign, set_texels, set_values
from ._state import Paths, located, restore, state_of

Parts = Literal["both", "sun", "sky"]
Projection = Literal["latlong", "equal-area", "cube", "fisheye"]
Up = Literal["z", "y"]
FilePath = str | os.PathLike[str]

_PARTS = {"sun": 1, "sky": 2, "both": 3}
_PROJECTIONS = {"latlong": 0, "equal-area": 1, "cube": 2, "fisheye": 3}
_UP = {"z": 0, "y": 1}


def _choice(choices: Mapping[str, int], name: str, given: str) -> int:
    if given not in choices:
        raise Error(f"{name} must be one of {', '.join(choices)}, not {given!r}")
    return choices[given]


def _view(width: int, projection: Projection, parts: Parts, absolute: bool) -> ctypes.Structure:
    if not 0 < width <= 32768:
        raise Error(f"width must be from 1 to 32768, not {width}")
    view: ctypes.Structure = _native.View(
        _choice(_PROJECTIONS, "projection", projection), width, 0, _choice(_PARTS, "parts", parts), absolute
    )
    return view


@functools.cache
def _device(name: str) -> Handle | None:
    if name == "cpu":
        return None
    kind, _, index = name.partition(":")
    if kind != "opencl" or not (index or "0").isdecimal():
        raise Error(f"device must be cpu, opencl or opencl:N, not {name!r}")
    return Handle(_native.opencl().cl_close, _native.opencl().cl_open, int(index or 0))


def _new_params(up: Up) -> Handle:
    params = Handle(core.params_destroy, core.params_create)
    if _choice(_UP, "up", up):
        core.params_set_frame(
            params, *((ctypes.c_float * 3)(*axis) for axis in [(1, 0, 0), (0, 0, -1), (0, 1, 0)])
        )
    return params


class Sun(NamedTuple):
    direction: tuple[float, ...]
    irradiance: tuple[float, ...]  # RGB on a surface that faces it
    angular_diameter: float  # degrees


class Samples(NamedTuple):
    directions: Floats
    pdf: Floats
    radiance: Floats


class Aerial(NamedTuple):
    transmittance: Floats
    inscatter: Floats


class Sky:
    """A sun and sky light, which never changes and may be used from many threads.

    `preset` is a built-in name, or the path of a preset, a baked EXR, a map or a weather file. The keywords
    are those of `welkin.parameters()`, and override it; one that the model does not use is an error.
    `map` may also be an array, (height, width, 3 or 4).
    East is +X. With up="z" north is +Y, and with up="y" it is -Z.
    """

    def __init__(
        self, preset: FilePath | None = None, *, up: Up = "z", device: str = "cpu", **values: Value
    ) -> None:
        params = _new_params(up)
        if preset is not None:
            files.params_open(params, encoded(preset))
        self.up, self._device_name, self._device = up, device, _device(device)
        self._paths: Paths = {}
        self._prepare(params, values, None)

    def replace(self, **values: Value) -> "Sky":
        """A sky with other values, built from whatever they leave valid in this one. None is the default."""
        sky = object.__new__(Sky)
        sky.up, sky._device_name, sky._device = self.up, self._device_name, self._device
        sky._paths = self._paths
        sky._prepare(Handle(core.params_destroy, core.params_copy, self._params), values, self._sky)
        return sky

    def __getstate__(self) -> dict[str, Any]:
        """Maps and weather files go by their paths, and a map that was an array by its texels."""
        return {"up": self.up, "device": self._device_name, "params": state_of(self._params, self._paths)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.up, self._device_name, self._device = state["up"], state["device"], _device(state["device"])
        params = _new_params(self.up)
        restore(params, state["params"])
        self._paths = {}
        self._adopt(params, None)

    def __copy__(self) -> "Sky":
        return self

    def __deepcopy__(self, memo: dict[int, object]) -> "Sky":
        return self

    def _prepare(self, params: Handle, values: dict[str, Value], previous: Handle | None) -> None:
        texels = values.get("map")
        if texels is None or isinstance(texels, str | os.PathLike):
            assign(params, values)
        else:
            assign(params, {"model": "environment"} | values | {"map": None})
            core.params_check_used(params, b"map")
            if repaired := set_texels(params, texels):
                warnings.warn(f"{repaired} NaN, infinite or negative texels were replaced", stacklevel=3)
        if warning := lent_text(files.params_read_files, params):
            warnings.warn(warning, stacklevel=3)
        self._adopt(params, previous)

    def _adopt(self, params: Handle, previous: Handle | None) -> None:
        self._params: Handle = params
        self._paths = located(params, self._paths)
        self._sky: Handle = Handle(core.sky_destroy, core.sky_prepare, params, previous, self._device)

    @property
    def values(self) -> dict[str, str]:
        """The parameters that are set and in use, as they would be typed."""
        return set_values(self._params)

    @property
    def time(self) -> datetime.datetime | None:
        """The moment that places the sun, on the site's clock."""
        if "time" not in self.values:
            return None
        seconds = ctypes.c_double()
        core.time_read(self._params, None, byref(seconds))
        return datetime.datetime.fromisoformat(lent_text(core.time_write, self._params, round(seconds.value)))

    @property
    def figures(self) -> dict[str, float]:
        """What `welkin info` prints of the light, such as direct_normal_lux and luminance_per_unit."""
        figures: dict[str, float] = {}
        value = ctypes.c_double()
        while name := core.sky_figure(self._sky, len(figures), byref(value)):
            figures[name.decode()] = value.value
        return figures

    def sun(self, *, for_image: bool = False, absolute: bool = False) -> Sun:
        """The sun as a lamp: in lux, or with `for_image` in the units and colours of `image`."""
        sun = _native.Sun()
        if for_image:
            core.view_sun(self._sky, byref(_view(1, "latlong", "sun", absolute)), byref(sun))
        else:
            core.sky_sun(self._sky, byref(sun))
        return Sun(tuple(sun.direction), tuple(sun.irradiance), sun.angular_diameter)

    def sun_spectrum(self, wavelengths: ArrayLike) -> Floats:
        """Direct normal irradiance in W/(m2 nm)."""
        nm = _arrays.numbers(wavelengths, np.shape(wavelengths))
        irradiance = np.empty_like(nm)
        core.sky_sun_spectrum(self._sky, nm.size, address(nm), address(irradiance))
        return irradiance

    def radiance(
        self, directions: ArrayLike, parts: Parts = "both", *, xyz: bool = False, out: Floats | None = None
    ) -> Floats:
        """Linear Rec.709, or CIE XYZ, with Y in cd/m2."""
        towards = _arrays.vectors(directions, "directions")
        colours = _arrays.output(out, towards)
        (core.batch_xyz if xyz else core.batch_radiance)(
            self._sky,
            self._device,
            towards.size // 3,
            _choice(_PARTS, "parts", parts),
            pointers(towards),
            pointers(colours),
        )
        return colours

    def spectral(self, directions: ArrayLike, wavelengths: ArrayLike, parts: Parts = "both") -> Floats:
        """W/(m2 sr nm), of shape (..., K), at K wavelengths in nm for all directions or K for each."""
        towards, given = _arrays.vectors(directions, "directions"), np.atleast_1d(wavelengths)
        towards = _arrays.spread(towards, _arrays.shared_shape(towards.shape[:-1], given.shape[:-1]))
        radiance = _arrays.empty(towards.shape[:-1], given.shape[-1])
        nm = _arrays.planes(given, radiance.shape)
        core.batch_spectral(
            self._sky,
            self._device,
            towards.size // 3,
            _choice(_PARTS, "parts", parts),
            pointers(towards),
            len(nm),
            address(nm),
            address(radiance),
        )
        return radiance

    def sample(
        self, u1: ArrayLike, u2: ArrayLike, normals: ArrayLike | None = None, parts: Parts = "both"
    ) -> Samples:
        """Draws a direction for each pair of uniform numbers, on the side of its normal if one is given."""
        shape, sides = _arrays.with_normals(_arrays.shared_shape(np.shape(u1), np.shape(u2)), normals)
        first, second = _arrays.numbers(u1, shape), _arrays.numbers(u2, shape)
        drawn = Samples(_arrays.empty(shape), np.empty(shape, np.float32), _arrays.empty(shape))
        core.batch_sample(
            self._sky,
            self._device,
            first.size,
            _choice(_PARTS, "parts", parts),
            address(first),
            address(second),
            pointers(sides),
            pointers(drawn.directions),
            address(drawn.pdf),
            pointers(drawn.radiance),
        )
        return drawn

    def pdf(self, directions: ArrayLike, normals: ArrayLike | None = None, parts: Parts = "both") -> Floats:
        """The density per steradian with which `sample` draws each direction."""
        towards = _arrays.vectors(directions, "directions")
        shape, sides = _arrays.with_normals(towards.shape[:-1], normals)
        towards, density = _arrays.spread(towards, shape), np.empty(shape, np.float32)
        core.batch_pdf(
            self._sky,
            self._device,
            density.size,
            _choice(_PARTS, "parts", parts),
            pointers(towards),
            pointers(sides),
            address(density),
        )
        return density

    def aerial(self, directions: ArrayLike, metres: ArrayLike) -> Aerial:
        """A surface that far away is seen as its radiance * transmittance + inscatter."""
        towards = _arrays.vectors(directions, "directions")
        distances = _arrays.numbers(metres, _arrays.shared_shape(towards.shape[:-1], np.shape(metres)))
        towards = _arrays.spread(towards, distances.shape)
        air = Aerial(_arrays.empty(distances.shape), _arrays.empty(distances.shape))
        core.batch_aerial(
            self._sky,
            self._device,
            distances.size,
            pointers(towards),
            address(distances),
            *map(pointers, air),
        )
        return air

    def image(
        self,
        width: int = 2048,
        projection: Projection = "latlong",
        parts: Parts = "both",
        *,
        absolute: bool = False,
    ) -> Floats:
        """The pixels that `bake` writes, as linear RGBA with the top row first.

        A cube's faces follow this sky's own axes. The other projections go by the compass and the zenith.
        """
        view = _view(width, projection, parts, absolute)
        core.draw_linear(self._sky, self._device, byref(view), 0, 0, None)  # refuses too large an image
        pixels = np.empty((core.view_height(byref(view)), width, 4), np.float32)
        core.draw_linear(self._sky, self._device, byref(view), 0, len(pixels), address(pixels))
        return pixels

    def bake(
        self,
        path: FilePath,
        width: int = 2048,
        projection: Projection = "latlong",
        parts: Parts = "both",
        *,
        absolute: bool = False,
        half: bool = False,
    ) -> None:
        """Writes an .exr, .hdr or .png file."""
        files.bake(
            self._sky,
            self._device,
            byref(_native.BakeOptions(_view(width, projection, parts, absolute), half)),
            encoded(path),
        )

    def export(self, host: str, directory: FilePath, *, width: int = 0, absolute: bool = False) -> None:
        """Writes a bundle for blender, mitsuba, usd, luxcore, pbrt or radiance."""
        files.export(
            self._sky,
            self._device,
            byref(_native.ExportOptions(encoded(host), width, _UP[self.up], absolute)),
            encoded(directory),
        )

    def save(self, path: FilePath) -> None:
        """Writes a preset of the values that are set."""
        if self.values.get("model") == "environment" and "map" not in self.values:
            raise Error("a preset cannot hold a map that is an array; bake it to a file first")
        files.params_save(self._params, encoded(path))

    def __repr__(self) -> str:
        return f"Sky({', '.join(f'{name}={value!r}' for name, value in self.values.items())})"
