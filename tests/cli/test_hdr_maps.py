"""Radiance pictures of every form, read as maps; and files of kinds that are not read."""

import subprocess
from pathlib import Path

import numpy as np
import pytest
from conftest import LUMINANCE, bake, info, refusal, welkin
from PIL import Image

# Mantissas and an exponent, with runs of one pixel in the lower half.
BYTES = np.random.default_rng(1).integers((128, 64, 64, 127), (256, 256, 256, 130), (8, 16, 4), np.uint8)
BYTES[4:, 3:] = 200, 100, 50, 129
PICTURE = BYTES[..., :3] * 2.0 ** (BYTES[..., 3:] - 136.0)
START = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n"


def texels(body=BYTES, header=START, size="-Y 8 +X 16", name="map.hdr", flags=()):
    Path(name).write_bytes(f"{header}\n{size}\n".encode() + bytes(np.ascontiguousarray(body, np.uint8)))
    return bake(name, "--width", 16, *flags)


@pytest.mark.parametrize("y", "+-")
@pytest.mark.parametrize("x", "+-")
def test_the_eight_orientations(x, y):
    stored = BYTES[:: 1 if y == "-" else -1, :: 1 if x == "+" else -1]
    assert texels(stored, size=f"{y}Y 8 {x}X 16") == pytest.approx(PICTURE, rel=1e-4)
    assert texels(stored.swapaxes(0, 1), size=f"{x}X 16 {y}Y 8") == pytest.approx(PICTURE, rel=1e-4)


def test_each_line_has_its_own_kind_of_runs():
    def new(line):
        return [2, 2, 0, 16, *(byte for c in line.T for byte in (3, *c[:3], 128 + 13, c[3]))]

    def old(line):
        return [*line[:4].ravel(), 1, 1, 1, 12]

    body = [*BYTES[:4].ravel(), *old(BYTES[4]), *new(BYTES[5]), *old(BYTES[6]), *new(BYTES[7])]
    assert texels(body) == pytest.approx(PICTURE, rel=1e-4)
    long_runs = [128, 64, 32, 129, 1, 1, 1, 43, 1, 1, 1, 1] * 150
    assert texels(long_runs, size="-Y 150 +X 300")[3, 15] == pytest.approx([1, 0.5, 0.25], rel=1e-4)


@pytest.mark.parametrize(
    ("header", "scale"),
    [
        ("#?RADIANCE\n", 1),
        ("#?RGBE\r\nFORMAT= 32-bit_rle_rgbe \r\n\r", 1),
        ("pvalue -r\n", 1),
        (START + "EXPOSURE=          1.0000000000000\nPRIMARIES=0 0 0 0 0 0 0 0\n", 1),
        (START + "EXPOSURE=0\n" + "#" * 5000 + "\n", 1),
        (START + "EXPOSURE=2\nEXPOSURE= 4e0\ninput.hdr:\n\tEXPOSURE=100\n", 1 / 8),
        (START + "COLORCORR=1 2 4\nCOLORCORR= 2 2 2\n", (1 / 2, 1 / 4, 1 / 8)),
        (START + "SOFTWARE= RADIANCE 6.0\nEXPOSURE=2\n", 179 / 2),
    ],
)
def test_headers(header, scale):
    assert texels(header=header) == pytest.approx(PICTURE * scale, rel=1e-4)


def test_a_picture_is_known_by_its_content():
    for name in ("map.rgbe", "map.exr", "map"):
        assert texels(name=name) == pytest.approx(PICTURE, rel=1e-4)


def test_xyze_is_in_candelas():
    header = "#?RADIANCE\nFORMAT=32-bit_rle_xyze\nSOFTWARE= RADIANCE 6.0\nEXPOSURE=0.5\n"
    rgb = texels(np.full((8, 16, 4), (128, 128, 128, 129)), header)[0, 0]
    assert rgb == pytest.approx([2.4100, 1.8966, 1.8172], rel=1e-3)
    assert rgb @ LUMINANCE == pytest.approx(2, rel=1e-4)


def test_spectra_are_averaged_into_three_colours():
    # The middles of six bands from 780 to 380 nm fall three in red, and one and two in green and blue.
    body = np.full((8, 16, 7), (100, 110, 120, 64, 10, 30, 136))
    assert texels(body, "#?RADIANCE\nNCOMP=6\nFORMAT=Radiance_spectra\n")[0, 0] == pytest.approx(
        [110, 64, 20]
    )


@pytest.mark.parametrize("command", ["pflip -h -v", "protate", "pfilt -1 -e +3", "ra_rgbe", "ra_xyze"])
def test_a_bake_keeps_its_light_through_radiances_tools(command):
    import pyradiance

    welkin("bake", "--model", "cie", "--width", 64, "-o", "sky.hdr")
    tool, *flags = command.split()
    Path("out.hdr").write_bytes(subprocess.check_output([Path(pyradiance.BINPATH) / tool, *flags, "sky.hdr"]))
    expected = info("--model", "cie")["global_horizontal_lux"]
    assert info("out.hdr")["global_horizontal_lux"] == pytest.approx(expected, rel=0.01)


def test_welkins_own_images_read_back_as_bright_as_they_were():
    sky = ["--model", "cie", "--cie-type", 1]
    welkin("export", *sky, "--to", "radiance", "--width", 64, "-o", ".")
    for name, *flags in (["a.hdr"], ["b.hdr", "--absolute"], ["c.exr"]):
        welkin("bake", *sky, "--width", 64, *flags, "-o", name)
    for name in ("sky.hdr", "a.hdr", "b.hdr", "c.exr"):
        lux = info("--map", name)["global_horizontal_lux"]
        assert lux == pytest.approx(info(*sky)["global_horizontal_lux"], rel=0.005), name


def test_a_gain_takes_the_place_of_the_files_own():
    assert texels(header=START + "EXPOSURE=8\n", flags=["--gain", 3]) == pytest.approx(3 * PICTURE, rel=1e-4)
    assert info("map.hdr")["gain"] == pytest.approx(1 / 8)


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"#?RADIANCE\nFORMAT=ascii\n\n1 2 3\n", "its FORMAT is 'ascii'"),
        (b"#?RADIANCE\n\n-Y 8 +Y 16\n", "its size must be like"),
        (b"#?RADIANCE\n\n-Y 1 +X 8\n\2\2\0\x08\xff\1", "does not fit its scan line"),
        (b"#?RADIANCE\n\n-Y 1 +X 8\n\x80\x80\x80\x80\1\1\1\x08", "does not fit its scan line"),
        (b"ENVI\nsamples = 3\n", "is not an OpenEXR (.exr) or Radiance (.hdr) image"),
    ],
)
def test_a_bad_picture(data, expected):
    Path("map.hdr").write_bytes(data)
    assert expected in refusal("info", "map.hdr")


@pytest.mark.parametrize("name", ["a.png", "a.jpg", "a.tif", "big.tif"])
def test_other_images_are_told_what_is_read(name):
    Image.new("RGB", (1024, 512) if name == "big.tif" else (16, 8)).save(name)
    line = refusal("info", name)
    assert ".exr or .hdr image" in line and "UTF-8" not in line
    assert "is not an OpenEXR (.exr) or Radiance (.hdr) image" in refusal("info", "--map", name)
    assert "only from Wavefront OBJ" in refusal("render", "--scene", name, "-o", "out.png")
