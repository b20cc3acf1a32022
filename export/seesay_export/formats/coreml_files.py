"""Writing one graph as a Core ML package."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import coremltools as ct
import numpy as np
import torch
from coremltools.converters.mil.mil.passes.graph_pass import PassOption
from coremltools.converters.mil.mil.passes.pass_registry import PASS_REGISTRY
from coremltools.models.utils import _apply_graph_pass
from coremltools.optimize.coreml import OpLinearQuantizerConfig, OptimizationConfig, linear_quantize_weights

from seesay.readers.scene.search import Floats
from seesay_export.formats import Storage
from seesay_export.formats.coreml_program import StoredProgram
from seesay_export.formats.rounding import with_rounded_convolutions
from seesay_export.graphs import TorchGraph

_LEVELS = 127


def write_graph(graph: TorchGraph, path: Path, storage: Storage, calibration: Sequence[Floats] = ()) -> None:
    if storage is Storage.STATIC:
        graph = with_rounded_convolutions(graph, _LEVELS, calibration)
    model = _convert(graph, storage)
    if storage is Storage.STATIC:
        model = _quantize_activations(model, calibration)
    if storage in (Storage.STATIC, Storage.WEIGHTS):
        model = linear_quantize_weights(model, OptimizationConfig(OpLinearQuantizerConfig(mode="linear_symmetric")))
    model.save(os.fspath(path))


def _convert(graph: TorchGraph, storage: Storage) -> Any:
    """All but fp32 compute in fp16, which the Neural Engine needs. Inputs and outputs stay in float32."""
    program = torch.export.export(graph.module, tuple(graph.inputs.values()))
    # A slice that takes everything is traced as an alias, which coremltools does not know. A copy won't do
    # in its place: coremltools drops that, and then fails on an output that is an input under another name.
    program = program.run_decompositions({torch.ops.aten.alias.default: lambda tensor: tensor * 1})
    return ct.convert(
        program,
        inputs=[ct.TensorType(name, tensor.shape, tensor.numpy().dtype.type) for name, tensor in graph.inputs.items()],
        outputs=[ct.TensorType(name, dtype=np.float32) for name in graph.outputs],
        minimum_deployment_target=ct.target.iOS17 if storage is Storage.STATIC else ct.target.iOS16,
        compute_precision=ct.precision.FLOAT32 if storage is Storage.FP32 else ct.precision.FLOAT16,
        skip_model_load=True,
    )


def _quantize_activations(model: Any, calibration: Sequence[Floats]) -> Any:
    """The passes of coremltools' `linear_quantize_activations`, which finds its ranges only on macOS."""
    config = OptimizationConfig(op_type_configs=dict.fromkeys(["conv", "add"], OpLinearQuantizerConfig(mode="linear")))
    options = [PassOption("config", config), PassOption("activation_stats", _ranges(model, calibration))]
    passes = [PASS_REGISTRY[f"compression::insert_{side}_quantize_dequantize_pair"] for side in ("prefix", "suffix")]
    for insertion in passes:
        insertion.set_options(options)
    passes.append(PASS_REGISTRY["common::dequantize_quantize_pair_elimination"])
    return _apply_graph_pass(model, passes, skip_model_load=True)


def _ranges(model: Any, calibration: Sequence[Floats]) -> dict[str, dict[str, float]]:
    """Each tensor's least and greatest value on any photo. Narrower ranges clip Inception's corners."""
    program = StoredProgram(model)
    extremes: dict[str, list[float]] = {}
    for pixels in calibration:
        for name, tensor in program.trace({"pixels": pixels}).items():
            extremes.setdefault(name, []).extend([float(tensor.min()), float(tensor.max())])
    return {name: {"rmin": min(values), "rmax": max(values)} for name, values in extremes.items()}
