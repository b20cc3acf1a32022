"""Keeping a transformer's outliers from setting the step to which dynamic int8 rounds all of a product's input.

An outlying channel is scaled down and its weights up, as in SmoothQuant (Xiao et al., 2023). Where a few tokens stand
out, each row is scaled to the same size. Both take time, so a product gets them only if they repay it.
"""

from collections.abc import Sequence

import numpy as np
import onnx
import onnxruntime
from onnx import helper

from seesay.get.int8 import is_coarse
from seesay.readers.scene.search import Floats
from seesay_export.formats.onnx_rewrites import Editor, become

# Every product's input is kept for each photo, which is 50 MB in SigLIP.
_MOST_PHOTOS = 16
# A further pass over a product's input must cut its rounding noise, in power, to this share.
_WORTH_A_PASS = 0.7
_STEPS, _WEIGHT_STEPS = 255, 64
_ERRORS_ONLY = 3
_TINY = np.float32(1e-6)


def smooth(model: onnx.ModelProto, photos: Sequence[Floats]) -> None:
    editor = Editor(model.graph)
    products = [node for node in model.graph.node if editor.constants.is_product(node)]
    seen = _observe(model, sorted({node.input[0] for node in products}), photos[:_MOST_PHOTOS])
    for node in products:
        values, weight = seen[node.input[0]], editor.constants[node.input[1]]
        scales = channel_scales(np.abs(values).max(axis=(0, 1)), weight)
        smoothed = values / scales, weight * scales[:, None]
        norm = editor.sole_maker(node.input[0], "LayerNormalization")
        # Coarse weights were smoothed before they were rounded.
        if not is_coarse(weight, 1) and _noise(*smoothed) < _noise(values, weight) * (1 if norm else _WORTH_A_PASS):
            values, weight = smoothed
            editor.scale_input(node, 1, scales[:, None])
            # A norm takes the scales into its own weight and bias, at no cost.
            for target, index in [(norm, index) for index in range(1, len(norm.input))] if norm else [(node, 0)]:
                editor.scale_input(target, index, 1 / scales)
        if _noise(values, weight, by_row=True) < _noise(values, weight) * _WORTH_A_PASS:
            _level_rows(editor, node)
    editor.finish()


def _observe(model: onnx.ModelProto, names: list[str], photos: Sequence[Floats]) -> dict[str, Floats]:
    """Each named tensor as [photos, rows, channels]."""
    outputs = model.graph.output
    count = len(outputs)
    outputs.extend(helper.make_empty_tensor_value_info(name) for name in {*names} - {each.name for each in outputs})
    options = onnxruntime.SessionOptions()
    options.log_severity_level = _ERRORS_ONLY
    session = onnxruntime.InferenceSession(model.SerializeToString(), options, providers=["CPUExecutionProvider"])
    del outputs[count:]
    by_photo = [dict(zip(names, session.run(names, {"pixels": pixels}), strict=False)) for pixels in photos]
    stacks = {name: np.stack([tensors.pop(name) for tensors in by_photo]) for name in names}
    return {name: stack.reshape(len(stack), -1, stack.shape[-1]) for name, stack in stacks.items()}


def channel_scales(peaks: Floats, weight: Floats) -> Floats:
    """Halfway between the sizes of a channel and its weights. A quiet channel may be loud in another photo."""
    peaks = np.maximum(peaks, max(np.median(peaks), _TINY))
    sizes = np.sqrt(np.square(weight).mean(axis=1))
    scales: Floats = np.sqrt(peaks / np.maximum(sizes, max(np.median(sizes) / 4, _TINY)))
    return scales / np.float32(np.median(scales))


def _noise(values: Floats, weight: Floats, by_row: bool = False) -> float:
    """The power that rounding both sides adds to a row of the product, but for a constant factor."""
    sizes = np.abs(values).max(axis=2, keepdims=True) + _TINY if by_row else np.ones(1, np.float32)
    steps = sizes * np.ptp(values / sizes, axis=(1, 2), keepdims=True) / _STEPS
    weight_steps = np.abs(weight).max(axis=0) / _WEIGHT_STEPS
    from_values = np.square(steps).mean() * np.square(weight).sum()
    return float(from_values + np.square(values).sum(axis=2).mean() * np.square(weight_steps).sum())


def _level_rows(editor: Editor, node: onnx.NodeProto) -> None:
    """x W is (x / r) W r, where r is each row's largest value."""
    values, weight = node.input
    largest = editor.before(
        node, "ReduceMax", [editor.before(node, "Abs", [values]), editor.constant(np.array([-1], np.int64))]
    )
    sizes = editor.before(node, "Add", [largest, editor.constant(np.array(_TINY))])
    level = editor.before(node, "Mul", [values, editor.before(node, "Reciprocal", [sizes])])
    become(node, "Mul", [editor.before(node, "MatMul", [level, weight]), sizes])
