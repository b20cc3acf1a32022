"""`seesay caption`."""

import argparse
import os
import sys
import warnings
from collections.abc import Iterator
from dataclasses import asdict
from time import perf_counter

from seesay.captioner import Captioner, Result, timings_ms
from seesay.cli.options import add_model, add_threads
from seesay.cli.output import complain, say, say_json
from seesay.errors import PhotoError
from seesay.folders import photos_in
from seesay.image import read_pipe

_STDIN = "-"


def define(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("photos", nargs="+", metavar="PHOTO", help="a photo, a folder of photos, or - for stdin")
    add_model(parser)
    add_threads(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object per photo")
    parser.set_defaults(run=_run)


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
