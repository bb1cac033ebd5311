"""A file that -o names exactly is replaced, unless it is an input. No other file of the user's is."""

import fcntl
import os
import re
import shutil
import subprocess
import tarfile
from pathlib import Path

import numpy as np
import OpenEXR
import pytest
import welkin as library
from conftest import BUILD, info, read_exr, refusal, run, welkin, write_exr
from PIL import Image
from test_render import MATERIALS, ROOM
from test_weather import records, saved, text_of

BUNDLES = {
    "blender": ["sky.exr", "sky.json", "sky.py"],
    "mitsuba": ["sky.exr", "sky.xml"],
    "usd": ["sky.exr", "sky.usda"],
    "luxcore": ["sky.exr", "sky.scn"],
    "pbrt": ["sky.exr", "sky.pbrt"],
    "radiance": ["sky.hdr", "sky.rad"],
}
HOURS = (
    "--model cie --latitude 52 --longitude 13 --time 2024-06-21T06:00Z --until 2024-06-21T08:00Z --step 1h"
)
FORMATS = ["exr", "hdr", "png"]


def contents():
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def refused_harmlessly(*arguments):
    before = contents()
    message = refusal(*arguments)
    assert contents() == before
    return message


def export(host, *flags):
    return ["export", "--model", "cie", "--width", 8, "--to", host, "-o", host, *flags]


def sequence(extension, *flags):
    return ["bake", *HOURS.split(), "--width", 32, "-o", f"f.#.{extension}", *flags]


@pytest.fixture
def released():
    """A bundle of golden-hour for each host, and the first frame of `sequence` in each format."""
    with tarfile.open(Path(__file__).with_name("saved-by-0.1.0.tar.gz")) as archive:
        for member in archive:
            if member.isfile():
                Path(member.name).parent.mkdir(exist_ok=True)
                Path(member.name).write_bytes(archive.extractfile(member).read())


@pytest.mark.parametrize("host", BUNDLES)
def test_an_export_spares_each_file_that_is_the_users_or_was_edited(host):
    Path(host).mkdir()
    for name in BUNDLES[host]:
        Path(host, name).write_text("mine")
        assert name in refused_harmlessly(*export(host))
        Path(host, name).unlink()
    welkin(*export(host))
    for path in (Path(host, name) for name in BUNDLES[host]):
        ours = path.read_bytes()
        for edited in (ours + b"# mine\n", ours.replace(b"0", b"7", 1)):
            path.write_bytes(edited)
            assert path.name in refused_harmlessly(*export(host))
        path.write_bytes(ours if path.suffix in (".exr", ".hdr") else ours.replace(b"\n", b"\r\n"))
    welkin(*export(host, "--sun-elevation", 10))
    assert sorted(os.listdir(host)) == BUNDLES[host]


@pytest.mark.parametrize("host", BUNDLES)
def test_a_released_bundle_is_replaced_and_kept(host, released):
    old = {name: Path(host, name).read_bytes() for name in BUNDLES[host]}
    for _ in range(2):
        welkin(*export(host))
    for name in BUNDLES[host]:
        assert Path(host, name).read_bytes() != old[name] == Path(host, name + ".old").read_bytes()


@pytest.mark.parametrize(
    ("name", "pattern", "edit"),
    [
        ("blender/sky.py", "image.pack", "# image.pack"),
        ("usd/sky.usda", "intensity = 1\n", "intensity = 2\n"),
        ("luxcore/sky.scn", "color = .*", "color = 9000 9000 9000"),
        ("radiance/sky.rad", r"\Z", "void plastic mine 0 0 5 1 1 1 0 0\n"),
    ],
)
def test_an_edited_released_bundle_is_the_users(name, pattern, edit, released):
    Path(name).write_text(re.sub(pattern, edit, Path(name).read_text()))
    assert name in refused_harmlessly(*export(Path(name).parent.name))


def test_a_released_bundle_with_the_users_image_is_refused(released):
    write_exr("usd/sky.exr", np.ones((4, 8, 3)))
    assert "usd/sky.exr" in refused_harmlessly(*export("usd"))


@pytest.fixture
def inputs():
    saved(text_of(records()))
    write_exr("map.exr", np.ones((4, 8, 3)))
    welkin("bake", "--model", "cie", "--width", 8, "-o", "baked.exr")
    welkin(*export("usd"))
    Path("room.obj").write_text(ROOM)
    Path("room.mtl").write_text(MATERIALS)
    Path("map.json").write_text('{"map": "map.exr"}')
    Path("site.json").write_text('{"weather": "site.epw", "time": "2024-06-21T12:00"}')


@pytest.mark.parametrize(
    ("command", "victim", "output"),
    [
        ("bake baked.exr", "baked.exr", "out.exr"),
        ("bake map.json", "map.exr", "out.exr"),
        ("bake map.json --map baked.exr", "map.exr", "out.exr"),
        ("bake --weather site.epw --cumulative", "site.epw", "out.exr"),
        ("export site.json --dni 100 --to preset", "site.epw", "out.json"),
        ("export site.json --to preset", "site.json", "out.json"),
        ("matrix site.json", "site.json", "out.mtx"),
        ("render --scene room.obj", "room.obj", "out.png"),
        ("render --scene room.obj", "room.mtl", "out.png"),
    ],
)
def test_no_link_lets_an_output_replace_an_input(command, victim, output, inputs):
    for link in (os.symlink, os.link):
        link(victim, output)
        assert "that is being read" in refused_harmlessly(*command.split(), "-o", output)
        os.unlink(output)
    refused_harmlessly(*command.split(), "-o", f"missing/../{victim}")


def test_an_export_spares_the_sky_that_it_reads(inputs):
    for directory in ("usd", "new/../usd"):
        assert "being read" in refused_harmlessly("export", "usd/sky.exr", "--to", "usd", "-o", directory)


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("export /dev/stdin --to preset -o map.json < map.json", "being read"),
        ("export map.json --to preset -o - >> map.json", "being read"),
        ("eval < rows.csv >> rows.csv", "being read"),
        ("export --to preset -o /dev/fd/3 3>> rows.csv", "an open stream"),
        ("export --to preset -o fifo", "not a regular file"),
    ],
)
def test_streams_lose_nothing(command, expected):
    Path("map.json").write_text('{"turbidity": 3}')
    Path("rows.csv").write_text("10,20\n")
    os.mkfifo("fifo")
    before = contents()
    result = subprocess.run(f"'{BUILD}/bin/welkin' {command}", shell=True, capture_output=True, text=True)
    assert expected in result.stderr
    assert (result.returncode, contents(), Path("fifo").is_fifo()) == (1, before, True)


def test_a_write_follows_links_to_a_file_that_is_not_there_yet():
    Path("store").mkdir()
    os.symlink("v2.json", "store/latest.json")
    os.symlink("store/latest.json", "sky.json")
    welkin("export", "--model", "cie", "--to", "preset", "-o", "sky.json")
    assert Path("sky.json").is_symlink()
    assert info("store/v2.json")["model"] == "cie"


def test_python_spares_its_inputs_but_saves_over_its_preset(inputs, monkeypatch):
    mapped, baked, site = (library.Sky(name) for name in ("map.json", "baked.exr", "site.json"))
    before = contents()
    with monkeypatch.context() as elsewhere:
        elsewhere.chdir("usd")
        for write in (
            lambda: mapped.bake("../map.exr", 8),
            lambda: mapped.save("../map.exr"),
            lambda: baked.replace(north=5).bake("../baked.exr", 8),
            lambda: site.replace(dni=100).save("../site.epw"),
        ):
            with pytest.raises(library.Error, match="being read"):
                write()
        assert list(Path().glob(".*")) == []
        mapped.replace(gain=3).save("../map.json")
    assert {name for name, data in contents().items() if data != before[name]} == {"map.json"}
    assert library.Sky("map.json").radiance([0, 0, 1]) == pytest.approx(3)


@pytest.mark.parametrize("extension", FORMATS)
def test_a_sequence_replaces_only_untouched_frames_of_its_own(extension):
    welkin(*sequence(extension))
    frame = Path(f"f.3.{extension}")
    ours = frame.read_bytes()
    for theirs in (b"mine", ours[:-20] + bytes([ours[-20] ^ 1]) + ours[-19:]):
        frame.write_bytes(theirs)
        assert frame.name in refused_harmlessly(*sequence(extension, "--north", 90))
    frame.unlink()
    frame.symlink_to(f"f.1.{extension}")
    assert "a link to another file" in refused_harmlessly(*sequence(extension))
    frame.unlink()
    frame.write_bytes(ours)
    welkin(*sequence(extension, "--north", 90))
    assert frame.read_bytes() != ours


def test_a_sequence_replaces_a_single_bake_only_while_it_is_untouched():
    welkin("bake", "--model", "cie", "--width", 32, "-o", "f.1.exr")
    pixels, header = read_exr("f.1.exr")
    pixels = pixels.astype(np.float32)
    for channels in ({"RGB": pixels / 10}, {"RGB": pixels, "mask": pixels[..., 0].copy()}):
        OpenEXR.File(dict(header), channels).write("f.2.exr")
        assert "f.2.exr" in refused_harmlessly(*sequence("exr"))
    Path("f.2.exr").unlink()
    welkin("bake", "--model", "cie", "--width", 32, "--projection", "cube", "-o", "f.1.hdr")
    for extension in ("exr", "hdr"):
        welkin(*sequence(extension))
        assert b"welkin stamp" in Path(f"f.1.{extension}").read_bytes()


@pytest.mark.parametrize("extension", FORMATS)
def test_resume_names_the_damaged_frames_that_it_keeps(extension):
    welkin(*sequence(extension))
    for frame, length in ((1, 30), (3, -20)):
        path = Path(f"f.{frame}.{extension}")
        path.write_bytes(path.read_bytes()[:length])
    before, result = contents(), run(*sequence(extension, "--resume"))
    assert (result.returncode, contents()) == (0, before)
    assert re.findall(r"'f.(\d).\w+' is kept, but it is damaged", result.stderr) == ["1", "3"]


@pytest.mark.parametrize("name", ["m.hdr", "m.EXR", "m.png", "m.epw", "m.wea"])
def test_a_preset_does_not_take_the_name_of_an_image_or_of_weather(name):
    Path(name).write_text("mine")
    assert "a preset is JSON" in refused_harmlessly("export", "--model", "cie", "--to", "preset", "-o", name)
    with pytest.raises(library.Error, match="a preset is JSON"):
        library.Sky(model="cie").save(name)
    assert contents() == {name: b"mine"}


def test_stamped_frames_are_sound_images():
    for extension in FORMATS:
        welkin(*sequence(extension, "--exposure", 14))
    Image.open("f.1.png").verify()
    assert "exposure=14;" in Image.open("f.1.png").text["Comment"]
    assert info("--map", "f.1.hdr")["global_horizontal_lux"] > 0
    assert read_exr("f.1.exr")[0].shape == (16, 32, 3)


def test_a_sequence_spares_its_sky_and_other_programs_frames():
    welkin(*sequence("exr"))
    assert "being read" in refused_harmlessly(*sequence("exr"), "f.2.exr")
    pixels, header = read_exr("f.2.exr")
    OpenEXR.File(dict(header), {"RGB": (2 * pixels).astype(np.float32)}).write("f.2.exr")
    Image.new("RGB", (32, 16)).save("f.2.png")
    for extension in ("exr", "png"):
        assert f"f.2.{extension}" in refused_harmlessly(*sequence(extension))


@pytest.mark.parametrize("extension", FORMATS)
def test_released_frames_are_replaced_but_not_resumed(extension, released):
    shutil.copy(f"frames/f.1.{extension}", ".")
    assert "does not record its settings" in refused_harmlessly(*sequence(extension, "--resume"))
    welkin(*sequence(extension))


@pytest.mark.parametrize("extension", FORMATS)
def test_resume_names_the_setting_that_differs(extension):
    welkin(*sequence(extension, "--frames", "1-2"))
    for flags, expected in [
        ("--north 5", "north the default, not '5'"),
        ("--north 5 --frames 3", "north the default, not '5'"),
        ("--width 16", "width '32', not '16'"),
        ("--no-sun", "no-sun the default, not 'yes'"),
        ("--step 30m", "time '2024-06-21T07:00"),
        ("--exposure 3", "not '3'"),
    ]:
        assert expected in refused_harmlessly(*sequence(extension, "--resume", *flags.split()))
    welkin(*sequence(extension, "--resume", "--north", 0, "--description", "the same sky"))
    assert len(os.listdir()) == 3


def test_resume_tells_the_exposure_with_which_a_sequence_can_grow():
    welkin(*sequence("exr"))
    longer = sequence("exr", "--resume", "--until", "2024-06-21T11:00Z")
    welkin(*longer, *re.search(r"give (--exposure [\d.]+),", refused_harmlessly(*longer))[1].split())
    assert len({read_exr(f"f.{n}.exr")[1]["whiteLuminance"] for n in range(1, 7)}) == 1


def test_resume_sees_a_change_inside_an_input(inputs):
    job = "render site.json --until 2024-06-21T13:00 --step 1h --scene room.obj --width 8 --samples 1"
    job = [*job.split(), "-o", "f.#.png", "--resume"]
    welkin(*job, "--frames", 1)
    for name, changed, expected in [
        ("room.mtl", MATERIALS.replace("0.8", "0.7"), "scene 'contents"),
        ("site.epw", Path("site.epw").read_text() + "\n", "weather 'contents"),
    ]:
        before = Path(name).read_bytes()
        Path(name).write_text(changed)
        assert expected in refused_harmlessly(*job)
        Path(name).write_bytes(before)
    welkin(*job)


def test_resume_removes_only_what_killed_runs_left():
    kept = [".f.1.exr.welkin-notes.part", ".f.9.exr.welkin-0123abcd.part", ".f.2.exr.welkin-00000000.part"]
    for name in [*kept, ".f.1.exr.welkin-0123abcd.part"]:
        Path(name).write_text("unfinished")
    with open(kept[-1]) as in_use:
        fcntl.flock(in_use, fcntl.LOCK_EX)
        welkin(*sequence("exr", "--resume"))
    assert sorted(map(str, Path().glob(".*"))) == sorted(kept)
