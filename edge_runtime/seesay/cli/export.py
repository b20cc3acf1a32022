"""`seesay export`."""

import argparse
from pathlib import Path

from seesay.cli.output import say
from seesay.cli.workshop import extra


def define(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="RUN", help="a run, or default for the shipped model's run")
    parser.add_argument("--format", type=str.lower, choices=["onnx"], default="onnx")
    parser.add_argument("--precision", type=str.lower, choices=["int8", "fp32"], default="int8", help="default: int8")
    parser.add_argument("--out", type=Path, required=True, metavar="BUNDLE", help="a new folder for the bundle")
    parser.set_defaults(run=_export)


def _export(arguments: argparse.Namespace) -> int:
    with extra("export"):
        from seesay_export.bundles import export_bundle

        bundle = export_bundle(arguments.source, arguments.out, arguments.precision)
    say(f"Wrote {arguments.out}: {arguments.format}, {arguments.precision}, {bundle.size_bytes / 1e6:.1f} MB")
    return 0
