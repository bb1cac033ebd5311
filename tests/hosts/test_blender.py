"""The extension, installed from its zip, judged by what it renders."""

from pathlib import Path
from unittest import mock

import in_blender
import numpy as np
import pytest
import welkin
from conformance import SKY, apart, conforms, towards

LOOK = (np.zeros(3), towards(30, 200))


def pixel(sky):
    return sky.radiance(LOOK[1]) / sky.figures["luminance_per_unit"]


def test_it_lights_the_scene():
    conforms(in_blender.measure, {"values": SKY}, shows_sun=True)


def save_twice():
    bpy = in_blender.start(True)
    for values in [{"sun_elevation": 3}, SKY | {"resolution": 512}]:
        in_blender.switch_on(bpy, values)
        bpy.ops.wm.save_as_mainfile(filepath=str(Path("saved.blend").resolve()))


def test_a_saved_file_needs_no_add_on():
    apart(save_twice)
    conforms(in_blender.measure, {"blend": "saved.blend"}, shows_sun=True)


def switch_on_and_off():
    bpy = in_blender.start(True)
    world = bpy.context.scene.world
    tree = world.node_tree
    tree.nodes["Background"].inputs["Color"].default_value = (0.1, 0.2, 0.3, 1)

    def state():
        return (
            sorted(node.name for node in tree.nodes),
            len(tree.links),
            world.cycles.sampling_method,
            len(bpy.context.scene.objects),
        )

    own = in_blender.render(bpy, *LOOK, samples=1)
    before = state()
    settings = in_blender.switch_on(bpy, SKY)
    ours = in_blender.render(bpy, *LOOK, samples=1)
    bpy.context.scene.world = world.copy()
    in_blender.switch_on(bpy, {"sun_elevation": 2})
    assert sum(thing.type == "LIGHT" for thing in bpy.context.scene.objects) == 1
    bpy.context.scene.world = world
    assert in_blender.render(bpy, *LOOK, samples=1) == pytest.approx(ours)
    assert [thing for thing in bpy.context.scene.objects if thing.type == "LIGHT"] == [world["welkin_lamp"]]
    settings.enabled = False
    assert state() == before
    return own, ours, in_blender.render(bpy, *LOOK, samples=1)


def test_the_users_own_world_comes_back_and_a_copy_is_independent():
    own, ours, restored = apart(switch_on_and_off)
    assert ours == pytest.approx(pixel(welkin.Sky(**SKY)), rel=0.01)
    assert own == pytest.approx([0.1, 0.2, 0.3], rel=0.01)
    assert restored == pytest.approx(own)


def animate():
    bpy = in_blender.start(True)
    settings = in_blender.switch_on(
        bpy,
        {
            "latitude": 52.5,
            "longitude": 13.4,
            "zone": "Europe/Berlin",
            "date": "2024-06-21",
            "use_time": True,
        },
    )
    for frame, hour in [(3, 21), (1, 17)]:
        settings.hour = hour
        settings.keyframe_insert("hour", frame=frame)
    bpy.context.scene.frame_end = 3
    in_blender.aim(bpy, *LOOK, samples=1)
    bpy.ops.render.render(animation=True)
    settings.date = "June"
    assert "year-month-day" in settings.message
    return [in_blender.pixels_of(bpy, f"frame{frame:04}.exr") for frame in (1, 2, 3)]


def test_a_keyframed_hour_moves_the_sun_under_one_exposure():
    first = welkin.Sky(latitude=52.5, longitude=13.4, time="2024-06-21T17:00+02:00")
    for seen, hour in zip(apart(animate), (17, 19, 21), strict=True):
        assert seen == pytest.approx(
            pixel(
                first.replace(time=f"2024-06-21T{hour}:00+02:00", exposure=first.figures["exposure_ev100"])
            ),
            rel=0.01,
        )


def panel_of(bpy):
    """The properties that it shows, all of which exist."""
    layout = mock.MagicMock()
    layout.row.return_value, layout.panel.return_value = layout, (layout, layout)
    bpy.types.WORLD_PT_welkin.draw(mock.Mock(layout=layout), bpy.context)
    shown = [call.args[1] for call in layout.prop.call_args_list]
    assert all(hasattr(bpy.context.scene.world.welkin, name) for name in shown)
    return shown


def use_presets():
    bpy = in_blender.start(True)
    seen = {}
    for name in welkin.presets():
        bpy.ops.welkin.use_preset(name=name)
        assert ("cie_type" in panel_of(bpy)) == (name == "overcast")
        seen[name] = in_blender.render(bpy, *LOOK, samples=1)
    welkin.Sky(time="2024-01-05T10:30-03:00", latitude=-33, longitude=-70, model="all-weather").save(
        "site.json"
    )
    bpy.ops.welkin.open_preset(filepath="site.json")
    assert "hour" in panel_of(bpy)
    return seen | {"site.json": in_blender.render(bpy, *LOOK, samples=1)}


def test_presets():
    for name, seen in apart(use_presets).items():
        assert seen == pytest.approx(pixel(welkin.Sky(name)), rel=0.02), name
