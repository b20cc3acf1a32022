"""JSON files read into frozen dataclasses, with every field's type checked."""

import dataclasses
import json
import math
import types
import typing
from pathlib import Path
from typing import Any, Literal, TypeVar

Record = TypeVar("Record")


def read_json(path: Path) -> Any:
    """Raises OSError or ValueError."""
    return json.loads(path.read_bytes())


def write_json(path: Path, value: Any) -> None:
    path.write_text(json.dumps(value, ensure_ascii=False, indent=1) + "\n", encoding="utf-8", newline="\n")


def to_record(kind: type[Record], data: Any) -> Record:
    """Build a dataclass from parsed JSON, ignoring unknown keys. A ValueError names the field at fault."""
    record: Record = _convert(kind, data, "")
    return record


def _convert(kind: Any, value: Any, where: str) -> Any:
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    if kind is Any:
        return value
    if origin in (types.UnionType, typing.Union):  # Only `X | None` is in use.
        return None if value is None else _convert(parts[0], value, where)
    if isinstance(kind, type) and dataclasses.is_dataclass(kind) and isinstance(value, dict):
        return kind(**_fields(kind, value, f"{where}." if where else ""))
    if origin is dict and isinstance(value, dict):
        return {key: _convert(parts[1], item, f"{where}.{key}") for key, item in value.items()}
    if origin is tuple and isinstance(value, list | tuple) and (parts[-1] is ... or len(parts) == len(value)):
        return tuple(_convert(parts[0], item, where) for item in value)
    if kind is float and type(value) in (int, float) and math.isfinite(value):
        return float(value)
    if (origin is Literal and value in parts) or (kind is not float and type(value) is kind):
        return value
    raise ValueError(f"{where or 'the content'} cannot be {value!r:.40}")


def _fields(kind: Any, data: dict[str, Any], prefix: str) -> dict[str, Any]:
    values = {}
    for field in dataclasses.fields(kind):
        if field.name in data:
            values[field.name] = _convert(field.type, data[field.name], prefix + field.name)
        elif field.default is field.default_factory is dataclasses.MISSING:
            raise ValueError(f"{prefix}{field.name} is missing")
    return values
