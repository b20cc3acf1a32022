"""`seesay export`."""

import argparse
from pathlib import Path

from seesay.bundle.manifest import FORMATS, PRECISIONS
from seesay.bundle.names import MADE_BY, models_folder
from seesay.cli.extras import add_paths, extra, unwinding_on_termination
from seesay.cli.info import describe_calibration, describe_verification
from seesay.cli.output import say


def define(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="RUN", help="a run, or a shipped model's name")
    parser.add_argument("--format", type=str.lower, choices=FORMATS, default="onnx", help="default: onnx")
    parser.add_argument("--precision", type=str.lower, choices=PRECISIONS, default="int8", help="default: int8")
    parser.add_argument("--out", type=Path, metavar="BUNDLE", help="a new folder; a named model in ONNX needs none")
    add_paths(parser, "--images", "DIR", "photos to verify on, and to calibrate the encoder on", False)
    add_paths(parser, "--data", "ANNOTATIONS", "their captions, to compare CIDEr with the float model's", False)
    parser.add_argument("--weights-only", action="store_true", help="in int8, keep the arithmetic in float")
    parser.add_argument("--things", type=Path, metavar="FILE", help="a list of things to name, in place of the run's")
    parser.add_argument(
        "--merge",
        type=int,
        nargs="+",
        default=[],
        metavar="N",
        help="tokens that each block of a SigLIP encoder merges away",
    )
    parser.add_argument(
        "--bits", type=float, help="round a SigLIP encoder's weights to about so many bits, on --images"
    )
    parser.set_defaults(run=_export, refuse=parser.error)


def _export(arguments: argparse.Namespace) -> int:
    is_name = arguments.source in MADE_BY and not Path(arguments.source).is_dir()
    if not (arguments.out or (is_name and arguments.format == "onnx")):
        arguments.refuse("the following arguments are required: --out")
    out = arguments.out or models_folder() / arguments.source
    with extra("export"), unwinding_on_termination():
        from seesay_export.bundles import export_bundle

        bundle = export_bundle(
            arguments.source,
            out,
            arguments.precision,
            format=arguments.format,
            images=arguments.images,
            data=arguments.data,
            weights_only=arguments.weights_only,
            things=arguments.things,
            merge=arguments.merge,
            bits=arguments.bits,
        )
    assert bundle.manifest.verification
    for line in describe_verification(bundle.manifest.verification) + describe_calibration(bundle.manifest.calibration):
        say(line)
    say(f"Wrote {out}: {arguments.format}, {arguments.precision}, {bundle.size_bytes / 1e6:.1f} MB")
    return 0
