"""Writing to the terminal: whole lines of plain UTF-8 text."""

import io
import json
import re
import sys
from typing import Any

# A file name may hold line breaks, or codes that a terminal would obey.
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def prepare_streams() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)


def say(line: str) -> None:
    print(_one_line(line))


def say_json(value: Any) -> None:
    say(json.dumps(value, ensure_ascii=False))


def complain(line: str) -> None:
    print(f"seesay: {_one_line(line)}", file=sys.stderr)


def _one_line(text: str) -> str:
    """The escapes are JSON's, so a line of JSON keeps its meaning."""
    return _CONTROL.sub(lambda match: json.dumps(match[0])[1:-1], text)
