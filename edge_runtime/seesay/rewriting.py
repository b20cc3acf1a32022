"""Rules that are regular expressions.

The ports run the same patterns, so those keep to what Java's and JavaScript's share with Python's. In a pattern,
{NAME} stands for that one of a file's `parts`. A replacement names a group as $1.
"""

import re
from collections.abc import Mapping

# Patterns and their replacements, applied in order.
Rewrites = tuple[tuple[str, str], ...]

_PART = re.compile(r"\{([a-z_]+)\}")


def whole(pattern: str, parts: Mapping[str, str]) -> str:
    return _PART.sub(lambda part: parts[part[1]], pattern)


def rewrite(text: str, rewrites: Rewrites, parts: Mapping[str, str]) -> str:
    for pattern, replacement in rewrites:
        text = re.sub(whole(pattern, parts), replacement.replace("$", "\\"), text)
    return text
