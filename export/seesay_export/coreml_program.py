"""Running a Core ML package where Core ML is absent, by evaluating the program and the weights that it stores.

That checks the conversion and the quantization. It says nothing of Apple's own kernels.
"""

import os
from typing import Any

import numpy as np
import torch
from coremltools.converters.mil.frontend.milproto.load import load
from coremltools.converters.mil.mil import types
from coremltools.models import MLModel
from torch import Tensor

from seesay.backends import Graph
from seesay.backends.checks import check_names, loading
from seesay.backends.rows import Tensors, row_by_row
from seesay.bundle import Bundle
from seesay.errors import SeesayError
from seesay.manifest import GraphSpec
from seesay_export.coreml_ops import OPS
from seesay_export.quiet import quiet


class StoredProgram:
    def __init__(self, model: Any) -> None:
        spec = model.get_spec()
        self._main = load(spec, spec.specificationVersion, model.weights_dir).functions["main"]
        self._constants: dict[str, Any] = {}
        self._steps = []
        for op in self._main.operations:
            if op.op_type == "const":
                self._constants[op.outputs[0].name] = _constant(op.outputs[0].val)
            elif op.op_type.startswith("constexpr_"):
                self._constants[op.outputs[0].name] = _constant(op.materialized_val_inference())
            elif op.op_type in OPS:
                self._steps.append(op)
            else:
                raise SeesayError(f"its op {op.op_type} can be verified only on macOS")

    def __call__(self, inputs: Tensors) -> Tensors:
        values = self._constants | self.trace(inputs)
        return {output.name: np.asarray(values[output.name]) for output in self._main.outputs}

    def trace(self, inputs: Tensors) -> dict[str, Tensor]:
        """Every tensor that is not a constant, by name."""
        computed = {name: torch.tensor(array) for name, array in inputs.items()}

        def value(var: Any) -> Any:
            if isinstance(var, tuple | list):
                return [torch.as_tensor(value(part)) for part in var]
            return computed[var.name] if var.name in computed else self._constants[var.name]

        for op in self._steps:
            results = OPS[op.op_type](**{name: value(var) for name, var in op.inputs.items()})
            for var, result in zip(op.outputs, results if isinstance(results, tuple) else [results], strict=True):
                if result.shape != var.shape:
                    raise SeesayError(f"its op {op.op_type} gave the shape {tuple(result.shape)}, not {var.shape}")
                computed[var.name] = _as_stored(result, var.dtype)
        return computed


def load_stored_program(bundle: Bundle, spec: GraphSpec, threads: int | None) -> Graph:
    """Stands in for `seesay.backends.load_graph`."""
    with loading(bundle.folder, spec), quiet():
        model = MLModel(os.fspath(bundle.folder / spec.file), skip_model_load=True)
        program = StoredProgram(model)
    check_names(bundle.folder, spec, model.input_description, model.output_description)
    return lambda *inputs: row_by_row(program, spec, inputs)


def _constant(value: Any) -> Any:
    """Numbers become tensors. Settings, such as names, flags and lists of axes, become plain Python."""
    array = np.asarray(value)
    return torch.from_numpy(array.astype(np.float32)) if array.dtype.kind == "f" else array.tolist()


def _as_stored(result: Tensor, dtype: Any) -> Tensor:
    """An fp16 result is rounded to fp16, so that its overflow shows here too."""
    if dtype is types.fp16:
        return result.half().float()
    if types.is_float(dtype):
        return result.float()
    if types.is_bool(dtype):
        return result.bool()
    return torch.from_numpy(result.numpy().astype(types.nptype_from_builtin(dtype))).long()
