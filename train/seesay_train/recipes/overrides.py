"""Reading `--set KEY=VALUE`, and `--set KEY.PART=VALUE` where a setting has a value for each language, role or file."""

import math
from collections.abc import Collection, Iterable
from dataclasses import asdict, fields
from typing import Annotated, Any, get_args, get_origin

import msgspec
from msgspec import inspect

from seesay.errors import SeesayError
from seesay.languages import LANGUAGES
from seesay.readers.things.catalogue import Role
from seesay_train.recipes.settings import FileName, FromParent, Language, Recipe

_SWITCHES = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_BOUNDS = {"ge": "{} or more", "gt": "above {}", "le": "at most {}", "lt": "below {}"}
# By the type of a table's keys: how a key is shown, and what it may be. Any file may be named.
_PARTS: dict[Any, tuple[str, Collection[str]]] = {
    Language: ("LANG", LANGUAGES),
    Role: ("ROLE", get_args(Role)),
    FileName: ("FILE", ()),
}


def _types(hint: Any) -> tuple[Any, Any]:
    """The type of a table's keys, or None if the setting is no table, and that of its values."""
    bare = get_args(hint)[0] if get_origin(hint) is Annotated else hint
    keys, values = get_args(bare) if get_origin(bare) is dict else (None, hint)
    return keys, values


_TYPES = {each.name: _types(each.type) for each in fields(Recipe) if each.name != "name"}
# Each setting as it is written.
FORMS = {name: f"{name}.{_PARTS[keys][0]}" if keys else name for name, (keys, _) in _TYPES.items()}


def with_settings(recipe: Recipe, overrides: Iterable[str]) -> Recipe:
    settings, changed = asdict(recipe), set()
    for override in overrides:
        key, part, value = _read(override)
        settings[key] = {**settings[key], part: value} if part else value
        changed.add(key)
    if settings["start_from"] and (fixed := changed.intersection(recipe.passed_on(FromParent.ALWAYS))):
        raise SeesayError(f"cannot set {min(fixed)}: it comes from the run that start_from names")
    if ("encoder" in changed or ("start_from" in changed and settings["start_from"])) and "image_size" not in changed:
        settings["image_size"] = 0  # Another encoder or run brings its own size.
    try:
        return Recipe(**settings)
    except ValueError as error:
        raise SeesayError(f"bad setting: {error}") from error


def _read(override: str) -> tuple[str, str, object]:
    path, equals, text = override.partition("=")
    key, _, part = path.partition(".")
    if not equals or key not in _TYPES or bool(part) != bool(_TYPES[key][0]):
        raise SeesayError(f"cannot set {override!r}: write KEY=VALUE, where KEY is one of {', '.join(FORMS.values())}")
    keys, values = _TYPES[key]
    if part and (parts := _PARTS[keys][1]) and part not in parts:
        raise SeesayError(f"cannot set {override!r}: {_PARTS[keys][0]} is one of {', '.join(parts)}")
    kind = inspect.type_info(values)
    try:
        return key, part, msgspec.convert(_parse(text, kind), values)
    except (KeyError, ValueError, msgspec.ValidationError):
        raise SeesayError(f"cannot set {override!r}: it takes {_describe(kind)}") from None


def _parse(text: str, kind: inspect.Type) -> object:
    if isinstance(kind, inspect.StrType):
        return text
    if isinstance(kind, inspect.BoolType):
        return _SWITCHES[text.lower()]
    if isinstance(kind, inspect.LiteralType):
        return text.lower()
    if not math.isfinite(number := float(text)):
        raise ValueError(text)
    return int(number) if number.is_integer() else number


def _describe(kind: inspect.Type) -> str:
    if isinstance(kind, inspect.BoolType | inspect.LiteralType):
        return f"one of {', '.join(getattr(kind, 'values', _SWITCHES))}"
    bounds = [words.format(bound) for name, words in _BOUNDS.items() if (bound := getattr(kind, name)) is not None]
    return ", ".join(["a whole number" if isinstance(kind, inspect.IntType) else "a number", *bounds])
