"""Making a bundle's files from a blueprint, and trying them."""

import shutil
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import onnx
from safetensors import safe_open

from seesay.bundle import Bundle, open_bundle, read_manifest, sha256_of
from seesay.bundle.manifest import MANIFEST_FILE
from seesay.errors import SeesayError
from seesay.get.blueprint import HUB, OUTPUTS_FILE, PHOTO_FILE, STEPS, Blueprint, Rows, Weight
from seesay.get.int8 import quantize
from seesay.model import Model
from seesay.readers.scene.search import Floats
from seesay.records import write_json

# CPUs add in different orders, which tips some roundings, so two differ by about as much as int8 does from float.
_LEAST_COSINE = 0.95


def build(blueprint: Blueprint, source: Path, run: Path, hub_file: Path, out: Path) -> Bundle:
    """`source` is the blueprint's folder, and `out` an empty one."""
    manifest = read_manifest(source)
    files = {HUB: hub_file} | {name: run / name for name in blueprint.run_files}
    sha256 = dict(manifest.sha256)
    for name in sha256:
        if name in blueprint.weights:
            model = onnx.load(source / name)
            _fill(model, blueprint.weights[name], files)
            onnx.save(quantize(model), out / name)
            # Another release of onnx may write the same graph in other bytes.
            sha256[name] = sha256_of(out / name)
        else:
            shutil.copyfile(files.get(name, source / name), out / name)
    write_json(out / MANIFEST_FILE, replace(manifest, sha256=sha256))
    return open_bundle(out)


def check_known_outputs(bundle: Bundle, source: Path) -> None:
    with np.load(source / OUTPUTS_FILE) as known:
        for name, found in outputs_for(bundle, source / PHOTO_FILE, known["features"]).items():
            with np.errstate(invalid="ignore", divide="ignore"):
                cosine = np.corrcoef(found.ravel(), known[name].ravel())[0, 1]
            if not cosine >= _LEAST_COSINE:
                raise SeesayError(
                    f"the model was not kept, because it computes wrongly on this computer: its {name} are not "
                    f"the known ones (cosine {cosine:.3f}). Try another release of onnxruntime"
                )


def outputs_for(bundle: Bundle, photo: Path, known_features: Floats | None = None) -> dict[str, Floats]:
    """The photo's features, and in each language the logits of its first word.

    Logits follow from `known_features`, since a decoder may make a choice that the least change of features can tip.
    """
    model = Model(bundle)
    outputs = {"features": model.encode_photo(model.decode(photo)).features}
    features = (outputs["features"] if known_features is None else known_features).astype(np.float16)
    for lang in bundle.vocabularies:
        decoding = model.start(features.astype(np.float32), lang)
        token = np.array([decoding.vocabulary.start], np.int32)
        outputs[f"logits.{lang}"] = decoding.step(token, decoding.memory, decoding.hidden)[0]
    return outputs


def read_rows(file: Path, tensor: str) -> Floats:
    """Opened anew each time, so that the pages of the file do not pile up in memory."""
    with safe_open(file, "numpy") as tensors:
        values = np.atleast_1d(tensors.get_tensor(tensor))
        if values.dtype == np.int8:
            values = values * tensors.get_tensor(tensor + STEPS)
    rows: Floats = values.astype(np.float32, copy=False).reshape(-1, values.shape[-1])
    return rows


def _fill(model: onnx.ModelProto, weights: Sequence[Weight], files: Mapping[str, Path]) -> None:
    def read(part: Rows) -> Floats:
        return read_rows(files[part.file], part.tensor)[part.start : part.stop]

    initializers = {tensor.name: tensor for tensor in model.graph.initializer}
    for weight in weights:
        values = np.concatenate([read(part) for part in weight.rows])
        initializers[weight.name].raw_data = (values.T if weight.transposed else values).tobytes()
