"""Times Welkin beside Mitsuba, OSPRay, Blender and Radiance, and its own commands. `scripts/bench` runs it.

Usage: peers.py [SECTION...]. Each section runs in a process of its own, with warm caches and equal threads.
"""

import os
import sys
import tempfile

import in_ospray
from conformance import apart
from lights import batches, cuda, large_map, samplers, small_calls, spectra
from processes import commands, matrix
from scenes import blender, mitsuba_scene, ospray_commit, ospray_scene

SECTIONS = [
    batches,
    spectra,
    cuda,
    small_calls,
    samplers,
    large_map,
    mitsuba_scene,
    ospray_scene,
    ospray_commit,
    blender,
    matrix,
    commands,
]

if __name__ == "__main__":
    print(f"{'':66}{'Welkin':>10}{'peer':>11}", flush=True)
    path = os.environ.get("LD_LIBRARY_PATH", "")
    for section in SECTIONS:
        if section.__name__ not in (sys.argv[1:] or [section.__name__]):
            continue
        os.environ["LD_LIBRARY_PATH"] = (
            str(in_ospray.LIBRARY.parent) if "ospray" in section.__name__ else path
        )
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            apart(section)
            os.chdir("/")
