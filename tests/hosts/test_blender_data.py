"""What the extension keeps in a file's lamps, images and nodes as a user works. Nothing is rendered."""

import concurrent.futures
import functools
import json
import multiprocessing
import os
import sys
import warnings
from pathlib import Path
from unittest import mock

import in_blender
import numpy as np
import pytest
import welkin
from test_blender import panel_of
from test_weather import records, saved, text_of


@pytest.fixture(scope="module")
def blender():
    with concurrent.futures.ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        yield process


started = functools.cache(in_blender.start)


def play(name, folder):
    os.chdir(folder)
    bpy = started(True)
    in_blender.empty_file(bpy)
    settings = bpy.context.scene.world.welkin
    settings.resolution = 64
    globals()[name].scenario(bpy, settings)


def in_shared_blender(scenario):
    """Makes a test that is given `bpy` and the settings of a new file's world."""

    def test(blender):
        blender.submit(play, scenario.__name__, Path.cwd()).result()

    test.scenario = scenario
    return test


def suns(bpy, scene=None):
    bpy.context.view_layer.update()
    return [thing for thing in (scene or bpy.context.scene).objects if thing.type == "LIGHT"]


def assert_shows(bpy, sky, scene=None):
    """The scene's one lamp and its world's image are those of `sky`."""
    scene = scene or bpy.context.scene
    (lamp,), sun = suns(bpy, scene), sky.sun(for_image=True)
    assert not scene.world.welkin.message, scene.world.welkin.message
    np.testing.assert_allclose(np.array(lamp.matrix_basis)[:3, 2], sun.direction, atol=1e-4)
    np.testing.assert_allclose(np.array(lamp.data.color) * lamp.data.energy, sun.irradiance, rtol=1e-3)
    (image,) = [node.image for node in scene.world.node_tree.nodes if node.type == "TEX_ENVIRONMENT"]
    expected = np.roll(sky.image(64, parts="sky")[::-1], 16, axis=1)
    np.testing.assert_allclose(image.pixels[:], expected.ravel(), rtol=1e-3, atol=1e-6)


def weather_sky(time, path="site.epw"):
    if not Path(path).exists():
        saved(text_of(records()), path)
    return welkin.Sky(path, time=time)


@in_shared_blender
def test_a_weather_file_gives_the_zone_and_the_place(bpy, settings):
    sky = weather_sky("2026-06-21T09:00")
    in_blender.switch_on(bpy, {"use_time": True, "zone": "Asia/Tokyo", "hour": 9, "model": "all-weather"})
    settings.weather = "site.epw"
    assert_shows(bpy, sky)
    assert {"hour", "zone", "latitude", "longitude"} & {*panel_of(bpy)} == {"hour"}


@in_shared_blender
def test_a_preset_with_a_weather_file_keeps_its_model_and_its_moment(bpy, settings):
    sky = weather_sky("2026-06-21T09:00")
    for clock in [
        {},
        {"time": "2026-06-21T03:00-05:00"},
        {"time": "2026-06-21T17:00", "timezone": "Asia/Tokyo"},
    ]:
        preset = {"format": 1, "weather": "site.epw", "time": "2026-06-21T09:00"} | clock
        Path("site.json").write_text(json.dumps(preset))
        bpy.ops.welkin.open_preset(filepath="site.json")
        assert_shows(bpy, sky)


@in_shared_blender
def test_opening_a_weather_file_keeps_the_date_and_hour(bpy, settings):
    sky = weather_sky("2026-06-22T10:00")
    settings.date, settings.hour = "2026-06-22", 10
    bpy.ops.welkin.open_preset(filepath="site.epw")
    assert_shows(bpy, sky)


@in_shared_blender
def test_only_the_models_own_parameters_are_passed(bpy, settings):
    library = sys.modules[f"{in_blender.EXTENSION}.welkin"]
    weather_sky("2026-06-21T09:00").bake("map.hdr", 64)
    settings.map, settings.enabled = "map.hdr", True
    with mock.patch.object(
        library.Sky, "_prepare", autospec=True, side_effect=library.Sky._prepare
    ) as prepare:
        for change in [{"use_time": True}, {"weather": "site.epw"}, {"use_time": False}]:
            for model in welkin.parameters()["model"].words:
                in_blender.switch_on(bpy, change | {"model": model})
    assert prepare.called
    for values in (call.args[2] for call in prepare.call_args_list):
        assert all(values["model"] in welkin.parameters()[name].models for name in values if name != "model")
        assert "time" in values or not {"latitude", "longitude", "timezone"} & values.keys()


@in_shared_blender
def test_it_displaces_outputs_that_are_for_one_engine(bpy, settings):
    tree = bpy.context.scene.world.node_tree
    own = {"CYCLES": tree.nodes["World Output"], "EEVEE": tree.nodes.new("ShaderNodeOutputWorld")}
    for engine, node in own.items():
        node.target = engine
    own["EEVEE"].is_active_output = settings.enabled = True
    assert [tree.get_output_node(engine).label for engine in own] == ["Welkin: Output"] * 2
    own["EEVEE"].name, settings.enabled = "Renamed", False
    assert {engine: tree.get_output_node(engine) for engine in own} == own
    assert own["EEVEE"].is_active_output


@in_shared_blender
def test_switching_off_leaves_no_data_but_a_copys(bpy, settings):
    settings.enabled = True
    copy = bpy.context.scene.world.copy()
    settings.enabled = False
    assert suns(bpy) == []
    bpy.context.scene.world = copy
    assert_shows(bpy, welkin.Sky())
    copy.welkin.enabled = False
    assert [*bpy.data.images, *bpy.data.lights, *bpy.data.objects] == []


@in_shared_blender
def test_the_clamps_rise_with_the_light_and_come_back(bpy, settings):
    scene = bpy.context.scene
    scene.cycles.sample_clamp_indirect = 3

    def limits():
        bpy.context.view_layer.update()
        return [
            scene.cycles.sample_clamp_indirect,
            scene.eevee.clamp_surface_indirect,
            settings.id_data.sun_threshold,
        ]

    settings.enabled = True
    assert limits() == [3, 10, 10]
    settings.exposure_auto, settings.exposure = False, 0
    factor = limits()[0] / 3
    assert 2**13 <= factor <= 2**14  # sunlit white is about 30,000
    assert limits() == [3 * factor, 10 * factor, 10 * factor]
    scene.world = bpy.data.worlds.new("Plain")
    assert limits()[:2] == [3, 10]
    scene.world, settings.enabled = settings.id_data, False
    assert limits() == [3, 10, 10]


def move_to_a_collection(bpy, lamp):
    lights = bpy.data.collections.new("Lights")
    bpy.context.scene.collection.children.link(lights)
    bpy.context.scene.collection.objects.unlink(lamp)
    lights.objects.link(lamp)


@in_shared_blender
def test_a_lamp_leaves_with_its_world_from_any_collection(bpy, settings):
    scene, settings.enabled = bpy.context.scene, True
    move_to_a_collection(bpy, *suns(bpy))
    scene.world = bpy.data.worlds.new("Plain")
    assert suns(bpy) == []
    scene.world = settings.id_data
    assert_shows(bpy, welkin.Sky())


@in_shared_blender
def test_a_deleted_world_takes_its_lamp_along(bpy, settings):
    settings.enabled = True
    bpy.ops.wm.save_as_mainfile(filepath=str(Path("saved.blend").resolve()))
    bpy.ops.wm.revert_mainfile()
    own = suns(bpy)[0].copy()
    bpy.context.scene.collection.objects.link(own)
    bpy.data.worlds.remove(bpy.context.scene.world)
    assert suns(bpy) == [own]


@in_shared_blender
def test_a_deleted_lamp_or_image_comes_back(bpy, settings):
    settings.enabled = True
    for kind in (bpy.data.objects, bpy.data.images):
        bpy.context.view_layer.update()
        kind.remove(*kind)
        assert_shows(bpy, welkin.Sky())


@in_shared_blender
def test_a_world_may_be_set_up_before_a_scene_takes_it(bpy, _):
    world = bpy.data.worlds.new("Later")
    world.welkin.resolution, world.welkin.enabled, world.welkin.sun_elevation = 64, True, 5
    assert suns(bpy) == []
    bpy.context.scene.world = world
    assert_shows(bpy, welkin.Sky(sun_elevation=5))


@in_shared_blender
def test_the_users_changes_to_the_lamp_are_kept(bpy, settings):
    settings.enabled = True
    (lamp,) = suns(bpy)
    move_to_a_collection(bpy, lamp)
    lamp.name, lamp.rotation_mode = "Key", "XYZ"
    spare = settings.id_data.copy()
    settings.sun_azimuth = 90
    assert_shows(bpy, welkin.Sky(sun_azimuth=90))
    assert suns(bpy) == bpy.data.collections["Lights"].objects[:] == [bpy.data.objects["Key"]]
    bpy.context.scene.world = spare
    assert_shows(bpy, welkin.Sky())


@in_shared_blender
def test_copies_of_a_scene(bpy, settings):
    first, settings.enabled = bpy.context.scene, True
    move_to_a_collection(bpy, *suns(bpy))
    for kind in ("FULL_COPY", "LINK_COPY", "EMPTY"):
        bpy.context.window.scene = first
        bpy.ops.scene.new(type=kind)
        second = bpy.context.scene
        assert second != first
        second.world = second.world or first.world
        assert_shows(bpy, welkin.Sky())
        if second.world == first.world:
            second.world = first.world.copy()
        second.world.welkin.sun_azimuth = 90
        assert_shows(bpy, welkin.Sky(sun_azimuth=90))
        assert_shows(bpy, welkin.Sky(), first)


@in_shared_blender
def test_undo_and_redo(bpy, settings):
    bpy.ops.ed.undo_push()
    for name, value in [("enabled", True), ("sun_elevation", 10), ("enabled", False)]:
        setattr(settings, name, value)
        bpy.ops.ed.undo_push()
    undo, redo = bpy.ops.ed.undo, bpy.ops.ed.redo
    for step, elevation in [(undo, 10), (undo, 45), (undo, None), (redo, 45), (redo, 10), (redo, None)]:
        step()
        if elevation:
            assert_shows(bpy, welkin.Sky(sun_elevation=elevation))
        else:
            assert suns(bpy) == []


@in_shared_blender
def test_a_file_written_without_its_pixels_is_drawn_on_opening(bpy, settings):
    """As an autosave is."""
    settings.enabled, path = True, str(Path("recovered.blend").resolve())
    with mock.patch(f"{in_blender.EXTENSION}.pictures.pack"):
        bpy.ops.wm.save_as_mainfile(filepath=path)
    bpy.ops.wm.open_mainfile(filepath=path)
    assert_shows(bpy, welkin.Sky())


@in_shared_blender
def test_drivers_and_edited_keys_act_without_a_change_of_frame(bpy, settings):
    settings.enabled = True
    handle = bpy.data.objects.new("Handle", None)
    bpy.context.scene.collection.objects.link(handle)
    driver = settings.driver_add("sun_azimuth").driver
    driver.type, target = "SUM", driver.variables.new().targets[0]
    target.id, target.data_path = handle, "location.x"
    handle.location.x = 70
    assert_shows(bpy, welkin.Sky(sun_azimuth=70))
    settings.driver_remove("sun_azimuth")
    settings.sun_azimuth = 180
    settings.keyframe_insert("sun_elevation")
    bpy.context.view_layer.update()
    settings.sun_elevation = 20
    assert_shows(bpy, welkin.Sky(sun_elevation=20))
    action = settings.id_data.animation_data.action
    action.layers[0].strips[0].channelbags[0].fcurves[0].keyframe_points[0].co.y = 30
    assert_shows(bpy, welkin.Sky(sun_elevation=30))


@in_shared_blender
def test_a_relative_path_follows_the_file(bpy, settings):
    here, sky = Path.cwd(), weather_sky("2026-06-21T15:00")
    (here / "other").mkdir()
    bpy.ops.wm.save_as_mainfile(filepath=str(here / "first.blend"))
    with warnings.catch_warnings(record=True) as told:
        in_blender.switch_on(bpy, {"model": "all-weather", "weather": "//site.epw"})
    assert not told
    bpy.ops.wm.save_as_mainfile(filepath=str(here / "other/copy.blend"), copy=True)
    assert settings.weather == "//site.epw"
    bpy.ops.wm.save_as_mainfile(filepath=str(here / "other/second.blend"))
    assert settings.weather == "//../site.epw"
    bpy.ops.wm.open_mainfile(filepath=str(here / "other/copy.blend"))
    bpy.context.scene.world.welkin.hour = 9
    assert_shows(bpy, sky.replace(time="2026-06-21T09:00"))


@in_shared_blender
def test_each_preset_gives_the_librarys_sky(bpy, settings):
    for name in welkin.presets():
        bpy.ops.welkin.use_preset(name=name)
        assert_shows(bpy, welkin.Sky(name))


@in_shared_blender
def test_a_number_behind_auto_starts_at_a_typical_value(bpy, settings):
    settings.enabled = True
    for name in ("air_height", "stratospheric_depth"):
        parameter, shown = welkin.parameters()[name], settings.bl_rna.properties[name]
        assert {name, f"{name}_auto"} <= set(panel_of(bpy))
        assert getattr(settings, name) == pytest.approx(parameter.start)
        assert (shown.soft_min, shown.soft_max) == pytest.approx(parameter.slider)
    settings.sun_elevation, settings.air_height, settings.stratospheric_depth = 1, 5, 0.05
    settings.air_height_auto = settings.stratospheric_depth_auto = False
    sky = welkin.Sky(sun_elevation=1, air_height=5, stratospheric_depth=0.05)
    assert settings.exposure == pytest.approx(sky.figures["exposure_ev100"], abs=1e-4)
