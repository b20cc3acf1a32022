"""Dynamic int8 for an ONNX graph. Export and `seesay get` both use this, so they write the same bytes.

ONNX Runtime's own quantizer writes the same nodes, but takes most of a minute over SigLIP, works through copies in
the temporary folder, and must be given tied embeddings twice.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

# x86 CPUs without VNNI add pairs of products in 16 bits, which holds 2 * 255 * 64 and no more.
LARGEST = 64
TRANSPOSED = ".transposed"
_MOST_STEPS_TRIED = 4
_FLOAT = onnx.TensorProto.FLOAT


class Constants:
    """A graph's initializers, and what its nodes make of them by transposing and scaling."""

    def __init__(self, body: onnx.GraphProto) -> None:
        self.initializers = {tensor.name: tensor for tensor in body.initializer}
        self.makers: dict[str, onnx.NodeProto] = {}
        for node in body.node:
            if node.op_type in ("Transpose", "Mul") and all(name in self for name in node.input):
                self.makers[node.output[0]] = node

    def __contains__(self, name: str) -> bool:
        return name in self.initializers or name in self.makers

    def __getitem__(self, name: str) -> NDArray[Any]:
        if name in self.initializers:
            return numpy_helper.to_array(self.initializers[name])
        node = self.makers[name]
        if node.op_type == "Transpose":
            return self[node.input[0]].transpose(attribute(node, "perm", None))
        product: NDArray[Any] = self[node.input[0]] * self[node.input[1]]
        return product

    def is_matrix(self, name: str) -> bool:
        if name in self.initializers:
            return len(self.initializers[name].dims) == 2 and self.initializers[name].data_type == _FLOAT
        return name in self.makers and self.is_matrix(self.makers[name].input[0])

    def is_product(self, node: onnx.NodeProto) -> bool:
        """Whether the node multiplies something by a matrix of weights."""
        return node.op_type == "MatMul" and self.is_matrix(node.input[1])


def attribute(node: onnx.NodeProto, name: str, default: Any) -> Any:
    return next((helper.get_attribute_value(each) for each in node.attribute if each.name == name), default)


def steps_of(weight: NDArray[Any], channel_axis: int) -> NDArray[np.float32]:
    """Each channel's step in int8. Weights that are whole steps already keep them, and so their few values."""
    largest = np.abs(weight).max(axis=1 - channel_axis, keepdims=True)
    usual = np.maximum(largest / np.float32(LARGEST), np.finfo(np.float32).tiny)
    own = _whole_steps(weight, channel_axis)
    return np.where(own > 0, own, usual).astype(np.float32)


def is_coarse(weight: NDArray[Any], channel_axis: int) -> bool:
    return bool(_whole_steps(weight, channel_axis).all())


def _whole_steps(weight: NDArray[Any], channel_axis: int) -> NDArray[Any]:
    """Each channel's step, or 0 if it has none. Its least weight is one step, or seldom a few."""
    sizes, axis = np.abs(weight), 1 - channel_axis
    least = np.where(sizes > 0, sizes, np.float32(1e30)).min(axis=axis, keepdims=True)
    steps: NDArray[Any] = np.zeros_like(least)
    for count in range(1, _MOST_STEPS_TRIED + 1):
        open_ = (steps == 0) & (sizes.max(axis=axis, keepdims=True) < (LARGEST + 0.5) * least / count)
        if open_.any():
            ratios = sizes / (least / count)
            whole = np.abs(ratios - np.rint(ratios)).max(axis=axis, keepdims=True) < 1e-3
            steps = np.where(open_ & whole, least / count, steps)
    return steps


def quantize(model: onnx.ModelProto) -> onnx.ModelProto:
    """A copy whose products with weights and whose embeddings are int8, with a scale per output channel."""
    body, rewriter = model.graph, _Rewriter(model.graph)
    for node in body.node:
        rewriter.take(node)
    nodes, used = _needed(rewriter.nodes, (output.name for output in body.output))
    weights = [tensor for tensor in (*body.initializer, *rewriter.weights.values()) if tensor.name in used]
    graph = helper.make_graph(nodes, body.name, body.input, body.output, weights)
    return helper.make_model(graph, opset_imports=model.opset_import, ir_version=model.ir_version)


class _Rewriter:
    def __init__(self, body: onnx.GraphProto) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.weights: dict[str, onnx.TensorProto] = {}
        self._constants = Constants(body)
        self._tables = {node.input[0] for node in body.node if self._is_lookup(node)}
        self._made: set[str] = set()

    def take(self, node: onnx.NodeProto) -> None:
        if self._constants.is_product(node):
            self._product(node.input[0], node.input[1], node.output[0])
        elif self._is_lookup(node):
            self._lookup(node.input[0], node.input[1], node.output[0])
        else:
            self.nodes.append(node)

    def _is_lookup(self, node: onnx.NodeProto) -> bool:
        return node.op_type == "Gather" and self._constants.is_matrix(node.input[0]) and not attribute(node, "axis", 0)

    def _product(self, values: str, weight: str, result: str) -> None:
        """The pattern that ONNX Runtime fuses into one kernel, along with the bias that follows."""
        maker = self._constants.makers.get(weight)
        if maker and maker.op_type == "Transpose" and maker.input[0] in self._tables:
            # Tied embeddings are stored once. The engine turns them when it loads the file.
            table, scale = self._store(maker.input[0], channel_axis=0)
            integers = self._add("Transpose", [table], f"{weight}.int8", perm=[1, 0])
        else:
            integers, scale = self._store(weight, channel_axis=1)
        rounded, step, zero = (f"{values}.{part}" for part in ("uint8", "step", "zero"))
        self._add("DynamicQuantizeLinear", [values], rounded, step, zero)
        sums = self._add("MatMulInteger", [rounded, integers, zero], f"{result}.int32")
        floats = self._add("Cast", [sums], f"{result}.unscaled", to=_FLOAT)
        self._add("Mul", [floats, self._add("Mul", [step, scale], f"{result}.scale")], result)

    def _lookup(self, weight: str, rows: str, result: str) -> None:
        table, scale = self._store(weight, channel_axis=0)
        floats = self._add("Cast", [self._add("Gather", [table, rows], f"{result}.int8")], f"{result}.whole", to=_FLOAT)
        column = self._add("Unsqueeze", [scale, self._keep("last_axis", np.array([-1], np.int64))], f"{scale}.column")
        self._add("Mul", [floats, self._add("Gather", [column, rows], f"{result}.scale")], result)

    def _store(self, weight: str, channel_axis: int) -> tuple[str, str]:
        values = self._constants[weight]
        scale, maker = steps_of(values, channel_axis), self._constants.makers.get(weight)
        # Named after the layer's own matrix, so that it can be read back.
        source = maker.input[0] if maker and maker.op_type == "Transpose" else weight
        name = f"{source}{TRANSPOSED}" if source != weight else f"{weight}.by_axis_{channel_axis}"
        integers = np.rint(values / scale).astype(np.int8)
        return self._keep(name, integers), self._keep(f"{name}.scale", scale.ravel())

    def _keep(self, name: str, values: NDArray[Any]) -> str:
        self.weights[name] = numpy_helper.from_array(values, name)
        return name

    def _add(self, op: str, inputs: list[str], *outputs: str, **attributes: Any) -> str:
        """Once only, so products that share an input round it once."""
        if outputs[0] not in self._made:
            self._made.add(outputs[0])
            self.nodes.append(helper.make_node(op, inputs, outputs, **attributes))
        return outputs[0]


def _needed(nodes: list[onnx.NodeProto], outputs: Iterable[str]) -> tuple[list[onnx.NodeProto], set[str]]:
    """The nodes that the outputs depend on, and the names that those read."""
    kept, used = [], set(outputs)
    for node in reversed(nodes):
        if used.intersection(node.output):
            kept.append(node)
            used.update(node.input)
    return kept[::-1], used
