"""WEA files, the weather of Radiance and DAYSIM."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pyradiance
import pytest
from conftest import info, refusal, run
from test_sums import matrix, patches, radiance_matrix
from test_weather import DHI, DNI, NOON, records, saved, text_of, warned
from test_weather import HEADER as EPW_HEADER

HEADER = """place Testville
latitude 45.5
longitude -15.25
time_zone -15
site_elevation 120.5
weather_data_file_units 1
"""


def hourly(rows):
    return [(row[1], row[2], row[3] - 0.5, row[DNI], row[DHI]) for row in rows]


def wea_text(rows, header=HEADER):
    return header + "".join(f"{month} {day} {hour:.3f} {a} {b}\n" for month, day, hour, a, b in rows)


def wea(rows, header=HEADER):
    return saved(wea_text(rows, header), "site.wea")[1]


def epw2wea(*flags):
    program = Path(pyradiance.__file__).parent / "bin/epw2wea"
    subprocess.run([program, *flags, "site.epw", "site.wea"], check=True, capture_output=True)
    return "site.wea"


@pytest.mark.parametrize(("flags", "per_hour"), [([], 1), (["-a"], 1), ([], 4)])
def test_what_epw2wea_writes_reads_like_its_source(flags, per_hour):
    rows = [
        [*row[:7], 99.9, *row[8:DNI], round(row[DNI]), round(row[DHI]), *row[DHI + 1 :]]
        for row in records(minutes=[0] * per_hour)
    ]
    saved(text_of(rows, EPW_HEADER.replace("PERIODS,1,1", f"PERIODS,1,{per_hour}")))
    for time in ("2030-06-21T09:10", "2030-06-21T20:00"):
        assert info(epw2wea(*flags), "--time", time) | {"site": ""} == info("site.epw", "--time", time) | {
            "site": ""
        }


RESAVED = {
    "crlf and bom": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "aligned": lambda text: text.replace(" ", "   ").replace("\n", " \n  "),
    "tabs": lambda text: text.replace(" ", "\t").upper(),
    "commas": lambda text: text.replace(" ", ",").replace("\n", ",,\n"),
    "semicolons": lambda text: text.replace(" ", ";").replace(".", ","),
    "decimal commas": lambda text: text.replace(".", ","),
    "one cell a row": lambda text: "".join(f'"{line}"\n' for line in text.splitlines()),
    "comments": lambda text: "My site\n" + text.replace("\n6 21 0.5", " # dark\n\n# midsummer\n6 21 0.5"),
    "longitude to 360": lambda text: text.replace("longitude -15.25", "longitude 344.75"),
}


@pytest.mark.parametrize("change", RESAVED)
def test_a_resaved_file_reads_like_the_clean_one(change):
    text = wea_text(hourly(records()))
    clean, resaved = (info(*saved(form, "any.txt"), *NOON) for form in (text, RESAVED[change](text)))
    assert resaved | {"site": resaved["site"].title()} == clean
    assert [clean[key] for key in ("site", "longitude", "utc_offset", "records")] == [
        "Testville",
        15.25,
        1,
        72,
    ]


@pytest.mark.parametrize(("per_hour", "first"), [(1, 0), (1, 1), (4, 0), (12, 0.5), (60, 0.5), (6, 1)])
def test_a_record_is_centred_on_its_rows_time(per_hour, first):
    rows = records(minutes=[0] * per_hour)
    rows = [
        (row[1], row[2], (i % (24 * per_hour) + first) / per_hour, row[DNI], row[DHI])
        for i, row in enumerate(rows)
    ]
    _, _, hour, dni, _ = rows[33 * per_hour]
    minute, second = divmod(round(3600 * hour), 60)
    report = json.loads(
        run(
            "info",
            "--json",
            wea(rows),
            "--time",
            f"2030-06-21T{minute // 60:02}:{minute % 60:02}:{second:02}",
        ).stdout
    )
    assert (report["dni"], report["records_per_hour"]) == (pytest.approx(dni), per_hour)
    assert report["annual_dni_kwh_m2"] == pytest.approx(sum(row[3] for row in rows) / per_hour / 1000)


def test_the_night_may_be_left_out():
    rows = hourly(records())
    period, dusk = [*NOON, "--until", "2030-06-22T12:00"], ["--time", "2030-06-21T20:20"]
    light, sums = info(wea(rows), *dusk)["dhi"], matrix("site.wea", *period).sum(1)
    assert info(wea(row for row in rows if row[4] > 0), *dusk)["dhi"] == light > 0
    assert matrix("site.wea", *period).sum(1) == pytest.approx(sums)


def test_a_dark_row_under_a_low_sun_may_be_left_out_with_the_night():
    rows = hourly(records())
    # The sun is 2 degrees high at 04:30, and 32 at 07:30.
    assert "warning" not in info(wea(row for row in rows if row[4] > 0 and row[2] != 4.5), *NOON)
    assert "missing" in warned(wea(row for row in rows if row[4] > 0 and row[2] != 7.5))["warning"]
    assert "missing" in warned(wea(row for row in rows if row[2] != 4.5))["warning"]


def test_a_file_of_mornings_is_not_blamed_on_its_zone():
    report = warned(wea(row for row in hourly(records(days=30)) if 7 < row[2] < 12))
    assert "missing" in report["warning"]
    assert "wrong" not in report["warning"]
    assert "no record" in run("info", "site.wea", "--time", "2030-06-21T15:00").stderr


def test_daysims_rows_for_sunrise_keep_their_hour():
    rows = hourly(records())
    moved = [(*row[:2], {4.5: 4.62, 19.5: 19.39}.get(row[2], row[2]), *row[3:]) for row in rows]
    assert (matrix(wea(rows)) == matrix(wea(moved))).all()


@pytest.mark.parametrize("units", [1, 2, 3])
def test_each_kind_of_values_gives_gendaymtxs_light(units):
    scale = {1: (1, 1), 2: (0.4, 1), 3: (100, 120)}[units]
    times = [(3, 21, 9.0), (3, 21, 10.0), (3, 21, 11.0), (6, 21, 7.4), (6, 21, 16.75), (12, 21, 12.0)]
    # These skies are clear of the edges of the bins, which gendaymtx does not blend.
    rows = [(*time, scale[0] * (160 + 100 * i), scale[1] * (190 - 20 * i)) for i, time in enumerate(times)]
    path = Path(wea(rows, HEADER.replace("units 1", f"units {units}")))
    _, solid_angle, direction = patches(4)
    for ours, theirs in [("--no-sun", "sky_only"), ("--sun-only", "sun_only")]:
        assert run("matrix", path, "-m", 4, ours, "-o", "sky.mtx").returncode == 0
        files = (
            Path("sky.mtx").read_bytes(),
            pyradiance.gendaymtx(path, mfactor=4, outform="f", header=True, **{theirs: True}),
        )
        # Each column's light as a vector, which also says where it comes from.
        got, wanted = ((solid_angle[:, None] * radiance_matrix(file)[1:]).T @ direction for file in files)
        assert (np.linalg.norm(got - wanted, axis=1) < 0.04 * np.linalg.norm(wanted, axis=1)).all()


def test_illuminances_come_back_as_they_are():
    rows = [(*row[:3], 90 * row[3], 130 * row[4]) for row in hourly(records())]
    path = wea(rows, HEADER.replace("units 1", "units 3"))
    for hour in range(5, 19):
        report = info(path, "--time", f"2001-06-21T{hour:02}:30")
        assert (report["direct_normal_lux"], report["diffuse_horizontal_lux"]) == pytest.approx(
            rows[24 + hour][3:], rel=1e-3
        )


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("time_zone -15\n", "", "line 6: the header above it has no time_zone line"),
        ("latitude 45.5", "latitude 45.5 S", "line 2: latitude takes one number"),
        ("latitude 45.5", "latitude 145", "line 2: latitude must be a number from -90 to 90"),
        ("units 1", "units 4", "line 6: the weather_data_file_units must be a whole number from 1 to 3"),
        ("6 21 0.500 0.0 0.0", "6 21 0.500 0.0", "line 31: it has 4 values where 5"),
        ("6 21 0.500 0.0", "6 21 0.500 5000", "line 31: value 4"),
        ("6 21 0.500", "6 31 0.500", "line 31: month 6 has no day 31"),
        ("6 21 0.500", "6 21 0:30", "line 31: the decimal hour must be"),
        ("6 21 0.500", "6 20 0.500", "line 31 repeats the date and hour of line 7"),
    ],
)
def test_a_broken_line_is_named(old, new, expected):
    assert expected in refusal("info", *saved(wea_text(hourly(records())).replace(old, new), "site.wea"))
