import os
from pathlib import Path

import pytest
from conftest import BUILD, evaluate, info, refusal, run, welkin


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("info --sun-elevation 100", "--sun-elevation must be a number from -90 to 90"),
        ("info --turbidity nan", "--turbidity must be a number from"),
        ("info --model preetham --turbidity 1", "from 2 to 10"),
        ("info --turbidty 3", "did you mean --turbidity?"),
        ("info --elevation 3", "did you mean --sun-elevation?"),
        ("info --lat 3", "did you mean --latitude?"),
        ("info --albedo 1", "did you mean --ground-albedo or --aerosol-albedo?"),
        ("info --until 3", "--until is not a flag of welkin info, but of bake, render, matrix"),
        ("info --dir 3", "unknown flag '--dir'; see welkin info --help"),
        ("info --model hosek", "not 'hosek'\n"),
        ("info rainbow", "no built-in preset; those are afterglow, "),
        ("convert", "unknown command 'convert'; the commands are info, "),
        ("export --to maya", "not 'maya'\n"),
        ("info --time 2024-06-21T12:00", "give --timezone"),
        ("bake -o a.png --half", "--half is for .exr files"),
        ("info --weather a.epw --sun-elevation 3", "--sun-elevation is not used with a weather file"),
        (f"eval {__file__}", "a sky's file is a .json preset"),
        ("render -o a.png --fov wide", "--fov must be between 0 and 180 degrees, not 'wide'"),
        ("info --turbidity", "--turbidity needs a value"),
        ("info --model preetham --gain 2", "--gain is not used by the preetham model"),
        ("info --model environment", "needs a map"),
        ("info --wavelengths 550,900", "from 360 to 830"),
        ("info --device cuda", "auto, cpu, opencl or opencl:N"),
        ("info --device opencl:99", "must be from 0 to"),
        ("info preetham-claer", "did you mean 'preetham-clear'?"),
        ("info missing.json", "'missing.json': No such file"),
        ("info preetham-clear extra", "unexpected argument 'extra'"),
        ("info --latitude 50", "--latitude is not used without --time"),
        ("info --weather a.epw --model cie", "--weather is not used by the cie model"),
        ("info --model cie --cie-type 2.5", "a whole number from 1 to 15"),
        ("bake -o a.exr --resume", "--resume is not used without --until"),
        ("bake -o a.exr --cumulative", "needs a weather file"),
        ("bkae", "did you mean 'bake'?"),
        ("bake", "give -o FILE"),
        ("bake -o a.jpg", "must end in .exr, .hdr or .png"),
        ("bake -o a.exr --width 0", "from 1 to 32768"),
        ("bake -o a.exr --width 32768 --projection cube", "32768 x 16384 pixels"),
        ("bake -o a.exr --projection latlon", "did you mean 'latlong'?"),
        ("bake -o no/folder/a.exr", "cannot write 'no/folder/a.exr': No such file"),
        ("eval --output rgb --wavelengths 550", "goes with --output spectrum"),
    ],
)
def test_bad_input_gets_one_clear_line(arguments, expected):
    assert expected in refusal(*arguments.split())
    assert not os.listdir()


def test_flags_override_a_preset_whose_unused_keys_are_allowed():
    Path("sky.json").write_text(
        '{"format": 1, "model": "preetham", "sun_elevation": 10, "sun_azimuth": -90, "gain": 3}'
    )
    report = info("sky.json", "--sun-elevation", "-2")
    assert (report["sun_elevation"], report["sun_azimuth"], report["direct_normal_lux"]) == (-2, 270, 0)


@pytest.mark.parametrize(
    ("keys", "flags"),
    [
        ('"dni": 0, "dhi": 100', "--model all-weather --dni 0 --dhi 100"),
        ('"cie_type": 1, "sun_elevation": 20', "--model cie --cie-type 1 --sun-elevation 20"),
        ('"ground_albedo": ["0.1", "0.2", 0.3]', "--ground-albedo 0.1,0.2,0.3"),
    ],
)
def test_the_keys_of_a_preset_with_no_model_choose_it(keys, flags):
    Path("sky.json").write_text(f"{{{keys}}}")
    assert info("sky.json") == info(*flags.split())


def test_idle_keys_of_a_preset_with_no_model_are_reported_until_they_have_an_effect():
    Path("sky.json").write_text('{"turbidity": 3, "dni": 500, "latitude": 52, "longitude": 13}')
    told = run("info", "sky.json").stderr
    assert "the preset's dni is not used by the atmosphere model" in told
    assert "the preset's latitude is not used without time" in told
    assert info("sky.json", "--model", "all-weather", "--time", "2024-06-21T12:00Z")["dni"] == 500


def test_one_angle_over_a_timed_preset_keeps_the_other():
    Path("sky.json").write_text('{"time": "2024-06-21T06:00Z", "latitude": 52, "longitude": 13}')
    for typed, kept in [("--sun-azimuth", "sun_elevation"), ("--sun-elevation", "sun_azimuth")]:
        assert info("sky.json", typed, 10)[kept] == info("sky.json")[kept]


def test_an_unknown_key_names_the_preset():
    Path("sky.json").write_text('{"format": 1, "sun_elevaton": 10}')
    assert "preset 'sky.json': unknown parameter 'sun_elevaton'; did you mean 'sun_elevation'?" in refusal(
        "info", "sky.json"
    )


def test_an_endless_preset_is_refused():
    assert "over the limit of 1 MB" in refusal("info", "/dev/zero")


def test_info_has_the_documented_figures():
    report = info("--sun-elevation", 0, "--wavelengths", "450,650")
    assert report["sun_elevation_true"] == pytest.approx(-0.574, abs=0.002)
    assert report["direct_normal_spectrum"][1] > report["direct_normal_spectrum"][0] > 0
    assert report["diffuse_horizontal_lux"] > 0
    assert "direct_normal_lux" in welkin("info")


def test_opencl_gives_the_cpu_result():
    directions = [(45, 180), (10, 20), (-30, 0)]
    assert evaluate(directions, "--device", "opencl") == pytest.approx(evaluate(directions), rel=1e-3)
    assert "passed the layout" in welkin("devices", "--device", "opencl:0")


def test_everything_runs_without_an_opencl_driver(monkeypatch, tmp_path):
    monkeypatch.setenv("OCL_ICD_VENDORS", str(tmp_path))
    assert "No OpenCL driver" in welkin("devices")
    assert evaluate([(30, 0)]).min() > 0
    assert "no OpenCL device" in refusal("info", "--device", "opencl")


def test_a_compiler_crash_is_reported_and_the_cpu_carries_on(monkeypatch, tmp_path):
    device = welkin("devices").splitlines()[1].split()[1]
    expected = welkin("eval", stdin="30,0\n")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setenv("LD_PRELOAD", str(BUILD / "lib/libwelkin_crashing_compiler.so"))
    result = run("eval", "--device", "opencl", stdin="30,0\n")
    assert (result.returncode, result.stdout) == (0, expected)
    assert device in result.stderr
    assert "crashed with signal 11; carrying on with the CPU" in result.stderr
