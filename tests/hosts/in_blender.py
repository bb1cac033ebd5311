"""The conformance scene in Cycles and EEVEE."""

import os
import runpy
import tempfile
from pathlib import Path

import numpy as np
import OpenEXR
from conformance import FIELD_OF_VIEW, mesh
from conftest import BUILD

EXTENSION = "bl_ext.user_default.welkin"


def empty_file(bpy):
    bpy.ops.wm.read_homefile(use_empty=True)
    bpy.context.scene.world = bpy.data.worlds.new("World")


def start(extension):
    """An empty scene in a Blender with no user's settings."""
    os.environ["BLENDER_USER_RESOURCES"] = tempfile.mkdtemp(dir=Path.cwd())
    import bpy

    empty_file(bpy)
    if extension:
        bpy.ops.extensions.package_install_files(
            filepath=str(BUILD / "welkin-blender.zip"), repo="user_default", enable_on_install=True
        )
    return bpy


def add_boxes(bpy, boxes):
    vertices, triangles = mesh(boxes)
    shape, white = bpy.data.meshes.new("boxes"), bpy.data.materials.new("white")
    shape.from_pydata(vertices.tolist(), [], triangles.tolist())
    shape.materials.append(white)
    diffuse = white.node_tree.nodes.new("ShaderNodeBsdfDiffuse")
    diffuse.inputs["Color"].default_value = (1, 1, 1, 1)
    white.node_tree.links.new(diffuse.outputs[0], white.node_tree.nodes["Material Output"].inputs[0])
    bpy.context.scene.collection.objects.link(bpy.data.objects.new("boxes", shape))


def aim(bpy, origin, direction, samples=256, size=16, field_of_view=FIELD_OF_VIEW, engine="CYCLES"):
    from mathutils import Vector

    scene = bpy.context.scene
    if not scene.camera:
        scene.camera = bpy.data.objects.new("camera", bpy.data.cameras.new("camera"))
        scene.collection.objects.link(scene.camera)
    scene.camera.location, scene.camera.rotation_euler = (
        origin,
        Vector(direction).to_track_quat("-Z", "Y").to_euler(),
    )
    scene.camera.data.angle = np.radians(field_of_view)
    scene.render.engine, scene.render.resolution_x, scene.render.resolution_y = engine, size, size
    scene.eevee.taa_render_samples = 1
    scene.cycles.samples, scene.cycles.use_denoising, scene.cycles.use_adaptive_sampling = (
        samples,
        False,
        False,
    )
    scene.render.image_settings.file_format, scene.render.filepath = "OPEN_EXR", str(Path("frame").resolve())


def picture_of(path):
    """Top row first, in the file's working space."""
    channels = OpenEXR.File(str(path)).channels()
    return channels["RGBA" if "RGBA" in channels else "RGB"].pixels[..., :3].astype(float)


def pixels_of(path):
    return picture_of(path).mean((0, 1))


def render(bpy, *probe, **options):
    aim(bpy, *probe, **options)
    bpy.ops.render.render(write_still=True)
    return pixels_of("frame.exr")


def switch_on(bpy, values):
    settings = bpy.context.scene.world.welkin
    settings.enabled = True
    for name, value in values.items():
        setattr(settings, name, [value] * 3 if name == "ground_albedo" else value)
    assert settings.message == ""
    return settings


def measure(light, boxes, probes):
    bpy = start("values" in light)
    if "values" in light:
        switch_on(bpy, light["values"])
    elif "script" in light:
        runpy.run_path(light["script"], run_name="__main__")
    else:
        bpy.ops.wm.open_mainfile(filepath=light["blend"])
    add_boxes(bpy, boxes)
    return [render(bpy, *probe, engine=light.get("engine", "CYCLES")) for probe in probes]
