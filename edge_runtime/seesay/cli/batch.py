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
    named = photos.add_argument(
        "photos", nargs="*", default=[], metavar="PHOTO", help="a photo, a folder, or - for stdin"
    )
    # A group takes only "*", but argparse fills that with nothing if a flag stands between a question and its photos.
    named.nargs = "+"
    photos.add_argument("--clipboard", action="store_true", help="the picture on the clipboard, such as a screenshot")
    parser.set_defaults(with_pdfs=False)
    parser.add_argument("--recursive", action="store_true", help="also search a folder's subfolders")
    parser.add_argument("--json", action="store_true", help="print one JSON object per photo")
    parser.add_argument("--speak", action="store_true", help="also say it aloud")
    parser.add_argument(
        "--wav", type=file_ending_in(".wav"), metavar="FILE", help="write the speech to a WAV file instead"
    )


def file_ending_in(suffix: str) -> Callable[[str], Path]:
    """An argument that names a file to write. A photo's name that lands there by a slip must not be written over."""

    def check(text: str) -> Path:
        path = Path(text)
        if path.suffix.lower() != suffix or path.is_dir() or not path.parent.is_dir():
            raise argparse.ArgumentTypeError(f"name a file that ends in {suffix}, in a folder that exists")
        return path

    return check


def narrator_for(arguments: argparse.Namespace, lang: str) -> "Narrator | None":
    if not (arguments.speak or arguments.wav):
        return None
    from seesay.cli.speaking import Narrator

    return Narrator(lang, arguments.rate, arguments.wav)


class Reporter:
    """Prints and speaks results. Errors go to stderr, and a `quiet` one prints no text unless JSON was asked for."""

    def __init__(
        self, arguments: argparse.Namespace, lang: str, narrator: "Narrator | None", quiet: bool = False
    ) -> None:
        # Pillow warns of odd metadata in photos that it reads well.
        warnings.filterwarnings("ignore", module="PIL")
        self.lang, self._arguments, self._narrator, self._quiet = lang, arguments, narrator, quiet
        self._several = names_several(arguments)
        self._failed = False

    def tell(self, name: str, result: Result) -> None:
        if result.status == "error":
            self._failed = True
            complain(result.text)
        if self._arguments.json:
            say_json({"image": name, **asdict(result)})
        elif result.status != "error" and not self._quiet:
            say_lines(result.text, name if self._several else None)
        if self._narrator:
            self._narrator.tell(result, explain=self._arguments.clipboard)

    def finish(self) -> int:
        """Return 1 if any photo failed."""
        if self._narrator:
            self._narrator.finish(self._failed)
        return int(self._failed)


def tell_each(
    arguments: argparse.Namespace, describe: Callable[[Photo], Result], lang: str, narrator: "Narrator | None"
) -> int:
    """Return 1 if any photo failed. The others are still told."""
    reporter = Reporter(arguments, lang, narrator)
    if arguments.clipboard:
        reporter.tell(*_pasted(describe, lang))
    for name in named_photos(arguments, reporter):
        reporter.tell(name, result_of(describe, name, lang))
    return reporter.finish()


def names_several(arguments: argparse.Namespace) -> bool:
    return len(arguments.photos) > 1 or any(map(_is_folder, arguments.photos))


def _is_folder(given: str) -> bool:
    return given != _STDIN and os.path.isdir(given)


def named_photos(arguments: argparse.Namespace, reporter: Reporter) -> Iterator[str]:
    """A folder that gives no photos is told as a failure."""
    for given in arguments.photos:
        try:
            yield from photos_in(given, arguments.recursive, arguments.with_pdfs) if _is_folder(given) else [given]
        except PhotoError as error:
            reporter.tell(given, _failure(error, reporter.lang, 0.0))


def result_of(describe: Callable[[Photo], Result], name: str, lang: str) -> Result:
    began = perf_counter()
    try:
        return describe(_read_stdin() if name == _STDIN else name)
    except PhotoError as error:
        return _failure(error.about(Message("stdin")) if name == _STDIN else error, lang, perf_counter() - began)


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
