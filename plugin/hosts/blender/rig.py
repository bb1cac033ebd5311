"""Lights a Blender scene with a sky image and a sun lamp, using only Blender's own nodes.

As `sky.py` in an exported bundle, it loads the sky beside it: `blender scene.blend --python sky.py`.
The world's own nodes are kept: these come with an output of their own, which is made the active one.
"""

import json
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from mathutils import Color, Vector

_ROLE, _BEFORE, _LAMP, _HEADROOM = "welkin_role", "welkin_before", "welkin_lamp", "welkin_headroom"
_COARSE = 256  # the width of an importance map


def nodes_of(world: Any) -> dict[str, Any]:
    return {node[_ROLE]: node for node in world.node_tree.nodes if _ROLE in node} if world.node_tree else {}


# Each node's kind, place and settings. The lamp is not seen by the camera, so the world shows the disc, and
# to camera rays alone. The image is read no closer to the horizon than the nearest row on the ray's own side.
# A blend of the sky's last row with the ground's first would put the horizon below the disc's cut edge.
_NODES: dict[str, tuple[str, tuple[int, int], dict[str, str]]] = {
    "Sky": ("ShaderNodeTexEnvironment", (4, -1), {}),
    "In the sky's rows": ("ShaderNodeVectorMath", (1, -1), {"operation": "MAXIMUM"}),
    "In the ground's rows": ("ShaderNodeVectorMath", (1, 0), {"operation": "MINIMUM"}),
    "On its side": ("ShaderNodeMix", (3, 0), {"data_type": "VECTOR"}),
    "Direction": ("ShaderNodeTexCoord", (0, 1), {}),
    "From the sun": ("ShaderNodeVectorMath", (1, 1), {"operation": "DISTANCE"}),
    "In the disc": ("ShaderNodeMath", (2, 1), {"operation": "LESS_THAN"}),
    "Height": ("ShaderNodeSeparateXYZ", (1, 2), {}),
    "Above the horizon": ("ShaderNodeMath", (2, 2), {"operation": "GREATER_THAN"}),
    "Visible disc": ("ShaderNodeMath", (3, 1), {"operation": "MULTIPLY"}),
    "Ray": ("ShaderNodeLightPath", (3, 2), {}),
    "Seen": ("ShaderNodeMath", (4, 1), {"operation": "MULTIPLY"}),
    "Sky and disc": ("ShaderNodeVectorMath", (5, 0), {"operation": "MULTIPLY_ADD"}),
    "Light": ("ShaderNodeBackground", (6, 0), {}),
    "Output": ("ShaderNodeOutputWorld", (7, 0), {}),
}
_LINKS: list[tuple[str, str | int, str, int]] = [
    ("Direction", "Generated", "From the sun", 0),
    ("Direction", "Generated", "Height", 0),
    ("From the sun", "Value", "In the disc", 0),
    ("Height", "Z", "Above the horizon", 0),
    ("Direction", "Generated", "In the sky's rows", 0),
    ("Direction", "Generated", "In the ground's rows", 0),
    # A Mix node has sockets for every type of data; these are the vectors'.
    ("Above the horizon", 0, "On its side", 0),
    ("In the ground's rows", 0, "On its side", 4),
    ("In the sky's rows", 0, "On its side", 5),
    ("On its side", 1, "Sky", 0),
    ("In the disc", 0, "Visible disc", 0),
    ("Above the horizon", 0, "Visible disc", 1),
    ("Visible disc", 0, "Seen", 0),
    ("Ray", "Is Camera Ray", "Seen", 1),
    ("Seen", 0, "Sky and disc", 0),
    ("Sky", 0, "Sky and disc", 2),
    ("Sky and disc", 0, "Light", 0),
    ("Light", 0, "Output", 0),
]


def _take_over(world: Any) -> None:
    """Remembers what `remove` has to put back."""
    if not world.node_tree or bpy.app.version < (5, 0):
        world.use_nodes = True
    world[_BEFORE] = {}
    for node in world.node_tree.nodes:
        if node.type == "OUTPUT_WORLD":
            # An output for one engine would win over the active one.
            node[_BEFORE] = {"target": node.target, "active": node.is_active_output}
            node.target = "ALL"
    if hasattr(world, "cycles"):
        world[_BEFORE]["sampling"] = {
            "sampling_method": world.cycles.sampling_method,
            "sample_map_resolution": world.cycles.sample_map_resolution,
        }
        world.cycles.sampling_method, world.cycles.sample_map_resolution = "MANUAL", _COARSE


def _choose_sampling(world: Any, is_map: bool) -> None:
    """Cycles' automatic importance map takes over a second to build. A sky without its sun is smooth and
    needs only a coarse one, but a map has its sun in it. A size that the user has chosen stays."""
    if hasattr(world, "cycles") and world[_BEFORE].get("is_map", False) != is_map:
        world[_BEFORE]["is_map"] = is_map
        if world.cycles.sample_map_resolution == _COARSE:
            world.cycles.sampling_method = "AUTOMATIC" if is_map else "MANUAL"


def _complete_nodes(world: Any) -> dict[str, Any]:
    """Adds the nodes that are missing, and leaves the others as the user has wired them."""
    if _BEFORE not in world:
        _take_over(world)
    tree, nodes = world.node_tree, nodes_of(world)
    missing = _NODES.keys() - nodes.keys()
    top = min((node.location.y for node in tree.nodes), default=0) - 700
    for role in missing:
        kind, (column, row), settings = _NODES[role]
        node = nodes[role] = tree.nodes.new(kind)
        node[_ROLE], node.label, node.location = (
            role,
            f"Welkin: {role}",
            (280 * column - 1400, top - 280 * row),
        )
        for name, value in settings.items():
            setattr(node, name, value)
    for source, output, target, socket in _LINKS:
        if missing & {source, target} and not nodes[target].inputs[socket].is_linked:
            tree.links.new(nodes[source].outputs[output], nodes[target].inputs[socket])
    if "Output" in missing:
        nodes["Output"].is_active_output = True
    return nodes


def lamp_of(world: Any) -> Any:
    return world.get(_LAMP) if world else None


def _own_lamp(world: Any) -> Any:
    """A copy of a world starts with the original's lamp, which stays with the one that a scene shows."""
    lamp = lamp_of(world)
    if lamp is None:
        lamp = world[_LAMP] = bpy.data.objects.new("Welkin Sun", bpy.data.lights.new("Welkin Sun", "SUN"))
        lamp.visible_camera = False
    for other in bpy.data.worlds:
        if other != world and lamp_of(other) == lamp:
            twin = lamp.copy()
            twin.data = lamp.data.copy()
            if other.library or any(scene.world == other for scene in bpy.data.scenes):
                world[_LAMP] = twin
                return twin
            other[_LAMP] = twin
    return lamp


def _holds(owner: Any, lamp: Any) -> bool:
    # Names are unique only within a library, and looking one up is much faster than a search.
    found = owner.objects.get(lamp.name)
    return found is not None and (found == lamp or lamp in owner.objects.values())


def _place_lamps(scenes: list[Any]) -> None:
    """Gives each scene its world's sun, and takes out those of other worlds."""
    for lamp in filter(None, map(lamp_of, bpy.data.worlds)):
        # Scenes may share a collection, so every removal comes first.
        for scene in scenes:
            if lamp != lamp_of(scene.world) and _holds(scene, lamp):
                for collection in (scene.collection, *scene.collection.children_recursive):
                    editable = not (collection.library or collection.override_library)
                    if editable and _holds(collection, lamp):
                        collection.objects.unlink(lamp)
        for scene in scenes:
            if lamp == lamp_of(scene.world) and not _holds(scene, lamp):
                scene.collection.objects.link(lamp)


def _scale_limits(owner: Any, limits: list[tuple[Any, str]], headroom: float) -> None:
    """`owner` remembers the factor that its limits have. It is a power of 2, so they come back exactly."""
    if (change := headroom / owner.get(_HEADROOM, 1)) != 1:
        for settings, name in limits:
            setattr(settings, name, getattr(settings, name) * change)
        owner[_HEADROOM] = headroom
        if headroom == 1:
            del owner[_HEADROOM]


def _make_headroom(world: Any, white: float) -> None:
    """Cycles and EEVEE clamp bounced light, and EEVEE makes a lamp of any sky over a threshold. Both limits
    are meant for scenes whose `white`, the radiance of sunlit white, is under about 4, and rise with it."""
    stops = min(math.floor(math.log2(max(white / 2, 1))), 20)
    _scale_limits(world, [(world, "sun_threshold")], 2.0**stops)


def update_scenes() -> None:
    """Gives each scene the sun and the clamps that go with its world."""
    scenes = [scene for scene in bpy.data.scenes if not scene.library]
    _place_lamps(scenes)
    for scene in scenes:
        clamps = [(scene.eevee, f"clamp_{kind}") for kind in ("surface", "volume")]
        if hasattr(scene, "cycles"):
            clamps.append((scene.cycles, "sample_clamp"))
        limits = [(owner, f"{name}_{path}") for owner, name in clamps for path in ("direct", "indirect")]
        _scale_limits(scene, limits, scene.world.get(_HEADROOM, 1) if scene.world else 1)


def working_from_rec709() -> Any:
    """The matrix into the file's working space, which an OCIO config may set."""
    return np.array([Color(primary).from_rec709_linear_to_scene_linear() for primary in np.eye(3)]).T


def mark_as_working_space(image: Any) -> None:
    """Blender converts an image when it is loaded, but not the pixels that a script sets. An image in the
    working space is the same either way, and needs no name that a config may lack."""
    if bpy.app.version >= (5, 0):
        image.colorspace_settings.name = bpy.data.colorspace.working_space
    else:
        image.colorspace_settings.is_data = True


def set_pixels(image: Any, rgba: Any, working_from_pixels: Any) -> None:
    matrix = np.eye(4, dtype=np.float32)
    matrix[:3, :3] = working_from_pixels
    image.pixels.foreach_set((rgba.reshape(-1, 4) @ matrix.T).ravel())


def _rows_beside(horizon_elevation: float, rows: int) -> tuple[float, float]:
    """The heights that turn a direction at the horizon to the centres of the rows above and below it."""
    horizon = (90 - horizon_elevation) / 180 * rows - 0.5
    # A row that is on the horizon itself may hold either side.
    above, below = (
        math.tan(math.pi * (0.5 - (row + 0.5) / rows)) * math.cos(math.radians(horizon_elevation))
        for row in (max(math.ceil(horizon - 1e-3) - 1, 0), min(math.floor(horizon + 1e-3) + 1, rows - 1))
    )
    return above, below


def _share_above(height: float) -> float:
    """Of a disc whose centre is `height` radii above a line: its area less the circular segment below."""
    h = min(max(height, -0.999), 1)
    return 1 - (math.acos(h) - h * math.sqrt(1 - h * h)) / math.pi


def apply(
    world: Any,
    image: Any,
    direction: Sequence[float],
    irradiance: Sequence[float],
    angular_diameter: float,
    horizon_elevation: float | None,
    skylight: float,
) -> None:
    """`irradiance` is Rec.709, and `skylight` the sky's illuminance on the ground, both in the image's units.
    Angles are in degrees. A map has no horizon."""
    nodes, lamp = _complete_nodes(world), _own_lamp(world)
    rgb = Vector(working_from_rec709() @ irradiance)
    _choose_sampling(world, is_map=horizon_elevation is None)
    _make_headroom(world, (max(rgb) + skylight) / math.pi)
    update_scenes()

    nodes["Sky"].image = image
    above, below = (-2, 2) if horizon_elevation is None else _rows_beside(horizon_elevation, image.size[1])
    nodes["In the sky's rows"].inputs[1].default_value = (-2, -2, above)
    nodes["In the ground's rows"].inputs[1].default_value = (2, 2, below)

    horizon, radius = math.radians(horizon_elevation or 0), math.radians(angular_diameter) / 2
    chord, elevation = 2 * math.sin(radius / 2), math.atan2(direction[2], math.hypot(*direction[:2]))
    solid_angle = math.pi * chord**2 * _share_above((elevation - horizon) / radius)
    nodes["From the sun"].inputs[1].default_value = direction
    nodes["In the disc"].inputs[1].default_value = chord
    nodes["Above the horizon"].inputs[1].default_value = math.sin(horizon)
    nodes["Sky and disc"].inputs[1].default_value = rgb / solid_angle
    lamp.rotation_mode = "QUATERNION"
    lamp.rotation_quaternion = Vector(direction).to_track_quat("Z", "Y")
    lamp.data.angle = math.radians(angular_diameter)
    lamp.data.energy, lamp.data.color = max(rgb), rgb / (max(rgb) or 1)


def discard_lamp(lamp: Any) -> None:
    """Deletes it, unless it is some world's."""
    if all(lamp_of(world) != lamp for world in bpy.data.worlds):
        light = lamp.data
        bpy.data.objects.remove(lamp)
        if not light.users:
            bpy.data.lights.remove(light)


def remove(world: Any) -> None:
    """Takes out the nodes and the lamp, and gives the world its own output and limits back."""
    for node in nodes_of(world).values():
        world.node_tree.nodes.remove(node)
    if lamp := lamp_of(world):
        del world[_LAMP]
        discard_lamp(lamp)
    if _BEFORE in world:
        for node in world.node_tree.nodes:
            if _BEFORE in node:
                node.target = node[_BEFORE]["target"]
                if node[_BEFORE]["active"]:
                    node.is_active_output = True
                del node[_BEFORE]
        for name, value in world[_BEFORE].get("sampling", {}).items():
            setattr(world.cycles, name, value)
        del world[_BEFORE]
    _make_headroom(world, 1)
    update_scenes()


def load_bundle(folder: Path) -> None:
    light = json.loads((folder / "sky.json").read_text())
    image = bpy.data.images.load(str(folder / "sky.exr"))
    mark_as_working_space(image)
    working_from_image = working_from_rec709() @ light.pop("rec709_from_image")
    if not np.allclose(working_from_image, np.eye(3), atol=1e-4):
        rgba = np.empty(len(image.pixels), np.float32)
        image.pixels.foreach_get(rgba)
        set_pixels(image, rgba, working_from_image)
    image.pack()
    scene = bpy.context.scene
    scene.world = scene.world or bpy.data.worlds.new("World")
    apply(scene.world, image, **light)


if __name__ == "__main__":
    # In the text editor, __file__ is the text's name under the .blend file.
    text = None if Path(__file__).is_file() else bpy.data.texts.get(Path(__file__).name)
    load_bundle(Path(bpy.path.abspath(text.filepath) if text else __file__).resolve().parent)
