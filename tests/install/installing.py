"""What the tests of installing share."""

import os
import subprocess
from pathlib import Path

import pytest
from conftest import BUILD, OLD_CXX, info

OLD_CMAKE = BUILD / "old-cmake/bin/cmake"
PRINT_LUX = (
    """-c "import welkin; print(welkin.Sky('afternoon', turbidity=3).figures['global_horizontal_lux'])" """
)


def attempt(command, **variables):
    return subprocess.run(command, shell=True, text=True, capture_output=True, env=os.environ | variables)


def shell(command, **variables):
    done = attempt(command, **variables)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


def old_runtime():
    """The variables that make a program load the old compiler's libstdc++."""
    return {"LD_PRELOAD": str(Path(shell(f"{OLD_CXX} -print-file-name=libstdc++.so").strip()).resolve())}


def lights_right(*commands, on_old_runtime=True):
    """Each prints the same sky's illuminance first."""
    expected = info("afternoon", "--turbidity", 3)["global_horizontal_lux"]
    variables = old_runtime() if on_old_runtime else {}
    for command in commands:
        assert float(shell(command, **variables).split()[0]) == pytest.approx(expected, rel=0.003)
