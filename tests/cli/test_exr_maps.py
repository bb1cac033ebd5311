"""EXR images of every layout, read as maps."""

import struct
from pathlib import Path

import numpy as np
import OpenEXR
import pytest
from conftest import LUMINANCE, bake, evaluate, info, power, read_exr, refusal, run, welkin, write_exr

PICTURE = np.random.default_rng(1).uniform(0.5, 1, (8, 16, 3)).astype(np.float16).astype(np.float32)
XYZ_FROM_RGB = np.array([[0.412391, 0.357584, 0.180481], LUMINANCE, [0.019331, 0.119195, 0.950532]])


def planes(names, pixels=PICTURE, prefix=""):
    return {prefix + name: np.ascontiguousarray(pixels[..., i]) for i, name in enumerate(names)}


def save(channels, **header):
    OpenEXR.File({"type": OpenEXR.scanlineimage} | header, channels).write("map.exr")


def texels(width=16):
    return bake("map.exr", "--width", width)


def window(left, top, right, bottom):
    return np.array([left, top], np.int32), np.array([right, bottom], np.int32)


def tiles():
    description = OpenEXR.TileDescription()
    description.xSize = description.ySize = 4
    return description


OTHER = np.zeros_like(PICTURE)


@pytest.mark.parametrize(
    ("channels", "header"),
    [
        (planes("RGB", prefix="sky."), {}),
        (
            planes(["red", "green", "blue"], prefix="sky.") | planes("XYZ", OTHER, "N.") | planes("Z", OTHER),
            {},
        ),
        (planes("RGB", prefix="View Layer.Combined.") | planes("RGB", OTHER, "View Layer.AO."), {}),
        (planes("RGB", prefix="Composite.Combined.") | planes("RGB", OTHER, "A.Combined."), {}),
        (planes("RGB") | planes("RGB", OTHER, "beauty.") | planes("A", OTHER), {}),
        (
            planes("RGB", prefix="sky.right.") | planes("RGB", OTHER, "sky.left."),
            {"multiView": ["right", "left"]},
        ),
        (planes("RGB", PICTURE.astype(np.float16)), {"compression": OpenEXR.PIZ_COMPRESSION}),
        (planes("RGB"), {"lineOrder": OpenEXR.DECREASING_Y}),
        (planes("RGB"), {"type": OpenEXR.tiledimage, "tiles": tiles(), "lineOrder": OpenEXR.RANDOM_Y}),
        (planes("RGB"), {"dataWindow": window(-5, 7, 10, 14), "displayWindow": window(-5, 7, 10, 14)}),
        (
            planes("RGB", np.pad(PICTURE, [(1, 2), (3, 4), (0, 0)])),
            {"dataWindow": window(-3, -1, 19, 9), "displayWindow": window(0, 0, 15, 7)},
        ),
    ],
)
def test_a_layout_reads_like_the_plain_picture(channels, header):
    save(channels, **header)
    assert texels() == pytest.approx(PICTURE, rel=1e-4)


def test_what_the_data_window_leaves_out_is_black():
    save(planes("RGB", PICTURE[1:4, 2:9]), dataWindow=window(2, 1, 8, 3), displayWindow=window(0, 0, 15, 7))
    expected = np.zeros_like(PICTURE)
    expected[1:4, 2:9] = PICTURE[1:4, 2:9]
    assert texels() == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("names", ["Y", "YAZ", "G", ["sky.Y"]])
def test_one_channel_is_grey(names):
    save(planes(names))
    assert texels() == pytest.approx(PICTURE[..., [0, 0, 0]], rel=1e-4)


def test_whole_numbers_and_a_missing_channel():
    counts = (100 * PICTURE).astype(np.uint32)
    save(planes("RG", counts))
    assert texels() == pytest.approx(counts * [1, 1, 0], rel=1e-4)


def test_the_picture_is_found_among_parts():
    parts = [("depth", planes("Z", OTHER)), ("albedo", planes("RGB", OTHER)), ("rgba", planes("RGB"))]
    OpenEXR.File([OpenEXR.Part({}, channels, name) for name, channels in parts]).write("map.exr")
    assert texels() == pytest.approx(PICTURE, rel=1e-4)


def test_layers_that_are_no_one_picture_are_named():
    save(planes("RGB", prefix="day.") | planes("RGB", prefix="night."))
    assert "layers 'day, night'" in refusal("info", "map.exr")
    save(planes("UV"))
    assert "it has no picture" in refusal("info", "map.exr")


def save_by_hand(channels, chunks, version=2, **more):
    """For the layouts that OpenEXR's Python module cannot write: 16 x 8 floats, not compressed."""
    listed = b"".join(name.encode() + struct.pack("<xiiii", 2, 0, n, n) for name, n in channels.items())
    box = ("box2i", struct.pack("<4i", 0, 0, 15, 7))
    attributes = {
        "channels": ("chlist", listed + b"\0"),
        "compression": ("compression", b"\0"),
        "dataWindow": box,
        "displayWindow": box,
        "lineOrder": ("lineOrder", b"\0"),
    } | more
    header = struct.pack("<ii", 20000630, version)
    for name, (kind, value) in attributes.items():
        header += f"{name}\0{kind}\0".encode() + struct.pack("<i", len(value)) + value
    offsets = len(header) + 1 + 8 * len(chunks) + np.cumsum([0, *map(len, chunks[:-1])])
    Path("map.exr").write_bytes(header + b"\0" + offsets.astype("<u8").tobytes() + b"".join(chunks))


def chunk(place, values):
    data = np.concatenate(values, axis=None).astype("<f4").tobytes()
    return struct.pack(f"<{len(place) + 1}i", *place, len(data)) + data


def test_luminance_and_chroma():
    # The chroma is a ramp, which is stored at every second pixel of every second row.
    y = PICTURE[..., 0]
    ry, by = np.minimum(np.arange(16), 14) / 20, np.full(16, -0.5)
    lines = [chunk([row], [y[row]] if row % 2 else [by[::2], ry[::2], y[row]]) for row in range(8)]
    save_by_hand({"BY": 2, "RY": 2, "Y": 1}, lines)
    rgb = texels()
    assert rgb @ LUMINANCE == pytest.approx(y, rel=1e-3)
    assert rgb[..., 0] == pytest.approx((1 + ry) * y, rel=1e-3)
    assert rgb[..., 2] == pytest.approx(y / 2, rel=1e-3)


@pytest.mark.parametrize(
    ("mode", "levels"), [(1, [(i, i) for i in range(5)]), (2, [(x, y) for y in range(4) for x in range(5)])]
)
def test_a_mip_or_rip_map_gives_its_finest_level(mode, levels):
    sizes = [max(16 >> x, 1) * max(8 >> y, 1) for x, y in levels]
    pixels = [PICTURE[..., 0], *(np.zeros(size) for size in sizes[1:])]
    chunks = [chunk([0, 0, *level], [values]) for level, values in zip(levels, pixels, strict=True)]
    save_by_hand({"Y": 1}, chunks, 0x202, tiles=("tiledesc", struct.pack("<IIB", 16, 16, mode)))
    assert texels() == pytest.approx(PICTURE[..., [0, 0, 0]], rel=1e-4)


@pytest.mark.parametrize(
    "header", [{"type": OpenEXR.deepscanline}, {"type": OpenEXR.deeptile, "tiles": tiles()}]
)
def test_deep_samples_are_composited_from_the_front(header):
    def deep(far, near):
        samples = np.empty((8, 16), object)
        for index in np.ndindex(8, 16):
            samples[index] = np.array([np.broadcast_to(v, (8, 16))[index] for v in (far, near)], np.float32)
        return samples

    channels = {name: deep(plane, plane / 4) for name, plane in planes("RGB").items()}
    save(channels | {"A": deep(1, 0.5), "Z": deep(9, 2)}, compression=OpenEXR.ZIPS_COMPRESSION, **header)
    assert texels() == pytest.approx(0.75 * PICTURE, rel=1e-4)


def test_a_cube_is_turned_as_the_formats_own_lat_long_maps_are():
    # Each pixel holds its direction, by the table of faces in OpenEXR's "Technical Introduction".
    down, right = np.meshgrid(*[np.linspace(-1, 1, 32)] * 2, indexing="ij")
    one = np.ones_like(down)
    faces = [(one, -down, right), (-one, -down, -right), (right, one, -down), (right, -one, down)]
    faces += [(-right, -down, one), (right, -down, -one)]
    xyz = np.concatenate([np.stack(face, -1) for face in faces])
    colours = (2 + xyz / np.linalg.norm(xyz, axis=2, keepdims=True)).astype(np.float32)
    save(planes("RGB", colours), envmap=OpenEXR.ENVMAP_CUBE)
    angles = np.random.default_rng(2).uniform((-85, 0), (85, 360), (100, 2))
    up, around = np.radians(angles).T
    expected = [np.cos(up) * np.sin(around), np.sin(up), -np.cos(up) * np.cos(around)]
    assert evaluate(angles, "map.exr") - 2 == pytest.approx(np.transpose(expected), abs=0.005)


def test_a_compression_that_openexr_lacks_is_named_as_that():
    save_by_hand({"Y": 1}, [chunk([0], [[0]])], compression=("compression", b"\x70"))
    for flags in (["map.exr"], ["--map", "map.exr"]):
        assert "its compression is newer than OpenEXR" in refusal("info", *flags)


@pytest.mark.parametrize(
    ("names", "header"),
    [
        ("RGB", {"chromaticities": (1.0, 0.0, 0.0, 1.0, 0.0, 0.0, 1 / 3, 1 / 3)}),
        ("RGB", {"colorInteropID": "lin_ciexyzd65_scene"}),
        ("XYZ", {}),
    ],
)
def test_xyz_has_no_cast(names, header):
    save(planes(names, (PICTURE @ XYZ_FROM_RGB.T).astype(np.float32)), **header)
    assert texels() == pytest.approx(PICTURE, rel=1e-3)


@pytest.mark.parametrize(
    ("name", "stored", "expected"),
    [
        ("lin_rec2020_scene", (0.6274, 0.0691, 0.0164), (1, 0, 0)),
        ("lin_ap1_scene", (0.6131, 0.0702, 0.0206), (1, 0, 0)),
        ("lin_ap0_scene", (0.4396, 0.0898, 0.0175), (1, 0, 0)),
        ("lin_p3d65_scene", (0.8225, 0.0332, 0.0171), (1, 0, 0)),
        ("lin_adobergb_scene", (0.7151, 0, 0), (1, 0, 0)),
        ("srgb_rec709_display", (0.5, 0.02, 1), (0.2140, 0.0015, 1)),
        ("g22_rec709_scene", (0.5, 0, 1), (0.2176, 0, 1)),
        ("data", (0.5, 0, 1), (0.5, 0, 1)),
    ],
)
def test_a_colour_space_is_read_from_its_interop_id(name, stored, expected):
    save(planes("RGB", np.full((2, 4, 3), stored, np.float32)), colorInteropID=name)
    assert evaluate([(0, 0)], "map.exr")[0] == pytest.approx(expected, abs=5e-4)


def test_interop_ids_are_written_and_an_unknown_one_is_reported():
    for space, name in [("rec709", "rec709"), ("rec2020", "rec2020"), ("acescg", "ap1")]:
        welkin("bake", "--model", "cie", "--color-space", space, "--width", 4, "-o", "sky.exr")
        assert read_exr("sky.exr")[1]["colorInteropID"] == f"lin_{name}_scene"
    save(planes("RGB"), colorInteropID="ocio:acescct_ap1_scene")
    assert "'ocio:acescct_ap1_scene', which is not known" in run("info", "map.exr").stderr


@pytest.mark.parametrize(("brightest", "sun"), [(50000, 65504), (2e5, 2e5)])
@pytest.mark.parametrize("space", ["lin_rec709_scene", "lin_ap1_scene"])
def test_a_sun_that_overflowed_stays(brightest, sun, space):
    def read(red_and_green):
        pixels = PICTURE.copy()
        pixels[2, 4] = red_and_green, red_and_green, brightest
        save(planes("RGB", pixels), colorInteropID=space)
        return run("eval", "map.exr", stdin="33.75,101.25\n")

    assert read(np.inf).stdout == read(sun).stdout
    assert f"infinity to {sun:g}" in read(np.inf).stderr


@pytest.mark.parametrize("size", [(16, 16), (90, 160), (48, 8), (10, 40), (2, 1000)])
def test_an_odd_shape_is_reported_beside_bad_texels(size):
    pixels = np.ones((*size, 3))
    pixels[0, 0, 0] = -1
    write_exr("map.exr", pixels)
    warning = run("info", "map.exr").stderr
    assert "2:1" in warning and "1 texel with NaN" in warning


def test_shapes_that_are_two_to_one():
    write_exr("map.exr", np.ones((33, 65, 3)))
    assert info("map.exr")["diffuse_horizontal_lux"] == pytest.approx(np.pi, rel=1e-3)
    save(planes("RGB", np.ones((16, 16, 3), np.float32)), pixelAspectRatio=2.0)
    assert power(texels()) == pytest.approx(4 * np.pi, rel=1e-3)
