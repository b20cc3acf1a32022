"""`seesay caption --csv`: the photos that are new or changed go into a file, with progress."""

import argparse
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from time import monotonic

from seesay.alt_text.table import Table
from seesay.cli.batch import Reporter, named_photos, result_of
from seesay.cli.output import complain
from seesay.errors import SeesayError
from seesay.messages import Message
from seesay.photo.loading import Photo
from seesay.result import Result
from seesay.wording.no_camera import without_advice

# A screen reader speaks each line of progress.
_SECONDS_BETWEEN_LINES = 15


def describe_into(
    arguments: argparse.Namespace, describe: Callable[[Photo], Result], options: str, reporter: Reporter
) -> int:
    """Return 1 if any photo failed. `options` is all that decides a text, beside the photo."""
    path: Path = arguments.csv
    if arguments.clipboard or "-" in arguments.photos:
        raise SeesayError.of("csv_needs_files")
    photos = list(named_photos(arguments, reporter))
    try:
        if photos:
            _fill(Table(path, options), photos, describe, reporter)
    except PermissionError as error:
        raise SeesayError.of("csv_locked").about(path) from error
    return reporter.finish()


def _fill(table: Table, photos: list[str], describe: Callable[[Photo], Result], reporter: Reporter) -> None:
    def tell(message: Message) -> None:
        complain(message.text(reporter.lang))

    due, failed = table.plan(photos), 0
    tell(Message("csv_plan", due=len(due), found=len(photos)))
    began = told = monotonic()
    for done, photo in enumerate(due, 1):
        stamp, result = table.stamp(photo), result_of(describe, photo, reporter.lang)
        result = replace(result, text=without_advice(result.text, result.lang))
        if stamp and table.add(photo, stamp, result):
            tell(Message("about", name=photo, cause=Message("csv_text_moved")))
        reporter.tell(photo, result)
        failed += result.status == "error"
        if (now := monotonic()) - told >= _SECONDS_BETWEEN_LINES and done < len(due):
            told, seconds = now, (now - began) / done * (len(due) - done)
            tell(Message("csv_progress", done=done, due=len(due), minutes=max(1, round(seconds / 60))))
    table.save()
    if due:
        tell(Message("csv_done", done=len(due) - failed, failed=failed))
