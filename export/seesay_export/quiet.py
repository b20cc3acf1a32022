"""Converters warn of their own internals and draw progress bars, none of which a user can act on."""

import io
import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout

from seesay.backends.muting import native_stderr_muted


@contextmanager
def quiet() -> Iterator[None]:
    before = logging.root.manager.disable
    logging.disable(logging.WARNING)
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            redirect_stdout(io.StringIO()),
            redirect_stderr(io.StringIO()),
            native_stderr_muted(),
        ):
            yield
    finally:
        logging.disable(before)
