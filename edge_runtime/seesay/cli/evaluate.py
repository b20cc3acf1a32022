"""`seesay eval`."""

import argparse
from dataclasses import asdict
from pathlib import Path

from seesay.cli.output import say, say_json
from seesay.cli.workshop import add_paths, extra
from seesay.languages import LANGUAGES


def define(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help="a run, a bundle, or default for the shipped bundle")
    parser.add_argument("--data", type=Path, required=True, metavar="ANNOTATIONS", help="COCO-format captions")
    add_paths(parser, "--images", "DIR", "the folders that hold the photos")
    parser.add_argument("--lang", type=str.lower, choices=LANGUAGES, help="default: the language of the captions")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.set_defaults(run=_eval)


def _eval(arguments: argparse.Namespace) -> int:
    with extra("train"):
        from seesay_train.evaluation import evaluate

        result = evaluate(arguments.model, arguments.data, arguments.images, arguments.lang)
    if arguments.json:
        say_json({"model": arguments.model, **asdict(result)})
    else:
        say(f"{result.data}: {result.photos} photos, {LANGUAGES[result.lang].name}, scored on {result.segmenter}")
        for name, value in result.scores.items():
            say(f"{name}: {value:.3f}")
        say(f"Words per caption: {result.mean_words:.1f}")
    return int(result.unreadable > 0)
