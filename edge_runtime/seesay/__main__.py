"""Where the `seesay` command starts. It imports nothing slow until Ctrl-C is taken care of."""

import gc
import os
import signal
import sys

_INTERRUPTED = 130
_M_MMAP_THRESHOLD, _LARGE_BYTES = -3, 512 * 1024


def run() -> int:
    """A library that is being imported may turn a KeyboardInterrupt into an ImportError, or print it and go on."""
    interrupted = working = False

    def interrupt(*_: object) -> None:
        nonlocal interrupted
        interrupted = True
        if not working:  # There is nothing to tidy.
            os._exit(_INTERRUPTED)
        raise KeyboardInterrupt

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, interrupt)
    try:
        # What the imports make lasts as long as the process, so looking for garbage in it only delays the start.
        gc.disable()
        from seesay.cli import main

        gc.freeze()
        gc.enable()
        _give_back_large_blocks()
        working = True
        return main()
    except (Exception, KeyboardInterrupt):
        if interrupted:
            return _INTERRUPTED
        raise
    finally:
        working = False


def _give_back_large_blocks() -> None:
    """The engine repacks each matrix of weights as it loads. By default glibc keeps up to 80 MB of the freed copies."""
    import ctypes

    if sys.platform == "linux" and (set_option := getattr(ctypes.CDLL(None), "mallopt", None)):
        set_option(_M_MMAP_THRESHOLD, _LARGE_BYTES)


if __name__ == "__main__":
    sys.exit(run())
