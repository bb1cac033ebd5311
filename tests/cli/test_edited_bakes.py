"""A baked EXR opens as its sky, unless another program has changed its pixels."""

import json
import shutil

import numpy as np
import OpenEXR
import pytest
from conftest import ROOT, bake, evaluate, info, read_exr, run, welkin

RELEASED = ROOT / "tests/presets/bakes-0.1"
PROJECTIONS = ["latlong", "equal-area", "cube", "fisheye"]
SKY = ["--model", "preetham", "--sun-azimuth", 60]


def save_again(source, edit=lambda pixels: pixels, **attributes):
    """As edited.exr, with all of its attributes."""
    image = OpenEXR.File(str(source))
    pixels = image.channels()["RGB"].pixels
    OpenEXR.File(image.header() | attributes, {"RGB": edit(pixels).astype(pixels.dtype)}).write("edited.exr")


def preset(*sky):
    return json.loads(run("export", *sky, "--to", "preset", "-o", "-").stdout)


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
    welkin("bake", "edited.exr", "--width", 64, "-o", "again.exr")
    assert read_exr("again.exr")[0] == pytest.approx(read_exr("edited.exr")[0], rel=1e-3)


@pytest.mark.parametrize("projection", PROJECTIONS)
def test_a_graded_bake_lights_as_its_pixels_do(projection):
    welkin("bake", *SKY, "--projection", projection, "--width", 128, "-o", "sky.exr")
    save_again("sky.exr", lambda pixels: pixels * [0.5, 0.25, 1])
    angles = [(elevation, azimuth) for elevation in (12, 70) for azimuth in (0, 100, 200, 300)]
    angles += [(-40, 20)] * (projection != "fisheye")
    assert evaluate(angles, "edited.exr") == pytest.approx(evaluate(angles, *SKY) * [0.5, 0.25, 1], rel=0.02)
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
    assert preset("edited.exr") == preset(original)
    save_again(original, lambda pixels: pixels * 0.9)
    assert preset("edited.exr")["model"] == "environment"
    # These bakes are so small that their pixels blur the sky, so it is compared where it is smooth.
    graded, sky = (bake(path, "--no-sun", "--width", 16) for path in ("edited.exr", original))
    assert graded[1, 7:15] == pytest.approx(0.9 * sky[1, 7:15], rel=0.04)
    assert graded[7] == pytest.approx(0.9 * sky[7] * (name != "fisheye"), rel=0.04)


def test_a_released_twilight_that_is_saved_again_is_compared_in_its_own_air():
    save_again(RELEASED / "twilight.exr", owner="me")
    assert preset("edited.exr") == preset(RELEASED / "twilight.exr")


@pytest.mark.parametrize("name", ["from-map.json", "from-map.exr"])
def test_a_released_gain_that_made_up_for_an_hdrs_exposure_keeps_its_brightness(name):
    shutil.copytree(RELEASED, "old")
    expected = read_exr("old/from-map.exr")[0]
    assert bake(f"old/{name}", "--width", 16) == pytest.approx(expected, rel=1e-4)
    assert np.mean(bake("old/map.hdr", "--width", 16) / expected) == pytest.approx(1, rel=1e-4)
