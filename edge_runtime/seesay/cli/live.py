"""`seesay live`."""

import argparse
import signal
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from seesay.captioner import Captioner
from seesay.cli.options import add_model, add_passwords, add_telling, add_threads
from seesay.errors import SeesayError, install_hint
from seesay.readers.extra import can_read
from seesay.result import Result
from seesay.wording.answers.questions import understand
from seesay.wording.phrases import PHRASES

if TYPE_CHECKING:
    from seesay.cli.listening import LiveListener
    from seesay.live.cameras import Frame
    from seesay.live.session import Actions


def define(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Keys: space or Enter describes, t reads, r repeats, c switches continuous mode, and q quits. "
        "In what was read, n is the next block, b the one before, a says it again, and g goes on."
    )
    parser.add_argument(
        "--camera", help="pi, a USB camera's number or device, or a video file (default: the Pi's camera, or else 0)"
    )
    parser.add_argument("--button", metavar="PIN", help="the GPIO pin of a button that describes, such as 17")
    parser.add_argument("--read-button", metavar="PIN", help="the GPIO pin of a button that reads print and codes")
    parser.add_argument("--repeat-button", metavar="PIN", help="the GPIO pin of a button that repeats")
    parser.add_argument("--next-button", metavar="PIN", help="the GPIO pin of a button that says the next block")
    parser.add_argument("--back-button", metavar="PIN", help="the GPIO pin of a button that says the block before")
    parser.add_argument("--continuous", action="store_true", help="speak whenever the scene has changed")
    add_model(parser)
    add_threads(parser)
    add_telling(parser)
    add_passwords(parser)
    parser.add_argument("--silent", action="store_true", help="only print, as for a screen reader")
    parser.add_argument("--json", action="store_true", help="print one JSON object per description")
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> int:
    from seesay.cli.listening import LiveListener
    from seesay.live.cameras import SetupError

    announcer = LiveListener(arguments.lang or "en", arguments.rate, arguments.json, arguments.silent)
    # systemd stops a service with the one, and a closing terminal sends the other, unless nohup ignores it.
    stops = [stop for stop in signal.Signals if stop.name in ("SIGTERM", "SIGHUP")]
    heeded = [stop for stop in stops if signal.getsignal(stop) is not signal.SIG_IGN]
    before = {stop: signal.signal(stop, signal.default_int_handler) for stop in heeded}
    try:
        status = _serve(arguments, announcer)
    except KeyboardInterrupt:
        announcer.hush()
        status = 0
    except Exception as error:
        announcer.announce(error.phrase if isinstance(error, SetupError) else "failed")
        announcer.wait()
        raise
    finally:
        for stop, handler in before.items():
            signal.signal(stop, handler)
    announcer.announce("stopped")
    announcer.wait()
    return status


def _serve(arguments: argparse.Namespace, announcer: "LiveListener") -> int:
    from seesay.live.cameras import camera_opener
    from seesay.live.controls import button, keyboard
    from seesay.live.events import Event
    from seesay.live.session import Session

    actions = _load_actions(arguments, announcer)
    open_camera = camera_opener(arguments.camera)
    pins = {Event.DESCRIBE: arguments.button, Event.READ: arguments.read_button, Event.REPEAT: arguments.repeat_button}
    pins |= {Event.NEXT: arguments.next_button, Event.BACK: arguments.back_button}
    has_button = arguments.button is not None or arguments.read_button is not None
    session = Session(actions, announcer, arguments.continuous, has_button)
    with ExitStack() as controls:
        for event, pin in pins.items():
            if pin is not None:
                controls.enter_context(button(pin, event, session.post))
        controls.enter_context(keyboard(session.post))
        return 0 if session.run(open_camera) else 1


def _load_actions(arguments: argparse.Namespace, announcer: "LiveListener") -> "Actions":
    from seesay.bench import PHOTO
    from seesay.live.cameras import SetupError
    from seesay.live.session import Actions

    try:
        captioner = Captioner.load(arguments.model, arguments.threads)
        announcer.lang = lang = captioner.language(arguments.lang)
        caption = partial(captioner.caption, lang=lang, beam=arguments.beam, gendered=arguments.gendered)
        # So that the first press is as quick as the rest.
        caption(PHOTO)
    except SeesayError as error:
        raise SetupError("no_model", error.message) from error
    describe = partial(caption, on_description=announcer.begin)

    def read(frame: "Frame", only_codes: bool = False) -> Result:
        if not can_read():
            raise SetupError("no_reading", install_hint("read"))
        listener = None if only_codes else announcer.start()
        return captioner.read(frame, lang, True, arguments.passwords, only_codes, on_passages=listener)

    def ask(frame: "Frame", question: str) -> Result:
        if not can_read() and understand(question).task == "read":
            raise SetupError("no_reading", install_hint("read"))
        return captioner.ask(frame, question, lang, aim=True)

    def preview(frame: "Frame") -> Result:
        result = caption(frame, read="never")
        return replace(result, text=PHRASES[lang]["press_to_read"]) if result.reason == "text" else result

    return (
        Actions(describe, read, preview, partial(read, only_codes=True), ask)
        if can_read()
        else Actions(describe, read, caption, ask=ask)
    )
