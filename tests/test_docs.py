"""The manual's examples run, and its links lead somewhere."""

import os
import re
import subprocess
import sys

import pytest
from conftest import BUILD, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page(page):
    text = page.read_text()
    for target in re.findall(r"\]\(([^)#]+)", text):
        assert (page.parent / target).exists()
    environment = os.environ | {
        "PATH": f"{BUILD}/bin:{os.environ['PATH']}",
        "PYTHONPATH": str(BUILD / "site"),
    }
    for language, code in re.findall(r"```(\w+)\n(.*?)```", text, re.S):
        # What installs or needs a host is run by scripts/test-hosts.
        if language == "sh" and not re.search("scripts/(install|test)", code):
            subprocess.run(
                ["bash", "-ec", code.replace("scripts/run", "welkin")], env=environment, check=True
            )
        if language == "python" and "mitsuba" not in code:
            subprocess.run([sys.executable, "-c", code], env=environment, check=True)
