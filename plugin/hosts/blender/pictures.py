"""The image that the extension draws for each world."""

import collections
from typing import Any

import bpy
import numpy as np

from . import rig, welkin

_OWNER, _COLOURS = "welkin_live", "welkin_working_from_rec709"

# Cycles keeps a texture for as long as it finds an image at the same address, in the viewport and with
# Persistent Data. So each sky is a new data-block, and not at the address of one that Cycles may still hold.
_recent: collections.deque[int] = collections.deque(maxlen=8)
_rendered: dict[int, int] = {}  # by scene


def of(world: Any) -> Any:
    """None if the world has no sky, or the user has given it another image."""
    node = rig.nodes_of(world).get("Sky")
    return node.image if node and node.image and _OWNER in node.image else None


def is_from_first_release(world: Any) -> bool:
    return bool((image := of(world)) and _COLOURS not in image)


def is_outdated(world: Any) -> bool:
    """Whether it was drawn for another working space, or by version 0.1."""
    image = of(world)
    return bool(image and not np.allclose(image.get(_COLOURS, 0), rig.working_from_rec709().ravel()))


def note_rendered(scene: Any) -> None:
    if scene.world and (image := of(scene.world)):
        _rendered[scene.session_uid] = image.as_pointer()


def _new_image(width: int, height: int) -> Any:
    made: list[Any] = []
    while not made or made[-1].as_pointer() in (*_recent, *_rendered.values()):
        made.append(bpy.data.images.new("Welkin Sky", width, height, float_buffer=True))
    image = made.pop()
    for unused in made:
        bpy.data.images.remove(unused)
    return image


def _replace(old: Any, image: Any) -> None:
    name = old.name
    old.user_remap(image)
    bpy.data.images.remove(old)
    image.name = name


def draw(world: Any, sky: welkin.Sky, width: int) -> Any:
    pixels, colours = sky.image(width, parts="sky"), rig.working_from_rec709()
    image = _new_image(width, len(pixels))
    image[_OWNER], image[_COLOURS] = True, colours.ravel().tolist()
    rig.mark_as_working_space(image)
    # Blender's rows run upwards, and start in the west.
    rig.set_pixels(image, np.roll(pixels[::-1], width // 4, axis=1), colours)
    if old := of(world):
        _recent.append(old.as_pointer())
        # A copy of a world starts with the original's image.
        if not old.library and all(other == world or of(other) != old for other in bpy.data.worlds):
            _replace(old, image)
    return image


def pack() -> None:
    """Puts the pixels into the .blend file, which then needs no add-on."""
    for image in bpy.data.images:
        if _OWNER in image and image.is_dirty:
            image.pack()


def pack_when_idle() -> None:
    """Blender refuses to change the working space while an image is unsaved. Packing is too slow for each
    step of a slider, so it waits for a second without one."""
    cancel_packing()
    bpy.app.timers.register(_pack_unless_rendering, first_interval=1)


def cancel_packing() -> None:
    if bpy.app.timers.is_registered(_pack_unless_rendering):
        bpy.app.timers.unregister(_pack_unless_rendering)


def _pack_unless_rendering() -> float | None:
    """Returns the seconds until it should be tried again."""
    if bpy.app.is_job_running("RENDER"):
        return 1
    pack()
    return None
