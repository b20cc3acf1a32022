"""Keys and GPIO buttons, as events."""

import os
import select
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from seesay.errors import first_line, install_hint
from seesay.live.cameras import SetupError
from seesay.live.events import QUESTIONS, Event, Post
from seesay.messages import Message

KEYS = {
    " ": Event.DESCRIBE,
    "\n": Event.DESCRIBE,
    "t": Event.READ,
    **{str(number): event for number, event in enumerate(QUESTIONS, 1)},
    "r": Event.REPEAT,
    "n": Event.NEXT,
    "b": Event.BACK,
    "a": Event.AGAIN,
    "g": Event.GO_ON,
    "]": Event.NEXT_PAGE,
    "[": Event.BACK_PAGE,
    "c": Event.SWITCH_MODE,
    "q": Event.QUIT,
}
# The arrows, and Page Down and Page Up, after their escape.
_SEQUENCES = {"[c": "n", "[b": "n", "[d": "b", "[a": "b", "[6~": "]", "[5~": "["}
_END_OF_INPUT = "\x04"
_BOUNCE_SECONDS = 0.05
# Longer than the gap between a held key's repeats.
_RELEASE_SECONDS = 0.15


@contextmanager
def button(pin: str, event: Event, post: Post) -> Iterator[None]:
    """A button between the pin and ground."""
    try:
        from gpiozero import Button

        device = Button(pin, bounce_time=_BOUNCE_SECONDS)
    except ModuleNotFoundError as error:
        raise SetupError("no_button", Message("button_needs_package", remedy=install_hint("pi"))) from error
    except Exception as error:  # Each of gpiozero's pin libraries has errors of its own.
        raise SetupError("no_button", Message("button_unusable", pin=pin, cause=first_line(error))) from error
    with device:
        device.when_pressed = lambda: post(event)
        yield


@contextmanager
def keyboard(post: Post) -> Iterator[None]:
    """A terminal's keys act at once. Any other input is read by lines: an empty one describes."""
    if sys.stdin is None or sys.platform == "win32" or not sys.stdin.isatty():
        threading.Thread(target=_read_lines, args=[post], daemon=True).start()
        yield
        return
    import termios
    import tty

    terminal, stopping = sys.stdin.fileno(), threading.Event()
    with ExitStack() as stack:
        # A terminal that has hung up has no settings to put back.
        stack.enter_context(suppress(termios.error))
        stack.callback(termios.tcsetattr, terminal, termios.TCSANOW, termios.tcgetattr(terminal))
        tty.setcbreak(terminal, termios.TCSANOW)
        thread = threading.Thread(target=_read_keys, args=[terminal, stopping, post], daemon=True)
        thread.start()
        stack.callback(thread.join)
        stack.callback(stopping.set)
        yield


def _read_keys(terminal: int, stopping: threading.Event, post: Post) -> None:
    """A key that is held down acts when it is pressed, and once more when it is let go."""
    last, held = None, False
    while not stopping.is_set():
        events = _next_keys(terminal) if select.select([terminal], [], [], _RELEASE_SECONDS)[0] else [None]
        for event in events:
            if event is last and event is not Event.SWITCH_MODE:
                held = True
                continue
            for due in filter(None, [last if held else None, event]):
                post(due)
            if event is Event.QUIT:
                return
            last, held = event, False


def _next_keys(terminal: int) -> list[Event | None]:
    try:
        # Read whole, so that the letter which ends an arrow key's code is not taken for a key.
        keys = os.read(terminal, 64).decode(errors="replace").lower().replace("\r", "\n")
    except OSError:  # It has hung up.
        keys = ""
    if keys in ("", _END_OF_INPUT):
        return [Event.QUIT]
    plain, *sequences = keys.split("\x1b")
    return [KEYS[key] for key in [*plain, *map(_SEQUENCES.get, sequences)] if key in KEYS]


def _read_lines(post: Post) -> None:
    # Unbuffered, because Python aborts at exit if a thread still waits inside sys.stdin's buffer.
    with suppress(OSError):  # nohup leaves a stdin that can't be read.
        for line in getattr(sys.stdin.buffer, "raw", sys.stdin.buffer) if sys.stdin else ():
            if event := KEYS.get(line.decode(errors="replace").strip().lower() or "\n"):
                post(event)
    post(Event.KEYS_ENDED)
