import shutil
from pathlib import Path

import in_mitsuba
import numpy as np
import pytest
import welkin
from conformance import CUBE, GROUND_AND_POLE, SKY, apart, conforms, irradiance, mesh
from conftest import BUILD, LUMINANCE, read_exr, write_exr
from conftest import welkin as command

UP = np.array([0, 0, 1.0])


@pytest.mark.parametrize(
    ("variant", "up", "absolute"),
    [
        ("scalar_rgb", "z", False),
        ("scalar_spectral", "y", True),
        ("llvm_ad_rgb", "y", False),
        ("llvm_ad_spectral", "z", False),
    ],
)
def test_one_call_lights_any_variant(variant, up, absolute):
    conforms(
        in_mitsuba.measure,
        {"variant": variant, "up": up, "absolute": absolute},
        up,
        absolute,
        shows_sun=variant.startswith("scalar"),
    )


def edited_in_xml():
    mi = in_mitsuba.variant("scalar_rgb")
    from welkin import mitsuba

    mitsuba.register()
    Path("scenes").mkdir()
    Path("scenes/sky.json").write_text('{"format": 1, "sun_elevation": 20, "aerosol_depth": 0.5}')
    Path("scenes/scene.xml").write_text("""<scene version="3.0.0"><emitter type="welkin" id="sky">
        <string name="preset" value="sky.json"/><integer name="ozone" value="200"/>
        <rgb name="ground_albedo" value="0.1, 0.2, 0.3"/>
        <boolean name="absolute" value="true"/></emitter></scene>""")
    emitter = mi.load_file("scenes/scene.xml").emitters()[0]
    down = mi.SurfaceInteraction3f()
    down.wi = UP
    before, parameters = np.array(emitter.eval(down)), mi.traverse(emitter)
    parameters["sun_elevation"] = 200
    with pytest.raises(RuntimeError, match="from -90 to 90"):
        parameters.update()
    parameters["sun_elevation"], parameters["turbidity"] = 50, 3
    parameters.update()
    return before, np.array(emitter.eval(down))


def test_the_native_emitter_loads_from_xml_and_follows_changes():
    before, after = apart(edited_in_xml)
    sky = welkin.Sky("scenes/sky.json", ozone=200, ground_albedo=[0.1, 0.2, 0.3])
    assert before == pytest.approx(sky.radiance(-UP), rel=1e-4)
    assert after == pytest.approx(sky.replace(sun_elevation=50, turbidity=3).radiance(-UP), rel=1e-4)


def lowered_from_a_time():
    mi = in_mitsuba.variant("scalar_rgb")
    from welkin import mitsuba

    sky = welkin.Sky(time="2024-06-21T16:00Z", latitude=52, longitude=13)
    parameters = mi.traverse(mi.load_dict(mitsuba.emitters(sky)["welkin"]))
    before = parameters["sun_elevation"]
    parameters["sun_elevation"] = 20
    parameters.update()
    return [before, parameters["sun_azimuth"]], [sky.figures["sun_elevation"], sky.figures["sun_azimuth"]]


def test_traverse_starts_from_where_a_time_put_the_sun():
    shown, true = apart(lowered_from_a_time)
    assert shown == pytest.approx(true)


def brightened_after_its_file_has_gone():
    mi = in_mitsuba.variant("scalar_rgb")
    from welkin import mitsuba

    mitsuba.register()
    emitter = mi.load_dict({"type": "welkin", "map": "map.exr", "absolute": True})
    Path("map.exr").unlink()
    parameters, down = mi.traverse(emitter), mi.SurfaceInteraction3f()
    parameters["gain"], down.wi = 3, UP
    parameters.update()
    return np.array(emitter.eval(down))


def test_a_change_does_not_read_the_map_again():
    write_exr("map.exr", np.full((4, 8, 3), 2))
    assert apart(brightened_after_its_file_has_gone) == pytest.approx([6, 6, 6], rel=1e-4)


def traced_from_the_light():
    mi = in_mitsuba.variant("scalar_rgb")
    from welkin import mitsuba

    scene = in_mitsuba.scene_of(mi, mitsuba.emitters(welkin.Sky(**SKY), absolute=True), CUBE, "ptracer")
    return np.array(
        mi.render(scene, sensor=in_mitsuba.camera(mi, 3 * UP, -UP, field_of_view=45), spp=4096)
    ).mean((0, 1))


def test_paths_can_start_at_the_light():
    assert np.pi * apart(traced_from_the_light) @ LUMINANCE == pytest.approx(
        irradiance(welkin.Sky(**SKY), UP[None])[0] @ LUMINANCE, rel=0.02
    )


def with_another_version():
    mi = in_mitsuba.variant("scalar_rgb")
    from welkin import mitsuba

    Path("other/plugins").mkdir(parents=True)
    plugin = (BUILD / "lib/mitsuba/plugins/welkin.so").read_bytes()
    Path("other/plugins/welkin.so").write_bytes(plugin.replace(mi.MI_VERSION.encode(), b"3.0.0"))
    mi.file_resolver().prepend(str(Path("other").resolve()))
    with pytest.raises(RuntimeError, match="built for Mitsuba 3.0.0"):
        mi.load_dict({"type": "welkin"})
    shutil.rmtree("other")
    mi.MI_VERSION = "3.99.0"
    with pytest.raises(welkin.Error, match="but this is 3.99.0"):
        mitsuba.emitters(welkin.Sky())
    return list(mitsuba.emitters(welkin.Sky(), native=False))


def test_another_version_of_mitsuba_is_refused():
    assert apart(with_another_version) == ["welkin_sky", "welkin_sun"]


def rendered_by_mitsuba():
    mi = in_mitsuba.variant("scalar_rgb")
    from welkin import mitsuba

    # Baked, so that Mitsuba does its own sampling.
    emitters = mitsuba.emitters(welkin.Sky(model="preetham", **SKY), absolute=True, native=False)
    shape = {
        "type": "obj",
        "filename": "boxes.obj",
        "face_normals": True,
        "bsdf": {"type": "diffuse", "reflectance": 0.6},
    }
    scene = mi.load_dict({"type": "scene", "integrator": {"type": "path"}, "shape": shape, **emitters})
    film = {"type": "hdrfilm", "width": 64, "height": 64, "rfilter": {"type": "box"}}
    sensor = {
        "type": "perspective",
        "fov": 45,
        "to_world": mi.ScalarTransform4f().look_at([-7, -9, 5], [0, 0, 2], UP),
        "film": film,
    }
    return np.array(mi.render(scene, sensor=mi.load_dict(sensor), spp=2048))


def test_the_viewers_path_tracer_agrees_with_mitsubas():
    vertices, triangles = mesh([*GROUND_AND_POLE, ((1, -3, 0), (2, 3, 3)), ((-2, -3, 3), (2, 3, 3.3))])
    Path("boxes.obj").write_text(
        "".join(
            f"{kind} {a} {b} {c}\n"
            for kind, rows in [("v", vertices), ("f", triangles + 1)]
            for a, b, c in rows
        )
    )
    flags = "--scene boxes.obj --up z --no-ground --camera -7,-9,5 --target 0,0,2 --width 64 --height 64"
    command(
        "render",
        *flags.split(),
        "--samples",
        256,
        "--model",
        "preetham",
        *(f"--{name.replace('_', '-')}={value}" for name, value in SKY.items()),
        "--absolute",
        "-o",
        "ours.exr",
    )
    ours, theirs = (
        image.reshape(8, 8, 8, 8, 3).mean((1, 3))
        for image in (read_exr("ours.exr")[0], apart(rendered_by_mitsuba))
    )
    print("worst block, %:", 100 * abs(ours / theirs - 1).max())
    assert ours == pytest.approx(theirs, rel=0.02)
