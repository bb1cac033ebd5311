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
import in_storm
import numpy as np
import pytest
from conformance import (
    BOUNCES,
    CUBE,
    FIELD_OF_VIEW,
    NORMALS,
    SKY,
    apart,
    conforms,
    first_hits,
    irradiance,
    mesh,
    towards,
    upright,
)
from conftest import LUMINANCE, pixel_geometry, read_exr, welkin
from welkin import Sky


def bundle(host, *flags):
    sky = [f"--{name.replace('_', '-')}={value}" for name, value in SKY.items()]
    welkin("export", *sky, "--to", host, "-o", "first", "--width", 512, *flags)
    return Path("first").rename('it\'s "moved" & 空 <1>').resolve()


@pytest.mark.parametrize(
    ("up", "variant", "space"),
    [("z", "scalar_rgb", "acescg"), ("y", "scalar_spectral", "rec709")],
)
def test_mitsuba(up, variant, space):
    folder = bundle("mitsuba", "--up", up, "--color-space", space)
    conforms(in_mitsuba.measure, {"variant": variant, "bundle": str(folder / "sky.xml")}, up)


@pytest.mark.parametrize("flags", [[], ["--color-space", "acescg", "--absolute"]])
def test_blender(flags):
    conforms(
        in_blender.measure,
        {"script": str(bundle("blender", *flags) / "sky.py")},
        absolute=bool(flags),
        shows_sun=True,
    )


def test_eevee_with_an_absolute_bundle():
    """EEVEE keeps the sky's light as four spherical harmonics, which spread a ray as 1/4 + cos/2."""
    sky, view = Sky(**SKY), towards(20, 300)
    light = {"script": str(bundle("blender", "--absolute") / "sky.py"), "engine": "BLENDER_EEVEE"}
    probes = [(3 * normal, -normal) for normal in NORMALS] + [(20 * view, view)]
    *faces, background = apart(in_blender.measure, light, CUBE, probes)
    expected = irradiance(sky, NORMALS, spread=lambda cosine: 0.25 + 0.5 * cosine)
    errors = np.pi * np.array(faces) @ LUMINANCE / (expected @ LUMINANCE) - 1
    print("illuminance errors, %:", (100 * errors).round(2))
    assert abs(errors).max() < 0.02
    assert background == pytest.approx(sky.radiance(view), rel=0.02)


@pytest.mark.skipif(not in_storm.RECORDER.exists(), reason="OpenUSD is not installed: it needs micromamba")
@pytest.mark.parametrize("up", ["z", "y"])
def test_usd_in_storm(up):
    conforms(in_storm.measure, bundle("usd", "--up", up) / "sky.usda", up, traces="nothing")


def imported_into_blender(path):
    bpy = in_blender.start(False)
    bpy.ops.wm.usd_import(filepath=path)
    (sun,) = bpy.data.lights
    return np.array(sun.color) * sun.energy, np.degrees(sun.angle)


def test_the_usd_bundles_advice_for_blenders_importer_holds():
    stage, sun = bundle("usd") / "sky.usda", Sky(**SKY).sun(for_image=True)
    advice = re.search(r"Strength by (\d) and its Angle by (\d)", stage.read_text())
    strength, angle = apart(imported_into_blender, str(stage))
    assert strength / int(advice[1]) == pytest.approx(sun.irradiance, rel=1e-3)
    assert angle / int(advice[2]) == pytest.approx(sun.angular_diameter, rel=1e-3)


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
        params=["-ab", str(BOUNCES + 1), "-ad", "50000", "-aa", "0", "-lw", "2e-5"],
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
        return first_hits(boxes, origin[None], direction[None])[0][0]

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
        traces="shadows",
    )


@pytest.mark.parametrize("up", ["z", "y"])
def test_pbrt_by_formula(up):
    folder = bundle("pbrt", "--up", up)
    scene = (folder / "sky.pbrt").read_text()
    assert '"Scale -1 1 1"' in scene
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
        traces="shadows",
    )
