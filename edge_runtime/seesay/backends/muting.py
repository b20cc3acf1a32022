"""Keeping native libraries' chatter from the screen reader."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_STDERR = 2
_lock = threading.RLock()


@contextmanager
def native_stderr_muted() -> Iterator[None]:
    """Mute the file descriptor, since C++ code writes past `sys.stderr`. It holds for the whole process."""
    with _lock, open(os.devnull, "wb") as nowhere:
        saved = os.dup(_STDERR)
        try:
            os.dup2(nowhere.fileno(), _STDERR)
            yield
        finally:
            os.dup2(saved, _STDERR)
            os.close(saved)
