"""What `seesay caption` and `seesay read` share: photos, folders or stdin in, and a line or speech out for each."""

import argparse
import os
import sys
import warnings
from collections.abc import Callable, Iterator
from dataclasses import asdict, replace
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING

from seesay.cli.output import complain, say_json, say_lines
from seesay.errors import PhotoError
from seesay.messages import Message
from seesay.photo.folders import photos_in
from seesay.photo.loading import Photo, read_pipe
from seesay.readers.quality import CAMERA_FAULTS
from seesay.result import Result, timings_ms
from seesay.wording.phrases import PHRASES

if TYPE_CHECKING:
    from seesay.cli.speaking import Narrator

_STDIN = "-"


def add_photos(parser: argparse.ArgumentParser) -> None:
    photos = parser.add_mutually_exclusive_group(required=True)
    photos.add_argument("photos", nargs="*", default=[], metavar="PHOTO", help="a photo, a folder, or - for stdin")
    photos.add_argument("--clipboard", action="store_true", help="the picture on the clipboard, such as a screenshot")
    parser.add_argument("--json", action="store_true", help="print one JSON object per photo")
    parser.add_argument("--speak", action="store_true", help="also say it aloud")
    parser.add_argument("--wav", type=_wav_file, metavar="FILE", help="write the speech to a WAV file instead")


def _wav_file(text: str) -> Path:
    """A photo's name that lands here by a slip must not be written over."""
    path = Path(text)
    if path.suffix.lower() != ".wav" or path.is_dir() or not path.parent.is_dir():
        raise argparse.ArgumentTypeError("name a file that ends in .wav, in a folder that exists")
    return path


def narrator_for(arguments: argparse.Namespace, lang: str) -> "Narrator | None":
    if not (arguments.speak or arguments.wav):
        return None
    from seesay.cli.speaking import Narrator

    return Narrator(lang, arguments.rate, arguments.wav)


def tell_each(
    arguments: argparse.Namespace, describe: Callable[[Photo], Result], lang: str, narrator: "Narrator | None"
) -> int:
    """Return 1 if any photo failed. The others are still told."""
    # Pillow warns of odd metadata in photos that it reads well.
    warnings.filterwarnings("ignore", module="PIL")
    several = len(arguments.photos) > 1 or any(map(_is_folder, arguments.photos))
    failed = False
    for given in arguments.photos or [None]:
        for name, result in _results(describe, given, lang) if given is not None else [_pasted(describe, lang)]:
            if result.status == "error":
                failed = True
                complain(result.text)
            if arguments.json:
                say_json({"image": name, **asdict(result)})
            elif result.status != "error":
                say_lines(result.text, name if several else None)
            if narrator:
                narrator.tell(result, explain=arguments.clipboard)
    if narrator:
        narrator.finish()
    return int(failed)


def _is_folder(given: str) -> bool:
    return given != _STDIN and os.path.isdir(given)


def _results(describe: Callable[[Photo], Result], given: str, lang: str) -> Iterator[tuple[str, Result]]:
    try:
        names = photos_in(given) if _is_folder(given) else [given]
    except PhotoError as error:
        yield given, _failure(error, lang, 0.0)
        return
    for name in names:
        began = perf_counter()
        try:
            result = describe(_read_stdin() if name == _STDIN else name)
        except PhotoError as error:
            result = _failure(error.about(Message("stdin")) if name == _STDIN else error, lang, perf_counter() - began)
        yield name, result


def _pasted(describe: Callable[[Photo], Result], lang: str) -> tuple[str, Result]:
    from seesay.photo.clipboard import paste

    try:
        result = describe(paste())
    except PhotoError as error:
        return "clipboard", _failure(error.about(Message("clipboard")), lang, 0.0)
    # No camera took it, so advice about one would mislead.
    if result.reason in CAMERA_FAULTS:
        result = replace(result, text=PHRASES[lang]["nothing_copied"])
    return "clipboard", result


def _read_stdin() -> bytes:
    if sys.stdin is None or sys.stdin.isatty():
        raise PhotoError.of("photo_not_piped")
    return read_pipe(sys.stdin.buffer)


def _failure(error: PhotoError, lang: str, seconds: float) -> Result:
    return Result("error", None, error.text(lang), lang, 0.0, timings_ms(seconds))
