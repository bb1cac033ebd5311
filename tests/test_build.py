"""What the build makes: how its programs and libraries are linked, and how its tests are counted."""

import os
import re
import subprocess

import pytest
from conftest import BUILD, OLD_CXX, ROOT, build_option, info

carries_runtime = pytest.mark.skipif(
    build_option("WELKIN_CARRY_RUNTIME") == "OFF", reason="WELKIN_CARRY_RUNTIME is off"
)


def output(*command, **variables):
    return subprocess.check_output(command, text=True, env=os.environ | variables)


def binaries():
    found = [*(BUILD / "bin").iterdir(), *(BUILD / "lib").rglob("*.so*")]
    assert BUILD / "bin/welkin" in found
    return [path for path in found if not path.is_symlink()]


def test_no_run_path_leads_to_the_current_directory():
    for path in binaries():
        (run_path,) = re.findall(r"R(?:UN)?PATH +(.*)", output("objdump", "-p", path))
        assert all(entry.startswith(("$ORIGIN", "/")) for entry in run_path.split(":")), (path, run_path)


def test_a_library_in_the_current_directory_is_not_loaded(tmp_path):
    (tmp_path / "libtbb.so.12").write_text("not a library")
    assert "sunset" in output(BUILD / "bin/welkin", "presets")


@carries_runtime
def test_nothing_needs_a_newer_runtime_than_the_old_compilers():
    def versions(path):
        return set(re.findall(r"\b(?:GLIBCXX|CXXABI|GCC)_[\d.]+", output("objdump", "-p", path)))

    runtime = [
        output(OLD_CXX, f"-print-file-name={name}").strip() for name in ("libstdc++.so", "libgcc_s.so.1")
    ]
    offered = set().union(*map(versions, runtime))
    for path in binaries():
        assert versions(path) <= offered, path


@carries_runtime
def test_time_zones_are_the_systems_and_not_the_compilers(tmp_path, monkeypatch):
    (tmp_path / "tzdata.zi").write_text("# version 2099a\nZ Asia/Tokyo 9:30 - JST\n")
    noon = ["--time", "2024-01-21T12:00", "--timezone", "Asia/Tokyo", "--latitude", 36, "--longitude", 140]
    assert info(*noon)["time"] == "2024-01-21T12:00:00+09:00"
    monkeypatch.setenv("TZDIR", str(tmp_path))
    assert info(*noon)["time"] == "2024-01-21T12:00:00+09:30"


@pytest.mark.parametrize(
    ("library", "headers"),
    [("welkin", "welkin almanac weather"), ("welkin_files", "files"), ("welkin_opencl", "opencl")],
)
def test_a_library_exports_its_c_interface_and_nothing_else(library, headers):
    text = "".join((ROOT / f"plugin/include/welkin/{name}.h").read_text() for name in headers.split())
    declared = set(re.findall(r"^WELKIN_API [^(]*\b(welkin_\w+)\(", text, re.M))
    exported = output("nm", "-DC", "--defined-only", "--just-symbols", BUILD / f"lib/lib{library}.so")
    error_type = {"typeinfo for welkin::Error", "typeinfo name for welkin::Error"}
    assert set(exported.splitlines()) - error_type == declared


@pytest.mark.parametrize("library", ["welkin_files", "welkin_opencl"])
def test_only_the_core_library_holds_the_vector_loops_and_the_state_of_the_process(library):
    def held(name):
        symbols = output("nm", "-C", "--defined-only", BUILD / f"lib/lib{name}.so")
        return set(
            re.findall(r"welkin::core::.*\b(kLoops|last_error|thread_limit|tbb_starter)$", symbols, re.M)
        )

    assert held("welkin") == {"kLoops", "last_error", "thread_limit", "tbb_starter"}
    assert held(library) == set()


def test_a_case_without_its_reference_data_is_skipped_or_fails(tmp_path):
    # A copy of the list of tests, so that CTest writes its logs here.
    (tmp_path / "CTestTestfile.cmake").write_text((BUILD / "tests/CTestTestfile.cmake").read_text())
    command = ["ctest", "-R", "^almanac-reference$"]
    assert "***Skipped" in output(*command, WELKIN_REFERENCE_DIR="")
    with pytest.raises(subprocess.CalledProcessError) as failure:
        output(*command, WELKIN_REFERENCE_DIR=str(tmp_path))
    assert "***Failed" in failure.value.output


def test_ci_does_not_start_without_reference_data(tmp_path):
    environment = os.environ | {"WELKIN_REFERENCE_DIR": str(tmp_path / "absent")}
    done = subprocess.run([ROOT / ".ci/run"], env=environment, capture_output=True, text=True, timeout=20)
    assert done.returncode == 1
    assert "Set WELKIN_REFERENCE_DIR" in done.stderr
