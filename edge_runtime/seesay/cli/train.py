"""`seesay train`."""

import argparse
import os
from pathlib import Path

from seesay.cli.extras import add_image_folders, add_int8, add_paths, extra, speed_up_of
from seesay.cli.output import complain, say

_RECIPES_GO_HERE = "recipes"


class _HelpWithRecipes(argparse.HelpFormatter):
    """Lists the recipes only when help is asked for, so that no other command imports the training package."""

    def add_text(self, text: str | None) -> None:
        if text != _RECIPES_GO_HERE:
            return super().add_text(text)
        from seesay_train.recipes import RECIPES, summarize

        self.start_section("recipes")
        self.add_arguments(argparse.Action([], name, help=summarize(recipe)) for name, recipe in RECIPES.items())
        self.end_section()


def define(parser: argparse.ArgumentParser) -> None:
    parser.formatter_class, parser.epilog = _HelpWithRecipes, _RECIPES_GO_HERE
    parser.add_argument("recipe", metavar="RECIPE", help="one of the recipes below")
    add_paths(parser, "--train", "ANNOTATIONS", "caption files to learn from; FILE@SPLIT takes a part of one")
    add_paths(
        parser, "--val", "ANNOTATIONS", "caption files that choose the best epoch; default: a tenth of --train", False
    )
    add_image_folders(parser)
    add_paths(
        parser, "--sentences", "FILE", "sentences with no photos, from which it learns to describe close-ups", False
    )
    add_paths(parser, "--close-ups", "DIR", "photos of single things, with no captions", False)
    parser.add_argument("--out", type=Path, required=True, metavar="RUN", help="a new folder for the run")
    parser.add_argument("--set", nargs="+", action="extend", default=[], metavar="KEY=VALUE", help="change a setting")
    add_int8(parser)
    parser.add_argument("--resume", action="store_true", help="go on with the run in --out, if there is one")
    parser.add_argument(
        "--licence", action="append", default=[], metavar="TEXT", help="credit and terms, kept in the run and bundle"
    )
    parser.set_defaults(run=_train)


def _train(arguments: argparse.Namespace) -> int:
    from seesay_train.recipes import get_recipe

    # A slip in a setting is told before torch takes its seconds to import.
    get_recipe(arguments.recipe, arguments.set)
    speed_up = speed_up_of(arguments)
    with extra("train"):
        from seesay_train.training.pipeline import train
        from seesay_train.training.warm_start import starting_recipe

        recipe = starting_recipe(arguments.recipe, arguments.set)
        files, unpaired = (arguments.train, arguments.val, arguments.images), (arguments.sentences, arguments.close_ups)
        record = train(recipe, *files, arguments.out, arguments.licence, arguments.resume, *unpaired, speed_up).record
    if os.environ.get("RANK", "0") == "0":  # Under torchrun, the first process speaks for all.
        best, start = record.best, record.start
        began = f", from {start.mean_cider:.3f}" if start else ""
        say(f"Wrote {arguments.out}: epoch {best.epoch}, validation CIDEr {best.mean_cider:.3f}{began}")
        if start and best.mean_cider < start.mean_cider:
            complain(f"this run is worse than {recipe.start_from}, where it began; use that, or add photos")
    return 0
