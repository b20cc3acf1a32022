"""Refusing a bundle that is worse than its model. docs/export.md explains the tolerances."""

import math
from collections.abc import Iterator, Mapping, Sequence
from importlib.metadata import version
from pathlib import Path

from seesay import Captioner, SeesayError
from seesay.backends import Graph, GraphLoader, engine_packages, has_core_ml, load_graph
from seesay.bundle import Bundle
from seesay.bundle.manifest import Drift, GraphCheck, GraphSpec, Manifest, Verification
from seesay.readers.scene.search import Floats
from seesay_export.formats import Storage
from seesay_export.verification.answers import Comparison, answers_of, compare, remembering
from seesay_export.verification.drift import FloatReference, Graphs
from seesay_export.verification.samples import Samples, log
from seesay_train.data.annotations import CaptionSet
from seesay_train.runs import Run

TOLERANCES = {"fp32": Drift(0.9999, 0.0001), "fp16": Drift(0.99, 0.01), "int8": Drift(0.9, 0.1)}
# The least rounding can make two engines merge different tokens. Their features then differ, though not for the worse.
_MERGING_TOLERANCE = Drift(0.75, 0.2)


class VerificationError(SeesayError):
    """The saved graphs do not say what the float model says."""


def verify(
    bundle: Bundle, run: Run, floats: Graphs, storages: Mapping[str, Storage], samples: Samples, merges: bool = False
) -> Verification:
    """Load the bundle's files as a device would, and compare them with `floats`, the graphs that they came from."""
    engine, loader = engine_for(bundle.manifest.format)
    specs, tolerance = (
        graph_specs(bundle.manifest),
        _MERGING_TOLERANCE if merges else TOLERANCES[bundle.manifest.precision],
    )
    floats = {**floats, "encode": remembering(floats["encode"])}
    probes = _clear_cases(samples.probes, floats["encode"], bundle.manifest.encode.output_names)
    log.info("verifying on %d photos", len(probes))
    saved = {name: loader(bundle, spec, None) for name, spec in specs.items()}
    drifts, whole = FloatReference(run, floats, probes).measure(saved)
    graphs = [GraphCheck(s.file, _size(bundle, s), storages[name].value, drifts[name]) for name, s in specs.items()]
    if faults := [f"{graph.file} drifted: {fault}" for graph in graphs if (fault := _fault(graph.drift, tolerance))]:
        raise _refusal("; ".join(faults), bundle)
    suspect = max(graphs, key=lambda graph: graph.drift.divergence).file
    if fault := _fault(Drift(1, whole.divergence), tolerance):
        raise _refusal(f"the graphs drifted together, {suspect} the most: {fault}", bundle)

    scores = []
    for comparison in _compare_answers(bundle, saved, floats, samples.references):
        if comparison.fault:
            raise _refusal(f"{comparison.fault}; {suspect} drifted the most", bundle)
        scores.append(comparison.check)
    calibrated = len(samples.calibration) if Storage.STATIC in storages.values() else 0
    return Verification(engine, len(probes), calibrated, tolerance, tuple(graphs), whole, tuple(scores))


def engine_for(format: str) -> tuple[str, GraphLoader]:
    """What runs a format on this system, in words and as a loader."""
    if format == "coreml" and not has_core_ml():
        from seesay_export.formats.coreml_program import load_stored_program

        return "an evaluation of the stored program, not Apple's runtime", load_stored_program
    package = engine_packages(format)[0]
    return f"{package} {version(package)}", load_graph


def graph_specs(manifest: Manifest) -> dict[str, GraphSpec]:
    specs = {"encode": manifest.encode}
    for lang, language in manifest.languages.items():
        specs |= {"start": language.start, f"step.{lang}": language.step}
    return specs


def _clear_cases(probes: list[Floats], encode: Graph, outputs: list[str]) -> list[Floats]:
    """Leave out a photo that is nearly as much a close-up as not. Any rounding may tip it, and change every word."""
    if "close_up" not in outputs:
        return probes
    chances = [encode(pixels)[outputs.index("close_up")].item() for pixels in probes]
    return [pixels for pixels, chance in zip(probes, chances, strict=True) if not 0.2 < chance < 0.8] or probes


def _size(bundle: Bundle, spec: GraphSpec) -> int:
    files = [name for name in bundle.manifest.sha256 if Path(name).is_relative_to(spec.file)]
    return sum((bundle.folder / name).stat().st_size for name in files)


def _fault(drift: Drift, tolerance: Drift) -> str | None:
    if math.isnan(drift.cosine + drift.divergence):
        return "its results are not finite numbers"
    if drift.cosine < tolerance.cosine:
        return f"cosine {drift.cosine:.4f} is below {tolerance.cosine}"
    if drift.divergence > tolerance.divergence:
        return f"divergence {drift.divergence:.4f} is above {tolerance.divergence}"
    return None


def _refusal(cause: str, bundle: Bundle) -> VerificationError:
    remedy = {"int8": "--weights-only or --precision fp16", "fp16": "--precision fp32", "fp32": "another format"}
    return VerificationError(f"no bundle was written, because {cause}. Try {remedy[bundle.manifest.precision]}")


def captioner_of(bundle: Bundle, graphs: Graphs) -> Captioner:
    """The bundle's whole flow, from turning to wording, on these graphs."""
    graphs = {**graphs, "encode": remembering(graphs["encode"])}
    return Captioner(bundle, loader=lambda _, spec, threads: graphs[Path(spec.file).stem])


def _compare_answers(bundle: Bundle, saved: Graphs, floats: Graphs, sets: Sequence[CaptionSet]) -> Iterator[Comparison]:
    captioner, float_captioner = captioner_of(bundle, saved), captioner_of(bundle, floats)
    for references in sets:
        log.info("scoring on %d photos of %s", len(references.captions), references.name)
        found, unreadable = answers_of(captioner, references)
        readable = references.without_unreadable(unreadable)
        yield compare(found, answers_of(float_captioner, readable)[0], readable)
