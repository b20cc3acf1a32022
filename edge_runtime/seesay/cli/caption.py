"""`seesay caption`."""

import argparse
import os
import sys
import warnings
from collections.abc import Iterator
from dataclasses import asdict
from time import perf_counter

from seesay.captioner import Captioner, Result, timings_ms
from seesay.cli.output import complain, say, say_json
from seesay.errors import PhotoError
from seesay.folders import photos_in
from seesay.image import read_pipe
from seesay.languages import LANGUAGES
from seesay.search import MAX_BEAM

_STDIN = "-"
_MAX_THREADS = 256


def define(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("photos", nargs="+", metavar="PHOTO", help="a photo, a folder of photos, or - for stdin")
    parser.add_argument("--lang", type=str.lower, choices=LANGUAGES, help="English (the default) or Chinese")
    parser.add_argument("--model", metavar="BUNDLE", help="a bundle's folder (default: the shipped model)")
    parser.add_argument("--beam", type=_Count(MAX_BEAM), metavar="N", help="beam width; 1 is greedy")
    parser.add_argument("--threads", type=_Count(_MAX_THREADS), metavar="N", help="default: one per core")
    parser.add_argument("--json", action="store_true", help="print one JSON object per photo")
    parser.set_defaults(run=_run)


class _Count:
    def __init__(self, most: int) -> None:
        self._most = most

    def __call__(self, text: str) -> int:
        if not (text.isdecimal() and 1 <= int(text) <= self._most):
            raise argparse.ArgumentTypeError(f"must be a whole number from 1 to {self._most}")
        return int(text)


def _run(arguments: argparse.Namespace) -> int:
    # Pillow warns of odd metadata in photos that it reads well.
    warnings.filterwarnings("ignore", module="PIL")
    captioner = Captioner.load(arguments.model, arguments.threads)
    lang = captioner.language(arguments.lang)
    several = len(arguments.photos) > 1 or _is_folder(arguments.photos[0])
    failed = False
    for given in arguments.photos:
        for name, result in _results(captioner, given, lang, arguments.beam):
            if result.status == "error":
                failed = True
                complain(result.text)
            if arguments.json:
                say_json({"image": name, **asdict(result)})
            elif result.status != "error":
                say(f"{name}: {result.text}" if several else result.text)
    return int(failed)


def _is_folder(given: str) -> bool:
    return given != _STDIN and os.path.isdir(given)


def _results(captioner: Captioner, given: str, lang: str, beam: int | None) -> Iterator[tuple[str, Result]]:
    try:
        names = photos_in(given) if _is_folder(given) else [given]
    except PhotoError as error:
        yield given, _failure(str(error), lang, 0.0)
        return
    for name in names:
        began = perf_counter()
        try:
            result = captioner.caption(_read_stdin() if name == _STDIN else name, lang, beam)
        except PhotoError as error:
            result = _failure(f"stdin: {error}" if name == _STDIN else str(error), lang, perf_counter() - began)
        yield name, result


def _read_stdin() -> bytes:
    if sys.stdin is None or sys.stdin.isatty():
        raise PhotoError("no photo was piped in")
    return read_pipe(sys.stdin.buffer)


def _failure(cause: str, lang: str, seconds: float) -> Result:
    return Result("error", None, cause, lang, 0.0, timings_ms(seconds))
