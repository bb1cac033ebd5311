"""The extension, installed from its zip, judged by what it renders."""

import runpy
from pathlib import Path
from unittest import mock

import in_blender
import numpy as np
import pytest
import welkin
from conformance import CUBE, SKY, apart, conforms, towards
from conftest import LUMINANCE, write_exr

LOOK = (np.zeros(3), towards(30, 200))
SUNSET = (12, 5, -2, -9)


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


def animate_the_hour():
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
    settings.exposure_auto, settings.exposure = False, 13
    for frame, hour in [(3, 21), (1, 17)]:
        settings.hour = hour
        settings.keyframe_insert("hour", frame=frame)
    bpy.context.scene.frame_end = 3
    in_blender.aim(bpy, *LOOK, samples=1)
    bpy.ops.render.render(animation=True)
    settings.date = "June"
    assert "year-month-day" in settings.message
    return [in_blender.pixels_of(f"frame{frame:04}.exr") for frame in (1, 2, 3)]


def test_a_keyframed_hour_moves_the_sun_under_a_fixed_exposure():
    first = welkin.Sky(latitude=52.5, longitude=13.4, time="2024-06-21T17:00+02:00")
    for seen, hour in zip(apart(animate_the_hour), (17, 19, 21), strict=True):
        assert seen == pytest.approx(
            pixel(first.replace(time=f"2024-06-21T{hour}:00+02:00", exposure=13)),
            rel=0.01,
        )


def sunset(blur):
    """As an animation, and then as a farm renders it: single frames, in any order."""
    bpy = in_blender.start(True)
    scene, settings = bpy.context.scene, in_blender.switch_on(bpy, {"resolution": 256})
    for frame, elevation in enumerate(SUNSET, 1):
        settings.sun_elevation = elevation
        settings.keyframe_insert("sun_elevation", frame=frame)
    scene.frame_end, scene.render.use_persistent_data, scene.render.use_motion_blur = len(SUNSET), True, blur
    in_blender.add_boxes(bpy, [((5, 5, 5), (6, 6, 6))])
    in_blender.aim(bpy, *LOOK, samples=1)
    bpy.ops.render.render(animation=True)
    frames, singles = (
        [in_blender.pixels_of(f"frame{frame:04}.exr") for frame in range(1, len(SUNSET) + 1)],
        {},
    )
    # With each number of skies between two renders, a new image might take the place of the last one.
    for edits, frame in enumerate((4, 1, 3, 2)):
        for _ in range(edits):
            settings.ozone = settings.ozone
        scene.frame_set(frame)
        singles[frame] = in_blender.render(bpy, *LOOK, samples=1)
    return frames, singles, [image.name for image in bpy.data.images if image.type != "RENDER_RESULT"]


@pytest.mark.parametrize("blur", [False, True])
def test_with_persistent_data_the_sky_and_its_exposure_depend_only_on_the_frame(blur):
    frames, singles, images = apart(sunset, blur)
    for frame, (seen, elevation) in enumerate(zip(frames, SUNSET, strict=True), 1):
        assert seen == pytest.approx(pixel(welkin.Sky(sun_elevation=elevation)), rel=0.01)
        assert singles[frame] == pytest.approx(seen, rel=1e-3)
    assert 0.01 < frames[-1] @ LUMINANCE < frames[0] @ LUMINANCE < 1
    assert images == ["Welkin Sky"]


def across_the_horizon(values):
    bpy = in_blender.start(True)
    in_blender.switch_on(bpy, values)
    horizon = welkin.Sky(**values).figures["horizon_elevation"]
    in_blender.render(bpy, np.zeros(3), towards(horizon, 180), samples=4, size=100, field_of_view=1)
    return in_blender.picture_of("frame.exr") @ LUMINANCE


@pytest.mark.parametrize("values", [{"sun_elevation": 0}, {"sun_elevation": -1.7, "altitude": 3000}])
def test_a_setting_sun_stands_on_the_horizon(values):
    """A pixel is 0.01 degrees, and the horizon is between rows 49 and 50."""
    picture, sky = apart(across_the_horizon, values), welkin.Sky(**values)
    beside, through = picture[:, 2], picture[:, 50]
    assert beside[52] == pytest.approx(beside[60], rel=0.01)
    assert beside[47] == pytest.approx(beside[44], rel=0.1)
    assert np.argmax(abs(np.diff(beside))) == np.argmax(-np.diff(through)) == 49
    disc = (picture[:52] - picture[:52, 2:3]).sum() * np.radians(0.01) ** 2
    assert disc == pytest.approx(sky.sun(for_image=True).irradiance @ LUMINANCE, rel=0.03)


def under_a_map(sky):
    """The top of a cube, under Blender's own node, the extension and a bundle."""
    bpy, pictures = in_blender.start(True), []

    def look():
        in_blender.render(bpy, (0, 0, 3), (0, 0, -1), samples=4, size=48, field_of_view=10)
        pictures.append(in_blender.picture_of("frame.exr") @ LUMINANCE)

    in_blender.add_boxes(bpy, CUBE)
    tree = bpy.context.scene.world.node_tree
    node = tree.nodes.new("ShaderNodeTexEnvironment")
    node.image = bpy.data.images.load(sky)
    tree.links.new(node.outputs[0], tree.nodes["Background"].inputs[0])
    look()
    bpy.context.scene.world = bpy.data.worlds.new("Extension")
    bpy.ops.welkin.open_preset(filepath=sky)
    look()
    bpy.context.scene.world = bpy.data.worlds.new("Bundle")
    runpy.run_path("light/sky.py", run_name="__main__")
    look()
    return [picture.std() / picture.mean() for picture in pictures]


def test_a_map_is_no_noisier_than_in_blenders_own_node():
    write_exr("map.exr", welkin.Sky(**SKY).image(1024)[..., :3])
    welkin.Sky("map.exr").export("blender", "light")
    own, *ours = apart(under_a_map, str(Path("map.exr").resolve()))
    print("noise, as a multiple of that of Blender's node:", np.array(ours) / own)
    assert max(ours) < 1.2 * own


def test_bounced_light_survives_an_exposure_in_physical_units():
    conforms(in_blender.measure, {"values": SKY | {"exposure_auto": False, "exposure": 0}}, unit=1.2)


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


def open_an_old_file():
    bpy = in_blender.start(True)
    bpy.ops.wm.open_mainfile(filepath=str(Path(__file__).with_name("saved-by-0.1.blend")))
    scene, seen = bpy.context.scene, []
    for name, frame in [("Site", 1), ("Keyed exposure", 1), ("Keyed exposure", 2), ("Wired", 1)]:
        scene.world = bpy.data.worlds[name]
        scene.frame_set(frame)
        seen.append(in_blender.render(bpy, *LOOK, samples=1))
        assert sum(thing.type == "LIGHT" for thing in scene.objects) == 1
    assert scene.world.cycles.sample_map_resolution == 512
    return seen


def test_a_file_of_the_first_release_keeps_its_meaning():
    """Its worlds have a time and a fixed exposure; keys on the exposure, with Auto on; and the user's
    own node, which turns every ray to the north."""
    site, first, second, wired = apart(open_an_old_file)
    berlin = welkin.Sky(
        latitude=52.5, longitude=13.4, time="2024-06-21T17:00+02:00", turbidity=4, exposure=13
    )
    assert site == pytest.approx(pixel(berlin), rel=0.02)
    assert first == pytest.approx(pixel(welkin.Sky(sun_elevation=20, exposure=15)), rel=0.02)
    assert second == pytest.approx(8 * first)
    sky = welkin.Sky(sun_azimuth=60)
    assert wired == pytest.approx(sky.radiance([0, 1, 1]) / sky.figures["luminance_per_unit"], rel=0.02)
