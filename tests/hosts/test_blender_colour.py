"""The extension and the bundle give the same colours in any working space, live and saved."""

import runpy
from pathlib import Path
from unittest import mock

import in_blender
import numpy as np
import pytest
import welkin
from conformance import CUBE, NORMALS, SKY, apart, irradiance, towards

VIEW = towards(30, 200)
PROBES = [(20 * VIEW, VIEW), (3 * NORMALS[0], -NORMALS[0])]
# Linear Rec.709 to ACEScg with Bradford's adaptation, to four places.
ACESCG = np.array([(0.6131, 0.3395, 0.0474), (0.0702, 0.9164, 0.0134), (0.0206, 0.1096, 0.8698)])


def live_and_saved(source, switch):
    """`switch` says when the working space becomes ACEScg, if the config has not made it so."""
    bpy, seen = in_blender.start(source == "extension"), []
    in_blender.add_boxes(bpy, CUBE)
    if switch == "before":
        bpy.ops.wm.set_working_color_space(working_space="ACEScg")
    if source == "extension":
        with mock.patch.object(bpy.app.timers, "register") as timer:
            in_blender.switch_on(bpy, SKY | {"resolution": 256})
        if switch == "after":
            timer.call_args.args[0]()  # timers run only in a window
    else:
        runpy.run_path("light/sky.py", run_name="__main__")
    if switch == "after":
        assert bpy.ops.wm.set_working_color_space(working_space="ACEScg") == {"FINISHED"}
        bpy.context.view_layer.update()
    for _ in range(2):
        seen.append([in_blender.render(bpy, *probe, samples=32) for probe in PROBES])
        bpy.ops.wm.save_as_mainfile(filepath=str(Path("saved.blend").resolve()))
        bpy.ops.wm.revert_mainfile()
    return np.array(seen)


@pytest.mark.parametrize(
    ("source", "switch"),
    [
        ("extension", "config"),
        ("extension", "before"),
        ("extension", "after"),
        ("rec709", "config"),
        ("rec2020", "before"),
        ("acescg", "config"),
        ("rec709", "after"),
    ],
)
def test_in_acescg(source, switch, monkeypatch):
    sky = welkin.Sky(**SKY)
    if switch == "config":
        monkeypatch.setenv("OCIO", "ocio://cg-config-latest")
    if source != "extension":
        sky.replace(color_space=source).export("blender", "light", width=256)
    expected = np.array([sky.radiance(VIEW), irradiance(sky, NORMALS[:1])[0] / np.pi]) @ ACESCG.T
    for seen in apart(live_and_saved, source, switch):
        assert seen * sky.figures["luminance_per_unit"] == pytest.approx(expected, rel=0.01)
