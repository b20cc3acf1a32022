"""Writing one graph as an ONNX file, in float or in int8."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import onnx
import torch

import seesay.backends.onnx  # noqa: F401  Turns ONNX Runtime's telemetry off before the quantizer imports it.
from seesay_export.graphs import TorchGraph

_OPSET = 20


def write_onnx(graph: TorchGraph, path: Path, int8: bool) -> None:
    with _quiet():
        model = _convert(graph)
        if int8:
            _quantize(model, path, graph)
        else:
            onnx.save(model, path)


def _convert(graph: TorchGraph) -> onnx.ModelProto:
    beams = torch.export.Dim("beams")
    program = torch.onnx.export(
        graph.module,
        tuple(graph.inputs.values()),
        input_names=list(graph.inputs),
        output_names=list(graph.outputs),
        dynamic_shapes=[{0: beams}] * len(graph.inputs) if graph.per_beam else None,
        opset_version=_OPSET,
        dynamo=True,
        verbose=False,
    )
    assert program is not None
    model: onnx.ModelProto = program.model_proto
    # The exporter notes stack traces, with this computer's paths, on every part of the graph.
    body = model.graph
    for part in (body, *body.node, *body.input, *body.output, *body.initializer):
        del part.metadata_props[:]
    del body.value_info[:]
    return model


def _quantize(model: onnx.ModelProto, path: Path, graph: TorchGraph) -> None:
    """Dynamic int8: static ranges break on a transformer's activation outliers.

    Weights keep to 7 bits, because 8 overflow the multiply instruction of x86 CPUs without VNNI.
    """
    from onnxruntime.quantization import QuantType, quantize_dynamic

    quantize_dynamic(
        model,
        path,
        op_types_to_quantize=["MatMul", "Gather"],
        per_channel=True,
        reduce_range=True,
        weight_type=QuantType.QInt8,
    )


@contextmanager
def _quiet() -> Iterator[None]:
    """The converter and the quantizer warn of their own internals, which a user can't act on."""
    before = logging.root.manager.disable
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(before)
