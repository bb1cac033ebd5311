"""Drives the real window under Xvfb."""

import io
import os
import subprocess
import time

import numpy as np
import pytest
from conftest import BUILD, LUMINANCE
from PIL import Image

VIEWER = BUILD / "bin/welkin-viewer"
# Where the panel's sliders are, and a part of the picture that it never covers.
SLIDER_LEFT, SLIDER_RIGHT = 168, 346
ROWS = {"sun_elevation": 67, "sun_azimuth": 95, "turbidity": 123}
PICTURE = np.s_[:, 400:]


@pytest.fixture
def display(monkeypatch):
    reading, writing = os.pipe()
    command = [
        "Xvfb",
        "-displayfd",
        str(writing),
        "-screen",
        "0",
        "1280x720x24",
        "-nolisten",
        "tcp",
        "-noreset",
    ]
    with subprocess.Popen(command, pass_fds=[writing]) as server:
        os.close(writing)
        with os.fdopen(reading) as number:
            monkeypatch.setenv("DISPLAY", f":{number.readline().strip()}")
        yield
        server.terminate()


def xdotool(*arguments):
    subprocess.run(["xdotool", *map(str, arguments)], check=True)
    time.sleep(0.25)


def drag(start, end):
    xdotool("mousemove", *start)
    xdotool("mousedown", 1)
    xdotool("mousemove", *end)
    xdotool("mouseup", 1)


def slide(name, share):
    drag(
        (SLIDER_LEFT + 20, ROWS[name]),
        (round(SLIDER_LEFT + share * (SLIDER_RIGHT - SLIDER_LEFT)), ROWS[name]),
    )


def picture_once(condition):
    """The picture, as soon as it meets the condition."""
    for _ in range(100):
        ppm = subprocess.check_output("xwd -root -silent | convert xwd:- ppm:-", shell=True)
        picture = np.asarray(Image.open(io.BytesIO(ppm))).astype(float)[PICTURE]
        if condition(picture):
            return picture
        time.sleep(0.1)
    pytest.fail("the picture did not change as it should")


def sun_position(picture):
    rows, columns = np.nonzero(picture.min(axis=2) >= 254)
    return (columns.mean(), rows.mean()) if len(rows) else (np.nan, np.nan)


def blueness(picture):
    return (picture[:100, :, 2] - picture[:100, :, 0]).mean()


def screenshot(*arguments):
    output = subprocess.check_output([VIEWER, "--screenshot", "shot.png", *arguments], text=True, timeout=120)
    return output, np.asarray(Image.open("shot.png")).astype(float)[PICTURE]


def test_sliders_and_mouse_change_the_picture(display):
    command = [VIEWER, "--model", "preetham", "--sun-elevation", "40", "--exposure", "15", "--device", "cpu"]
    with subprocess.Popen(command) as viewer:
        try:
            first = picture_once(lambda picture: sun_position(picture)[1] > 0)
            slide("sun_elevation", 0.58)
            lower = picture_once(lambda picture: sun_position(picture)[1] > sun_position(first)[1] + 150)
            assert (lower[-40:] @ LUMINANCE).mean() < 0.8 * (first[-40:] @ LUMINANCE).mean(), (
                "the ground dims"
            )

            slide("turbidity", 0.9)
            picture_once(lambda picture: blueness(picture) < 0.6 * blueness(lower))

            drag((900, 400), (1050, 400))
            picture_once(lambda picture: sun_position(picture)[0] > sun_position(lower)[0] + 100)
            assert viewer.poll() is None
        finally:
            viewer.terminate()


def test_opencl_and_cpu_show_the_same_frame(display):
    native_output, native = screenshot("--device", "cpu")
    copied_output, copied = screenshot("--device", "opencl")
    assert "display path: CPU" in native_output
    assert "display path: copy" in copied_output or "display path: interop" in copied_output
    assert native.std() > 10
    assert np.quantile(abs(native - copied), 0.9999) <= 1


def test_no_display_is_a_clear_error(monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    result = subprocess.run([VIEWER], capture_output=True, text=True)
    assert result.returncode == 1
    assert "cannot open an OpenGL 3.3 window" in result.stderr
