"""Includes run only the way that docs/architecture.md says."""

import re

import pytest
from conftest import ROOT

PUBLIC, KERNELS = ["plugin/include"], ["shared_types", "kernels"]
MAY_INCLUDE = {
    "shared_types": [],
    "kernels": ["shared_types"],
    "plugin/include": [],
    "plugin/src": PUBLIC + KERNELS,
    "plugin/hosts": PUBLIC,
    "examples": PUBLIC,
    "viewer": PUBLIC + ["kernels/welkin_light.h"],
    "tracer": PUBLIC + ["kernels/welkin_light.h"],
    "cli": PUBLIC + ["tracer"],
}


def included_by(path):
    """Those of this project, wherever any of its targets might find them."""
    for name in re.findall(r'^#include ["<](.*)[">]', path.read_text(), re.M):
        name = name.replace("welkin/kernels/", "kernels/")
        places = [path.parent, ROOT / "plugin/include", ROOT / "plugin/src", ROOT, ROOT / "viewer"]
        yield from [(place / name).resolve() for place in places if (place / name).is_file()][:1]


@pytest.mark.parametrize("folder", MAY_INCLUDE)
def test_a_folder_includes_only_what_it_may(folder):
    sources = [
        path
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".h", ".hpp", ".c", ".cpp", ".cl", ".ispc")
    ]
    assert sources
    for path in sources:
        for header in included_by(path):
            assert any(header.is_relative_to(ROOT / allowed) for allowed in [folder, *MAY_INCLUDE[folder]]), (
                f"{path} includes {header}"
            )
