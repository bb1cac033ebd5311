"""A forked child has none of its parent's threads, and must not wait for them."""

import os
import subprocess
import sys

import pytest
from conftest import BUILD

# The child leaves by sys.exit, so that the libraries' destructors run too.
FORK = """
import os, signal, sys, welkin
from pathlib import Path
{parent}
if os.fork() == 0:
    signal.alarm(60)
    {child}
    sys.exit()
sys.exit(os.waitstatus_to_exitcode(os.wait()[1]))
"""


def forked(parent, child):
    script = FORK.format(parent=parent, child=child)
    environment = os.environ | {"PYTHONPATH": str(BUILD / "site")}
    return subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True)


def test_a_child_builds_skies_and_writes_and_reads_exr():
    result = forked(
        "def job(name): welkin.Sky().bake(name, 512); return welkin.Sky(map=name).figures\n"
        "figures = job('a.exr')",
        "assert job('b.exr') == figures and Path('a.exr').read_bytes() == Path('b.exr').read_bytes()",
    )
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("child", ["sky.radiance([0, 0, 1])", "welkin.Sky(device='opencl:0')"])
def test_opencl_in_a_child_is_an_error_and_no_hang(child):
    result = forked("sky = welkin.Sky(model='cie', device='opencl')", child)
    if "there is no OpenCL device" in result.stderr:
        pytest.skip("there is no OpenCL device")
    assert result.returncode == 1
    assert "forked after its parent used it" in result.stderr
