"""`seesay bench`."""

import argparse
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from seesay.bundle import open_bundle
from seesay.cli.options import MAX_THREADS, Count, add_model
from seesay.cli.output import say, say_json

if TYPE_CHECKING:
    from seesay.bench import Report, Spread
    from seesay.bench.system import Heat

_MAX_RUNS = 100_000
_STAGES = {
    "cold_start": "cold start",
    "load_image": "photo loading",
    "encode": "encoder",
    "first_word": "first word",
    "per_word": "per word",
    "decode": "all words",
    "total": "total",
    "find_lines": "finding lines",
    "read_lines": "reading lines",
    "layout": "layout",
    "first_block": "first block",
}


def define(parser: argparse.ArgumentParser) -> None:
    add_model(parser)
    parser.add_argument(
        "--threads",
        type=Count(MAX_THREADS),
        nargs="+",
        default=[],
        metavar="N",
        help="default: 1, 2, 4 and so on, up to the number of cores",
    )
    parser.add_argument("--photo", type=Path, help="default: a JPEG of 640 by 480 pixels")
    parser.add_argument("--runs", type=Count(_MAX_RUNS), default=30, metavar="N", help="captions to time (default: 30)")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> int:
    from seesay.bench import PHOTO, bench

    bundle = open_bundle(arguments.model)
    lang = bundle.language(arguments.lang)
    report = bench(bundle, arguments.photo or PHOTO, lang, arguments.beam, arguments.threads, arguments.runs)
    if arguments.json:
        say_json(asdict(report))
    else:
        for line in _describe(report):
            say(line)
    return 0


def _describe(report: "Report") -> list[str]:
    """Each row names its own figures, since a screen reader does not repeat a table's heading."""
    system = report.system
    lines = [
        f"Device: {system.cpu}, {system.cores} cores, {system.platform}",
        f"Versions: seesay {report.seesay}, {', '.join(f'{name} {value}' for name, value in system.versions.items())}",
        f"Bundle: {report.model}, {report.format}, {report.precision}, {report.size_bytes / 1e6:.1f} MB",
        f"Photo: {report.photo}, language {report.lang}, beam {report.beam}, {report.runs} runs",
        *_describe_heat(report.heat),
    ]
    for result in report.results:
        lines += ["", f"Threads: {result.threads}"]
        lines += _describe_stages(result.timings_ms)
        lines += [f"Peak memory: {result.peak_memory_mb:.0f} MB" if result.peak_memory_mb else "Peak memory: unknown"]
        lines += ["Reading a receipt:", *_describe_stages(result.reading_ms)] if result.reading_ms else []
        lines += _describe_heat(result.heat)
    return lines


def _describe_stages(timings: "dict[str, Spread]") -> list[str]:
    return [
        f"{_STAGES[stage]:<14} median {spread.median:7.1f} ms   p95 {spread.p95:7.1f} ms"
        for stage, spread in timings.items()
    ]


def _describe_heat(heat: "Heat | None") -> list[str]:
    if heat is None:
        return []
    temperature = "unknown" if heat.temperature_c is None else f"{heat.temperature_c} degrees Celsius"
    throttling = "unknown" if heat.throttling is None else ", ".join(heat.throttling) or "none"
    return [f"Temperature: {temperature}. Throttling: {throttling}"]
