"""`seesay caption`."""

import argparse
from functools import partial
from typing import get_args

from seesay.captioner import Captioner
from seesay.cli.batch import Reporter, add_photos, file_ending_in, names_several, narrator_for, tell_each
from seesay.cli.options import add_model, add_telling, add_threads
from seesay.readers.extra import check_mode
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
    parser.add_argument(
        "--csv",
        type=file_ending_in(".csv"),
        metavar="FILE",
        help="write a row a photo; run again, it does only what is new or changed",
    )
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> int:
    captioner = Captioner.load(arguments.model, arguments.threads)
    captioner.model.keeps_graphs = names_several(arguments)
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
    if not arguments.csv:
        return tell_each(arguments, describe, lang, narrator)
    from seesay.cli.alt_text import describe_into

    model = sorted(captioner.model.bundle.manifest.sha256.values())
    options = repr((model, lang, arguments.beam, arguments.gendered, check_mode(arguments.read)))
    return describe_into(arguments, describe, options, Reporter(arguments, lang, narrator, quiet=True))
