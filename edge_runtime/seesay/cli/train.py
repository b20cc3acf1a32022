"""`seesay train`."""

import argparse
from pathlib import Path

from seesay.cli.output import say
from seesay.cli.workshop import add_paths, extra


def define(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("recipe", metavar="RECIPE", help="a recipe's name, such as default")
    add_paths(parser, "--train", "ANNOTATIONS", "COCO-format caption files to learn from")
    add_paths(parser, "--val", "ANNOTATIONS", "COCO-format caption files that choose the best epoch")
    add_paths(parser, "--images", "DIR", "the folders that hold the photos")
    parser.add_argument("--out", type=Path, required=True, metavar="RUN", help="a new folder for the run")
    parser.add_argument("--set", nargs="+", action="extend", default=[], metavar="KEY=VALUE", help="change a setting")
    parser.add_argument(
        "--licence", action="append", default=[], metavar="TEXT", help="credit and terms, kept in the run and bundle"
    )
    parser.set_defaults(run=_train)


def _train(arguments: argparse.Namespace) -> int:
    from seesay_train.recipes import get_recipe

    recipe = get_recipe(arguments.recipe, arguments.set)
    with extra("train"):
        from seesay_train.training import train

        run = train(recipe, arguments.train, arguments.val, arguments.images, arguments.out, arguments.licence)
    say(f"Wrote {arguments.out}: epoch {run.record.best.epoch}, validation CIDEr {run.record.best.mean_cider:.3f}")
    return 0
