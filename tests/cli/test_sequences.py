import os
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from conftest import BUILD, LUMINANCE, bake, read_exr, refusal, run, welkin
from PIL import Image

PLACE = ["--latitude", "52°26'N", "--longitude", "13 26 E", "--timezone", "Europe/Berlin"]
EVENING = [*PLACE, "--time", "2024-06-21T18:00", "--until", "2024-06-21T22:30", "--step", "30m"]


def frames(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def made(folder, *arguments, extension="exr"):
    Path(folder).mkdir(exist_ok=True)
    welkin("bake", "-o", f"{folder}/sky.###.{extension}", "--width", 64, *arguments)
    return frames(folder)


@pytest.mark.parametrize("extension", ["exr", "png", "hdr"])
def test_a_slice_is_the_same_bytes_as_a_whole_run(extension):
    whole = made("whole", *EVENING, extension=extension)
    assert sorted(whole) == [f"sky.{n:03}.{extension}" for n in range(1, 11)]
    assert len(set(whole.values())) == 10
    assert made("late", *EVENING, "--frames", "8-20", extension=extension) == {
        name: whole[name] for name in sorted(whole)[7:]
    }


def test_a_frame_is_the_sky_at_its_time():
    made("a", *EVENING, "--frames", 4, "--absolute")
    assert (read_exr("a/sky.004.exr")[0] == bake(*PLACE, "--time", "2024-06-21T19:30", "--width", 64)).all()


def test_one_exposure_holds_unless_asked_otherwise():
    def exposures(*flags):
        return {read_exr(f"a/{name}")[1]["whiteLuminance"] for name in made("a", *EVENING, *flags)}

    each = exposures("--exposure-per-frame")
    assert len(each) == 10
    assert list(exposures()) == pytest.approx([max(each)], rel=0.01)
    assert list(exposures("--exposure", 10)) == pytest.approx([1.2 * 1024])


def test_png_frames_follow_the_light_from_noon_to_night():
    day = ["--latitude", 0, "--longitude", 0, "--time", "2024-03-20T12:07Z", "--no-sun"]

    def brightness(folder, start, until, step, *flags):
        times = ["--time", f"2024-03-20T{start}Z", "--until", f"2024-03-20T{until}Z", "--step", step]
        names = sorted(made(folder, *day, *times, *flags, extension="png"))
        return np.array([np.mean(np.asarray(Image.open(f"{folder}/{name}")) @ LUMINANCE) for name in names])

    # The sun falls 2 degrees a frame, from 8 to -18.
    noon, dusk = brightness("a", "12:07", "12:07", "1h")[0], brightness("b", "17:35", "19:19", "8m")
    assert (dusk < noon).all()
    assert (np.diff(dusk[3:]) < 0.5).all()
    assert (np.diff(dusk) > -20).all()
    assert 0.25 * noon < dusk[7] < 0.55 * noon, "the end of civil twilight is dim, but not black"
    assert brightness("c", "17:35", "18:31", "56m", "--one-exposure")[1] < 2
    welkin("bake", *day, "--time", "2024-03-20T18:31Z", "--width", 64, "-o", "alone.png")
    assert (np.asarray(Image.open("alone.png")) == np.asarray(Image.open("b/sky.008.png"))).all()


def test_steps_are_elapsed_time_across_a_change_of_clocks():
    assert (
        len(made("a", *PLACE, "--time", "2024-10-27T00:00", "--until", "2024-10-27T04:00", "--step", "PT1H"))
        == 6
    )


def test_the_end_takes_the_offset_of_the_start():
    times = ["--time", "2024-06-21T12:00+02:00", "--until", "2024-06-21T13:00", "--step", "1h"]
    welkin("bake", "--latitude", 52, "--longitude", 13, *times, "--width", 8, "-o", "#.exr")
    assert sorted(os.listdir()) == ["1.exr", "2.exr"]


def test_resume_makes_only_what_is_missing():
    whole = made("a", *EVENING)
    Path("a/sky.002.exr").unlink()
    Path("a/sky.003.exr").write_bytes(b"")
    Path("a/sky.004.exr").write_bytes(b"kept")
    result = run("bake", "-o", "a/sky.###.exr", "--width", 64, *EVENING, "--resume")
    assert (result.returncode, result.stderr.count("\n")) == (0, 1)
    assert "sky.004.exr' is kept" in result.stderr
    assert frames("a") == whole | {"sky.004.exr": b"kept"}


def test_a_farm_survives_a_killed_worker():
    job = [*EVENING, "--width", "1536", "--resume", "-o"]
    for folder in ("whole", "farm"):
        Path(folder).mkdir()
    welkin("bake", *job, "whole/sky.##.exr")
    farm = [
        "parallel",
        "-q",
        "-j3",
        BUILD / "bin/welkin",
        "bake",
        *job,
        "farm/sky.##.exr",
        "--frames",
        "{}",
        ":::",
        "1-4",
        "5-8",
        "9-12",
    ]
    with subprocess.Popen(farm, stdin=subprocess.DEVNULL) as run:
        while not list(Path("farm").glob(".sky.0[56].exr.*.part")):
            assert run.poll() is None
            time.sleep(0.001)
        workers = subprocess.check_output(["pgrep", "-P", str(run.pid), "-f", "frames 5-8"], text=True)
        os.kill(int(workers.split()[0]), signal.SIGKILL)
    assert run.returncode != 0
    assert "sky.08.exr" not in frames("farm")
    subprocess.run(farm, stdin=subprocess.DEVNULL, check=True)
    assert frames("farm") == frames("whole")


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("-o sky.exr", "needs # marks"),
        ("--step 10", "with its unit"),
        ("--step P1M", "with its unit"),
        ("--step 0.001s", "over 10000000 frames"),
        ("--frames 11", "among the frames 1-10"),
        ("--frames 0-3", "among the frames 1-10"),
        ("--until 2024-06-20T12:00", "earlier than --time"),
        ("--until tomorrow", "ISO 8601"),
        ("--sun-elevation 4", "are alternatives"),
    ],
)
def test_bad_sequences_are_refused(flags, expected):
    assert expected in refusal("bake", *EVENING, "-o", "sky.##.exr", *flags.split())
    assert not os.listdir()
