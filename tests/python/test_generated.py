import runpy

from conftest import ROOT


def test_the_schema_and_the_reference_page_follow_the_table():
    for name, make in runpy.run_path(ROOT / "scripts/generate.py")["FILES"].items():
        assert (ROOT / name).read_text() == make(), "run scripts/generate.py"
