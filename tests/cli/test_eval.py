import subprocess

import numpy as np
import pytest
from conftest import BUILD, LUMINANCE, evaluate, refusal, welkin

CLEAN = "12.5,30\n-4,275.25\n"


@pytest.mark.parametrize(
    "text",
    [
        "elevation,azimuth\n" + CLEAN,
        '\ufeffAzimuth (deg),Name,ELEVATION\r\n30,a,12.5\r\n\r\n275.25,"b, c",-4\r\n,,\r\n',
        "sep=;\nelevation;azimuth\n12,5;30\n-4;275,25",
        '"12,5","30"\r"-4","275,25"\r',
        "# two rows\n 12.5°\t+30\n\u22124\t275.25\n",
        "# azimuth elevation\n3.0e+01 1.25e+01\n275.25 -4\n",
        "# Azimuth (deg), Elevation (deg)\n30,12.5\n275.25,-4\n",
        "# azimuth comes second, after elevation\n" + CLEAN,
        "# azimuth angle, elevation angle\n30,12.5\n275.25,-4\n",
        "# columns: azimuth, elevation\n# made by hand\n30 12.5\n275.25 -4\n",
        "## Solar Azimuth [deg N]\tSolar Altitude [deg]\n30\t12.5\n275.25\t-4\n",
        "# name, azimuth (deg), elevation (deg)\na,30,12.5\nb,275.25,-4\n",
        "SunAzimuth;Elevation (Grad)\n30;12,5\n275,25;-4\n",
        "# azimuth runs from north\n" + CLEAN,
        "# azimuth and elevation\nelevation,azimuth\n" + CLEAN,
        "# azimuth elevation\n30,0 12,5\n275,25 -4\n",
        "12.5   30\n-4 275.25\n",
        "12.5, 30,\n-4, 2.7525e2,\n",
    ],
)
def test_lists_as_people_save_them(text):
    assert welkin("eval", stdin=text) == welkin("eval", stdin=CLEAN)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("My survey\nelevation,azimuth\n1,2\n", "line 1 of the directions: 'My survey' is neither"),
        ("1,2\n120,30\n", "line 2 of the directions: elevation must be a number from -90 to 90"),
        ("12,5,30,5\n", "4 values where 2 are expected"),
        ("# azimuth and elevation of my windows\n80,10\n", "leaves the columns in doubt"),
        ("# elevation comes after azimuth\n80,10\n", "leaves the columns in doubt"),
        ("# column 1: azimuth\n# column 2: elevation\n80,10\n", "leaves the columns in doubt"),
        ("# azimuth first\n80,10\n", "leaves the columns in doubt"),
        ("# azimuth, zenith\n80,10\n", "leaves the columns in doubt"),
        ("# azimuth, elevation\n# elevation, azimuth\n80,10\n", "in two orders"),
        ("1,2\n# azimuth, elevation\n80,10\n", "another order"),
        ("# elevation (rad), azimuth (rad)\n1,2\n", "must be in degrees"),
        ("# all in radians\n1,2\n", "must be in degrees"),
        ("1,nan\n", "azimuth must be a number"),
        ("1,2\n3\n", "line 2"),
        ("elevation_rad,azimuth_rad\n1,2\n", "must be in degrees"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
        pytest.param("1" * 100000, "over 65536 bytes", id="endless line"),
    ],
)
def test_doubtful_lists_are_refused(text, expected):
    assert expected in refusal("eval", stdin=text)


def test_the_three_outputs_agree():
    directions = [(20, 100), (45, 180)]
    assert welkin("eval", "--wavelengths", "400,550.5").strip() == "elevation,azimuth,400,550.5"
    assert evaluate(directions, "--output", "spectrum").shape == (2, 48)
    assert evaluate(directions) @ LUMINANCE == pytest.approx(
        evaluate(directions, "--output", "xyz")[:, 1], rel=1e-5
    )


def test_no_sun_removes_only_the_disc():
    directions = [(45, 180), (44, 180), (-45, 0)]
    whole, without = evaluate(directions), evaluate(directions, "--no-sun")
    assert whole[0, 1] > 1e3 * without[0, 1]
    assert np.array_equal(whole[1:], without[1:])


def test_a_long_list_keeps_its_order():
    directions = [(row % 90, row % 360) for row in range(100080)]
    values = evaluate(directions)
    assert values[-360:] == pytest.approx(values[:360], rel=1e-5)


def test_a_full_disk_is_an_error():
    with open("/dev/full", "w") as full:
        result = subprocess.run(
            [BUILD / "bin/welkin", "eval"], input=b"1,2\n", stdout=full, stderr=subprocess.PIPE
        )
    assert result.returncode == 1
    assert b"No space left" in result.stderr
