"""Writing a run as a bundle."""

import os
import tempfile
from dataclasses import asdict
from pathlib import Path

from PIL import Image

from seesay import Captioner, SeesayError
from seesay.bundle import Bundle, open_bundle, sha256_of
from seesay.manifest import FORMAT_VERSION, MANIFEST_FILE, GraphSpec, LanguageSpec, Manifest, Provenance
from seesay.records import write_json
from seesay_export.graphs import TorchGraph, encode_graph, start_graph, step_graph
from seesay_export.onnx_files import write_onnx
from seesay_train.runs import Run, check_vacant, vocabulary_file

_PRECISIONS = ("int8", "fp32")


def export_bundle(source: str | os.PathLike[str], out: Path, precision: str = "int8") -> Bundle:
    """Export a run's folder, or "default", as ONNX. `out` appears whole, and only once the runtime has run it."""
    if precision not in _PRECISIONS:
        raise SeesayError(f"the precision must be {' or '.join(_PRECISIONS)}, not {precision!r}")
    check_vacant(out)
    run = Run.load(source)
    target = out.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f".{target.name}.", dir=target.parent) as scratch:
        folder = Path(scratch, "bundle")
        folder.mkdir()
        _write(run, folder, precision)
        captioner = Captioner.load(folder)
        for lang in captioner.languages:
            captioner.caption(Image.radial_gradient("L"), lang)
        if target.exists():
            target.rmdir()
        folder.rename(target)
    return open_bundle(target)


def _write(run: Run, folder: Path, precision: str) -> None:
    def write_graph(graph: TorchGraph) -> GraphSpec:
        spec = graph.spec(f"{graph.name}.onnx")
        write_onnx(graph, folder / spec.file, int8=precision == "int8")
        return spec

    record, encoder = run.record, run.load_encoder()
    encode, start = write_graph(encode_graph(encoder)), write_graph(start_graph(run.decoder))
    languages = {}
    for lang, vocabulary in run.vocabularies.items():
        write_json(folder / vocabulary_file(lang), vocabulary.words)
        step = write_graph(step_graph(run.decoder, lang))
        search = record.recipe.search(lang)
        languages[lang] = LanguageSpec(vocabulary_file(lang), vocabulary.special_tokens, search, start, step)
    manifest = Manifest(
        format_version=FORMAT_VERSION,
        format="onnx",
        precision=precision,
        preprocessing=encoder.preprocessing,
        encode=encode,
        languages=languages,
        sha256={file.name: sha256_of(file) for file in sorted(folder.iterdir())},
        provenance=Provenance(
            asdict(record.recipe), encoder.weights_sha256, record.data, record.best.validation, record.licences
        ),
    )
    write_json(folder / MANIFEST_FILE, asdict(manifest))
