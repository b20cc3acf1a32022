"""The built-in model's compact encoder, read back from its ONNX graph.

So every format holds the same weights, and exporting one needs no photos, no fitting and no download.
"""

import numpy as np
import onnx
import torch
from onnx import numpy_helper

from seesay.bundle import DEFAULT_BUNDLE, open_bundle, read_manifest
from seesay.get.int8 import TRANSPOSED
from seesay_export.compact.tower import Shape, Tower
from seesay_train.model.encoders import Encoder
from seesay_train.model.encoders.siglip import siglip_preprocessing
from seesay_train.runs import Run

_MERGES = (6, 8, 10, 13, 16, 18, 19, 19, 16, 10, 0, 0)
_SHAPE = Shape(width=768, mlp_width=3072, heads=12, patch=16, side=14, grid=6, merges=_MERGES)
_SIZE = _SHAPE.side * _SHAPE.patch


def is_built_in(weights_sha256: str, size: int, tokens: int) -> bool:
    """Whether it is the encoder that the built-in one was made from."""
    own = read_manifest(DEFAULT_BUNDLE).provenance.encoder_sha256
    return (weights_sha256, size, tokens) == (own, _SIZE, 1 + _SHAPE.grid**2)


def shares_built_in_encoder(run: Run) -> bool:
    record, recipe = run.record, run.record.recipe
    is_frozen = not recipe.fine_tunes(record.best.epoch)
    return is_frozen and is_built_in(record.encoder.weights_sha256, recipe.image_size or _SIZE, record.encoder.tokens)


def built_in_encoder(run: Run) -> Encoder:
    bundle, tower = open_bundle(), Tower(_SHAPE).eval().requires_grad_(False)
    stored = {
        tensor.name: tensor for tensor in onnx.load(bundle.folder / bundle.manifest.encode.file).graph.initializer
    }
    for name, parameter in tower.named_parameters(prefix="network"):
        if name + TRANSPOSED in stored:
            integers, steps = (numpy_helper.to_array(stored[name + TRANSPOSED + end]) for end in ("", ".scale"))
            values = (integers * steps).T
        else:
            values = np.array(numpy_helper.to_array(stored[name]))
        parameter.copy_(torch.from_numpy(values))
    record = run.record.encoder
    preprocessing = siglip_preprocessing(run.record.recipe, _SIZE)
    return Encoder(tower, preprocessing, record.tokens, record.width, record.weights_sha256)
