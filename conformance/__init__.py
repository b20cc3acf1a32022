"""What the Python runtime does with set inputs, for every port to match. README.md has the format."""

import json
from pathlib import Path
from typing import Any

from conformance.writers import (
    asking,
    checks,
    codes,
    colour,
    confidence,
    flow,
    layout,
    pixels,
    reading,
    search,
    speech,
    things,
    wording,
)
from conformance.writers.pictures import Pictures
from conformance.writers.scripted import write_bundle
from seesay.records import to_json

CASES = Path(__file__).parent / "cases"
_DECIMALS = 6


def write(out: Path) -> None:
    pictures = Pictures(out / "pictures")
    bundle = write_bundle(out / "bundle", with_things=False)
    with_things = write_bundle(out / "bundle-with-things", with_things=True)
    files = {
        "pixels": pixels.cases(pictures),
        "checks": checks.cases(pictures),
        "search": search.cases(bundle),
        "confidence": confidence.cases(bundle),
        "things": things.cases(),
        "colour": colour.cases(pictures),
        "codes": codes.cases(),
        "speech": speech.cases(),
        "reading": reading.cases(),
        "layout": layout.cases(),
        "wording": wording.cases(),
        "asking": asking.cases(pictures),
        "flow": flow.cases(pictures, bundle, with_things),
    }
    for name, groups in files.items():
        (out / f"{name}.json").write_text(_one_case_a_line(groups), encoding="utf-8", newline="\n")


def _one_case_a_line(groups: dict[str, list[Any]]) -> str:
    """A diff then shows which cases changed."""

    def line(case: Any) -> str:
        rounded = json.loads(json.dumps(to_json(case)), parse_float=lambda text: round(float(text), _DECIMALS))
        return json.dumps(rounded, ensure_ascii=False, allow_nan=False, separators=(",", ":"))

    lists = [f'"{name}": [\n' + ",\n".join(map(line, cases)) + "\n]" for name, cases in groups.items()]
    return "{\n" + ",\n".join(lists) + "\n}\n"
