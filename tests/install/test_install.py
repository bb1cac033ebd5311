"""Each way to install, from a copy of the sources, and then used with that copy and its build gone."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import BUILD, ROOT, info


def shell(command, **variables):
    done = subprocess.run(command, shell=True, text=True, capture_output=True, env=os.environ | variables)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """With the working tree's changes committed."""
    folder = tmp_path_factory.mktemp("repository")
    shell(
        f"cd '{ROOT}' && git ls-files -z --cached --others --exclude-standard "
        f"| tar -c --null --ignore-failed-read -T - | tar -x -C {folder}"
    )
    shell(
        f"cd {folder} && git init -qb main && git add . "
        "&& git -c user.name=test -c user.email=test@example.com commit -qm copy"
    )
    return folder


@pytest.fixture(autouse=True)
def with_a_compiler_cache(monkeypatch, tmp_path):
    """Or the library would be compiled anew for each."""
    for name, value in {
        "CMAKE_CXX_COMPILER_LAUNCHER": "ccache",
        "CMAKE_GENERATOR": "Ninja",
        "CMAKE_BUILD_TYPE": "Release",  # As a wheel's is, so that they share objects.
        "CCACHE_DIR": BUILD / "ccache",
        "CCACHE_BASEDIR": tmp_path,
        "TMPDIR": tmp_path,
    }.items():
        monkeypatch.setenv(name, str(value))
    monkeypatch.delenv("PYTHONPATH", raising=False)


def lights_right(*commands):
    expected = info("afternoon", "--turbidity", 3)["global_horizontal_lux"]
    for command in commands:
        assert float(shell(command).split()[0]) == pytest.approx(expected, rel=0.003)


def test_cmake_install_and_the_debian_package(repository):
    shell(
        f"git clone -q {repository} source && cmake -S source -B source/build && cmake --build source/build"
    )
    shell("cmake --install source/build --prefix first && mv first prefix")
    shell("cpack --config source/build/CPackConfig.cmake")
    shutil.copytree("source/examples", "examples")
    shutil.rmtree("source")

    shell("cmake -S examples -B built -DCMAKE_PREFIX_PATH=$PWD/prefix && cmake --build built")
    shell(
        "cc -std=c99 examples/irradiance.c $(pkg-config --cflags --libs welkin) -o by-pkg-config",
        PKG_CONFIG_PATH=str(Path("prefix/lib/pkgconfig").resolve()),
    )
    lights_right("built/irradiance", "built/own_kernel", "LD_LIBRARY_PATH=prefix/lib ./by-pkg-config")
    assert not re.search("GL|OpenCL|EXR|png", shell("ldd built/irradiance | cut -d= -f1"))
    Path("inlined.cpp").write_text("#include <welkin/kernels/welkin_light.h>\n")
    shell("c++ -std=c++20 -fsyntax-only -Iprefix/include inlined.cpp")

    assert "libtbb12" in shell("dpkg-deb --field welkin_*.deb Depends")
    shell("dpkg-deb --extract welkin_*.deb root")
    for prefix in ("prefix", "root/usr"):
        assert "passed the layout" in shell(
            f"{prefix}/bin/welkin devices --device opencl", XDG_CACHE_HOME=str(Path(prefix).resolve())
        )
        shell(f"xvfb-run -a {prefix}/bin/welkin-viewer sunset --screenshot shot.png")


def test_fetch_content(repository):
    shutil.copytree(repository / "examples", "examples")
    shell(f"cmake -S examples -B built -DWELKIN_SOURCE=file://{repository} && cmake --build built")
    lights_right("built/irradiance", "built/own_kernel")


PRINT_LUX = (
    """-c "import welkin; print(welkin.Sky('afternoon', turbidity=3).figures['global_horizontal_lux'])" """
)


def test_a_wheel_with_the_mitsuba_emitter(repository):
    shell(f"git clone -q {repository} source")
    shell(
        f"{sys.executable} -m pip wheel ./source --no-deps --no-build-isolation "
        "--config-settings cmake.define.WELKIN_MITSUBA=ON --config-settings build-dir=build"
    )
    shutil.rmtree("source")
    shell(f"{sys.executable} -m pip install --no-deps --target site welkin-*.whl")
    lights_right(f"PYTHONPATH=site {sys.executable} {PRINT_LUX}")
    # It brings its own libraries, under names that leave a host's alone.
    program = """import welkin, bpy, mitsuba, welkin.mitsuba
mitsuba.set_variant('scalar_rgb')
print(mitsuba.load_dict(welkin.mitsuba.emitters(welkin.Sky())['welkin']))"""
    assert "WelkinEmitter" in shell(f'PYTHONPATH=site {sys.executable} -c "{program}"')
    assert all(
        "site/welkin" in line
        for line in shell("ldd site/welkin/bin/welkin | grep -E 'tbb|EXR|fmt|cctz'").splitlines()
    )


def test_pip_from_a_git_url(repository):
    shell(f"{sys.executable} -m venv environment")
    shell(f"environment/bin/pip install --config-settings build-dir=build git+file://{repository}")
    lights_right(f"environment/bin/python {PRINT_LUX}")
    assert "sunset" in shell("environment/bin/welkin presets")
    assert list(Path("environment").glob("lib/*/site-packages/welkin/py.typed"))
