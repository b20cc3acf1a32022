"""JSON files read into frozen dataclasses, with every field's type checked by msgspec."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from seesay.errors import SeesayError
from seesay.rules import read_rules

Record = TypeVar("Record")


def read_json(path: Path) -> Any:
    """Raises OSError or ValueError."""
    return json.loads(path.read_bytes())


def read_versioned(path: Path, what: str, newest: int, refusal: type[SeesayError] = SeesayError) -> dict[str, Any]:
    """Read a record's `format_version` first, since a newer record may have none of the other fields that we know."""
    # NaN stays a word, which no field of a number takes. As a threshold, it would turn a check off.
    data = json.loads(path.read_bytes(), parse_constant=str)
    version = data.get("format_version") if isinstance(data, dict) else None
    if not isinstance(version, int) or version < 1:
        raise ValueError("it has no valid format_version")
    if version > newest:
        raise refusal.of("format_too_new", what=what, folder=path.parent, version=version, newest=newest)
    return dict(data)


def to_record(kind: type[Record], data: Any) -> Record:
    """Build a dataclass from parsed JSON, ignoring unknown keys. A ValueError names the field at fault."""
    return msgspec.convert(data, kind)


def load_rules(name: str, kind: type[Record]) -> Record:
    """One of the release's files of rules."""
    return to_record(kind, read_rules(name))


def to_json(value: Any) -> Any:
    """The inverse of `to_record`: dataclasses become dictionaries, and tuples lists."""
    return json.loads(json.dumps(value, default=asdict))


def write_json(path: Path, value: Any, compact: bool = False) -> None:
    text = json.dumps(value, default=asdict, ensure_ascii=False, indent=None if compact else 1)
    path.write_text(text + "\n", encoding="utf-8", newline="\n")
