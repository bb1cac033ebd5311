"""Keeps each world's image and lamp in step with its properties."""

import contextlib
import warnings
from collections.abc import Iterator
from typing import Any, NamedTuple

import bpy
from bpy.app.handlers import persistent

from . import pictures, properties, rig, welkin


class _Shown(NamedTuple):
    values: dict[str, welkin.Value]
    width: int
    image: int
    sky: welkin.Sky


# Data-blocks are held by their session_uid, since undo replaces the objects.
_shown: dict[int, _Shown] = {}  # by world
_failed: set[int] = set()  # the worlds whose last sky was refused
_lamps: set[int] = set()  # those that had a world after the last change
_rendering: dict[int, float] = {}  # the frame that each scene is being rendered at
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


def _show(world: Any, values: dict[str, welkin.Value], width: int) -> None:
    before = _shown.get(world.session_uid)
    make = before.sky.replace if before and before.values.keys() == values.keys() else welkin.Sky
    sky = make(**values)  # type: ignore[arg-type]
    figures, image = sky.figures, pictures.draw(world, sky, width)
    rig.apply(
        world,
        image,
        *sky.sun(for_image=True),
        horizon_elevation=None if values["model"] == "environment" else figures.get("horizon_elevation", 0),
        skylight=figures["diffuse_horizontal_lux"] / figures["luminance_per_unit"],
    )
    if values["exposure"] == "auto":
        world.welkin.exposure = figures["exposure_ev100"]
    _shown[world.session_uid] = _Shown(values, width, image.session_uid, sky)
    if not _rendering:
        pictures.pack_when_idle()


def _is_whole(world: Any) -> bool:
    node = rig.nodes_of(world).get("Sky")
    return bool(rig.lamp_of(world) and (node is None or node.image) and not pictures.is_outdated(world))


def _is_shown(world: Any, values: dict[str, welkin.Value], width: int) -> bool:
    shown, image = _shown.get(world.session_uid), pictures.of(world)
    return bool(shown and image and _is_whole(world) and shown[:3] == (values, width, image.session_uid))


def _refresh(world: Any, settings: Any, edited: bool = False) -> None:
    """A failure leaves the sky as it was, and its reason in the panel."""
    width = settings.resolution // 4 * 4
    with paused(), warnings.catch_warnings(record=True) as told:
        warnings.simplefilter("always")
        try:
            if not edited and pictures.is_from_first_release(world):
                properties.keep_animated_exposure(world, settings)
            values = properties.values_of(settings)
            if not edited and world.session_uid not in _failed and _is_shown(world, values, width):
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
    image = pictures.of(world)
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
    # Motion blur visits other times after the renderer has taken the image, which must then stay. A scene
    # that the compositor renders has no `before_render` of its own.
    if _rendering and _rendering.setdefault(scene.session_uid, scene.frame_float) != scene.frame_float:
        return
    if world and world.welkin.enabled and world.animation_data:
        _refresh(world, world.evaluated_get(depsgraph).welkin)
        if world.session_uid in _failed:
            print(f"Welkin, frame {scene.frame_current}: {world.welkin.message}")


@persistent
def before_render(scene: Any, *_: object) -> None:
    _rendering[scene.session_uid] = scene.frame_float


@persistent
def after_render(*_: object) -> None:
    for scene in bpy.data.scenes:
        if scene.session_uid in _rendering:
            pictures.note_rendered(scene)
    _rendering.clear()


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
    # An autosave is written without `pictures.pack`.
    for world in bpy.data.worlds:
        image = pictures.of(world)
        if world.welkin.enabled and image and (not image.packed_file or pictures.is_outdated(world)):
            _refresh(world, world.welkin)


@persistent
def on_change(scene: Any, depsgraph: Any) -> None:
    """The sun belongs to its world, and follows when the scene takes another."""
    _discard_stray_lamps()
    rig.update_scenes()
    world = scene.world
    # A failure changes the world too, so trying again from here would never end.
    if _paused or not world or not world.welkin.enabled or world.session_uid in _failed:
        return
    # Drivers and edited keys call no `on_edit`. A render is at another frame than the window.
    if world.animation_data and depsgraph.id_type_updated("WORLD") and not bpy.app.is_job_running("RENDER"):
        _refresh(world, world.evaluated_get(depsgraph).welkin)
    elif not _is_whole(world):
        _refresh(world, world.welkin)


def _move_paths(old_file: str, new_file: str) -> None:
    if old_file and new_file and old_file != new_file:
        with paused():
            for world in bpy.data.worlds:
                if not world.library:
                    properties.move_paths(world.welkin, old_file, new_file)


@persistent
def before_save(path: str, *_: object) -> None:
    pictures.pack()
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
    _rendering.clear()


HANDLERS = {
    "frame_change_post": on_frame,
    "render_pre": before_render,
    "render_post": after_render,
    "render_cancel": after_render,
    "undo_post": on_undo,
    "redo_post": on_undo,
    "depsgraph_update_post": on_change,
    "save_pre": before_save,
    "save_post": after_save,
    "save_post_fail": after_save,
    "load_pre": forget,
    "load_post": on_load,
}
