"""`seesay get`."""

import argparse
from pathlib import Path

from seesay.bundle.names import BUILT_IN_NAMES
from seesay.cli.extras import extra, unwinding_on_termination
from seesay.cli.output import complain, say


def define(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "name", choices=["fast", *BUILT_IN_NAMES], help="fast is quicker and less accurate than the built-in best"
    )
    parser.add_argument(
        "--from", dest="weights", type=Path, metavar="FILE", help="a copy of the encoder's model.safetensors, offline"
    )
    parser.set_defaults(run=_get)


def _get(arguments: argparse.Namespace) -> int:
    if arguments.name in BUILT_IN_NAMES:
        say(f"The model {arguments.name} is built in, so there is nothing to get")
        return 0
    with extra("get"), unwinding_on_termination():
        from seesay.get.installing import get_model

        bundle = get_model(arguments.name, arguments.weights, complain)
    say(f"The model is in {bundle.folder}, {bundle.size_bytes / 1e6:.0f} MB. Use it with --model {arguments.name}")
    return 0
