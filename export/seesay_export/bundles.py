"""Writing a run as a bundle."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path

import torch

from seesay import SeesayError
from seesay.bundle import Bundle, open_bundle, sha256_of
from seesay.bundle.manifest import (
    FORMAT_VERSION,
    MANIFEST_FILE,
    PRECISIONS,
    GraphSpec,
    LanguageSpec,
    Manifest,
    Provenance,
)
from seesay.errors import first_line
from seesay.files import replacing
from seesay.photo.pixels import Preprocessing
from seesay.readers.scene.calibration import CENTROIDS_FILE
from seesay.readers.scene.search import Floats
from seesay.readers.things.catalogue import THINGS_FILE
from seesay.records import write_json
from seesay_export.compact import compacted, merges_tokens
from seesay_export.compact.built_in import built_in_encoder, shares_built_in_encoder
from seesay_export.formats import FORMATS, Format, Storage, Writer, is_convolutional
from seesay_export.graphs import TorchGraph, encode_graph, graph_input, start_graph, step_graph
from seesay_export.quiet import quiet
from seesay_export.verification import verify
from seesay_export.verification.samples import (
    FEWEST_TO_CALIBRATE,
    PROBES,
    choose_samples,
    log,
    photos_of,
    read_references,
)
from seesay_train.data.texts import TextEmbedder
from seesay_train.model.encoders import Encoder
from seesay_train.runs import Run, check_vacant, vocabulary_file
from seesay_train.runs.things import KnownThings, thresholds_of
from seesay_train.things.catalogue import read_things


def export_bundle(
    source: str | os.PathLike[str],
    out: Path,
    precision: str = "int8",
    *,
    format: str = "onnx",
    images: Sequence[Path] = (),
    data: Sequence[Path] = (),
    weights_only: bool = False,
    writer: Writer | None = None,
    things: Path | None = None,
    merge: Sequence[int] = (),
    bits: float | None = None,
) -> Bundle:
    """Export a run's folder, or a shipped model's name. `out` appears whole, once its files have been verified.

    `images` are folders of photos to verify and calibrate on, and `data` are files of their captions.
    `writer` takes the place of the format's own.
    `things` is a list of things to name, in place of the run's own.
    `merge` and `bits` make a SigLIP encoder compact. With neither, int8 takes the built-in one if that fits the run.
    """
    for setting, value, choices in [("precision", precision, PRECISIONS), ("format", format, FORMATS)]:
        if value not in choices:
            raise SeesayError(f"the {setting} must be one of {', '.join(choices)}, not {value!r}")
    check_vacant(out)
    kind, run = FORMATS[format], Run.load(source)
    references = read_references(data, images, run.vocabularies)
    if things:
        run.things = _with_things(run, things)
    encoder = _encoder(run, precision, merge, bits, images)
    preprocessing = graph_input(encoder, kind.channels_last)
    samples = choose_samples(references, images, preprocessing)
    if not run.centroids:
        log.warning(
            "the run has no calibration, so its bundle will never say that it is unsure; "
            "finish it with `seesay train --resume`, or calibrate a copy with `seesay average`"
        )

    graphs = _cut(run, encoder, kind)
    calibrated = bool(samples.calibration)
    storages = {name: kind.storage(graph, precision, calibrated, weights_only) for name, graph in graphs.items()}
    if precision == "int8" and is_convolutional(encoder.network) and not (calibrated or weights_only):
        log.warning(
            "the encoder gets int8 weights and float arithmetic; for static int8, which is faster, "
            "give --images with %d photos or more",
            PROBES + FEWEST_TO_CALIBRATE,
        )

    target = out.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    with replacing(target) as folder:
        folder.mkdir()
        photos = samples.calibration or samples.probes
        specs = {name: _write(graph, folder, kind, storages[name], photos, writer) for name, graph in graphs.items()}
        manifest = _describe(folder, run, encoder, specs, format, precision, preprocessing)
        write_json(folder / MANIFEST_FILE, manifest)
        verification = verify(open_bundle(folder), run, graphs, storages, samples, merges_tokens(encoder))
        write_json(folder / MANIFEST_FILE, replace(manifest, verification=verification))
        check_vacant(out)
    return open_bundle(target)


def _encoder(run: Run, precision: str, merge: Sequence[int], bits: float | None, images: Sequence[Path]) -> Encoder:
    if bits is not None and precision != "int8":
        raise SeesayError(f"--bits is for int8, not {precision}")
    if any(merge) or bits is not None:
        return compacted(run.load_encoder(), merge or [0], bits, photos_of(images))
    if not merge and precision == "int8" and shares_built_in_encoder(run):
        log.info("using the built-in model's compact encoder; --merge 0 gives the whole one")
        return built_in_encoder(run)
    return run.load_encoder()


def _with_things(run: Run, file: Path) -> KnownThings:
    """Only the rows that are new go through the text tower."""
    if not run.things:
        raise SeesayError("this run was trained with no list of things, so it can't take another")
    entries = read_things(file)
    if unknown := run.things.unknown(entries):
        log.info("embedding %d new things", len(unknown))
        return run.things.with_list(entries, TextEmbedder(run.record.recipe, torch.device("cpu")).names(unknown))
    return run.things.with_list(entries, run.things.heads.names.keys[:0])


def _cut(run: Run, encoder: Encoder, kind: Format) -> dict[str, TorchGraph]:
    steps = [step_graph(run.decoder, lang) for lang in run.vocabularies]
    graphs = [encode_graph(encoder, kind.channels_last, run), start_graph(run.decoder), *steps]
    return {graph.name: graph if kind.any_rows else graph.with_one_row() for graph in graphs}


def _write(
    graph: TorchGraph,
    folder: Path,
    kind: Format,
    storage: Storage,
    calibration: Sequence[Floats],
    writer: Writer | None,
) -> GraphSpec:
    spec = graph.spec(graph.name + kind.suffix)
    log.info("converting %s to %s", spec.file, storage)
    with quiet():
        write = writer or kind.writer()
        try:
            write(graph, folder / spec.file, storage, calibration)
        except OSError:
            raise
        except Exception as error:  # The converters' errors share no base class.
            raise SeesayError(f"cannot convert {spec.file}: {first_line(error)}") from error
    return spec


def _describe(
    folder: Path,
    run: Run,
    encoder: Encoder,
    specs: Mapping[str, GraphSpec],
    format: str,
    precision: str,
    preprocessing: Preprocessing,
) -> Manifest:
    """Add the vocabularies to a folder of graphs, and return its manifest."""
    record, languages = run.record, {}
    for lang, vocabulary in run.vocabularies.items():
        write_json(folder / vocabulary_file(lang), vocabulary.words)
        search, start, step = record.recipe.search(lang), specs["start"], specs[f"step.{lang}"]
        languages[lang] = LanguageSpec(vocabulary_file(lang), vocabulary.special_tokens, search, start, step)
    if run.things:
        write_json(folder / THINGS_FILE, run.things.catalogue.things, compact=True)
    if run.centroids:
        (folder / CENTROIDS_FILE).write_bytes(run.centroids.data)
    files = sorted(file for file in folder.rglob("*") if file.is_file())
    return Manifest(
        format_version=FORMAT_VERSION,
        format=format,
        precision=precision,
        preprocessing=preprocessing,
        encode=specs["encode"],
        languages=languages,
        sha256={file.relative_to(folder).as_posix(): sha256_of(file) for file in files},
        provenance=Provenance(
            asdict(record.recipe), encoder.weights_sha256, record.data, record.best.validation, record.licences
        ),
        calibration=run.centroids.calibration if run.centroids else None,
        things=thresholds_of(record.recipe, record.languages) if run.things else None,
        turn_above=record.recipe.turn_above if run.things else None,
    )
