"""The release's rules: data files that Python, TypeScript and Java all read. No bundle holds a copy.

So a fix to a phrase or a threshold reaches every model, however old. Each file's fields are explained by the dataclass
that it is read into, beside the code that applies them.
"""

import json
from functools import cache
from pathlib import Path
from typing import Any

RULES_FOLDER = Path(__file__).parent


@cache
def read_rules(name: str) -> Any:
    """The content of NAME.json. Callers share it, and must not change it."""
    return json.loads((RULES_FOLDER / f"{name}.json").read_bytes())
