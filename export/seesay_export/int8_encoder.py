"""A frozen encoder as the int8 graph that will ship, for `seesay train --int8`. On a CPU it is twice as fast."""

import hashlib
import tempfile
from collections.abc import Collection, Sequence
from copy import deepcopy
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import torch
from torch import Tensor, nn

from seesay.backends.onnx import OnnxGraph
from seesay.bundle import DEFAULT_BUNDLE, read_manifest
from seesay.readers.scene.search import Floats
from seesay_export.compact.built_in import is_built_in
from seesay_export.formats import Storage, is_convolutional
from seesay_export.formats.onnx_files import write_graph
from seesay_export.graphs import TorchGraph
from seesay_export.quiet import quiet
from seesay_export.verification.samples import choose_samples, some_pixels
from seesay_train.model.encoders import Encoder

_CALIBRATION_PHOTOS = 32


class _Int8Network(nn.Module):
    """It is converted when it is first run, which it may never be if the features are cached."""

    def __init__(self, encoder: Encoder, storage: Storage, calibration: Sequence[Floats]) -> None:
        super().__init__()
        self.network, self._preprocessing = encoder.network, encoder.preprocessing
        self._storage, self._calibration = storage, calibration
        self._graph: OnnxGraph | None = None

    def forward(self, pixels: Tensor) -> Tensor:
        self._graph = self._graph or self._convert()
        return _one_by_one(self._graph, pixels)

    def _torch_graph(self) -> TorchGraph:
        """On the CPU, where the converter runs, wherever training has moved the encoder."""
        pixels = torch.zeros(self._preprocessing.shape)
        return TorchGraph("encode", deepcopy(self.network).cpu(), {"pixels": pixels}, ("features",))

    @torch.inference_mode(False)
    def _convert(self) -> OnnxGraph:
        graph = self._torch_graph()
        spec = graph.spec("encode.onnx")
        with tempfile.TemporaryDirectory() as folder, quiet():
            write_graph(graph, Path(folder, spec.file), self._storage, self._calibration)
            return OnnxGraph(Path(folder), spec, torch.get_num_threads())


class _BuiltInNetwork(nn.Module):
    """The built-in model's own graph, which does the scaling of its pixels itself."""

    def __init__(self, encoder: Encoder) -> None:
        super().__init__()
        self.network, self._preprocessing = encoder.network, encoder.preprocessing

    @cached_property
    def _graph(self) -> OnnxGraph:
        return OnnxGraph(DEFAULT_BUNDLE, read_manifest(DEFAULT_BUNDLE).encode, torch.get_num_threads())

    def forward(self, pixels: Tensor) -> Tensor:
        spec = self._preprocessing
        mean, std = (pixels.new_tensor(colour)[:, None, None] for colour in (spec.mean, spec.std))
        return _one_by_one(self._graph, pixels * std + mean)


def _one_by_one(graph: OnnxGraph, pixels: Tensor) -> Tensor:
    rows = [graph(photo[None])[0][0] for photo in pixels.contiguous().cpu().numpy()]
    return torch.stack([torch.from_numpy(row) for row in rows]).to(pixels.device)


def in_int8(encoder: Encoder, photos: Collection[Path] = ()) -> Encoder:
    """Its features are cached apart from the float ones. Convolutions take their ranges from some of the `photos`."""
    if is_built_in(encoder.weights_sha256, encoder.preprocessing.size, encoder.tokens):
        manifest = read_manifest(DEFAULT_BUNDLE)
        architecture = f"{encoder.architecture} {manifest.sha256[manifest.encode.file]}"
        return replace(encoder, network=_BuiltInNetwork(encoder), architecture=architecture)
    if not is_convolutional(encoder.network):
        network = _Int8Network(encoder, Storage.DYNAMIC, choose_samples([], [], encoder.preprocessing).probes)
        return replace(encoder, network=network, architecture=f"{encoder.architecture} int8")
    pixels = some_pixels(photos, encoder.preprocessing, _CALIBRATION_PHOTOS)[0]
    ranges = hashlib.sha256(b"".join(photo.tobytes() for photo in pixels)).hexdigest()
    network = _Int8Network(encoder, Storage.STATIC, pixels)
    return replace(encoder, network=network, architecture=f"{encoder.architecture} int8 {ranges}")
