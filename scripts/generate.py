"""Writes the files that come from the parameter table and the presets.

Usage: PYTHONPATH=build/site build/python/bin/python scripts/generate.py [--gallery]
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import welkin
from welkin import Parameter, Takes

ROOT = Path(__file__).resolve().parent.parent


def schema_of(p: Parameter) -> dict[str, Any]:
    forms: list[dict[str, Any]] = []
    number = {
        "type": "integer" if p.takes & Takes.WHOLE_NUMBER else "number",
        "minimum": p.minimum,
        "maximum": p.maximum,
    }
    if p.takes & (Takes.NUMBER | Takes.WHOLE_NUMBER):
        forms.append(number)
    if p.takes & Takes.COLOUR:
        forms.append({"type": "array", "items": number, "minItems": 3, "maxItems": 3})
    if p.takes & (Takes.PATH | Takes.TEXT | Takes.COORDINATE):
        forms.append({"type": "string"})
    if p.words:
        forms.append({"enum": p.words})
    return {"description": p.help + (f" ({p.unit})" if p.unit else "")} | (
        forms[0] if len(forms) == 1 else {"anyOf": forms}
    )


def schema() -> str:
    properties = {"$schema": {"type": "string"}, "format": {"const": 1}} | {
        name: schema_of(p) for name, p in welkin.parameters().items()
    }
    lines = ",\n".join(
        f"    {json.dumps(name)}: {json.dumps(value, ensure_ascii=False)}"
        for name, value in properties.items()
    )
    return f"""{{
  "$schema": "https://json-schema.org/draft/2020-12/schema",
  "title": "A Welkin preset",
  "type": "object",
  "additionalProperties": false,
  "properties": {{
{lines}
  }}
}}
"""


def values_of(p: Parameter) -> str:
    forms = [f"{p.minimum:g} to {p.maximum:g} {p.unit}".strip()] if p.maximum else []
    for model in p.models:
        narrow = welkin.parameters(model)[p.name]
        if (narrow.minimum, narrow.maximum) != (p.minimum, p.maximum):
            forms[0] += f" ({narrow.minimum:g} to {narrow.maximum:g} for {model})"
    forms += [
        text
        for form, text in [(Takes.COLOUR, "r,g,b"), (Takes.PATH, "a path"), (Takes.TEXT, "text")]
        if p.takes & form
    ]
    return ", ".join(forms + [f"`{word}`" for word in p.words])


def reference() -> str:
    groups: dict[str, list[Parameter]] = {}
    table = welkin.parameters()
    for p in table.values():
        groups.setdefault(
            "Every model" if p.models == table["model"].models else "For " + ", ".join(p.models), []
        ).append(p)
    page = """# Parameters

Each name is a preset's key and a Python keyword; with dashes for its underscores it is a flag. Setting a
parameter clears those under *displaces*. `scripts/generate.py` writes this page.
"""
    for title, group in groups.items():
        page += f"\n## {title}\n\n| name | values | default | displaces | meaning |\n|---|---|---|---|---|\n"
        page += "".join(
            f"| `{p.name}` | {values_of(p)} | {p.default} | {', '.join(p.displaces)} | {p.help} |\n"
            for p in group
        )
    return page


def gallery(path: Path) -> None:
    """Each preset's scene, over a strip of its whole horizon."""
    with tempfile.TemporaryDirectory() as folder:
        tiles = []
        for name in welkin.presets():
            scene, strip, tile = (f"{folder}/{name}-{part}.png" for part in ("scene", "strip", "tile"))
            subprocess.check_call(
                [ROOT / "build/bin/welkin", "render", name, "--width", "384", "--samples", "48", "-o", scene]
            )
            welkin.Sky(name).bake(strip, 384)
            subprocess.check_call(
                ["convert", scene, "(", strip, "-crop", "384x80+0+24", ")", "-append", tile]
            )
            tiles += ["-label", name, tile]
        font = "/usr/share/fonts/truetype/roboto/unhinted/RobotoTTF/Roboto-Regular.ttf"
        subprocess.check_call(
            [
                "montage",
                "-font",
                font,
                "-pointsize",
                "17",
                *tiles,
                "-tile",
                "3x",
                "-geometry",
                "+4+4",
                "-quality",
                "90",
                path,
            ]
        )


FILES = {"presets/schema.json": schema, "docs/parameters.md": reference}

if __name__ == "__main__":
    for name, make in FILES.items():
        (ROOT / name).write_text(make())
    if "--gallery" in sys.argv:
        gallery(ROOT / "docs/images/presets.jpg")
