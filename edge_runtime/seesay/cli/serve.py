"""`seesay serve`."""

import argparse
import os
import warnings

from seesay.captioner import Captioner
from seesay.cli.extras import extra
from seesay.cli.options import Count, add_bundle, add_threads
from seesay.cli.output import say
from seesay.wording.phrases import PHRASES, fill

_PORT = 8733


def define(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="any address but this computer's own needs SEESAY_KEY")
    parser.add_argument(
        "--port", type=Count(65535, 0), default=_PORT, metavar="N", help=f"0 is any that is free (default: {_PORT})"
    )
    add_bundle(parser)
    add_threads(parser)
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> int:
    with extra("serve"):
        from seesay.bench import PHOTO
        from seesay.serve.guard import Access
        from seesay.serve.server import listen, make_server, url_of

    # A key in an argument would show in the list of processes.
    access = Access(arguments.host, os.environ.get("SEESAY_KEY", "").strip() or None)
    # Pillow's warnings quote a photo's metadata.
    warnings.filterwarnings("ignore", module="PIL")
    with listen(access, arguments.port) as listener:
        captioner = Captioner.load(arguments.model, arguments.threads)
        lang = captioner.language(arguments.lang)
        # So that the first request is as quick as the rest.
        captioner.caption(PHOTO, lang)
        say(fill(PHRASES[lang]["serving"], url_of(listener)))
        make_server(captioner, access, lang).run([listener])
    return 0
