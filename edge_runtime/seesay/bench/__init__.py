"""Measuring a bundle on this device. docs/speed.md says what each figure holds."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from time import perf_counter

import numpy as np

from seesay import __version__
from seesay.bench.system import Heat, System, describe_system, read_heat
from seesay.bundle import Bundle
from seesay.errors import SeesayError
from seesay.readers.extra import can_read

PHOTO = Path(__file__).parent / "photo.jpg"
_COLD_STARTS = 5


@dataclass(frozen=True)
class Job:
    """What one fresh process is to measure."""

    model: str
    photo: str
    lang: str
    beam: int
    threads: int
    runs: int


@dataclass(frozen=True)
class Spread:
    median: float
    p95: float

    @classmethod
    def of(cls, milliseconds: Sequence[float]) -> "Spread":
        return cls(*(round(float(value), 2) for value in np.percentile(milliseconds, [50, 95])))


@dataclass(frozen=True)
class Measurement:
    """One thread count's figures. `heat` is read as they end. `reading_ms` is None without the extra `read`."""

    threads: int
    words: int
    timings_ms: dict[str, Spread]
    peak_memory_mb: float | None
    heat: Heat | None
    reading_ms: dict[str, Spread] | None


@dataclass(frozen=True)
class Report:
    seesay: str
    system: System
    model: str
    format: str
    precision: str
    size_bytes: int
    photo: str
    lang: str
    beam: int
    runs: int
    heat: Heat | None
    results: list[Measurement]


def bench(bundle: Bundle, photo: Path, lang: str, beam: int | None, threads: Sequence[int], runs: int) -> Report:
    """With no `threads`, try 1, 2, 4 and so on, up to the number of cores."""
    manifest = bundle.manifest
    beam = beam or manifest.languages[lang].search.beam
    system, heat = describe_system(manifest.format), read_heat()
    counts = threads or sorted({min(2**power, system.cores) for power in range(system.cores.bit_length() + 1)})
    model = os.path.abspath(bundle.folder)
    results = [_measure(Job(model, os.path.abspath(photo), lang, beam, count, runs)) for count in counts]
    about = (model, manifest.format, manifest.precision, bundle.size_bytes)
    return Report(__version__, system, *about, str(photo), lang, beam, runs, heat, results)


def _measure(job: Job) -> Measurement:
    command = ["caption", job.photo, "--model", job.model, "--lang", job.lang, "--read", "never"]
    command += ["--beam", str(job.beam), "--threads", str(job.threads)]
    cold = []
    for _ in range(min(_COLD_STARTS, job.runs)):
        began = perf_counter()
        _run_module("seesay", command)
        cold.append(1000 * (perf_counter() - began))
    warm = json.loads(_run_module("seesay.bench.warm", [json.dumps(asdict(job))]))
    timings = {stage: Spread.of(values) for stage, values in {"cold_start": cold, **warm["timings_ms"]}.items()}
    reading = None
    if can_read():
        stages = json.loads(_run_module("seesay.bench.reading", [json.dumps(asdict(job))]))
        reading = {stage: Spread.of(values) for stage, values in stages.items()}
    return Measurement(job.threads, warm["words"], timings, warm["peak_memory_mb"], read_heat(), reading)


def _run_module(name: str, arguments: Sequence[str]) -> bytes:
    """In a process of its own, whose start and memory owe nothing to an earlier measurement."""
    done = subprocess.run([sys.executable, "-P", "-m", name, *arguments], stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode:
        lines = done.stderr.decode(errors="replace").splitlines() or [f"it stopped with status {done.returncode}"]
        raise SeesayError(f"cannot measure: {lines[-1].removeprefix('seesay: ')}")
    return done.stdout
