"""Writing to the terminal: whole lines of plain UTF-8 text."""

import errno
import io
import json
import os
import re
import stat
import sys
from typing import Any, TextIO

# A file name may hold line breaks, or codes that a terminal would obey.
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def prepare_streams() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)


def say(line: str) -> None:
    _write(sys.stdout, f"{_one_line(line)}\n")


def say_lines(text: str, name: str | None = None) -> None:
    """An answer has a line for each row of a table. Each bears its photo's `name`, if there are several."""
    for line in text.split("\n"):
        say(line if name is None else f"{name}: {line}")


def say_json(value: Any) -> None:
    say(json.dumps(value, ensure_ascii=False))


def complain(line: str) -> None:
    _write(sys.stderr, f"seesay: {_one_line(line)}\n")


class Progress:
    """One line on a terminal that is written over. Nothing goes to a file or a pipe."""

    _shown = ""

    def show(self, line: str) -> None:
        if line != self._shown and sys.stderr.isatty():
            # A Chinese character is two columns wide.
            _write(sys.stderr, f"\r{' ' * 2 * len(self._shown)}\r{line}")
            self._shown = line


def ring_bell() -> None:
    if sys.stderr.isatty():
        _write(sys.stderr, "\a")


def discard(stream: TextIO) -> None:
    """For a stream whose reader has gone. Python would else fail again when it flushes at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _write(stream: TextIO, text: str) -> None:
    """A terminal that has hung up is no reason to stop speaking."""
    try:
        print(text, end="", file=stream, flush=True)
    except OSError as error:
        if error.errno != errno.EIO or not stat.S_ISCHR(os.fstat(stream.fileno()).st_mode):
            raise
        discard(stream)


def _one_line(text: str) -> str:
    """The escapes are JSON's, so a line of JSON keeps its meaning."""
    return _CONTROL.sub(lambda match: json.dumps(match[0])[1:-1], text)
