"""Writing one graph as an ONNX file."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper

import seesay.backends.onnx  # noqa: F401  Turns ONNX Runtime's telemetry off before the quantizer imports it.
from seesay.get.int8 import quantize
from seesay.readers.scene.search import Floats
from seesay_export.formats import Storage
from seesay_export.formats.onnx_rewrites import approximate_gelus, fold_layer_scales, split_gemms
from seesay_export.formats.onnx_smoothing import smooth
from seesay_export.formats.rounding import with_rounded_convolutions
from seesay_export.graphs import TorchGraph
from seesay_export.quiet import quiet

_OPSET = 20
# Integer products keep their weights to 7 bits, because 8 overflow the multiply instruction of x86 CPUs without VNNI.
_INTEGER_WEIGHTS = {"per_channel": True, "reduce_range": True}
_LEVELS = 64
# The pooling at the end is left out, so that features are not rounded a second time.
_STATIC_OPS = ["Conv", "Relu", "Clip", "Add", "Concat", "MaxPool", "AveragePool"]


def write_graph(graph: TorchGraph, path: Path, storage: Storage, calibration: Sequence[Floats] = ()) -> None:
    from onnxruntime.quantization import QuantType, quantize_static

    model = convert(with_rounded_convolutions(graph, _LEVELS, calibration) if storage is Storage.STATIC else graph)
    if storage is Storage.DYNAMIC:
        write_dynamic_int8(model, path, calibration)
    elif storage is Storage.STATIC:
        quantize_static(
            model,
            path,
            _Feed(calibration),
            op_types_to_quantize=_STATIC_OPS,
            activation_type=QuantType.QUInt8,
            weight_type=QuantType.QInt8,
            **_INTEGER_WEIGHTS,
        )
    else:
        if storage is not Storage.FP32:
            _shrink_weights(model.graph, storage)
        onnx.save(model, path)


def write_dynamic_int8(model: onnx.ModelProto, path: Path, calibration: Sequence[Floats] = ()) -> None:
    prepare_for_int8(model, calibration)
    onnx.save(quantize(model), path)


def prepare_for_int8(model: onnx.ModelProto, calibration: Sequence[Floats]) -> None:
    """Rewrite a float graph in place. Only the one that takes the pixels is smoothed."""
    for rewrite in (split_gemms, fold_layer_scales, approximate_gelus):
        rewrite(model.graph)
    if calibration and model.graph.input[0].name == "pixels":
        smooth(model, calibration)


def write_onnx(graph: TorchGraph, path: Path, int8: bool) -> None:
    """Write float or dynamic int8."""
    with quiet():
        write_graph(graph, path, Storage.DYNAMIC if int8 else Storage.FP32)


class _Feed:
    """What ONNX Runtime's calibrator reads."""

    def __init__(self, photos: Iterable[Floats]) -> None:
        self._inputs = ({"pixels": pixels} for pixels in photos)

    def get_next(self) -> dict[str, Floats] | None:
        return next(self._inputs, None)


def convert(graph: TorchGraph) -> onnx.ModelProto:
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


def _shrink_weights(body: onnx.GraphProto, storage: Storage) -> None:
    """Store the weights small, behind nodes that restore them. ONNX Runtime runs those once, when it loads the file.

    Its own tools do neither: their fp16 is arithmetic that most CPUs lack, and their int8 convolutions need ranges.
    """
    channel_axes = _channel_axes(body)
    restoring = []
    for tensor in list(body.initializer):
        name = tensor.name
        if name not in channel_axes or tensor.data_type != onnx.TensorProto.FLOAT or len(tensor.dims) < 2:
            continue
        weight, small = numpy_helper.to_array(tensor), f"{name}.small"
        if storage is Storage.FP16:
            tensor.CopyFrom(numpy_helper.from_array(weight.astype(np.float16), small))
            restoring.append(helper.make_node("Cast", [small], [name], to=onnx.TensorProto.FLOAT))
            continue
        others = tuple(np.delete(np.arange(weight.ndim), channel_axes[name]))
        scale = np.maximum(np.abs(weight).max(axis=others, keepdims=True) / 127, np.finfo(np.float32).tiny)
        tensor.CopyFrom(numpy_helper.from_array(np.rint(weight / scale).astype(np.int8), small))
        body.initializer.append(numpy_helper.from_array(scale, f"{name}.scale"))
        restoring.append(helper.make_node("Cast", [small], [f"{name}.unscaled"], to=onnx.TensorProto.FLOAT))
        restoring.append(helper.make_node("Mul", [f"{name}.unscaled", f"{name}.scale"], [name]))
    for node in reversed(restoring):
        body.node.insert(0, node)


def _channel_axes(body: onnx.GraphProto) -> dict[str, int]:
    """Each weight's axis of output channels. A Transpose counts, because large weights reach a MatMul through one."""
    axes = {}
    for node in body.node:
        if node.op_type in ("Gather", "Transpose"):
            axes[node.input[0]] = 0
        elif node.op_type in ("Conv", "Gemm", "MatMul"):
            transposed = any(attribute.name == "transB" and attribute.i for attribute in node.attribute)
            axes[node.input[1]] = 0 if node.op_type == "Conv" or transposed else -1
    return axes
