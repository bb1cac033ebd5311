"""What the end-to-end tests share. They run the programs in build/bin, as a user would."""

import json
import os
import re
import subprocess
from pathlib import Path

import numpy as np
import OpenEXR
import pytest

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("WELKIN_BUILD_DIR", ROOT / "build"))
LUMINANCE = np.array([0.212639, 0.715169, 0.072192])
# A host's compilers, older than those that build Welkin.
OLD_CC, OLD_CXX = "gcc-12", "g++-12"


def build_option(name):
    return re.search(rf"^{name}:\w+=(.*)", (BUILD / "CMakeCache.txt").read_text(), re.M)[1]


def run(*arguments, stdin="", **options):
    data = stdin if isinstance(stdin, bytes) else stdin.encode()
    result = subprocess.run(
        [BUILD / "bin/welkin", *map(str, arguments)], input=data, capture_output=True, timeout=120, **options
    )
    result.stdout, result.stderr = result.stdout.decode(), result.stderr.decode(errors="replace")
    return result


def welkin(*arguments, **options):
    result = run(*arguments, **options)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def refusal(*arguments, **options):
    """The one line that a failing command prints."""
    result = run(*arguments, **options)
    assert result.returncode == 1
    assert result.stderr.count("\n") == 1
    return result.stderr


def info(*arguments):
    return json.loads(welkin("info", "--json", *arguments))


def evaluate(directions, *arguments):
    rows = "".join(f"{elevation},{azimuth}\n" for elevation, azimuth in directions)
    return np.loadtxt(welkin("eval", *arguments, stdin=rows).splitlines()[1:], delimiter=",", ndmin=2)[:, 2:]


def read_exr(path):
    image = OpenEXR.File(str(path))
    return image.channels()["RGB"].pixels.astype(float), image.header()


def write_exr(path, rgb):
    OpenEXR.File({"type": OpenEXR.scanlineimage}, {"RGB": rgb.astype(np.float32)}).write(str(path))


def bake(*arguments):
    welkin("bake", "-o", "baked.exr", "--absolute", *arguments)
    return read_exr("baked.exr")[0]


def pixel_geometry(projection, height, width):
    """Each pixel's direction and solid angle, from the formulas in the manual."""
    v, u = np.meshgrid((np.arange(height) + 0.5) / height, (np.arange(width) + 0.5) / width, indexing="ij")
    a, b = 2 * u - 1, 2 * v - 1
    if projection == "latlong":
        across = np.sin(np.pi * v)
        direction = [across * np.sin(2 * np.pi * u), across * np.cos(2 * np.pi * u), np.cos(np.pi * v)]
        jacobian = 4 * np.pi * across * height * np.sin(np.pi / 2 / height)
    elif projection == "equal-area":
        side = 1 - abs(a) - abs(b)
        r = 1 - abs(side)
        phi, across = np.pi / 4 * ((abs(b) - abs(a)) / r + 1), r * np.sqrt(2 - r * r)
        direction = [
            np.sign(a) * np.cos(phi) * across,
            np.sign(b) * np.sin(phi) * across,
            np.sign(side) * (1 - r * r),
        ]
        jacobian = np.full_like(u, 4 * np.pi)
    elif projection == "fisheye":
        r = np.hypot(a, b)
        across = np.sin(np.pi / 2 * r) / r
        direction, jacobian = [-a * across, -b * across, np.cos(np.pi / 2 * r)], 2 * np.pi * across
    else:
        t, one = 2 * (6 * v % 1) - 1, np.ones_like(u)
        faces = [(one, -t, -a), (-one, -t, a), (a, one, t), (a, -one, -t), (a, -t, one), (-a, -t, -one)]
        length = np.sqrt(1 + a * a + t * t)
        direction = [np.choose((6 * v).astype(int), [face[i] for face in faces]) / length for i in range(3)]
        jacobian = 24 / length**3
    return np.stack(direction, -1), jacobian / (height * width)


def power(image, projection="latlong"):
    return (image @ LUMINANCE * pixel_geometry(projection, *image.shape[:2])[1]).sum()


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(BUILD / "cache"))


@pytest.fixture
def reference():
    if not os.environ.get("WELKIN_REFERENCE_DIR"):
        pytest.skip("WELKIN_REFERENCE_DIR is not set")
    return Path(os.environ["WELKIN_REFERENCE_DIR"]).resolve(strict=True)
