"""What the commands that make and score models share. Each needs an extra, so it imports that only when run."""

import argparse
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from seesay.cli.output import complain
from seesay.errors import SeesayError, install_hint

if TYPE_CHECKING:
    from seesay_train.model.encoders import SpeedUp


def add_paths(parser: argparse.ArgumentParser, flag: str, metavar: str, summary: str, required: bool = True) -> None:
    parser.add_argument(
        flag, type=Path, nargs="+", action="extend", default=[], required=required, metavar=metavar, help=summary
    )


def add_image_folders(parser: argparse.ArgumentParser) -> None:
    add_paths(parser, "--images", "DIR", "the folders that hold the photos; default: the caption file's", False)


@contextmanager
def extra(name: str) -> Iterator[None]:
    """Name the extra if a part of it is missing, and tell the user what the training package logs."""
    import logging

    class Complain(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            complain(record.getMessage())

    log, handler = logging.getLogger("seesay_train"), Complain()
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    try:
        yield
    except ModuleNotFoundError as error:
        raise SeesayError(f"{error.name} is missing; {install_hint(name)}") from error
    except RuntimeError as error:  # torch has no error of its own for a CPU's memory.
        if not any(words in str(error) for words in ("can't allocate memory", "not enough memory", "out of memory")):
            raise
        raise SeesayError("there is not enough memory; lower batch_size, hidden_size, layers or image_size") from error
    finally:
        log.removeHandler(handler)


@contextmanager
def unwinding_on_termination() -> Iterator[None]:
    """Make SIGTERM clear up as Ctrl-C does. Left alone, it would end Python where it stands."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def add_int8(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--int8", action="store_true", help="encode with the int8 graph: faster on a CPU; needs export")


def speed_up_of(arguments: argparse.Namespace) -> "SpeedUp | None":
    if not arguments.int8:
        return None
    with extra("export"):
        from seesay_export.int8_encoder import in_int8

    return in_int8
