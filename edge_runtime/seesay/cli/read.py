"""`seesay read`."""

import argparse
import os
import re
import sys
from collections.abc import Container
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial

from seesay.bundle import open_bundle
from seesay.captioner import Captioner
from seesay.cli.batch import add_photos, narrator_for, tell_each
from seesay.cli.options import add_bundle, add_passwords, add_rate, add_threads
from seesay.cli.output import Progress
from seesay.photo.loading import Photo
from seesay.result import Result
from seesay.wording.early import OnPassages
from seesay.wording.phrases import PHRASES, fill

_SPAN = re.compile(r"(\d{1,9})?(?:([-–])(\d{1,9})?)?")


@dataclass(frozen=True)
class _Spans:
    spans: list[range]

    def __contains__(self, number: object) -> bool:
        return any(number in span for span in self.spans)


def _pages(text: str) -> Container[int]:
    spans = []
    for part in re.split("[,，]", "".join(text.split())):
        first, dash, last = found.groups() if (found := _SPAN.fullmatch(part)) else (None, None, None)
        span = range(int(first or 1), int(last or sys.maxsize - 1 if dash else first or 0) + 1)
        if not (first or last) or not span or span.start < 1:
            raise argparse.ArgumentTypeError("name pages from 1, as in 3, 2-4, 5- or 1,3")
        spans.append(span)
    return _Spans(spans)


def define(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Keys, with --speak on a terminal: n is the next block, b the one before, a says it again, "
        "] and [ turn the page, space stops or goes on, r starts again, and q quits."
    )
    add_photos(parser)
    parser.add_argument("--pages", type=_pages, help="of a PDF or a TIFF, such as 2-4 or 1,5- (default: all)")
    add_bundle(parser)
    add_threads(parser)
    add_rate(parser)
    add_passwords(parser)
    parser.set_defaults(run=_run, with_pdfs=True)


def _run(arguments: argparse.Namespace) -> int:
    captioner = Captioner(open_bundle(arguments.model, defer_encoder=True), arguments.threads)
    lang = captioner.language(arguments.lang)
    read = partial(_read, captioner, arguments, lang)
    if not arguments.speak or arguments.wav:
        return tell_each(arguments, read, lang, narrator_for(arguments, lang))
    from seesay.cli.listening import Listener, Quit
    from seesay.live.controls import keyboard

    listener = Listener(lang, arguments.rate, None)
    with ExitStack() as stack:
        if _has_keys():
            stack.enter_context(keyboard(listener.press))
        try:
            return tell_each(arguments, lambda photo: read(photo, listener.start()), lang, listener)
        except Quit:
            return 0


def _read(
    captioner: Captioner, arguments: argparse.Namespace, lang: str, photo: Photo, on_passages: OnPassages | None = None
) -> Result:
    progress = Progress()

    def on_page(number: int, count: int) -> None:
        if count > 1:
            progress.show(fill(PHRASES[lang]["reading_page"], f"{number}/{count}"))

    try:
        return captioner.read(
            photo, lang, passwords=arguments.passwords, pages=arguments.pages, on_passages=on_passages, on_page=on_page
        )
    finally:
        progress.show("")


def _has_keys() -> bool:
    """A job in the background would be stopped if it took the terminal."""
    if sys.stdin is None or not sys.stdin.isatty():
        return False
    try:
        return sys.platform == "win32" or os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()
    except OSError:
        return False
