"""Compile-time checks against the ways in which shared C++ and OpenCL C code is known to fail."""

import platform
import re
import subprocess

import pytest
from conftest import BUILD, OLD_CC, OLD_CXX, ROOT, welkin

KERNELS = sorted((ROOT / "kernels").rglob("*.*"))
x86_only = pytest.mark.skipif(platform.machine() != "x86_64", reason="needs an x86-64 machine")


def compiles(compiler, flags, source):
    command = [compiler, "-fsyntax-only", "-Wall", "-Wextra", "-Werror", f"-I{ROOT}", *flags.split(), "-"]
    result = subprocess.run(command, input=source, capture_output=True, text=True)
    print(result.stderr)
    return result.returncode == 0


def compiles_as_opencl(standard, source):
    flags = f"-x cl -cl-std={standard} --target=spir64 -pedantic -Wstrict-prototypes -Wdouble-promotion"
    # The parts of -Wconversion, which as a whole takes a vector's ?: for a conversion to bool in Clang 19.
    flags += " -Wimplicit-int-conversion -Wimplicit-float-conversion -Wfloat-conversion -Wsign-conversion"
    return compiles("clang-22", f"{flags} -Wshorten-64-to-32 -Wshadow -DWELKIN_ROWS_PER_ITEM=4", source)


@pytest.mark.parametrize("standard", ["CL1.2", "CL3.0"])
def test_each_kernel_file_is_valid_opencl(standard):
    for path in KERNELS:
        assert compiles_as_opencl(standard, f'#include "{path}"\n'), path


@pytest.mark.parametrize(
    "mistake",
    [
        "int f(float x) { return x; }",
        "__global int counter = 0;",
        "int4 f(float4 v) { return (int4)v; }",
        "void* f(void) { return malloc(4); }",
    ],
)
def test_the_opencl_check_can_fail(mistake):
    assert compiles_as_opencl("CL1.2", "int f(void);\n")
    assert not compiles_as_opencl("CL1.2", mistake + "\n")


@pytest.mark.parametrize("compiler", ["g++", OLD_CXX, "clang++-22"])
def test_each_kernel_header_is_valid_cpp(compiler):
    for path in KERNELS:
        if path.suffix == ".h":
            assert compiles(compiler, "-x c++ -std=c++17 -pedantic -Wconversion", f'#include "{path}"\n'), (
                path
            )


@x86_only
@pytest.mark.parametrize(
    ("compiler", "flags"),
    [
        ("i686-linux-gnu-g++", "-m32 -msse2"),
        ("i686-linux-gnu-g++", "-m32 -mno-sse -malign-double"),
        ("g++", "-m64"),
    ],
)
def test_layout_holds_with_no_hidden_padding(compiler, flags):
    assert compiles(compiler, f"-x c++ -std=c++20 {flags} -Wpadded", '#include "plugin/src/api/layout.cpp"\n')


def test_kernels_avoid_what_has_broken_compilers():
    banned = (
        r"\bstatic\b|\bprintf\b|OPENCL EXTENSION|convert_\w+_sat|\bpacked\b|__OPENCL|__cplusplus|\bdouble\b"
    )
    for path in [*KERNELS, ROOT / "shared_types/sky_types.h"]:
        code = re.sub(r"//.*|\\\n", "", path.read_text())
        assert not re.search(banned, code), path
        assert not re.search(r"(WELKIN_FN|void) [\w ]+\(\)", code), f"{path} has f() for f(void)"
        # Structs go in buffers: an entry point takes only pointers, images and plain integers.
        for parameters in re.findall(r"__kernel void [\w#]+\(([^)]*)\)", code):
            for parameter in parameters.split(","):
                assert re.search(r"\*|_(ref|input|output) |image2d_t|^\s*(u?int|float) ", parameter), (
                    path,
                    parameter,
                )
    types = re.sub(r"//.*", "", (ROOT / "shared_types/sky_types.h").read_text())
    assert not re.search(r"\b(enum|bool|\w+3)\s+\w+[;,\[]", types)


@pytest.mark.parametrize("compiler", ["gcc", OLD_CC, "clang-22"])
def test_public_c_headers_are_c99(compiler):
    for path in (ROOT / "plugin/include/welkin").glob("*.h"):
        assert compiles(compiler, "-x c -std=c99 -pedantic", f'#include "{path}"\n'), path


def test_public_headers_are_cpp20_to_an_older_compiler():
    for path in (ROOT / "plugin/include/welkin").iterdir():
        assert compiles(OLD_CXX, "-x c++ -std=c++20 -pedantic", f'#include "{path}"\n'), path


def test_the_core_library_links_no_gl_opencl_or_image_library():
    linked = subprocess.check_output(["ldd", BUILD / "lib/libwelkin.so"], text=True)
    assert "libstdc++" in linked
    assert not re.search(r"libGL|OpenCL|EXR|png|stb", linked)


@x86_only
def test_the_binary_runs_on_the_first_x86_64():
    rows = "40,100\n45,180\n-5,0\n"
    command = ["qemu-x86_64", "-cpu", "Opteron_G1", BUILD / "bin/welkin", "eval"]
    old = subprocess.run(command, input=rows, capture_output=True, text=True, check=True).stdout

    def numbers(table):
        return [float(field) for row in table.splitlines()[1:] for field in row.split(",")]

    assert numbers(old) == pytest.approx(numbers(welkin("eval", stdin=rows)), rel=1e-3)
