from pathlib import Path

import numpy as np
import pytest
from conftest import LUMINANCE, info, read_exr, refusal, run, welkin
from PIL import Image

# A floor of two colours and a wall along its north side, with Z up.
ROOM = """mtllib room.mtl
v -2 -2 0
v 2 -2 0
v 2 2 0
v -2 2 0
v -2 2 1
v 2 2 1
vn 0 0 1
usemtl red
f 1//1 2//1 3//1 4//1
usemtl plain
f -3 -4 -1 -2
"""
SMALL = ["--width", 32, "--samples", 8]


MATERIALS = "newmtl red\nKd 0.8 0.1 0.1\nnewmtl plain\n"


def render(text, *flags):
    Path("room.obj").write_bytes(text.encode())
    Path("room.mtl").write_text(MATERIALS)
    welkin("render", "--scene", "room.obj", "-o", "out.exr", "--absolute", *SMALL, *flags)
    return read_exr("out.exr")[0]


def with_vertices(change):
    rows = (line.split() for line in ROOM.splitlines())
    return "".join(
        " ".join(
            row[:1] + [str(v) for v in change(row[0], *map(float, row[1:]))] if row[0] in ("v", "vn") else row
        )
        + "\n"
        for row in rows
    )


def test_a_models_colour_and_light():
    floor = render(
        ROOM,
        "--up",
        "z",
        "--camera",
        "0,-1.9,1",
        "--target",
        "0,-1.8,0",
        "--fov",
        2,
        "--no-ground",
        "--model",
        "cie",
        "--cie-type",
        1,
    ).mean((0, 1))
    assert floor == pytest.approx(
        np.array([0.8, 0.1, 0.1]) * info("--model", "cie", "--cie-type", 1)["diffuse_horizontal_lux"] / np.pi,
        rel=0.02,
    )


def test_a_model_reads_the_same_however_it_was_saved():
    expected = render(ROOM, "--up", "z")
    assert expected.std() > 0
    for text, flags in [
        (with_vertices(lambda _, x, y, z: (x, z, -y)), []),
        ("\ufeff" + ROOM.replace("\n", "\r\n"), ["--up", "z"]),
        (ROOM.replace("f -3 -4 ", "f -3 -4 \\\r\n").replace("v ", "  v\t"), ["--up", "z"]),
        (with_vertices(lambda kind, *v: np.add(v, (5e5, 4e6, 0) if kind == "v" else 0)), ["--up", "z"]),
        (with_vertices(lambda _, *v: np.multiply(v, 1000)), ["--up", "z", "--unit", "mm"]),
    ]:
        assert np.quantile(abs(render(text, *flags) / expected - 1), 0.9) < 0.01


def test_a_model_on_a_map_keeps_its_detail_and_its_camera():
    def view(offset):
        eye, target = (",".join(map(str, np.add(offset, p))) for p in [(0.1, -0.7, 0.6), (0, 0.2, 0)])
        moved = with_vertices(lambda kind, *v: np.multiply(v, 0.1) + offset if kind == "v" else v)
        return render(moved, "--up", "z", "--camera", eye, "--target", target)

    assert np.quantile(abs(view((392000.01, 5820000.13, 0)) / view((0, 0, 0)) - 1), 0.99) < 0.01


def test_missing_materials_are_told():
    Path("room.obj").write_text(ROOM)
    result = run("render", "--scene", "room.obj", "-o", "out.png", *SMALL)
    assert result.returncode == 0
    assert "'red' and 1 more are left grey: cannot read 'room.mtl'" in result.stderr


def test_the_built_in_scene_and_a_sequence():
    times = [
        "--latitude",
        50,
        "--longitude",
        0,
        "--time",
        "2024-06-01T12:00Z",
        "--until",
        "2024-06-01T20:00Z",
        "--step",
        "8h",
    ]
    welkin("render", *times, *SMALL, "-o", "day.#.png")
    noon, dusk = (np.asarray(Image.open(f"day.{frame}.png")) @ LUMINANCE for frame in (1, 2))
    assert noon.shape == (18, 32)
    assert noon.mean() > dusk.mean() > noon.mean() / 2
    welkin("render", *times, *SMALL, "-o", "held.#.png", "--one-exposure")
    assert noon.mean() > 3 * (np.asarray(Image.open("held.2.png")) @ LUMINANCE).mean() > 0
    welkin("render", *times, *SMALL, "-o", "again.#.png", "--frames", 2)
    assert Path("again.2.png").read_bytes() == Path("day.2.png").read_bytes()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("hello", "it has no faces"),
        ("v 0 0 0\nv 1 0 0\nv nan 1 0\nf 1 2 3", "line 3: a vertex needs three finite numbers"),
        (ROOM.replace("v 2 2 0", "v 2,500 2.5 0"), "line 4: '2,500' may have decimals or thousands"),
        (ROOM.replace("v 2 2 0", "v 2e12 2 0"), "beyond 1e9"),
        (ROOM + "f 1 2 99\n", "line 13: a face needs vertex 99, which is not there"),
        (ROOM + "f 1 2 3 -99\n", "room.obj"),
    ],
)
def test_a_bad_model(text, expected):
    Path("room.obj").write_text(text)
    assert expected in refusal("render", "--scene", "room.obj", "-o", "out.png", *SMALL)


@pytest.mark.parametrize("vertex", ["nan 2 0", "2 2", "2 2 -1.#IND", "-nan(ind) inf 0", "3.40282e+38 0 0"])
def test_a_bad_vertex_costs_only_its_faces(vertex):
    expected = render(ROOM)
    assert (render(f"{ROOM}v {vertex}\n") == expected).all()
    Path("room.obj").write_text(f"{ROOM}v {vertex}\nusemtl lost\nf 1 2 7\nf 7 3 4 5\n")
    warning = run("render", "--scene", "room.obj", "-o", "out.exr", "--absolute", *SMALL).stderr
    assert "2 faces are left out for a bad vertex, as on line 13" in warning
    assert "'lost' is left grey" in warning
    assert (read_exr("out.exr")[0] == expected).all()


@pytest.mark.parametrize(
    "numbers",
    [
        "1234,5 0,25 2000",
        "1,234.5 0.25 2,000",
        "1.234,5 0,25 2.000",
        "1'234.50 0.250 2'000.000",
        "1\u202f234,5 0,25 2\u00a0000",
        "1234\u066b5 0\u066b25 2\u066c000",
        "1234.5, 0.25, 2000",
    ],
)
def test_a_model_from_any_locale(numbers):
    def model(numbers, last):
        return "v 0 0 0\n" * 1000 + f"v 1000 0 0\nv {numbers}\nf 1 1001 {last}\n"

    assert (render(model(numbers, "1.002")) == render(model("1234.5 0.25 2000", "1002"))).all()
