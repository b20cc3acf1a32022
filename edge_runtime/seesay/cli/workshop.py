"""`seesay train`, `eval` and `export`. They need extras, so each imports its package only when run."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

from seesay.cli.output import complain, say, say_json
from seesay.errors import SeesayError, install_hint
from seesay.languages import LANGUAGES


def define_train(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("recipe", metavar="RECIPE", help="a recipe's name, such as default")
    _add_paths(parser, "--train", "ANNOTATIONS", "COCO-format caption files to learn from")
    _add_paths(parser, "--val", "ANNOTATIONS", "COCO-format caption files that choose the best epoch")
    _add_paths(parser, "--images", "DIR", "the folders that hold the photos")
    parser.add_argument("--out", type=Path, required=True, metavar="RUN", help="a new folder for the run")
    parser.add_argument("--set", nargs="+", action="extend", default=[], metavar="KEY=VALUE", help="change a setting")
    parser.add_argument(
        "--licence", action="append", default=[], metavar="TEXT", help="credit and terms, kept in the run and bundle"
    )
    parser.set_defaults(run=_train)


def define_eval(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help="a run, a bundle, or default for the shipped bundle")
    parser.add_argument("--data", type=Path, required=True, metavar="ANNOTATIONS", help="COCO-format captions")
    _add_paths(parser, "--images", "DIR", "the folders that hold the photos")
    parser.add_argument("--lang", type=str.lower, choices=LANGUAGES, help="default: the language of the captions")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.set_defaults(run=_eval)


def define_export(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="RUN", help="a run, or default for the shipped model's run")
    parser.add_argument("--format", type=str.lower, choices=["onnx"], default="onnx")
    parser.add_argument("--precision", type=str.lower, choices=["int8", "fp32"], default="int8", help="default: int8")
    parser.add_argument("--out", type=Path, required=True, metavar="BUNDLE", help="a new folder for the bundle")
    parser.set_defaults(run=_export)


def _add_paths(parser: argparse.ArgumentParser, flag: str, metavar: str, summary: str) -> None:
    parser.add_argument(flag, type=Path, nargs="+", action="extend", required=True, metavar=metavar, help=summary)


@contextmanager
def _extra(name: str) -> Iterator[None]:
    """Name the extra if a part of it is missing, and tell the user what the training package logs."""
    import logging

    class Complain(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            complain(record.getMessage())

    log, handler = logging.getLogger("seesay_train"), Complain()
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    try:
        yield
    except ModuleNotFoundError as error:
        raise SeesayError(f"{error.name} is missing; {install_hint(name)}") from error
    finally:
        log.removeHandler(handler)


def _train(arguments: argparse.Namespace) -> int:
    from seesay_train.recipes import get_recipe

    recipe = get_recipe(arguments.recipe, arguments.set)
    with _extra("train"):
        from seesay_train.training import train

        run = train(recipe, arguments.train, arguments.val, arguments.images, arguments.out, arguments.licence)
    say(f"Wrote {arguments.out}: epoch {run.record.best.epoch}, validation CIDEr {run.record.best.mean_cider:.3f}")
    return 0


def _eval(arguments: argparse.Namespace) -> int:
    with _extra("train"):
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


def _export(arguments: argparse.Namespace) -> int:
    with _extra("export"):
        from seesay_export.bundles import export_bundle

        bundle = export_bundle(arguments.source, arguments.out, arguments.precision)
    say(f"Wrote {arguments.out}: {arguments.format}, {arguments.precision}, {bundle.size_bytes / 1e6:.1f} MB")
    return 0
