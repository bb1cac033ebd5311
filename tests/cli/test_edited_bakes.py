"""A baked EXR opens as its sky, unless another program has changed its pixels."""

import json
import shutil
from pathlib import Path

import numpy as np
import OpenEXR
import pytest
import welkin as library
from conftest import ROOT, bake, evaluate, info, read_exr, refusal, run, welkin

RELEASED = ROOT / "tests/presets/bakes-0.1"
PROJECTIONS = ["latlong", "equal-area", "cube", "fisheye"]
SKY = ["--model", "preetham", "--sun-azimuth", 60]
ANGLES = [(elevation, azimuth) for elevation in (12, 70) for azimuth in (0, 100, 200, 300)]


def save_again(source, edit=lambda pixels: pixels, **attributes):
    """As edited.exr, with all of its attributes."""
    image = OpenEXR.File(str(source))
    pixels = image.channels()["RGB"].pixels
    OpenEXR.File(image.header() | attributes, {"RGB": edit(pixels).astype(pixels.dtype)}).write("edited.exr")


def preset(*sky):
    return json.loads(run("export", *sky, "--to", "preset", "-o", "-").stdout)


def opened_as_map():
    """The preset that edited.exr opens as, with its one line of warning."""
    result = run("export", "edited.exr", "--to", "preset", "-o", "map.json")
    assert (result.returncode, result.stderr.count("\n")) == (0, 1)
    assert "warning: 'edited.exr' opens as a map" in result.stderr
    assert info("map.json")["model"] == "environment"
    return "map.json"


@pytest.mark.parametrize("flags", ["", "--half --no-sun", "--absolute --projection cube"])
def test_a_bake_that_is_only_saved_again_is_still_its_sky(flags):
    welkin("bake", *SKY, *flags.split(), "--width", 64, "-o", "sky.exr")
    save_again("sky.exr", compression=OpenEXR.PIZ_COMPRESSION, owner="me")
    assert info("edited.exr") == info("sky.exr") == info(*SKY)


def test_one_painted_pixel_makes_it_a_map_at_the_same_exposure():
    def paint(pixels):
        pixels[3, 5] *= 1.5
        return pixels

    welkin("bake", *SKY, "--no-sun", "--color-space", "acescg", "--width", 64, "-o", "sky.exr")
    save_again("sky.exr", paint)
    welkin("bake", opened_as_map(), "--width", 64, "-o", "again.exr")
    assert read_exr("again.exr")[0] == pytest.approx(read_exr("edited.exr")[0], rel=1e-3)


@pytest.mark.parametrize("projection", PROJECTIONS)
def test_a_graded_bake_lights_as_its_pixels_do(projection):
    welkin("bake", *SKY, "--projection", projection, "--width", 128, "-o", "sky.exr")
    save_again("sky.exr", lambda pixels: pixels * [0.5, 0.25, 1])
    angles = ANGLES + [(-40, 20)] * (projection != "fisheye")
    assert evaluate(angles, opened_as_map()) == pytest.approx(
        evaluate(angles, *SKY) * [0.5, 0.25, 1], rel=0.02
    )
    lux = info("--map", "sky.exr")["global_horizontal_lux"]
    assert lux == pytest.approx(info(*SKY)["global_horizontal_lux"], rel=0.02)


def test_a_graded_render_still_gives_its_sky():
    welkin("render", *SKY, "--width", 8, "--height", 4, "--samples", 1, "--device", "cpu", "-o", "scene.exr")
    save_again("scene.exr", lambda pixels: pixels / 2)
    assert info("edited.exr") == info(*SKY)


@pytest.mark.parametrize("name", [*PROJECTIONS, "twilight", "render"])
def test_a_released_bake_opens_as_its_sky(name):
    saved = json.loads(read_exr(RELEASED / f"{name}.exr")[1]["welkin:preset"])
    del saved["format"]
    assert preset(RELEASED / f"{name}.exr").items() >= saved.items()


@pytest.mark.parametrize("name", PROJECTIONS)
def test_a_released_bake_that_is_saved_again_is_judged_by_its_pixels(name):
    original = RELEASED / f"{name}.exr"
    save_again(original, compression=OpenEXR.PIZ_COMPRESSION)
    # Only the lat-long has the sun. The others cannot be told from bakes whose sun was painted out.
    if name == "latlong":
        assert preset("edited.exr") == preset(original)
    else:
        assert info(opened_as_map())["global_horizontal_lux"] == pytest.approx(
            info("--map", original)["global_horizontal_lux"]
        )
    save_again(original, lambda pixels: pixels * 0.9)
    # These bakes are so small that their pixels blur the sky, so it is compared where it is smooth.
    graded, sky = (bake(path, "--no-sun", "--width", 16) for path in (opened_as_map(), original))
    assert graded[1, 7:15] == pytest.approx(0.9 * sky[1, 7:15], rel=0.04)
    assert graded[7] == pytest.approx(0.9 * sky[7] * (name != "fisheye"), rel=0.04)


def test_a_released_bake_whose_sun_was_clamped_is_a_map():
    original = RELEASED / "latlong.exr"
    save_again(original, lambda pixels: np.minimum(pixels, pixels.max() / 2))
    lux = [info(*sky)["global_horizontal_lux"] for sky in ([opened_as_map()], ["--map", original])]
    assert lux[0] < 0.9 * lux[1]


@pytest.mark.parametrize("projection", PROJECTIONS)
def test_the_few_pixels_of_the_sun_count_in_a_large_bake_with_no_digest(projection):
    def save_without_digest(source, most=np.inf):
        pixels, header = read_exr(source)
        kept = {
            name: value
            for name, value in header.items()
            if name not in ("welkin:pixels", "welkin:projection")
        }
        OpenEXR.File(kept, {"RGB": np.minimum(pixels, most).astype(np.float32)}).write("edited.exr")

    sky = [*SKY, "--projection", projection, "--width", {"latlong": 1024, "cube": 128}.get(projection, 520)]
    welkin("bake", *sky, "-o", "sky.exr")
    save_without_digest("sky.exr")
    assert info("edited.exr") == info(*SKY)
    save_without_digest("sky.exr", 20)
    assert info(opened_as_map())["global_horizontal_lux"] < 0.5 * info(*SKY)["global_horizontal_lux"]
    welkin("bake", *sky, "--no-sun", "-o", "dome.exr")
    save_without_digest("dome.exr")
    opened_as_map()


@pytest.mark.parametrize("name", ["cube.exr", "cube.hdr"])
def test_a_cube_with_y_up_reads_back_upright(name):
    library.Sky(model="preetham", sun_azimuth=60, up="y").bake(name, 64, "cube")
    angles = [*ANGLES, (-40, 20)]
    assert evaluate(angles, "--map", name) == pytest.approx(evaluate(angles, *SKY), rel=0.03)


@pytest.mark.parametrize("host", ["blender", "luxcore", "mitsuba", "usd"])
def test_a_graded_image_from_a_bundle_is_turned_back_pixel_for_pixel(host):
    welkin("export", *SKY, "--to", host, "--width", 64, "-o", "bundle")
    save_again("bundle/sky.exr", lambda pixels: pixels / 2)
    expected = bake(*SKY, "--no-sun", "--width", 64) / 2
    assert bake(opened_as_map(), "--width", 64) == pytest.approx(expected, rel=1e-3)


def test_axes_that_are_not_at_right_angles_are_refused():
    welkin("bake", *SKY, "--width", 16, "-o", "sky.exr")
    save_again("sky.exr", **{"welkin:axes": "1 0 0 1 0 0 0 0 1"})
    assert "welkin:axes must be three unit vectors" in refusal("info", "--map", "edited.exr")


@pytest.mark.parametrize("projection", PROJECTIONS)
@pytest.mark.parametrize("named", [True, False])
def test_an_hdr_is_read_in_its_projection(projection, named):
    welkin("bake", *SKY, "--projection", projection, "--width", 128, "-o", "sky.hdr")
    saved, line = Path("sky.hdr").read_bytes(), f"# welkin:projection={projection}\n".encode()
    assert line in saved
    # Without the line, the header is that of Welkin 0.1.
    Path("sky.hdr").write_bytes(saved if named else saved.replace(line, b""))
    assert evaluate(ANGLES, "sky.hdr") == pytest.approx(evaluate(ANGLES, *SKY), rel=0.03)


def test_a_released_twilight_that_is_saved_again_is_compared_in_its_own_air():
    save_again(RELEASED / "twilight.exr", owner="me")
    assert preset("edited.exr") == preset(RELEASED / "twilight.exr")


@pytest.mark.parametrize("name", ["from-map.json", "from-map.exr"])
def test_a_released_gain_that_made_up_for_an_hdrs_exposure_keeps_its_brightness(name):
    shutil.copytree(RELEASED, "old")
    expected = read_exr("old/from-map.exr")[0]
    assert bake(f"old/{name}", "--width", 16) == pytest.approx(expected, rel=1e-4)
    assert np.mean(bake("old/map.hdr", "--width", 16) / expected) == pytest.approx(1, rel=1e-4)
