"""Input at and past each stated limit, under caps on memory and time, and a machine that fails midway."""

import os
import resource
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import BUILD, refusal, welkin
from test_weather import HEADER, records, saved, text_of

DAY = "--latitude 0 --longitude 0 --time 1900-01-01T00:00Z"


def capped():
    resource.setrlimit(resource.RLIMIT_DATA, (900 << 20,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))


def sparse(name, size):
    with open(name, "wb") as file:
        file.truncate(size)


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("bake -o a.exr --width 32769", "from 1 to 32768"),
        ("bake -o a.exr --width 30000 --projection fisheye", "32768 x 16384"),
        ("render -o a.exr --width 8193", "from 1 to 8192"),
        ("render -o a.exr --scene huge.obj", "limit of 2 GB"),
        ("info huge.json", "limit of 1 MB"),
        ("info deep.json", "nests deeper"),
        ("info --weather /dev/zero", "limit of 256 MB"),
        ("info long.epw", "over 65536 bytes"),
        (f"bake -o a.#.exr {DAY} --until 2100-01-01T00:00Z --step 1m", "over 10000000 frames"),
        ("matrix site.epw --time 1900-01-01T00:00 --until 2100-01-01T00:00", "over 600000 records"),
        ("matrix site.epw -m 33", "from 1 to 32"),
    ],
)
def test_past_a_limit_under_a_cap(command, expected):
    sparse("huge.obj", 3 << 30)
    sparse("huge.json", 3 << 30)
    Path("deep.json").write_text('{"a":' * 100_000)
    Path("long.epw").write_text(HEADER + "\n" + "1," * 1_000_000)
    saved(text_of(records()))
    assert expected in refusal(*command.split(), preexec_fn=capped)


def test_near_the_limits_under_a_cap():
    welkin(
        *f"bake -o a.#.hdr --width 8 {DAY} --until 1919-01-01T00:00Z --step 1m --frames 9990000".split(),
        preexec_fn=capped,
    )
    welkin("bake", "-o", "a.png", "--model", "cie", "--width", 20000, preexec_fn=capped)
    welkin("info", *saved(text_of(records(days=200, minutes=range(1, 61)))), preexec_fn=capped)
    assert sorted(os.listdir()) == ["a.9990000.hdr", "a.png", "site.epw"]


@pytest.mark.parametrize("command", ["info", "matrix site.epw"])
def test_a_full_disk_under_standard_output(command):
    saved(text_of(records()))
    with open("/dev/full", "w") as full:
        result = subprocess.run(
            [BUILD / "bin/welkin", *command.split()], stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert result.returncode == 1
    assert "No space left" in result.stderr


def test_a_lost_device_is_named_and_the_old_file_stays(monkeypatch):
    Path("a.exr").write_text("old")
    monkeypatch.setenv("LD_PRELOAD", str(BUILD / "lib/libwelkin_lost_device.so"))
    assert "OpenCL device" in refusal("bake", "-o", "a.exr", "--model", "cie", "--device", "opencl")
    assert (os.listdir(), Path("a.exr").read_text()) == (["a.exr"], "old")


def test_a_host_with_decimal_commas_gets_the_same(tmp_path):
    subprocess.check_call(["localedef", "-i", "de_DE", "-f", "UTF-8", tmp_path / "de_DE.UTF-8"])
    saved(text_of(records()))
    program = """import locale, pathlib, sys, welkin
locale.setlocale(locale.LC_ALL, sys.argv[1])
sky = welkin.Sky("site.epw", time="2024-06-21T10:15:30.5", latitude="45 30.5 N", ground_albedo=0.25)
sky.save("sky.json")
sky.export("usd", "out", width=8)
print(welkin.Sky("sky.json").figures, pathlib.Path("out/sky.usda").read_text())"""
    environment = os.environ | {"LOCPATH": str(tmp_path), "PYTHONPATH": str(BUILD / "site")}
    english, german = (
        subprocess.check_output([sys.executable, "-c", program, name], env=environment)
        for name in ("C", "de_DE.UTF-8")
    )
    assert english == german
