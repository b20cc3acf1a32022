"""Dynamic int8 with a scale per channel, in a form that every TFLite runtime computes rightly.

tflite-runtime 2.14 returns garbage, with no error, for a FULLY_CONNECTED whose weights have a scale per channel, and
one scale for a whole matrix is coarse. So each matrix declares one scale, and a MUL after it applies the others.
"""

from copy import copy
from typing import Any

import numpy as np
from ai_edge_litert import schema_py_generated as schema
from ai_edge_litert.tools import flatbuffer_utils

from seesay.get.int8 import is_coarse, steps_of
from seesay.readers.scene.search import Floats

_ABSENT = -1


def move_channel_scales(content: bytes, float_content: bytes) -> bytes:
    model = flatbuffer_utils.read_model_from_bytearray(bytearray(content))
    _keep_whole_steps(model, schema.ModelT.InitFromPackedBuf(float_content))
    [body] = model.subgraphs
    kinds = [flatbuffer_utils.get_builtin_code_from_operator_code(code) for code in model.operatorCodes]
    if (mul := schema.BuiltinOperator.MUL) not in kinds:
        model.operatorCodes.append(schema.OperatorCodeT(deprecatedBuiltinCode=mul, builtinCode=mul))
        kinds.append(mul)
    operators = []
    for operator in body.operators:
        operators.append(operator)
        is_product = kinds[operator.opcodeIndex] == schema.BuiltinOperator.FULLY_CONNECTED
        if is_product and body.tensors[operator.inputs[1]].type == schema.TensorType.INT8:
            operators.append(_split(model, operator, kinds.index(mul)))
    body.operators = operators
    return bytes(flatbuffer_utils.convert_object_to_bytearray(model))


def _keep_whole_steps(model: Any, floats: Any) -> None:
    """The quantizer spreads every matrix over all of int8. Coarse ones get back the integers that they have in ONNX."""
    sources = {tensor.name: floats.buffers[tensor.buffer].data for tensor in floats.subgraphs[0].tensors}
    for tensor in model.subgraphs[0].tensors:
        if tensor.type != schema.TensorType.INT8 or len(tensor.shape) != 2 or sources.get(tensor.name) is None:
            continue
        weight = np.frombuffer(sources[tensor.name], np.float32).reshape(tensor.shape)
        if is_coarse(weight, 0):
            steps = steps_of(weight, 0)
            model.buffers[tensor.buffer].data = np.rint(weight / steps).astype(np.int8).ravel().view(np.uint8)
            tensor.quantization.scale = steps.ravel()


def _split(model: Any, product: Any, mul_code: int) -> Any:
    """Change the product, and return the MUL to follow it. Tensors are copied, since other ops may share them."""
    tensors, options = model.subgraphs[0].tensors, product.builtinOptions
    values, weight, bias = [*product.inputs, _ABSENT][:3]
    scales = np.array(tensors[weight].quantization.scale, np.float32)
    factors = scales / scales.max()
    one_scale = schema.QuantizationParametersT(scale=[float(scales.max())], zeroPoint=[0])
    if bias != _ABSENT:
        bias = _constant(model, np.frombuffer(model.buffers[tensors[bias].buffer].data, np.float32) / factors)
    [result] = product.outputs
    product.inputs = [values, _like(tensors, weight, quantization=one_scale), bias]
    product.outputs = [_like(tensors, result)]
    mul = schema.OperatorT(
        opcodeIndex=mul_code,
        inputs=[*product.outputs, _constant(model, factors)],
        outputs=[result],
        builtinOptionsType=schema.BuiltinOptions.MulOptions,
        builtinOptions=schema.MulOptionsT(options.fusedActivationFunction),
    )
    options.fusedActivationFunction = schema.ActivationFunctionType.NONE
    # What follows a GELU is nearly all positive, so a range about zero would waste half its steps.
    options.asymmetricQuantizeInputs = True
    return mul


def _like(tensors: list[Any], index: int, **changes: Any) -> int:
    tensors.append(copy(tensors[index]))
    vars(tensors[-1]).update(changes, name=f"scaled_{len(tensors)}")
    return len(tensors) - 1


def _constant(model: Any, values: Floats) -> int:
    tensors = model.subgraphs[0].tensors
    model.buffers.append(schema.BufferT(data=values.view(np.uint8)))
    tensors.append(schema.TensorT(shape=list(values.shape), buffer=len(model.buffers) - 1, name=f"row_{len(tensors)}"))
    return len(tensors) - 1
