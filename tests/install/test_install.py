"""Each way to install, from a copy of the sources, and then used with that copy and its build gone."""

import shutil
import sys
from pathlib import Path

import pytest
from conftest import BUILD, ROOT, build_option
from installing import PRINT_LUX, lights_right, old_runtime, shell

# With the flags of build/, the compiler cache has the objects already.
WERROR = f"WELKIN_WERROR={build_option('WELKIN_WERROR')}"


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
        "CCACHE_DEPEND": 1,  # Only so does ccache 4.7 see a change to a file that #embed names.
        "SKBUILD_CMAKE_DEFINE": WERROR,
        "TMPDIR": tmp_path,
    }.items():
        monkeypatch.setenv(name, str(value))
    monkeypatch.delenv("PYTHONPATH", raising=False)


def test_cmake_install_and_the_debian_package(repository):
    shell(f"git clone -q {repository} source")
    shell(f"cmake -S source -B source/build -D{WERROR} && cmake --build source/build")
    shell("cmake --install source/build --prefix first && mv first prefix")
    shell("cpack --config source/build/CPackConfig.cmake")
    shutil.copytree("source/examples", "examples")
    shutil.rmtree("source")

    shell("cmake -S examples -B built -DCMAKE_PREFIX_PATH=$PWD/prefix && cmake --build built")
    lights_right("built/irradiance", "built/own_kernel")

    assert "libtbb12" in shell("dpkg-deb --field welkin_*.deb Depends")
    shell("dpkg-deb --extract welkin_*.deb root")
    for prefix in ("prefix", "root/usr"):
        assert "passed the layout" in shell(
            f"{prefix}/bin/welkin devices --device opencl",
            XDG_CACHE_HOME=str(Path(prefix).resolve()),
            **old_runtime(),
        )
        shell(f"xvfb-run -a {prefix}/bin/welkin-viewer sunset --screenshot shot.png")


def test_fetch_content(repository):
    shutil.copytree(repository / "examples", "examples")
    # No cache has these objects, so they are built the quickest way.
    quick = "-DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG= -DWELKIN_ONE_ISA=ON"
    shell(f"cmake -S examples -B built -DWELKIN_SOURCE=file://{repository} {quick} && cmake --build built")
    lights_right("built/irradiance", "built/own_kernel", on_old_runtime=False)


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
    assert "WelkinEmitter" in shell(f'PYTHONPATH=site {sys.executable} -c "{program}"', **old_runtime())
    assert all(
        "site/welkin" in line for line in shell("ldd site/welkin/bin/welkin | grep -E 'tbb|EXR'").splitlines()
    )


def test_pip_from_a_git_url(repository):
    shell(f"{sys.executable} -m venv environment")
    shell(f"environment/bin/pip install --config-settings build-dir=build git+file://{repository}")
    lights_right(f"environment/bin/python {PRINT_LUX}")
    assert "sunset" in shell("environment/bin/welkin presets")
    assert list(Path("environment").glob("lib/*/site-packages/welkin/py.typed"))
