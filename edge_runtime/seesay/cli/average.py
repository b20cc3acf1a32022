"""`seesay average`."""

import argparse
from pathlib import Path

from seesay.cli.extras import add_image_folders, add_int8, add_paths, extra, speed_up_of
from seesay.cli.output import say


def define(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("runs", nargs="+", metavar="RUN", help="runs that share a start; the first gives the settings")
    parser.add_argument(
        "--weights", type=float, nargs="+", default=[], metavar="W", help="one for each run; default: all the same"
    )
    add_paths(parser, "--train", "ANNOTATIONS", "the caption files that they learned from")
    add_paths(parser, "--val", "ANNOTATIONS", "caption files to score and calibrate on; default: as in train", False)
    add_image_folders(parser)
    parser.add_argument("--out", type=Path, required=True, metavar="RUN", help="a new folder for the run")
    parser.add_argument(
        "--set", nargs="+", action="extend", default=[], metavar="KEY=VALUE", help="change the search, or val_photos"
    )
    add_int8(parser)
    parser.set_defaults(run=_average)


def _average(arguments: argparse.Namespace) -> int:
    speed_up = speed_up_of(arguments)
    with extra("train"):
        from seesay_train.training.averaging import average_runs

        files = (arguments.train, arguments.val, arguments.images)
        run = average_runs(arguments.runs, arguments.weights, *files, arguments.out, arguments.set, speed_up)
    say(f"Wrote {arguments.out}: validation CIDEr {run.record.best.mean_cider:.3f}")
    return 0
