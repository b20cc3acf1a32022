"""`seesay caption`."""

import argparse
from functools import partial
from typing import get_args

from seesay.captioner import Captioner
from seesay.cli.batch import add_photos, narrator_for, tell_each
from seesay.cli.options import add_model, add_telling, add_threads
from seesay.request import ReadMode


def define(parser: argparse.ArgumentParser) -> None:
    add_photos(parser)
    add_model(parser)
    add_threads(parser)
    add_telling(parser)
    parser.add_argument(
        "--read",
        choices=get_args(ReadMode),
        default="auto",
        help="auto (the default) adds the most prominent print, if the extra seesay[read] is installed",
    )
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> int:
    captioner = Captioner.load(arguments.model, arguments.threads)
    lang = captioner.language(arguments.lang)
    narrator = narrator_for(arguments, lang)
    describe = partial(
        captioner.caption,
        lang=lang,
        beam=arguments.beam,
        gendered=arguments.gendered,
        read=arguments.read,
        on_description=narrator.begin if narrator else None,
    )
    return tell_each(arguments, describe, lang, narrator)
