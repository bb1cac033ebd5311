"""Sums over a weather file: cumulative skies and matrices."""

from pathlib import Path

import numpy as np
import pytest
from conftest import bake, info, pixel_geometry, power, read_exr, welkin
from test_weather import DHI, DNI, NOON, records, saved, sun_height, text_of


def horizontal(path, projection="latlong"):
    image = read_exr(path)[0]
    return power(image * np.maximum(pixel_geometry(projection, *image.shape[:2])[0][..., 2:], 0), projection)


@pytest.mark.parametrize(
    ("projection", "width"),
    [("latlong", 64), ("latlong", 1024), ("latlong", 333), ("fisheye", 200), ("equal-area", 128)],
)
def test_a_cumulative_sky_holds_the_energy_of_its_records(projection, width):
    rows = records(days=30)
    welkin(
        "bake",
        *saved(text_of(rows)),
        "--cumulative",
        "-o",
        "sum.exr",
        "--width",
        width,
        "--projection",
        projection,
    )
    expected = sum(
        row[DHI] + row[DNI] * sun_height(171 + i // 24, i % 24 + 0.5) for i, row in enumerate(rows)
    )
    assert horizontal("sum.exr", projection) == pytest.approx(expected, rel=0.005)


def test_a_period_counts_parts_of_records():
    rows = records()
    welkin(
        "bake",
        *saved(text_of(rows)),
        "--cumulative",
        "--no-sun",
        *NOON,
        "--until",
        "2030-06-21T14:15",
        "-o",
        "sum.exr",
        "--width",
        256,
    )
    assert horizontal("sum.exr") == pytest.approx(
        rows[36][DHI] / 2 + rows[37][DHI] + rows[38][DHI] / 4, rel=1e-3
    )


def test_a_cumulative_hdr_reads_as_watt_hours_in_radiance():
    for name in ("sum.exr", "sum.hdr"):
        welkin("bake", *saved(text_of(records())), "--cumulative", "--no-sun", "-o", name, "--width", 64)
    assert float(Path("sum.hdr").read_bytes().split(b"EXPOSURE=")[1].split()[0]) == pytest.approx(1)
    assert bake("sum.hdr", "--width", 64) == pytest.approx(read_exr("sum.exr")[0], rel=0.005)


def test_the_sunrise_hour_keeps_its_sun():
    # The sun rises at 6:45, so at the middle of the hour it is still down.
    rows = [[*row[:DNI], 0, 0, *row[DHI + 1 :]] for row in records("2001-02-24", 1)]
    rows[6][DNI] = 40
    welkin("bake", *saved(text_of(rows)), "--cumulative", "--ground-albedo", 0, "-o", "sum.exr")
    assert power(read_exr("sum.exr")[0]) == pytest.approx(40, rel=1e-3)


def radiance_matrix(data):
    """Through Radiance's own reader."""
    import pyradiance

    header, body = pyradiance.rmtxop(data, outform="f").split(b"\n\n", 1)
    sizes = dict(line.split("=") for line in header.decode().splitlines() if line.startswith("N"))
    return np.frombuffer(body, np.float32).reshape(int(sizes["NROWS"]), int(sizes["NCOLS"]), 3) @ [
        0.265,
        0.670,
        0.065,
    ]


def matrix(*arguments):
    welkin("matrix", "-o", "sky.mtx", *arguments)
    return radiance_matrix(Path("sky.mtx").read_bytes())


def patches(subdivisions):
    """Each sky patch's ring, solid angle and direction."""
    counts = np.append(np.repeat([30, 30, 24, 24, 18, 12, 6], subdivisions) * subdivisions, 1)
    ring, height = np.repeat(np.arange(len(counts)), counts), np.pi / 2 / (7 * subdivisions + 0.5)
    solid_angle = (
        2
        * np.pi
        / counts[ring]
        * (np.sin(np.minimum((ring + 1) * height, np.pi / 2)) - np.sin(ring * height))
    )
    e, a = (ring + 0.5) * height, np.concatenate([2 * np.pi * np.arange(n) / n for n in counts])
    return ring, solid_angle, np.column_stack([np.cos(e) * np.sin(a), np.cos(e) * np.cos(a), np.sin(e)])


@pytest.mark.parametrize(("subdivisions", "form"), [(1, "ascii"), (2, "double"), (4, "float")])
def test_a_matrix_holds_each_records_light(subdivisions, form):
    rows = records()
    flags = [*saved(text_of(rows)), "--solar", "-m", subdivisions, "--format", form]
    sky, sun, both = matrix(*flags, "--no-sun"), matrix(*flags, "--sun-only"), matrix(*flags)
    _, solid_angle, direction = patches(subdivisions)
    assert (solid_angle * direction[:, 2]) @ sky[1:] == pytest.approx([row[DHI] for row in rows], rel=0.01)
    assert solid_angle @ sun[1:] == pytest.approx([row[DNI] for row in rows], rel=0.002)
    assert sky + sun == pytest.approx(both, rel=0.003)
    towards = info("site.epw", "--time", "2001-06-21T09:30")["sun_direction"]
    assert (solid_angle * sun[1:, 33]) @ direction / rows[33][DNI] == pytest.approx(towards, abs=0.015)


@pytest.mark.parametrize("solar", [False, True])
@pytest.mark.parametrize("name", ["chicago_tmy3", "santiago_tmyx"])
def test_a_years_matrix_agrees_with_gendaymtx(reference, name, solar):
    import pyradiance

    path = reference / f"weather/{name}.epw"
    ring, solid_angle, direction = patches(4)
    theirs = radiance_matrix(
        pyradiance.gendaymtx(path, mfactor=4, sky_only=True, solar_radiance=solar, outform="f", header=True)
    )
    ours = matrix(path, "-m", 4, "--no-sun", "--format", "float", *["--solar"] * solar)
    assert np.bincount(ring, ours[1:].sum(1)) == pytest.approx(np.bincount(ring, theirs[1:].sum(1)), rel=0.04)
    # A morning's light comes from the same side.
    ours, theirs = (solid_angle * m[1:, 8::24].sum(1) @ direction for m in (ours, theirs))
    assert ours / np.linalg.norm(ours) == pytest.approx(theirs / np.linalg.norm(theirs), abs=0.02)
