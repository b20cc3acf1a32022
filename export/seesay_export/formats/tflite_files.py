"""Writing one graph as a TFLite file, of built-in ops only."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import litert_torch
from ai_edge_quantizer import Quantizer
from ai_edge_quantizer.calibrator import Calibrator
from ai_edge_quantizer.qtyping import TFLOperationName as Op
from ai_edge_quantizer.quantizer import AlgorithmName
from ai_edge_quantizer.recipe_manager import RecipeManager
from ai_edge_quantizer.utils.qsv_utils import min_max_update
from torch import Tensor, nn

from seesay.readers.scene.search import Floats
from seesay_export.compact.tower import Tower
from seesay_export.formats import Storage
from seesay_export.formats.rounding import with_rounded_convolutions
from seesay_export.formats.tflite_scales import move_channel_scales
from seesay_export.graphs import TorchGraph

_EVERY_LAYER = ".*"
_LEVELS = 127
_BEYOND_REACH = 1e9
_WEIGHTED_OPS = (Op.FULLY_CONNECTED, Op.CONV_2D, Op.DEPTHWISE_CONV_2D, Op.EMBEDDING_LOOKUP)
# Inputs, outputs and the pooling at the end stay in float.
_STATIC_OPS = (Op.CONV_2D, Op.DEPTHWISE_CONV_2D, Op.ADD, Op.CONCATENATION, Op.PAD, Op.MAX_POOL_2D, Op.AVERAGE_POOL_2D)


class _Named(nn.Module):
    """The converter names a signature's tensors after the keys of dictionaries."""

    def __init__(self, graph: TorchGraph) -> None:
        super().__init__()
        self.module, self.graph = graph.module, graph

    def forward(self, **inputs: Tensor) -> dict[str, Tensor]:
        return self.graph.by_name(self.module(*(inputs[name] for name in self.graph.inputs)))


def write_graph(graph: TorchGraph, path: Path, storage: Storage, calibration: Sequence[Floats] = ()) -> None:
    if storage is Storage.STATIC:
        graph = with_rounded_convolutions(graph, _LEVELS, calibration)
    with _norms_kept_apart(graph.module):
        model = litert_torch.convert(_Named(graph).eval(), sample_kwargs=graph.inputs).model_content()
    path.write_bytes(model if storage is Storage.FP32 else _quantize(model, storage, calibration))


@contextmanager
def _norms_kept_apart(network: nn.Module) -> Iterator[None]:
    """The converter would fold a norm's weights into the coarse ones after it. A clamp that never acts stops that."""
    towers = [part for part in network.modules() if isinstance(part, Tower)]
    with ExitStack() as hooks:
        for norm in (layer for tower in towers for layer in tower.modules() if isinstance(layer, nn.LayerNorm)):
            hooks.enter_context(norm.register_forward_hook(lambda _, inputs, output: output.clamp(min=-_BEYOND_REACH)))
        yield


def _quantize(model: bytes, storage: Storage, calibration: Sequence[Floats]) -> bytes:
    quantizer = Quantizer(bytearray(model))
    if storage is Storage.STATIC:
        for op in _STATIC_OPS:
            quantizer.add_static_config(_EVERY_LAYER, op, activation_num_bits=8, weight_num_bits=8)
    elif storage is Storage.FP16:
        for op in _WEIGHTED_OPS:
            quantizer.add_weight_only_config(_EVERY_LAYER, op, 16, algorithm_key=AlgorithmName.FLOAT_CASTING)
    else:
        for op in _WEIGHTED_OPS:
            dynamic = storage is Storage.DYNAMIC and op is Op.FULLY_CONNECTED
            (quantizer.add_dynamic_config if dynamic else quantizer.add_weight_only_config)(_EVERY_LAYER, op, 8)
    ranges = _widest_ranges(model, quantizer, calibration) if storage is Storage.STATIC else None
    quantized = bytes(quantizer.quantize(ranges, enable_progress_report=False).quantized_model)
    return move_channel_scales(quantized, model) if storage is Storage.DYNAMIC else quantized


def _widest_ranges(model: bytes, quantizer: Quantizer, calibration: Sequence[Floats]) -> Any:
    """The quantizer's own are a moving average, which clips the large values in Inception's corners."""
    recipes, calibrator = RecipeManager(), Calibrator(bytearray(model), num_threads=1, qsv_update_func=min_max_update)
    recipes.load_quantization_recipe(quantizer.get_quantization_recipe())
    calibrator.calibrate({"serving_default": [{"pixels": pixels} for pixels in calibration]}, recipes)
    return calibrator.get_model_qsvs()
