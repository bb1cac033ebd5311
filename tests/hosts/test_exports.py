"""Each bundle in its real host, after it has been moved."""

import json
import os
import re
import subprocess
import sys
import sysconfig
from pathlib import Path

import in_blender
import in_mitsuba
import numpy as np
import pytest
from conformance import FIELD_OF_VIEW, SKY, conforms, mesh, upright
from conftest import pixel_geometry, read_exr, welkin


def bundle(host, *flags):
    sky = [f"--{name.replace('_', '-')}={value}" for name, value in SKY.items()]
    welkin("export", *sky, "--to", host, "-o", "first", "--width", 512, *flags)
    return Path("first").rename('it\'s "moved" & 空 <1>').resolve()


@pytest.mark.parametrize(("up", "variant"), [("z", "scalar_rgb"), ("y", "scalar_spectral")])
def test_mitsuba(up, variant):
    conforms(
        in_mitsuba.measure, {"variant": variant, "bundle": str(bundle("mitsuba", "--up", up) / "sky.xml")}, up
    )


@pytest.mark.parametrize("flags", [[], ["--color-space", "acescg", "--absolute"]])
def test_blender(flags):
    conforms(
        in_blender.measure,
        {"script": str(bundle("blender", *flags) / "sky.py")},
        absolute=bool(flags),
        shows_sun=True,
    )


LUXCORE_SCENE = """scene.camera.lookat.orig = {}
scene.camera.lookat.target = {}
scene.camera.up = {}
scene.camera.fieldofview = {}
scene.shapes.boxes.type = inlinedmesh
scene.shapes.boxes.vertices = {}
scene.shapes.boxes.faces = {}
scene.materials.white.type = matte
scene.materials.white.kd = 1 1 1
scene.objects.boxes.shape = boxes
scene.objects.boxes.material = white"""


def in_luxcore(folder, boxes, probes):
    scenes = [
        LUXCORE_SCENE.format(
            *(
                " ".join(map(str, np.ravel(v)))
                for v in (origin, origin + direction, upright(direction), FIELD_OF_VIEW, *mesh(boxes))
            )
        )
        for origin, direction in probes
    ]
    allocator = next(Path(sysconfig.get_path("platlib")).glob("pyluxcore.libs/libtbbmalloc_proxy*"))
    printed = subprocess.check_output(
        [sys.executable, Path(__file__).with_name("in_luxcore.py")],
        input=json.dumps(scenes),
        text=True,
        cwd=folder,
        env=os.environ | {"LD_PRELOAD": str(allocator)},
    )
    return json.loads(printed.splitlines()[-1])


@pytest.mark.parametrize("up", ["z", "y"])
def test_luxcore(up):
    conforms(in_luxcore, bundle("luxcore", "--up", up), up)


def in_radiance(folder, boxes, probes):
    import pyradiance

    os.chdir(folder)
    vertices, triangles = mesh(boxes)
    polygons = "".join(
        f"white polygon face 0 0 9 {' '.join(map(str, corners.ravel()))}\n" for corners in vertices[triangles]
    )
    Path("boxes.rad").write_text("void plastic white 0 0 5 1 1 1 0 0\n" + polygons)
    Path("scene.oct").write_bytes(pyradiance.oconv("sky.rad", "boxes.rad"))
    rays = "".join(" ".join(map(str, probe.ravel())) + "\n" for probe in probes)
    seen = pyradiance.rtrace(
        rays.encode(),
        "scene.oct",
        header=False,
        params=["-ab", "1", "-ad", "20000", "-aa", "0", "-lw", "1e-6"],
    )
    return np.loadtxt(seen.decode().splitlines())


def test_radiance():
    conforms(
        in_radiance, bundle("radiance"), unit=179, weights=np.array([0.265, 0.670, 0.065]), shows_sun=True
    )


def by_formula(light, boxes, probes):
    """For hosts that are not at hand: `light` is each texel's direction, solid angle and RGB, and a sun's
    direction and irradiance. Only the sun casts shadows."""
    directions, solid_angles, texels, sun, sunlight = light

    def distance(origin, direction):
        with np.errstate(divide="ignore"):
            planes = (boxes - origin) / direction
        near, far = planes.min(1).max(1), planes.max(1).min(1)
        return np.where((near > 0) & (near <= far), near, np.inf).min()

    def see(origin, direction):
        if np.isinf(reach := distance(origin, direction)):
            return texels[np.argmax(directions @ direction)]
        lit = np.isinf(distance(origin + 0.999 * reach * direction, sun)) * max(-direction @ sun, 0)
        return ((np.maximum(directions @ -direction, 0) * solid_angles) @ texels + lit * sunlight) / np.pi

    return [see(*probe) for probe in probes]


@pytest.mark.parametrize("up", ["z", "y"])
def test_usd_by_its_schema(up):
    from pxr import Usd, UsdGeom, UsdLux

    stage = Usd.Stage.Open(str(bundle("usd", "--up", up) / "sky.usda"))
    assert UsdGeom.GetStageUpAxis(stage) == up.upper()
    dome, sun = UsdLux.DomeLight.Get(stage, "/Welkin/Sky"), UsdLux.DistantLight.Get(stage, "/Welkin/Sun")
    assert dome.GetTextureFormatAttr().Get() == "latlong"
    assert sun.GetNormalizeAttr().Get()
    assert sun.GetAngleAttr().Get() == pytest.approx(0.533)
    texels = read_exr(dome.GetTextureFileAttr().Get().resolvedPath)[0] * dome.GetIntensityAttr().Get()
    # The schema's mapping: latitude from +Y down; longitude from pi to -pi, with 0 at +Z and pi/2 at +X.
    rows, columns = texels.shape[:2]
    latitude, longitude = np.meshgrid(
        np.pi * (0.5 - (np.arange(rows) + 0.5) / rows),
        np.pi * (1 - 2 * (np.arange(columns) + 0.5) / columns),
        indexing="ij",
    )
    local = np.stack(
        [np.cos(latitude) * np.sin(longitude), np.sin(latitude), np.cos(latitude) * np.cos(longitude)], -1
    )
    dome_axes, sun_axes = (np.array(light.ComputeLocalToWorldTransform(0))[:3, :3] for light in (dome, sun))
    sunlight = np.array(sun.GetColorAttr().Get()) * sun.GetIntensityAttr().Get()
    solid_angles = np.cos(latitude).ravel() * (np.pi / rows) ** 2
    conforms(
        by_formula,
        (local.reshape(-1, 3) @ dome_axes, solid_angles, texels.reshape(-1, 3), sun_axes[2], sunlight),
        up,
    )


@pytest.mark.parametrize("up", ["z", "y"])
def test_pbrt_by_formula(up):
    folder = bundle("pbrt", "--up", up)
    scene = (folder / "sky.pbrt").read_text()
    texels = read_exr(folder / re.search(r'"string filename" "(.*?)"', scene)[1])[0]
    directions, solid_angles = pixel_geometry("equal-area", *texels.shape[:2])
    angle = np.radians(float(re.search(r"Rotate (\S+) 1 0 0", scene)[1]))
    turn = np.array([(1, 0, 0), (0, np.cos(angle), -np.sin(angle)), (0, np.sin(angle), np.cos(angle))])
    source, target, sunlight = (
        np.array(numbers.split(), float) for numbers in re.findall(r"\[(.*?)\]", scene)
    )
    conforms(
        by_formula,
        (
            directions.reshape(-1, 3) @ turn.T,
            solid_angles.ravel(),
            texels.reshape(-1, 3),
            source - target,
            sunlight,
        ),
        up,
    )
