import os
import pty
import resource
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from conftest import (
    BUILD,
    LUMINANCE,
    bake,
    evaluate,
    info,
    pixel_geometry,
    power,
    read_exr,
    refusal,
    run,
    welkin,
    write_exr,
)
from PIL import Image

PROJECTIONS = ["latlong", "equal-area", "cube", "fisheye"]


def as_map(path):
    return ["--model", "environment", "--map", path]


@pytest.mark.parametrize("projection", PROJECTIONS)
def test_pixels_are_the_sky_at_their_centres(projection):
    sky = ["--sun-azimuth", 60, "--sun-elevation", 25, "--no-sun"]
    image = bake(*sky, "--projection", projection, "--width", 18)
    x, y, z = np.moveaxis(pixel_geometry(projection, *image.shape[:2])[0], -1, 0)
    shown = z > 0.01 if projection == "fisheye" else abs(z) > 0.01
    angles = np.degrees([np.arcsin(z[shown]), np.arctan2(x[shown], y[shown])]).T
    assert image[shown] == pytest.approx(evaluate(angles, *sky), rel=1e-3)
    assert projection != "fisheye" or not image[0, 0].any()


@pytest.mark.parametrize("projection", PROJECTIONS)
@pytest.mark.parametrize(
    ("elevation", "azimuth", "size"),
    [(33, 61, 0.533), (90, 0, 0.533), (45, 0, 0.1), (35.26, 45, 8), (0.1, 90, 0.533)],
)
def test_the_sun_keeps_its_energy(projection, elevation, azimuth, size):
    sky = ["--sun-elevation", elevation, "--sun-azimuth", azimuth, "--sun-size", size]
    lux = info(*sky)["direct_normal_lux"]
    for width in [64, 100, 298] + ([1500] if projection == "latlong" else []):
        view = [*sky, "--projection", projection, "--width", width, "--color-space", "rec2020"]
        sun = bake(*view) - bake(*view, "--no-sun")
        energy = (sun @ [0.2627, 0.6780, 0.0593] * pixel_geometry(projection, *sun.shape[:2])[1]).sum()
        assert energy == pytest.approx(lux, rel=0.005), width


@pytest.mark.parametrize("projection", PROJECTIONS)
def test_a_one_texel_sun_in_a_map_keeps_its_energy(projection):
    texels = np.zeros((250, 500, 3))
    texels[80, 333] = 1e6
    write_exr("map.exr", texels)
    for width in [64, 170, 700]:
        image = bake(*as_map("map.exr"), "--shift-u", 0.0123, "--projection", projection, "--width", width)
        assert power(image, projection) == pytest.approx(power(texels), rel=0.005), width


def test_a_map_baked_at_its_own_size_is_unchanged():
    texels = np.random.default_rng(1).uniform(0.5, 2, (32, 64, 3))
    write_exr("map.exr", texels)
    assert bake(*as_map("map.exr"), "--width", 64) == pytest.approx(texels, rel=1e-4)


def test_the_real_map_keeps_its_energy(reference):
    for width in [64, 1000, 2048]:
        image = bake(*as_map(reference / "envmaps/rooitou_park_1k.hdr"), "--width", width)
        assert power(image) == pytest.approx(9.496, rel=0.002)


def test_files_record_their_scale():
    absolute = bake("--width", 64)
    welkin("bake", "-o", "sky.exr", "--width", 64, "--exposure", 13)
    pixels, header = read_exr("sky.exr")
    assert header["whiteLuminance"] == pytest.approx(1.2 * 2**13)
    assert pixels * header["whiteLuminance"] == pytest.approx(absolute, rel=1e-5)

    welkin("bake", "-o", "sky.hdr", "--width", 64, "--exposure", 13)
    assert b"luminance_per_unit=9830.4 " in Path("sky.hdr").read_bytes()
    decoded = bake(*as_map("sky.hdr"), "--gain", 9830.4, "--width", 64)
    assert power(decoded) == pytest.approx(power(absolute), rel=0.005)
    assert np.mean(decoded[:16] / absolute[:16]) == pytest.approx(1, abs=5e-4)


def test_colour_space_and_white_balance():
    write_exr("grey.exr", np.ones((2, 4, 3)))
    grey = [*as_map("grey.exr"), "--width", 4]
    assert bake(*grey, "--color-space", "acescg") == pytest.approx(1, rel=1e-4)
    red, green, blue = bake(*grey, "--white-balance", 3200)[0, 0]
    assert blue > green > red
    assert bake(*grey, "--white-balance", 6504) == pytest.approx(1, rel=3e-3)
    assert bake(*grey, "--gain", "1,0,0", "--color-space", "rec2020")[0, 0] == pytest.approx(
        [0.6274, 0.0691, 0.0164], abs=1e-4
    )
    # A map in another space is converted as it is read.
    welkin("bake", *grey, "--gain", "3,2,1", "--absolute", "--color-space", "acescg", "-o", "aces.exr")
    assert bake(*as_map("aces.exr"), "--width", 4)[0, 0] == pytest.approx([3, 2, 1], rel=1e-4)


def test_an_hdr_is_read_in_its_own_primaries():
    flags = ["sunset", "--no-sun", "--width", 64]
    welkin("bake", *flags, "--absolute", "--color-space", "acescg", "-o", "wide.hdr")
    expected = bake(*flags)
    assert (abs(bake("wide.hdr", "--width", 64) - expected) < 0.02 * expected.max(2, keepdims=True)).all()


def test_a_map_that_is_no_latlong_is_reported():
    welkin("bake", "--projection", "fisheye", "--width", 32, "-o", "dome.hdr")
    # As another program would have written it.
    Path("dome.hdr").write_bytes(
        Path("dome.hdr").read_bytes().replace(b"Welkin", b"Paint").replace(b"welkin:", b"")
    )
    assert "far from that shape" in run("info", "--map", "dome.hdr").stderr


def test_png_is_a_well_exposed_blue_sky():
    welkin("bake", "-o", "sky.png", "--width", 256)
    image = np.asarray(Image.open("sky.png")).astype(float)
    assert image.shape == (128, 256, 3)
    assert 70 < image[20, 0] @ LUMINANCE < 170
    assert image[20, 0, 2] > image[20, 0, 0] + 30
    assert image[31:33, 127:129].min() > 240
    assert len(np.unique(image[100:, :, 1])) == 2, "the flat ground is dithered between two bytes"


def test_half_floats_are_refused_only_when_they_would_overflow():
    assert "65504" in refusal("bake", "-o", "sky.exr", "--half", "--absolute", "--width", 256)
    welkin("bake", "-o", "sky.exr", "--half", "--no-sun", "--width", 64)
    pixels, header = read_exr("sky.exr")
    assert pixels * header["whiteLuminance"] == pytest.approx(bake("--no-sun", "--width", 64), rel=1e-3)


def test_bad_texels_are_counted():
    texels = np.ones((4, 8, 3))
    texels[0, 0], texels[1, 1, 0], texels[2, 2, 1] = np.nan, np.inf, -1
    write_exr("map.exr", texels)
    result = run("bake", *as_map("map.exr"), "-o", "out.exr", "--width", 16)
    assert result.returncode == 0
    assert "3 texels with NaN, infinite or negative values" in result.stderr
    assert read_exr("out.exr")[0].min() >= 0


@pytest.mark.parametrize(("name", "width"), [("map.exr", 64), ("map.hdr", 64), ("map.hdr", 4)])
def test_truncated_images_are_refused(name, width):
    welkin("bake", "-o", name, "--width", width)
    whole = Path(name).read_bytes()
    for size in [0, 5, 40, len(whole) // 2, len(whole) - 9, len(whole) - 1]:
        Path(name).write_bytes(whole[:size])
        assert f"cannot read '{name}': it is truncated" in refusal("info", *as_map(name)), size


def test_a_huge_map_is_refused_from_its_header():
    Path("map.hdr").write_text("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 30000 +X 60000\nabcd")
    assert "at most 16384 x 8192" in refusal("info", *as_map("map.hdr"))


@pytest.mark.parametrize("name", ["sky.exr", "sky.hdr", "sky.png"])
def test_a_failed_write_leaves_the_old_file(name):
    Path(name).write_text("old")
    assert "cannot write" in refusal(
        "bake", "-o", name, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000))
    )
    assert (os.listdir(), Path(name).read_text()) == ([name], "old")


def test_progress_shows_on_a_terminal_and_an_interrupt_leaves_the_old_file():
    Path("sky.exr").write_text("old")
    ours, theirs = pty.openpty()
    with subprocess.Popen(
        [BUILD / "bin/welkin", "bake", "-o", "sky.exr", "--width", "32768"], stderr=theirs
    ) as process:
        os.close(theirs)
        shown = os.read(ours, 100)
        time.sleep(0.05)
        process.terminate()
    assert b"baking" in shown
    assert process.returncode == -signal.SIGTERM
    assert (os.listdir(), Path("sky.exr").read_text()) == (["sky.exr"], "old")
