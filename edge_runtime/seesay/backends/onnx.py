"""ONNX Runtime on the CPU."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import onnxruntime
from numpy.typing import NDArray

from seesay.backends.checks import check_names, loading
from seesay.bundle.manifest import GraphSpec

_FATAL_ONLY = 4

# For a program that imported onnxruntime before seesay could turn its telemetry off.
onnxruntime.disable_telemetry_events()


def open_session(path: Path | str, threads: int | None, any_size: bool = False) -> onnxruntime.InferenceSession:
    """For inputs of `any_size`, no plan of memory is kept: there would be one more for each size."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads or 0
    options.log_severity_level = _FATAL_ONLY
    options.enable_mem_pattern = not any_size
    # A plan takes one block for a whole run. An arena would keep that from the next network.
    options.enable_cpu_mem_arena = any_size
    # Threads that spin on after one graph's run take the cores from the next graph.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"], enable_fallback=False)


class OnnxGraph:
    def __init__(self, folder: Path, spec: GraphSpec, threads: int | None) -> None:
        with loading(folder, spec):
            self._session = session = open_session(folder / spec.file, threads)
        check_names(folder, spec, (t.name for t in session.get_inputs()), (t.name for t in session.get_outputs()))
        self._inputs, self._outputs = spec.input_names, spec.output_names

    def __call__(self, *inputs: NDArray[Any]) -> Sequence[NDArray[Any]]:
        outputs: list[NDArray[Any]] = self._session.run(self._outputs, dict(zip(self._inputs, inputs, strict=True)))
        return outputs
