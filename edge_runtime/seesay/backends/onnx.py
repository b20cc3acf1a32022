"""ONNX Runtime on the CPU."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import onnxruntime
from numpy.typing import NDArray

from seesay.errors import BundleError, first_line
from seesay.manifest import GraphSpec

_FATAL_ONLY = 4

# For a program that imported onnxruntime before seesay could turn its telemetry off.
onnxruntime.disable_telemetry_events()


class OnnxGraph:
    def __init__(self, folder: Path, spec: GraphSpec, threads: int | None) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads or 0
        options.log_severity_level = _FATAL_ONLY
        # Threads that spin on after one graph's run take the cores from the next graph.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        try:
            self._session = onnxruntime.InferenceSession(
                folder / spec.file, options, providers=["CPUExecutionProvider"], enable_fallback=False
            )
        except Exception as error:  # The engine's errors share no base class.
            raise BundleError(f"the bundle {folder}: cannot load {spec.file}: {first_line(error)}") from error
        self._inputs = [tensor.name for tensor in spec.inputs]
        self._outputs = [tensor.name for tensor in spec.outputs]
        found = [tensor.name for tensor in self._session.get_inputs() + self._session.get_outputs()]
        if found != self._inputs + self._outputs:
            raise BundleError(f"the bundle {folder} is damaged: {spec.file} lacks the tensors that its manifest names")

    def __call__(self, *inputs: NDArray[Any]) -> Sequence[NDArray[Any]]:
        outputs: list[NDArray[Any]] = self._session.run(self._outputs, dict(zip(self._inputs, inputs, strict=True)))
        return outputs
