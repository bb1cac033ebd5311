"""The source is laid out as docs/architecture.md says: includes run one way, and each job has one home."""

import re
from pathlib import Path

import pytest
from conftest import ROOT

PUBLIC, KERNELS = ["plugin/include"], ["shared_types", "kernels"]
# What adapters and programs share with the libraries, without its being installed.
TEXT = ["plugin/src/text"]
FOR_PROGRAMS = [
    *TEXT,
    "plugin/src/command_line",
    "plugin/src/system/console.hpp",
    "plugin/src/system/files.hpp",
]
MAY_INCLUDE = {
    "shared_types": [],
    "kernels": ["shared_types"],
    "plugin/include": [],
    "plugin/src": PUBLIC + KERNELS,
    "plugin/src/text": [],
    "plugin/src/command_line": PUBLIC + FOR_PROGRAMS,
    "plugin/hosts": PUBLIC + TEXT,
    "examples": PUBLIC,
    "tracer": PUBLIC + FOR_PROGRAMS + ["kernels/welkin_light.h"],
    "viewer": PUBLIC + FOR_PROGRAMS + ["kernels/welkin_light.h", "tracer"],
    "cli": PUBLIC + FOR_PROGRAMS + ["tracer"],
}
# From the bottom: a folder may include only those before it. Files beside the folders are on top.
STACKS = {
    "plugin/src": (
        "text numerics system spectra sun daylight weather parameters sky cpu models sums image api "
        "formats export opencl command_line"
    ),
    "viewer": "gl document widgets",
}
SYSTEM_CALLS = (
    r"#\s*include <(unistd|fcntl|dlfcn|spawn|pthread|sched|poll|termios|pwd|signal|windows|sys/\w+)\.h>"
    r"|\b(__linux__|__APPLE__|_WIN32|\w+_unlocked|fileno|popen|SIG(HUP|XFSZ|PIPE|KILL))\b"
    r'|"/(dev|proc|usr)/|"HOME"'
)


def sources(*folders):
    suffixes = (".h", ".hpp", ".c", ".cpp", ".cl", ".ispc")
    found = [path for folder in folders for path in (ROOT / folder).rglob("*") if path.suffix in suffixes]
    assert found
    return found


def matching(pattern, *folders):
    return {path.relative_to(ROOT) for path in sources(*folders) if re.search(pattern, path.read_text())}


def included_by(path):
    """Those of this project, wherever any of its targets might find them."""
    for name in re.findall(r'^#\s*include ["<](.*)[">]', path.read_text(), re.M):
        name = re.sub("^welkin/(?=kernels/|shared_types/)", "", name)
        places = [path.parent, ROOT / "plugin/include", ROOT / "plugin/src", ROOT, ROOT / "viewer"]
        yield from [(place / name).resolve() for place in places if (place / name).is_file()][:1]


@pytest.mark.parametrize("folder", MAY_INCLUDE)
def test_a_folder_includes_only_what_it_may(folder):
    for path in sources(folder):
        for header in included_by(path):
            assert any(header.is_relative_to(ROOT / allowed) for allowed in [folder, *MAY_INCLUDE[folder]]), (
                f"{path} includes {header}"
            )


@pytest.mark.parametrize("top", STACKS)
def test_includes_run_down_the_stack(top):
    stack = STACKS[top].split()
    assert sorted(stack) == sorted(path.name for path in (ROOT / top).iterdir() if path.is_dir())

    def level(path):
        folder = path.relative_to(ROOT / top).parts[0]
        return stack.index(folder) if folder in stack else len(stack)

    for path in sources(top):
        for header in included_by(path):
            if header.is_relative_to(ROOT / top):
                assert level(header) <= level(path), f"{path} includes {header}"


def test_few_files_name_a_kind_of_sky():
    naming = matching(r"\bWELKIN_SKY_(PHYSICAL|ENVIRONMENT|ATMOSPHERE)\b", *MAY_INCLUDE)
    assert Path("shared_types/sky_types.h") in naming
    assert len(naming) <= 8, naming


def test_the_manual_names_each_public_header():
    manual = (ROOT / "docs/renderer.md").read_text()
    assert [path.name for path in sources(*PUBLIC) if f"`{path.name}`" not in manual] == []


def test_what_is_particular_to_an_operating_system_is_in_one_place():
    particular = matching(SYSTEM_CALLS, *MAY_INCLUDE)
    # welkin.h marks the exports in each system's way.
    assert {path for path in particular if not path.is_relative_to("plugin/src/system")} == {
        Path("plugin/include/welkin/welkin.h")
    }
    assert all(path.is_relative_to("viewer/gl") for path in matching(r"\b(glX|egl)[A-Z]", *MAY_INCLUDE))
