"""An older compiler and CMake cannot build Welkin, and are told so. They can use one that is installed."""

import re
import shutil
import sys
from pathlib import Path

import pytest
from conftest import BUILD, OLD_CC, OLD_CXX, ROOT
from installing import OLD_CMAKE, PRINT_LUX, attempt, lights_right, old_runtime, shell

OLD_COMPILERS = {"CC": OLD_CC, "CXX": OLD_CXX}


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prefix")
    shell(f"cmake --install '{BUILD}' --component system --prefix {folder}")
    return folder


def build_with_old_tools(source, prefix):
    shell(f"'{OLD_CMAKE}' -S '{source}' -B built -G Ninja -DCMAKE_PREFIX_PATH={prefix}", **OLD_COMPILERS)
    shell("ninja -C built")


def test_the_examples(prefix):
    build_with_old_tools(ROOT / "examples", prefix)
    flags = shell("pkg-config --cflags --libs welkin", PKG_CONFIG_PATH=f"{prefix}/lib/pkgconfig")
    shell(f"{OLD_CC} -std=c99 -pedantic-errors '{ROOT}/examples/irradiance.c' -o by-pkg-config {flags}")
    lights_right("built/irradiance", "built/own_kernel", f"LD_LIBRARY_PATH={prefix}/lib ./by-pkg-config")
    assert not re.search("GL|OpenCL|EXR|png", shell("ldd built/irradiance | cut -d= -f1"))


def test_memory_and_exceptions_pass_between_the_runtimes(prefix):
    build_with_old_tools(ROOT / "tests/install/host", prefix)
    lights_right("built/host")
    _, inlined, baked, time, number, zone, image, uncaught = shell("built/host", **old_runtime()).splitlines()
    assert float(inlined) == pytest.approx(1, rel=1e-4)
    assert float(baked) == pytest.approx(1, rel=0.02)
    assert time == "2024-06-21T14:00:00+02:00"
    assert re.search("turbidity.*-1.5", number)
    assert "Europe/Nowhere" in zone
    assert re.search("sky.exr.*truncated", image)
    assert uncaught == "0"


def test_the_python_package():
    shell(f"cmake --install '{BUILD}' --component python --prefix \"$PWD/site/welkin\"")
    lights_right(f"PYTHONPATH=site {sys.executable} {PRINT_LUX}")
    tokyo = "--time 2024-01-21T12:00 --timezone Asia/Tokyo --latitude 36 --longitude 140"
    report = shell(f"site/welkin/bin/welkin info {tokyo}", **old_runtime())
    assert "+09:00" in report


def refusal(command, **variables):
    """In one line, since CMake wraps its messages."""
    done = attempt(command, **variables)
    assert done.returncode != 0
    return " ".join((done.stdout + done.stderr).split())


@pytest.mark.parametrize("script", ["run", "test", "test-hosts", "install prefix", "install mitsuba"])
def test_the_scripts_refuse_before_they_install_anything(script):
    shutil.copytree(ROOT / "scripts", "scripts")
    Path("bin").mkdir()
    Path("bin/dpkg-query").write_text("#!/bin/sh\ntouch asked-for-packages\necho installed\n")
    Path("bin/dpkg-query").chmod(0o755)
    command = f'PATH="$PWD/bin:$PATH" scripts/{script}'
    assert re.search(r"needs GCC 16 or newer, and g\+\+-12 is .* 12\.", refusal(command, **OLD_COMPILERS))
    assert "absent is not installed" in refusal(command, CXX="absent")
    Path("bin/cmake").symlink_to(OLD_CMAKE)
    assert "needs CMake 4.4 or newer, and PATH has 3.22" in refusal(command)
    assert not Path("asked-for-packages").exists()


@pytest.mark.parametrize("project", [".", "examples"], ids=["alone", "fetched"])
def test_cmake_refuses(project):
    source = (
        f"-S '{ROOT / project}' -G Ninja -DWELKIN_SOURCE=unused -DFETCHCONTENT_SOURCE_DIR_WELKIN='{ROOT}'"
    )
    assert re.search("needs GCC 16 or newer, .* is GNU 12", refusal(f"cmake {source} -B a", **OLD_COMPILERS))
    assert "CMake 4.4 or higher is required" in refusal(f"'{OLD_CMAKE}' {source} -B b")


def test_pip_refuses():
    command = f"{sys.executable} -m pip wheel '{ROOT}' --no-deps --no-build-isolation --no-index"
    assert "Welkin needs GCC 16 or newer" in refusal(command, **OLD_COMPILERS)
