import json
import shutil
from pathlib import Path

import jsonschema
import numpy as np
import pytest
from conftest import ROOT, bake, info, read_exr, refusal, welkin, write_exr
from test_weather import records, saved, text_of

SCHEMA = json.loads((ROOT / "presets/schema.json").read_text())
NAMES = sorted(path.stem for path in (ROOT / "presets").glob("*.json") if path.stem != "schema")
FIXTURES = ROOT / "tests/presets/format-1"


def test_every_preset_is_listed_and_fits_the_schema():
    assert sorted(line.split()[0] for line in welkin("presets").splitlines()) == NAMES
    for name in NAMES:
        jsonschema.validate(json.loads((ROOT / f"presets/{name}.json").read_text()), SCHEMA)
    for bad in [{"format": 2}, {"turbidity": 99}, {"turbidty": 3}, {"ground_albedo": [1, 2]}]:
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate(bad, SCHEMA)


@pytest.mark.parametrize("name", NAMES)
def test_a_resolved_preset_gives_the_same_sky(name):
    welkin("export", name, "--to", "preset", "-o", "saved.json")
    resolved = json.loads(Path("saved.json").read_text())
    jsonschema.validate(resolved, SCHEMA)
    assert info("saved.json") == info(name)
    assert (resolved["exposure"], resolved["north"]) == (info(name)["exposure_ev100"], 0)


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("*.json")), ids=lambda path: path.stem)
def test_presets_of_format_1_open_whole(path):
    shutil.copy(path, "old.json")
    saved(text_of(records()))
    write_exr("map.exr", np.ones((4, 8, 3)))
    welkin("export", "old.json", "--to", "preset", "-o", "new.json")
    old, new = (json.loads(file.read_text()) for file in (path, Path("new.json")))
    assert {key: new[key] for key in old if key != "format"} == {
        key: old[key] for key in old if key != "format"
    }


def test_paths_are_relative_to_the_preset():
    Path('a "b" 空/presets').mkdir(parents=True)
    flags = [*saved(text_of(records()), 'a "b" 空/it\'s.epw'), "--time", "2024-06-21T09:00"]
    before = info(*flags)
    welkin("export", *flags, "--to", "preset", "-o", 'a "b" 空/presets/sky.json')
    Path('a "b" 空').rename("moved")
    assert info("moved/presets/sky.json") == before


@pytest.mark.parametrize(
    "flags",
    [
        "sunset --north 30 --color-space acescg",
        "site.epw --time 2024-06-21T09:20",
        "site.epw --time 2024-06-21T20:05",
        "map.exr --gain 2,3,4",
    ],
)
def test_a_baked_exr_gives_its_sky_back(flags):
    saved(text_of(records()))
    write_exr("map.exr", np.random.default_rng(1).random((16, 32, 3)))
    expected = bake(*flags.split(), "--width", 64)
    welkin(
        "bake",
        *flags.split(),
        "-o",
        "small.exr",
        "--width",
        8,
        "--no-sun",
        "--projection",
        "cube",
        "--description",
        '"</a> 空',
    )
    Path("site.epw").unlink()
    assert (bake("small.exr", "--width", 64) == expected).all()
    assert json.loads(read_exr("small.exr")[1]["welkin:preset"])["description"] == '"</a> 空'


def test_an_export_has_no_lamp_without_a_sun_and_leaves_other_files():
    Path("out").mkdir()
    Path("out/mine.txt").write_text("mine")
    welkin("export", "overcast", "--to", "mitsuba", "-o", "out", "--width", 64)
    assert sorted(path.name for path in Path("out").iterdir()) == ["mine.txt", "sky.exr", "sky.xml"]
    assert "directional" not in Path("out/sky.xml").read_text()
    assert "map that is being read" in refusal(
        "export", "--model", "environment", "--map", "out/sky.exr", "--to", "usd", "-o", "out"
    )


def test_an_export_replaces_only_its_own_bundle():
    for sky in ("overcast", "sunset"):
        welkin("export", sky, "--to", "blender", "-o", "out", "--width", 64)
    image = Path("out/sky.exr").read_bytes()
    assert "not from an export for usd" in refusal("export", "--to", "usd", "-o", "out")
    assert Path("out/sky.exr").read_bytes() == image
    preset = welkin("export", "--to", "preset", "-o", "-")
    Path("sky.json").write_text(preset)
    assert "not from an export for blender" in refusal("export", "sky.json", "--to", "blender", "-o", ".")
    assert Path("sky.json").read_text() == preset
    assert json.loads(preset)["model"] == "atmosphere"


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("--to blendr", "did you mean 'blender'?"),
        ("--to blender --up y", "always has Z up"),
        ("--to pbrt --color-space acescg", "rec709 or rec2020"),
        ("--to preset --width 4", "not used with --to preset"),
        ("", "needs --to"),
    ],
)
def test_a_bad_export_writes_nothing(flags, expected):
    assert expected in refusal("export", "-o", "out", *flags.split())
    assert not Path("out").exists()
