"""Keeps each world's image and lamp in step with its properties."""

import contextlib
import math
import warnings
from collections.abc import Iterator
from typing import Any

import bpy
import numpy as np
from bpy.app.handlers import persistent

from . import properties, rig, welkin

_OWNER = "welkin_live"
_shown: dict[int, tuple[dict[str, welkin.Value], int, welkin.Sky]] = {}  # by world
_paused = False


@contextlib.contextmanager
def paused() -> Iterator[None]:
    """Lets many properties be set without a sky for each."""
    global _paused
    before, _paused = _paused, True
    try:
        yield
    finally:
        _paused = before


def _own_image(world: Any) -> Any:
    node = rig.nodes_of(world).get("Sky")
    return node.image if node and node.image and _OWNER in node.image else None


def _draw(world: Any, sky: welkin.Sky, width: int) -> Any:
    pixels = sky.image(width, parts="sky")
    image = _own_image(world)
    # A copy of a world starts with the original's image.
    if image is None or any(other != world and _own_image(other) == image for other in bpy.data.worlds):
        image = bpy.data.images.new("Welkin Sky", width, len(pixels), float_buffer=True)
        image[_OWNER], image.colorspace_settings.name = True, rig.COLOR_SPACES["rec709"]
    if image.size[0] != width:
        image.scale(width, len(pixels))
    # Blender's rows run upwards, and start in the west.
    image.pixels.foreach_set(np.roll(pixels[::-1], width // 4, axis=1).ravel())
    image.update()
    image.update_tag()
    return image


def _show(scene: Any, values: dict[str, welkin.Value], width: int) -> welkin.Sky:
    before = _shown.get(scene.world.session_uid)
    make = before[2].replace if before and before[0].keys() == values.keys() else welkin.Sky
    sky = make(**values)  # type: ignore[arg-type]
    horizon = math.sin(math.radians(sky.figures.get("horizon_elevation", 0)))
    rig.apply(scene, _draw(scene.world, sky, width), *sky.sun(for_image=True), horizon)
    _shown[scene.world.session_uid] = (values, width, sky)
    return sky


def _refresh(scene: Any, settings: Any, new_frame: bool) -> None:
    """A failure leaves the sky as it was, and its reason in the panel."""
    own, width = scene.world.welkin, settings.resolution // 4 * 4
    with paused(), warnings.catch_warnings(record=True) as told:
        warnings.simplefilter("always")
        try:
            values = properties.values_of(settings)
            # Only an edit meters the sky again, so that an animated sunset does get darker.
            if new_frame:
                values["exposure"] = settings.exposure
                if _shown.get(scene.world.session_uid, ())[:2] == (values, width):
                    return
            sky = _show(scene, values, width)
            if values["exposure"] == "auto":
                own.exposure = sky.figures["exposure_ev100"]
            own.message = "; ".join(str(warning.message) for warning in told)
        except welkin.Error as error:
            own.message = str(error)
            if new_frame:
                print(f"Welkin, frame {scene.frame_current}: {error}")


def _switch_off(world: Any) -> None:
    _shown.pop(world.session_uid, None)
    image = _own_image(world)
    rig.remove(world)
    if image and not image.users:
        bpy.data.images.remove(image)


def on_edit(settings: Any, _context: Any) -> None:
    world = settings.id_data
    if _paused:
        return
    if not settings.enabled:
        return _switch_off(world)
    for scene in bpy.data.scenes:
        if scene.world == world:
            _refresh(scene, settings, new_frame=False)


@persistent
def on_frame(scene: Any, depsgraph: Any) -> None:
    if scene.world and scene.world.welkin.enabled and scene.world.animation_data:
        _refresh(scene, scene.world.evaluated_get(depsgraph).welkin, new_frame=True)


@persistent
def on_undo(*_: object) -> None:
    """Undo brings the properties back, but not the pixels."""
    for scene in bpy.data.scenes:
        if scene.world and scene.world.welkin.enabled:
            _refresh(scene, scene.world.welkin, new_frame=True)


@persistent
def on_change(scene: Any, _depsgraph: Any) -> None:
    """The sun belongs to its world, and follows when the scene takes another."""
    rig.show_only_current_lamp(scene)
    if scene.world and scene.world.welkin.enabled and not _paused and rig.lacks_lamp(scene):
        _shown.pop(scene.world.session_uid, None)
        _refresh(scene, scene.world.welkin, new_frame=True)


@persistent
def pack(*_: object) -> None:
    """Puts the pixels into the .blend file, which then needs no add-on."""
    for image in bpy.data.images:
        if _OWNER in image and image.is_dirty:
            image.pack()


@persistent
def forget(*_: object) -> None:
    _shown.clear()


HANDLERS = {
    "frame_change_post": on_frame,
    "undo_post": on_undo,
    "redo_post": on_undo,
    "depsgraph_update_post": on_change,
    "save_pre": pack,
    "load_pre": forget,
}
