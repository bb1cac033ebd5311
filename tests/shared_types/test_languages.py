"""Each language's compat header, and what shading languages will need of the kernels."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from conftest import ROOT

LIGHT = '#include "kernels/welkin_light.h"\n'


def test_cpp_needs_no_opencl_header():
    command = ["g++", "-x", "c++", "-M", f"-I{ROOT}", "-"]
    assert "/CL/" not in subprocess.check_output(command, input=LIGHT, text=True)


def test_a_host_that_has_opencl_gets_its_float8():
    source = "#define CL_TARGET_OPENCL_VERSION 120\n#include <CL/cl.h>\n" + LIGHT
    source += "static_assert(__is_same(decltype(PhysicalSkyLight::S0), cl_float8));\n"
    subprocess.run(
        ["g++", "-x", "c++", "-fsyntax-only", f"-I{ROOT}", "-"], input=source, text=True, check=True
    )


@pytest.mark.skipif(not shutil.which("nvcc"), reason="needs the CUDA toolkit")
def test_the_light_compiles_as_cuda():
    Path("host.cu").write_text(
        LIGHT
        + """
__global__ void light(const Sky* sky, const float* tables, float* out) {
  const auto drawn = welkin_sample(sky, tables, out[0], out[1], welkin_zero3(), WELKIN_SUN_AND_SKY);
  welkin_spectrum spectrum;
  welkin_spectrum_towards(sky, tables, drawn.direction, WELKIN_SKY, &spectrum);
  out[0] = drawn.pdf + welkin_spectrum_at(sky, tables, &spectrum, out[2]);
}
"""
    )
    # nvcc does not take a GCC as new as the one that builds Welkin.
    flags = ["-ccbin", "/usr/bin/g++", "-std=c++17", "--Werror", "all-warnings", "-ptx", f"-I{ROOT}"]
    subprocess.run(["nvcc", *flags, "host.cu"], check=True)
    assert ".entry" in Path("host.ptx").read_text()


def test_no_name_is_a_word_that_shading_languages_reserve():
    reserved = r"\b(sample|patch|filter|input|output|in|out|half|smooth|flat|uniform|buffer|common|active)\b"
    for path in (ROOT / "kernels").rglob("*.h"):
        code = re.sub(r'//.*|#include ".*"', "", path.read_text())
        assert not re.search(reserved, code), path
