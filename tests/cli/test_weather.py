import csv
import datetime
import itertools
import json
import random
from pathlib import Path

import numpy as np
import pytest
from conftest import info, pixel_geometry, read_exr, refusal, run, welkin

HEADER = """LOCATION,Testville,-,XYZ,Made up,000001,45.5,15.25,1.0,120.5
DESIGN CONDITIONS,0
TYPICAL/EXTREME PERIODS,0
GROUND TEMPERATURES,0
HOLIDAYS/DAYLIGHT SAVINGS,No,0,0,0
COMMENTS 1,"Made by a test, from the sun's height"
COMMENTS 2,
DATA PERIODS,1,1,Data,Sunday, 6/21, 6/21"""
NOON = ["--time", "2030-06-21T12:30"]
DNI, DHI = 14, 15


def sun_height(day_of_year, hour):
    """Its sine, roughly, at the site above."""
    declination, latitude = -0.409 * np.cos(2 * np.pi * (day_of_year + 10) / 365), np.radians(45.5)
    return np.sin(latitude) * np.sin(declination) - np.cos(latitude) * np.cos(declination) * np.cos(
        np.pi * hour / 12
    )


def records(first="2001-06-20", days=3, minutes=(0,)):
    rows, chance = [], random.Random(1)
    for day in (datetime.date.fromisoformat(first) + datetime.timedelta(n) for n in range(days)):
        for hour in range(24):
            for index, minute in enumerate(minutes):
                height = max(sun_height(day.timetuple().tm_yday, hour + (index + 0.5) / len(minutes)), 0)
                dni, dhi = (round(height**0.5 * chance.uniform(20, most), 1) for most in (900, 300))
                rows.append(
                    [
                        day.year,
                        day.month,
                        day.day,
                        hour + 1,
                        minute,
                        "?9?9",
                        20.5,
                        9.5,
                        50,
                        99000,
                        0,
                        0,
                        300,
                        0,
                        dni,
                        dhi,
                    ]
                    + [0] * 19
                )
    return rows


def text_of(rows, header=HEADER):
    return header + "\n" + "".join(",".join(map(str, row)) + "\n" for row in rows)


def saved(content, name="site.epw"):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return ["--weather", name]


def warned(*arguments):
    result = run("info", "--json", *arguments)
    assert result.returncode == 0
    report = json.loads(result.stdout)
    assert report["warning"] in result.stderr
    return report


RESAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: "\ufeff" + text.rstrip(),
    "latin-1": lambda text: text.replace("Testville", "São Tomé").encode("latin-1"),
    "quoted name": lambda text: text.replace("Testville", '"Test, ""old"" town"'),
    "comma in name": lambda text: text.replace("Testville", "Test, old town"),
    "extra field": lambda text: text.replace("120.5", "120.5,extra,7"),
    "extra header": lambda text: text.replace("COMMENTS 2,", 'COMMENTS 2,"two\nlines"\nCOMMENTS 3,more'),
    "leap flag": lambda text: text.replace("SAVINGS,No", "SAVINGS,Yes"),
    "minute 60": lambda text: text.replace(",0,?", ",60,?"),
    "padded": lambda text: text.replace("\n", ",,,\n") + ",,,,\n\n",
    "semicolons": lambda text: text.replace(",", ";").replace(".", ","),
    "tabs": lambda text: text.replace(",", "\t").lower(),
    "all quoted": lambda text: "".join(
        '"' + line.replace('"', "").replace(",", '","') + '"\n' for line in text.splitlines()
    ),
    "one cell a row": lambda text: "".join(
        '"' + line.replace('"', '""') + '"\n' for line in text.splitlines()
    ),
    "other years": lambda text: text.replace("2001,6,21", "1987,6,21"),
}


@pytest.mark.parametrize("change", RESAVED)
def test_a_resaved_file_reads_like_the_clean_one(change):
    clean, resaved = (
        info(*saved(text), *NOON) | {"site": ""}
        for text in (text_of(records()), RESAVED[change](text_of(records())))
    )
    assert resaved == clean
    assert (clean["latitude"], clean["utc_offset"], clean["records"]) == (45.5, 1, 72)


def test_the_middle_of_a_record_has_its_light_and_the_sun_stands_there():
    rows = records()
    weather = saved(text_of(rows))
    for time, hour in {
        "1950-06-21T12:30": 12,
        "2030-06-21T13:30+02:00": 12,
        "2030-06-21T11:30": 11,
    }.items():
        assert info(*weather, "--time", time)["dni"] == pytest.approx(rows[24 + hour][DNI])
    between = (rows[35][DNI] + rows[36][DNI]) / 2
    assert info(*weather, "--time", "2030-06-21T12:00")["dni"] == pytest.approx(between, rel=0.005)
    by_place = info("--latitude", 45.5, "--longitude", 15.25, "--time", "2030-06-21T12:30+01:00")
    assert info("site.epw", *NOON)["sun_azimuth"] == pytest.approx(by_place["sun_azimuth"])
    assert info("preetham-clear", *weather)["annual_dni_kwh_m2"] == pytest.approx(
        sum(row[DNI] for row in rows) / 1000
    )
    assert "run from 06-20 to 06-22" in refusal("info", *weather, "--time", "2030-06-23T12:00")
    assert "give --time" in refusal("bake", *weather, "-o", "a.exr")


@pytest.mark.parametrize("minutes", [(15, 30, 45, 60), (0, 15, 30, 45), (15, 30, 45, 0), (0, 0, 0, 0)])
def test_sub_hourly_records_go_by_their_order(minutes):
    rows = records(minutes=minutes)
    report = info(*saved(text_of(rows)), "--time", "2030-06-21T12:37:30")
    assert report["dhi"] == pytest.approx(rows[4 * 36 + 2][DHI])
    assert report["annual_dhi_kwh_m2"] == pytest.approx(sum(row[DHI] for row in rows) / 4000)


def test_leap_days():
    leap, common = records("2004-01-01", 366), records("2001-01-01", 365)
    assert info(*saved(text_of([2001, *row[1:]] for row in leap)))["records"] == 8784
    assert info("site.epw", "--time", "2024-02-29T12:30")["dhi"] == pytest.approx(leap[59 * 24 + 12][DHI])
    assert info("site.epw", "--time", "2023-03-01T12:30")["dhi"] == pytest.approx(leap[60 * 24 + 12][DHI])
    assert info(*saved(text_of(common)), "--time", "2024-02-29T12:30")["dhi"] == pytest.approx(
        common[58 * 24 + 12][DHI]
    )


@pytest.mark.parametrize("code", [9999, "", -999, "9999.0"])
def test_a_missing_value_is_not_a_number(code):
    rows = records()
    total = sum(row[DNI] for row in rows) - rows[36][DNI]
    rows[36][DNI] = code
    report = warned(*saved(text_of(rows)))
    assert (report["annual_dni_kwh_m2"], report["incomplete_records"]) == (pytest.approx(total / 1000), 1)
    result = run("info", "site.epw", *NOON)
    assert result.returncode == 1
    assert "line 45: the record's DNI is missing" in result.stderr
    assert json.loads(run("info", "--json", "site.epw", *NOON, "--dni", 5).stdout)["dhi"] == pytest.approx(
        rows[36][DHI]
    )


def test_values_missing_at_night_are_not_needed():
    rows, dusk = records(), ["--time", "2030-06-21T20:20"]
    whole = info(*saved(text_of(rows)), *dusk)
    rows[44][DHI] = 9999
    assert warned(*saved(text_of(rows)), *dusk)["dhi"] == whole["dhi"] > 0


def test_a_missing_dew_point_takes_the_usual_water():
    report = info(*saved(text_of(records()).replace(",9.5,", ",99.9,")), *NOON)
    typed = info(
        "--model",
        "all-weather",
        *(
            f"--{name.replace('_', '-')}={report[name]}"
            for name in ("dni", "dhi", "sun_elevation", "sun_distance")
        ),
    )
    assert report["direct_normal_lux"] == pytest.approx(typed["direct_normal_lux"], rel=1e-5)


@pytest.mark.parametrize(
    ("damage", "expected"),
    [
        (lambda row: row[:12], "line 45: it has 12 fields"),
        (lambda row: row[:8] + row[9:], "line 45: it has 34 fields"),
        (lambda row: [*row[:DHI], "1O0", *row[DHI + 1 :]], "line 45: field 16"),
        (lambda row: [*row[:DNI], 5000, *row[DHI:]], "line 45: field 15"),
        (lambda row: [2001, 6, 31, *row[3:]], "line 45: month 6 has no day 31"),
        (lambda row: [2001, 6, 20, *row[3:]], "line 45 repeats the date and hour of line 21"),
        (lambda row: [*row[:3], 12, *row[4:]], "line 45: its hour has 2 records"),
        (lambda row: ["year", *row[1:]], "line 45: the year must be"),
    ],
)
def test_a_broken_row_is_named(damage, expected):
    rows = records()
    rows[36] = damage(rows[36])
    assert expected in refusal("info", *saved(text_of(rows)))


NO_WEATHER = {
    "TMY3": '725300,"CHICAGO",IL,-6.0,41.983,-87.917,201\nDate (MM/DD/YYYY),Time (HH:MM),DNI (W/m^2)\n',
    "NSRDB": "Source,Location ID,City,Latitude,Longitude\nNSRDB,1,-,45,8\nYear,Month,Day,Hour,DNI\n",
    "PVGIS": "Latitude (decimal degrees): 45.000\nIrradiance Time Offset (h): 0.5\ntime(UTC),Gb(n)\n",
    "a table of places": "Location,Date,DNI\nRome,2020-06-21,800\n",
    "one long line": "{" + '"dni": 1, ' * 10000,
    "empty": "",
    "zip": b"PK\3\4\x14\0\0\0",
}


@pytest.mark.parametrize("kind", NO_WEATHER)
def test_another_kind_of_file_is_told_what_is_read(kind):
    said = refusal("info", *saved(NO_WEATHER[kind], "site.csv"))
    assert "weather is read from EPW" in said
    assert "WEA" in said


def test_files_that_are_no_weather():
    assert "no records" in refusal("info", *saved(HEADER))
    assert "UTF-8" in refusal("info", *saved(text_of(records()).encode("utf-16")))
    assert "latitude" in refusal("info", *saved(text_of(records()).replace("45.5,15.25", "145.5,215.25")))
    assert "over the limit" in refusal("info", "--weather", "/dev/zero")


@pytest.mark.parametrize(
    ("site", "told"),
    [("45.5,15.25,2.0", "1.0 h earlier"), ("45.5,-15.25,1.0", "time zone"), ("-45.5,15.25,1.0", "latitude")],
)
def test_light_that_disagrees_with_the_sun_is_reported(site, told):
    text = text_of(records("2001-01-01", 365))
    assert "warning" not in info(*saved(text))
    assert told in warned(*saved(text.replace("45.5,15.25,1.0", site)))["warning"]


@pytest.mark.parametrize("fields", [[DNI], [DHI], [DNI, DHI]])
@pytest.mark.parametrize("until", [0, 12])
def test_light_left_in_night_rows_is_not_blamed_on_the_site(fields, until):
    rows, night = records("2001-01-01", 100), ["--time", "2001-02-01T22:00"]
    clean = info(*saved(text_of(rows)), *night)
    for before, row in itertools.pairwise(rows):
        for field in fields:
            row[field] = row[field] or (before[field] if row[3] > until else 0)
    report = warned(*saved(text_of(rows)), *night)
    assert "left in night records" in report["warning"]
    assert "wrong" not in report["warning"]
    assert report["global_horizontal_lux"] == clean["global_horizontal_lux"] == 0


@pytest.mark.parametrize(
    ("zone", "rows_zone", "offset"), [(1, 0, -0.8239), (1, 0, -0.5), (1, 1, -0.75), (8, 0, -1), (8, 8, -0.5)]
)
def test_pvgis_light_is_at_its_stated_time(zone, rows_zone, offset):
    rows, longitude = records(days=10), 15 * zone
    for row in rows:
        # The sun is 0.04 h behind the clock on these days.
        height = max(sun_height(175, row[3] + offset + zone - rows_zone - 0.04), 0)
        row[DNI], row[DHI] = round(900 * height), round(200 * height)
    header = HEADER.replace("15.25,1.0", f"{longitude},{zone}")
    weather = saved(
        text_of(rows, header.replace("COMMENTS 2,", f"COMMENTS 2,Irradiance Time Offset (h):{offset}"))
    )
    row = rows[48 + 9 - zone + rows_zone]
    seen = datetime.datetime(2030, 6, 22) + datetime.timedelta(hours=10, seconds=round(3600 * offset))
    report = info(*weather, "--time", seen.isoformat())
    assert (report["utc_offset"], report["dni"]) == (zone, pytest.approx(row[DNI]))
    welkin("bake", *weather, "--cumulative", "--width", 128, "--ground-albedo", 0, "-o", "sum.exr")
    direction, solid_angle = pixel_geometry("latlong", 64, 128)
    east = read_exr("sum.exr")[0][..., 1] * direction[..., 0] * solid_angle
    assert east[east > 0].sum() == pytest.approx(-east[east < 0].sum(), rel=0.02)


def test_a_file_that_is_shorter_than_its_header_says_is_reported():
    header, year = HEADER.replace(" 6/21, 6/21", " 1/ 1,12/31"), records("2001-01-01", 365)
    assert "warning" not in info(*saved(text_of(year, header)))
    assert "208 of the 365 days" in warned(*saved(text_of(year[:4992], header)))["warning"]
    assert "334 of" in warned(*saved(text_of((row for row in year if row[1] != 3), header)))["warning"]


def test_a_site_in_utc_at_sea_level_keeps_its_fields():
    report = warned(*saved(text_of(records()).replace("45.5,15.25,1.0,120.5", "25.8,-80.27,0.0,2.0")))
    assert (report["latitude"], report["longitude"], report["utc_offset"]) == (25.8, -80.27, 0)


def test_a_weather_file_displaces_a_presets_place():
    weather = saved(text_of(records()))
    Path("lima.json").write_text('{"timezone": "America/Lima", "latitude": -12, "longitude": -77}')
    assert info("lima.json", *weather, *NOON) == info(*weather, *NOON)
    assert "far from the weather file's site" in run("info", *weather, *NOON, "--longitude", -15.25).stderr


@pytest.mark.parametrize("changed", ["dni", "dhi", "sun_azimuth", "sun_elevation"])
def test_a_flag_over_a_weather_file_keeps_the_rest_of_its_moment(changed):
    before, flag = info(*saved(text_of(records())), *NOON), "--" + changed.replace("_", "-")
    Path("noon.json").write_text(json.dumps({"weather": "site.epw", "time": NOON[1]}))
    after, kept = info("noon.json", flag, 33), ["dni", "dhi", "sun_azimuth", "sun_elevation"]
    assert [after[key] for key in kept] == pytest.approx([(before | {changed: 33})[key] for key in kept])
    assert "give a time too" in refusal("info", "site.epw", flag, 33)


def test_real_files(reference):
    with open(reference / "weather/summary.csv") as summary:
        for row in csv.DictReader(summary):
            report = info("--weather", reference / "weather" / row["file"])
            assert [
                report[key] for key in ("latitude", "records", "annual_dni_kwh_m2", "annual_dhi_kwh_m2")
            ] == pytest.approx(
                [float(row["latitude_deg"]), 8760, float(row["sum_dni"]) / 1000, float(row["sum_dhi"]) / 1000]
            )


@pytest.mark.parametrize(
    ("time", "asked"), [("2030-06-21T12:30", "UTC offset"), ("2030-06-21T12:30Z", "latitude")]
)
def test_a_model_that_takes_no_site_from_the_file_says_so(time, asked):
    saved(text_of(records()))
    message = refusal("info", "site.epw", "--time", time, "--model", "atmosphere")
    assert asked in message
    assert "the atmosphere model does not use the weather file" in message
    assert "weather" not in refusal("info", "--time", time, "--model", "atmosphere")
