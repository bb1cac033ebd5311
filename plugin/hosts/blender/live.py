"""Keeps each world's image and lamp in step with its properties."""

import contextlib
import math
import warnings
from collections.abc import Iterator
from typing import Any, NamedTuple

import bpy
import numpy as np
from bpy.app.handlers import persistent

from . import properties, rig, welkin

_OWNER = "welkin_live"


class _Shown(NamedTuple):
    values: dict[str, welkin.Value]  # with the exposure as a number
    width: int
    image: int
    sky: welkin.Sky


# Data-blocks are held by their session_uid, since undo replaces the objects.
_shown: dict[int, _Shown] = {}  # by world
_failed: set[int] = set()  # the worlds whose last sky was refused
_lamps: set[int] = set()  # those that had a world after the last change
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


def _show(world: Any, values: dict[str, welkin.Value], width: int) -> None:
    before = _shown.get(world.session_uid)
    make = before.sky.replace if before and before.values.keys() == values.keys() else welkin.Sky
    sky = make(**values)  # type: ignore[arg-type]
    horizon = math.sin(math.radians(sky.figures.get("horizon_elevation", 0)))
    image = _draw(world, sky, width)
    rig.apply(world, image, *sky.sun(for_image=True), horizon)
    if values["exposure"] == "auto":
        world.welkin.exposure = sky.figures["exposure_ev100"]
        values = values | {"exposure": world.welkin.exposure}
    _shown[world.session_uid] = _Shown(values, width, image.session_uid, sky)


def _is_whole(world: Any) -> bool:
    node = rig.nodes_of(world).get("Sky")
    return bool(rig.lamp_of(world) and (node is None or node.image))


def _is_shown(world: Any, values: dict[str, welkin.Value], width: int) -> bool:
    shown, image = _shown.get(world.session_uid), _own_image(world)
    return bool(shown and image and _is_whole(world) and shown[:3] == (values, width, image.session_uid))


def _refresh(world: Any, settings: Any, edited: bool = False) -> None:
    """A failure leaves the sky as it was, and its reason in the panel."""
    width = settings.resolution // 4 * 4
    with paused(), warnings.catch_warnings(record=True) as told:
        warnings.simplefilter("always")
        try:
            values = properties.values_of(settings)
            # Only an edit meters the sky again, so that an animated sunset does get darker.
            if not edited:
                values["exposure"] = settings.exposure
                if world.session_uid not in _failed and _is_shown(world, values, width):
                    return
            _show(world, values, width)
            _failed.discard(world.session_uid)
            world.welkin.message = "; ".join(str(warning.message) for warning in told)
        except welkin.Error as error:
            _failed.add(world.session_uid)
            world.welkin.message = str(error)


def _discard_stray_lamps() -> None:
    """Deletes those whose world has gone since the last call, and notes the others."""
    global _lamps
    before, _lamps = _lamps, {lamp.session_uid for lamp in map(rig.lamp_of, bpy.data.worlds) if lamp}
    if strays := before - _lamps:
        for lamp in [thing for thing in bpy.data.objects if thing.session_uid in strays]:
            rig.discard_lamp(lamp)


def _switch_off(world: Any) -> None:
    _shown.pop(world.session_uid, None)
    image = _own_image(world)
    rig.remove(world)
    if image and not image.users:
        bpy.data.images.remove(image)


def on_edit(settings: Any, _context: Any) -> None:
    if _paused:
        return
    if settings.enabled:
        _refresh(settings.id_data, settings, edited=True)
    else:
        _switch_off(settings.id_data)


@persistent
def on_frame(scene: Any, depsgraph: Any) -> None:
    world = scene.world
    if world and world.welkin.enabled and world.animation_data:
        _refresh(world, world.evaluated_get(depsgraph).welkin)
        if world.session_uid in _failed:
            print(f"Welkin, frame {scene.frame_current}: {world.welkin.message}")


@persistent
def on_undo(*_: object) -> None:
    """Undo brings the properties back, but not the pixels."""
    worlds = {world.session_uid: world for world in bpy.data.worlds if world.welkin.enabled}
    for gone in _shown.keys() - worlds.keys():
        del _shown[gone]
    for world in worlds.values():
        _refresh(world, world.welkin)


@persistent
def on_load(*_: object) -> None:
    _discard_stray_lamps()
    # An autosave is written without `pack`.
    for world in bpy.data.worlds:
        if world.welkin.enabled and (image := _own_image(world)) and not image.packed_file:
            _refresh(world, world.welkin)


@persistent
def on_change(scene: Any, depsgraph: Any) -> None:
    """The sun belongs to its world, and follows when the scene takes another."""
    _discard_stray_lamps()
    rig.place_lamps()
    world = scene.world
    # A failure changes the world too, so trying again from here would never end.
    if _paused or not world or not world.welkin.enabled or world.session_uid in _failed:
        return
    # Drivers and edited keys call no `on_edit`. A render is at another frame than the window.
    if world.animation_data and depsgraph.id_type_updated("WORLD") and not bpy.app.is_job_running("RENDER"):
        _refresh(world, world.evaluated_get(depsgraph).welkin)
    elif not _is_whole(world):
        _refresh(world, world.welkin)


def pack() -> None:
    """Puts the pixels into the .blend file, which then needs no add-on."""
    for image in bpy.data.images:
        if _OWNER in image and image.is_dirty:
            image.pack()


def _move_paths(old_file: str, new_file: str) -> None:
    if old_file and new_file and old_file != new_file:
        with paused():
            for world in bpy.data.worlds:
                if not world.library:
                    properties.move_paths(world.welkin, old_file, new_file)


@persistent
def before_save(path: str, *_: object) -> None:
    pack()
    _move_paths(bpy.data.filepath, path)


@persistent
def after_save(path: str, *_: object) -> None:
    """After a copy or a failure, the open file is still the old one."""
    _move_paths(path, bpy.data.filepath)


@persistent
def forget(*_: object) -> None:
    _shown.clear()
    _failed.clear()
    _lamps.clear()


HANDLERS = {
    "frame_change_post": on_frame,
    "undo_post": on_undo,
    "redo_post": on_undo,
    "depsgraph_update_post": on_change,
    "save_pre": before_save,
    "save_post": after_save,
    "save_post_fail": after_save,
    "load_pre": forget,
    "load_post": on_load,
}
