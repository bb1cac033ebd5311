"""Drives the real window under Xvfb."""

import contextlib
import io
import itertools
import json
import os
import re
import shutil
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from conftest import BUILD, LUMINANCE, ROOT, info, write_exr
from PIL import Image
from test_weather import records, saved, text_of

VIEWER = BUILD / "bin/welkin-viewer"
# Places in a window of 1280 x 720.
LEFT, TOP = 336, 40
PICTURE = np.s_[TOP:620, LEFT:]
SLIDER_LEFT, SLIDER_RIGHT = 138, 324
ROWS = {"sun_elevation": 145, "turbidity": 230}
SUNSET_THUMBNAIL, PLACE_AND_TIME = (410, 660), (245, 115)
LONGITUDE, TIME_ZONE, DATE, TIME = ((260, y) for y in (175, 205, 235, 265))
OPEN_WEATHER, CLOSE_WEATHER, MODEL, ENVIRONMENT_MAP = (260, 230), (162, 362), (260, 60), (200, 176)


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
    output = subprocess.check_output(["xdotool", *map(str, arguments)], text=True)
    time.sleep(0.3)
    return output.strip()


def drag(start, end, button=1):
    xdotool("mousemove", *start)
    xdotool("mousedown", button)
    xdotool("mousemove", *end)
    xdotool("mouseup", button)


def click(point):
    drag(point, point)


def slide(name, share):
    drag(
        (SLIDER_LEFT + 20, ROWS[name]),
        (round(SLIDER_LEFT + share * (SLIDER_RIGHT - SLIDER_LEFT)), ROWS[name]),
    )


def answer(shortcut, name):
    """Opens a file dialog, and types a name into it."""
    xdotool("key", shortcut)
    xdotool("type", name)
    xdotool("key", "Return")


def tap(point, button=1):
    xdotool("mousemove", *point, "sleep", 0.1, "mousedown", button, "sleep", 0.1, "mouseup", button)


def enter(point, text):
    """Clicks a field, or a button that opens a file dialog, and types into it."""
    tap(point)
    xdotool("type", text)
    xdotool("key", "Return")


def once(observe, condition=bool):
    for _ in range(150):
        if condition(seen := observe()):
            return seen
        time.sleep(0.1)
    pytest.fail("the window did not change as it should")


def picture(part=PICTURE):
    ppm = subprocess.check_output("xwd -root -silent | convert xwd:- ppm:-", shell=True)
    return np.asarray(Image.open(io.BytesIO(ppm))).astype(float)[part]


def sun_position():
    """In the window, from the white disc above the meter and the compass."""
    rows, columns = np.nonzero(picture()[:400].min(axis=2) >= 254)
    return np.array([LEFT + columns.mean(), TOP + rows.mean()] if len(rows) else [np.nan, np.nan])


def sun_comes_to(point):
    once(sun_position, lambda seen: np.linalg.norm(seen - point) < 4)


def blueness(image):
    return (image[:100, :, 2] - image[:100, :, 0]).mean()


def complains():
    return (abs(picture()[30:70] - (108, 44, 34)).max(axis=2) < 12).sum() > 1000


class Viewer:
    def __init__(self, process):
        self.process = process
        process.stdout.readline()
        self.window = xdotool("search", "--sync", "--name", "Welkin")
        xdotool("windowfocus", self.window, "mousemove", 100, 560)
        self.rests()

    def is_called(self, title):
        once(lambda: xdotool("getwindowname", self.window) == f"{title} - Welkin")

    def rests(self):
        """Until it uses no processor time at all."""

        def ticks():
            return Path(f"/proc/{self.process.pid}/stat").read_text().split()[13:15]

        once(lambda: (ticks(), time.sleep(0.5), ticks()), lambda seen: seen[0] == seen[2])

    def saved(self):
        Path("probe.json").unlink(missing_ok=True)
        answer("ctrl+s", "probe")
        self.is_called("probe.json")
        return json.loads(Path("probe.json").read_text())


@pytest.fixture
def start(display):
    with contextlib.ExitStack() as stack:

        def viewer(*arguments):
            process = stack.enter_context(
                subprocess.Popen([VIEWER, "--device", "cpu", *map(str, arguments)], stdout=subprocess.PIPE)
            )
            stack.callback(process.kill)
            return Viewer(process)

        yield viewer


def screenshot(*arguments):
    output = subprocess.check_output([VIEWER, "--screenshot", "shot.png", *arguments], text=True, timeout=120)
    return output, np.asarray(Image.open("shot.png")).astype(float)[PICTURE]


def test_sliders_and_mouse_change_the_picture(start):
    start("--model", "preetham", "--sun-elevation", 40, "--exposure", 15)
    first, high = picture(), sun_position()
    slide("sun_elevation", 0.33)
    low = once(sun_position, lambda seen: seen[1] > high[1] + 150)
    clear = picture()
    assert (clear[-40:, :300] @ LUMINANCE).mean() < 0.8 * (first[-40:, :300] @ LUMINANCE).mean(), (
        "the ground dims"
    )
    slide("turbidity", 0.9)
    once(picture, lambda seen: blueness(seen) < 0.6 * blueness(clear))
    drag((500, 300), (650, 300))
    once(sun_position, lambda seen: seen[0] > low[0] + 100)


def test_from_a_preset_to_an_export(start):
    viewer = start()
    click(SUNSET_THUMBNAIL)
    viewer.is_called("sunset")
    answer("ctrl+o", shutil.copy(ROOT / "presets/afternoon.json", "."))
    viewer.is_called("afternoon.json")
    before = sun_position()
    drag(before.round(), (700, 250))
    sun_comes_to((700, 250))
    viewer.is_called("afternoon.json *")
    xdotool("key", "ctrl+z")
    sun_comes_to(before)
    viewer.is_called("afternoon.json")
    xdotool("key", "ctrl+y")
    sun_comes_to((700, 250))

    answer("ctrl+s", "my sky")
    viewer.is_called("my sky.json")
    kept = info("my sky.json")
    assert kept["sun_azimuth"] < 225
    assert kept["turbidity"] == pytest.approx(2.2)
    drag((900, 200), (900, 200), button=3)
    sun_comes_to((900, 200))
    # It asks before overwriting, and before dropping the change.
    answer("ctrl+s", "my sky")
    xdotool("key", "Escape")
    xdotool("key", "Escape")
    assert info("my sky.json") == kept
    answer("ctrl+o", "my sky.json")
    viewer.is_called("my sky.json *")
    xdotool("key", "Return")
    viewer.is_called("my sky.json")

    answer("ctrl+e", "light")
    once(Path("light/sky.py").exists)
    assert info("light/sky.exr") == kept
    answer("ctrl+b", "baked")
    once(Path("baked.exr").exists)
    xdotool("key", "ctrl+c")
    command = subprocess.check_output(["xclip", "-o", "-selection", "clipboard"], text=True)
    subprocess.check_call(f"{BUILD}/bin/{command}", shell=True)
    assert Path("sky.exr").read_bytes()[-100_000:] == Path("baked.exr").read_bytes()[-100_000:]
    xdotool("key", "ctrl+q")
    assert viewer.process.wait(20) == 0


def test_a_bad_file_shows_a_message_and_leaves_the_sky(start):
    viewer = start("afternoon", "--samples", 2)
    before = picture()
    for name in ("bad.json", "bad.epw", "bad.exr", "bad.obj"):
        Path(name).write_text("nonsense")
        answer("ctrl+o", name)
        once(complains)
        xdotool("key", "Escape")
        assert (picture() == before).all()
    drag((900, 200), (900, 200), button=3)
    xdotool("key", "ctrl+q")
    xdotool("key", "Escape")
    assert viewer.process.poll() is None


def test_no_file_that_is_open_is_written_over(start):
    subprocess.check_call([BUILD / "bin/welkin", "bake", "--width", "8", "-o", "mine.exr"])
    before = Path("mine.exr").read_bytes()
    Path("shot.png").symlink_to("mine.exr")
    assert subprocess.call([VIEWER, "mine.exr", "--device", "cpu", "--screenshot", "shot.png"]) == 1
    start("mine.exr")
    answer("ctrl+b", "mine.exr")
    once(complains)
    xdotool("key", "ctrl+b")
    xdotool("key", "Return")
    once(Path("mine-baked.exr").exists)
    assert Path("mine.exr").read_bytes() == before


def test_place_time_and_weather(start):
    viewer = start()
    click(PLACE_AND_TIME)
    assert "T15:00" in viewer.saved()["time"]
    xdotool("key", "space")
    xdotool("key", "space")
    assert viewer.saved()["time"][11:16] > "15:00"

    saved(text_of(records("2001-01-01", 365)))
    answer("ctrl+o", "site.epw")
    viewer.is_called("site.epw")
    # A quarter of the way across the year's map, and a little under its middle.
    click((12 + 312 // 4, 124 + 54))
    assert re.match(r"2001-0(3-3|4-0).T(09|10|11):30", viewer.saved()["time"])


def test_the_clock_of_a_preset_in_another_folder(start):
    preset = Path("sub/a.json")
    preset.parent.mkdir()
    site = {"time": "2024-03-01T18:00+02:00", "latitude": 52.5, "longitude": 13.4, "sun_distance": 1.5}
    preset.write_text(json.dumps({"model": "preetham", **site}))
    viewer = start(preset)
    sliders = np.s_[DATE[1] - 10 : TIME[1] + 10, SLIDER_LEFT:SLIDER_RIGHT]
    at_rest = picture(sliders)
    tap(LONGITUDE)
    assert (picture(sliders) == at_rest).all()
    xdotool("type", "13.5")
    for key in "Return", "ctrl+s", "Return", "Return":
        xdotool("key", key)
    viewer.is_called("a.json")
    assert json.loads(preset.read_text()).items() >= (site | {"longitude": 13.5}).items()

    enter(TIME_ZONE, "UTC+5:30")
    tap(DATE, button=3)
    tap(TIME, button=3)
    subprocess.check_call(["setxkbmap", "ru"])
    for key in "ctrl+Cyrillic_yeru", "Return", "Return":
        xdotool("key", key)
    viewer.is_called("a.json")
    assert json.loads(preset.read_text())["time"] == "2024-06-21T15:00:00+05:30"


def test_the_panels_files_leave_the_rest_of_the_sky(start):
    saved(text_of(records()))
    write_exr("map.exr", np.ones((4, 8, 3)))
    viewer = start("--model", "all-weather", "--north", 30, "--exposure", 14)
    enter(OPEN_WEATHER, "site.epw")
    viewer.is_called("Untitled *")
    tap(CLOSE_WEATHER)
    tap(MODEL)
    enter(ENVIRONMENT_MAP, "map.exr")
    once(lambda: np.median(picture()) < 5)
    kept = {"model": "environment", "north": 30, "exposure": 14, "latitude": 45.5, "dew_point": 9.5}
    assert viewer.saved().items() >= kept.items()


def test_the_compass_and_a_low_sun_stand_out(start):
    start("--model", "preetham", "--ground-albedo", 1, "--exposure", 10)
    tap((1150, 440), button=3)
    xdotool("mousemove", 700, 200)
    assert picture(np.s_[438:442, 1148:1152]).min() > 250
    plate = picture(np.s_[505:540, 700:1000]).max(axis=2) < 120
    assert plate.sum(axis=0).max() >= 16 and plate.sum(axis=1).max() >= 16


def test_every_view_survives_resizing_and_comes_to_rest(start):
    viewer = start("sunset", "--samples", 2)
    seen = [picture()]
    for key in "2", "3", "f", "4", "c":
        xdotool("key", key)
        viewer.rests()
        seen.append(picture())
    assert all((a != b).any() for a, b in itertools.combinations(seen, 2))
    for size in (700, 420), (1280, 720):
        xdotool("windowunmap", viewer.window, "windowmap", viewer.window, "windowsize", viewer.window, *size)
        viewer.rests()
    assert np.median(abs(picture() - seen[-1])) == 0


def test_false_colour_takes_hold_during_the_first_pass(start):
    viewer = start("--samples", 1)
    xdotool("key", "4", "sleep", 0.2, "key", "f")
    viewer.rests()
    assert np.median(np.ptp(picture()[300:450], axis=2)) > 60


def test_opencl_under_egl_shows_the_same_frame(display):
    native_output, native = screenshot("--device", "cpu")
    copied_output, copied = screenshot("--device", "opencl", "--egl")
    assert "display path: CPU" in native_output
    assert "display path: copy" in copied_output or "display path: interop" in copied_output
    assert native.std() > 10
    assert np.quantile(abs(native - copied), 0.9999) <= 1


def test_no_display_is_a_clear_error(monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    result = subprocess.run([VIEWER], capture_output=True, text=True)
    assert result.returncode == 1
    assert "cannot open an OpenGL 3.3 window" in result.stderr


def test_a_lost_device_leaves_the_cpu_to_draw(display, monkeypatch):
    monkeypatch.setenv("LD_PRELOAD", str(BUILD / "lib/libwelkin_lost_device.so"))
    assert (
        screenshot(
            "--device", "opencl", "--view", "scene", "--samples", "2", "--width", "640", "--height", "400"
        )[1].std()
        > 10
    )
