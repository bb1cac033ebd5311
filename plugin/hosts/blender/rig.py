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
from mathutils import Color, Vector

COLOR_SPACES = {"rec709": "Linear Rec.709", "rec2020": "Linear Rec.2020", "acescg": "ACEScg"}
_ROLE, _BEFORE, _LAMP = "welkin_role", "welkin_before", "welkin_lamp"


def nodes_of(world: Any) -> dict[str, Any]:
    return {node[_ROLE]: node for node in world.node_tree.nodes if _ROLE in node} if world.node_tree else {}


# Each node's kind, place and settings. The lamp is not seen by the camera, so the world shows the disc, and
# to camera rays alone.
_NODES: dict[str, tuple[str, tuple[int, int], dict[str, str]]] = {
    "Sky": ("ShaderNodeTexEnvironment", (2, 0), {}),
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
        # Cycles' automatic map takes over a second to build, and a sky without its sun is smooth.
        world[_BEFORE]["sampling"] = {
            "sampling_method": world.cycles.sampling_method,
            "sample_map_resolution": world.cycles.sample_map_resolution,
        }
        world.cycles.sampling_method, world.cycles.sample_map_resolution = "MANUAL", 256


def _complete_nodes(world: Any) -> dict[str, Any]:
    """Adds the nodes that are missing, and leaves the others as the user has wired them."""
    if _BEFORE not in world:
        _take_over(world)
    tree, nodes = world.node_tree, nodes_of(world)
    missing = _NODES.keys() - nodes.keys()
    top = min((node.location.y for node in tree.nodes), default=0) - 400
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
        if missing & {source, target}:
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


def place_lamps() -> None:
    """Gives each scene its world's sun, and takes out those of other worlds."""
    scenes = [scene for scene in bpy.data.scenes if not scene.library]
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


def apply(
    world: Any,
    image: Any,
    direction: Sequence[float],
    irradiance: Sequence[float],
    angular_diameter: float,
    horizon: float,
) -> None:
    """`irradiance` is Rec.709, and `horizon` the height of the horizon's direction."""
    nodes, lamp = _complete_nodes(world), _own_lamp(world)
    place_lamps()
    rgb = Vector(Color(irradiance).from_rec709_linear_to_scene_linear())
    chord = 2 * math.sin(math.radians(angular_diameter) / 4)
    nodes["Sky"].image = image
    nodes["From the sun"].inputs[1].default_value = direction
    nodes["In the disc"].inputs[1].default_value = chord
    nodes["Above the horizon"].inputs[1].default_value = horizon
    nodes["Sky and disc"].inputs[1].default_value = rgb / (math.pi * chord**2)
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
    """Takes out the nodes and the lamp, and gives the world its own output back."""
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


def load_bundle(folder: Path) -> None:
    light = json.loads((folder / "sky.json").read_text())
    image = bpy.data.images.load(str(folder / "sky.exr"))
    image.colorspace_settings.name = COLOR_SPACES[light.pop("color_space")]
    image.pack()
    scene = bpy.context.scene
    scene.world = scene.world or bpy.data.worlds.new("World")
    apply(scene.world, image, **light)


if __name__ == "__main__":
    # In the text editor, __file__ is the text's name under the .blend file.
    text = None if Path(__file__).is_file() else bpy.data.texts.get(Path(__file__).name)
    load_bundle(Path(bpy.path.abspath(text.filepath) if text else __file__).resolve().parent)
