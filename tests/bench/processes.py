"""The commands, as whole processes."""

import os
import subprocess
import time
from pathlib import Path

import welkin
from conftest import BUILD
from timing import report, seconds


def process_seconds(*command, repeats=3, given=b""):
    with open("output", "wb") as output:
        return seconds(
            lambda: (
                output.seek(0),
                subprocess.run(
                    list(map(str, command)), input=given, stdout=output, stderr=subprocess.DEVNULL, check=True
                ),
            ),
            repeats,
        )


def matrix():
    import pyradiance

    tools = Path(pyradiance.__file__).parent / "bin"
    for path in Path(os.environ.get("WELKIN_REFERENCE_DIR", "."), "weather").glob("*.epw"):
        subprocess.run([tools / "epw2wea", path, "year.wea"], stdout=subprocess.DEVNULL, check=True)
        for form, flags in {"ascii": [], "float": ["-of"]}.items():
            report(
                f"{path.stem}, 2305 patches as {form}; gendaymtx",
                process_seconds(BUILD / "bin/welkin", "matrix", path, "-m", 4, "--format", form),
                process_seconds(tools / "gendaymtx", "-m", 4, *flags, "year.wea", repeats=1),
            )
        took = seconds(lambda: welkin.Sky(path, time="2024-06-01T12:00"))
        print(f"reading {path.name}, and one sky from it: {1e3 * took:.1f} ms")


def commands():
    day = "--latitude 50 --longitude 0 --time 2024-06-01T00:00Z --until 2024-06-01T23:59Z"
    lines = [
        "info",
        "presets",
        "devices",
        "export --to blender -o out",
        "render -o a.png --width 320",
        f"bake {day} --step 1h -o a.#.exr --width 64",
        f"bake {day} --step 1m -o a.#.exr --width 64",
    ]
    lines += [
        f"bake -o a.{form} --width {width}"
        for form in ("exr", "hdr", "png")
        for width in (64, 2048, 8192, 16384)
    ]
    cases = {line: b"" for line in lines} | {
        "eval": b"30,40\n",
        "eval --output rgb": b"30.5,41.25\n" * 1_000_000,
    }
    for line, given in cases.items():
        command = [BUILD / "bin/welkin", *line.split()]
        start = time.perf_counter()
        kilobytes = subprocess.run(
            ["/usr/bin/time", "-f%M", *command], input=given, capture_output=True, check=True
        ).stderr
        took = time.perf_counter() - start
        took = took if took > 0.3 else process_seconds(*command, repeats=9, given=given)
        name = line[-54:] + (f" ({len(given.split())} rows)" if given else "")
        print(f"{name:66}{1e3 * took:10.1f} ms{int(kilobytes) / 1024:8.0f} MB", flush=True)
