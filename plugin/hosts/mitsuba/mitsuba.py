"""Welkin in Mitsuba 3: `scene = {"type": "scene", **welkin.mitsuba.emitters(sky), ...}`."""

from typing import Any

import mitsuba as mi
import numpy as np

from . import Error, Sky
from ._native import PREFIX

_PLUGINS = PREFIX / "lib/mitsuba"
_NATIVE_VARIANTS = ("scalar_rgb", "scalar_spectral")


def register() -> None:
    """Lets Mitsuba find the `welkin` emitter, also in XML scenes."""
    if not _PLUGINS.is_dir():
        raise Error("the native emitter is not installed; see `scripts/install mitsuba`")
    built_for = (_PLUGINS / "version.txt").read_text().strip()
    if built_for != mi.MI_VERSION:
        raise Error(
            f"the welkin emitter was built for Mitsuba {built_for}, but this is {mi.MI_VERSION}; "
            "install it again, or pass native=False"
        )
    if str(_PLUGINS) not in map(str, mi.file_resolver()):
        mi.file_resolver().append(str(_PLUGINS))


def emitters(
    sky: Sky, *, absolute: bool = False, native: bool | None = None, width: int = 1024
) -> dict[str, dict[str, Any]]:
    """The entries of a scene's dictionary that light it with `sky`, in the current variant.

    That is the native emitter where it is installed and the variant is scalar RGB or spectral; else the sky
    baked `width` pixels wide, and a directional sun. Radiance is at the sky's exposure, or else `absolute`.
    """
    if mi.variant() is None:
        raise Error("choose a Mitsuba variant first, with mitsuba.set_variant")
    values = sky.values
    if native is None:
        in_memory = values.get("model") == "environment" and "map" not in values
        native = mi.variant() in _NATIVE_VARIANTS and _PLUGINS.is_dir() and not in_memory
    turn = mi.ScalarTransform4f().rotate
    if native:
        if mi.variant() not in _NATIVE_VARIANTS:
            raise Error(
                f"the native emitter has the variants {' and '.join(_NATIVE_VARIANTS)}, not {mi.variant()}"
            )
        register()
        return {
            "welkin": {
                "type": "welkin",
                "absolute": absolute,
                "to_world": turn([1, 0, 0], -90 * (sky.up == "y")),
                **values,
            }
        }

    # As the native emitter, which has Mitsuba's own colours.
    sky = sky.replace(white_balance=None, color_space=None)
    pixels = np.ascontiguousarray(sky.image(width, parts="sky", absolute=absolute)[..., :3])
    lights = {
        "welkin_sky": {
            "type": "envmap",
            "bitmap": mi.Bitmap(pixels),
            "to_world": turn([1, 0, 0], 90 * (sky.up == "z")),
        }
    }
    sun = sky.sun(for_image=True, absolute=absolute)
    if max(sun.irradiance) > 0:
        lights["welkin_sun"] = {
            "type": "directional",
            "direction": [-x for x in sun.direction],
            "irradiance": {"type": "rgb", "value": list(sun.irradiance)},
        }
    return lights
