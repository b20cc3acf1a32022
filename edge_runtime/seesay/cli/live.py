"""`seesay live`."""

import argparse
import signal
from contextlib import ExitStack
from functools import partial
from typing import TYPE_CHECKING

from seesay.captioner import Captioner
from seesay.cli.options import add_model, add_telling, add_threads
from seesay.errors import SeesayError

if TYPE_CHECKING:
    from seesay.cli.speaking import LiveTeller


def define(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Keys: space or Enter describes, r repeats, c turns continuous mode on or off, and q quits."
    parser.add_argument(
        "--camera", help="pi, a USB camera's number or device, or a video file (default: the Pi's camera, or else 0)"
    )
    parser.add_argument("--button", metavar="PIN", help="the GPIO pin of a button that describes, such as 17")
    parser.add_argument("--repeat-button", metavar="PIN", help="the GPIO pin of a button that repeats")
    parser.add_argument("--continuous", action="store_true", help="speak whenever the scene has changed")
    add_model(parser)
    add_threads(parser)
    add_telling(parser)
    parser.add_argument("--silent", action="store_true", help="only print, as for a screen reader")
    parser.add_argument("--json", action="store_true", help="print one JSON object per description")
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> int:
    from seesay.cli.speaking import LiveTeller
    from seesay.live.cameras import SetupError

    teller = LiveTeller(arguments.lang or "en", arguments.rate, arguments.json, arguments.silent)
    # systemd stops a service with this signal.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        status = _serve(arguments, teller)
    except KeyboardInterrupt:
        teller.hush()
        status = 0
    except Exception as error:
        teller.announce(error.phrase if isinstance(error, SetupError) else "failed")
        teller.wait()
        raise
    finally:
        signal.signal(signal.SIGTERM, before)
    teller.announce("stopped")
    teller.wait()
    return status


def _serve(arguments: argparse.Namespace, teller: "LiveTeller") -> int:
    from seesay.bench import PHOTO
    from seesay.live.cameras import SetupError, camera_opener
    from seesay.live.controls import button, keyboard
    from seesay.live.events import Event
    from seesay.live.session import Session

    try:
        captioner = Captioner.load(arguments.model, arguments.threads)
        teller.lang = lang = captioner.language(arguments.lang)
        describe = partial(captioner.caption, lang=lang, beam=arguments.beam, gendered=arguments.gendered)
        # So that the first press is as quick as the rest.
        describe(PHOTO)
    except SeesayError as error:
        raise SetupError("no_model", str(error)) from error
    open_camera = camera_opener(arguments.camera)
    session = Session(describe, teller, arguments.continuous, arguments.button is not None)
    with ExitStack() as controls:
        for pin, event in [(arguments.button, Event.DESCRIBE), (arguments.repeat_button, Event.REPEAT)]:
            if pin is not None:
                controls.enter_context(button(pin, event, session.post))
        controls.enter_context(keyboard(session.post))
        return 0 if session.run(open_camera) else 1
