"""`seesay ask`."""

import argparse
from functools import partial

from seesay.bundle import open_bundle
from seesay.captioner import Captioner
from seesay.cli.batch import add_photos, narrator_for, tell_each
from seesay.cli.options import add_bundle, add_passwords, add_rate, add_threads


def define(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("question", metavar="QUESTION", help='in English or Chinese, such as "when does it expire"')
    add_photos(parser)
    add_bundle(parser)
    add_threads(parser)
    add_rate(parser)
    add_passwords(parser)
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> int:
    captioner = Captioner(open_bundle(arguments.model, defer_encoder=True), arguments.threads)
    lang = captioner.language(arguments.lang)
    ask = partial(captioner.ask, question=arguments.question, lang=lang, passwords=arguments.passwords)
    return tell_each(arguments, ask, lang, narrator_for(arguments, lang))
