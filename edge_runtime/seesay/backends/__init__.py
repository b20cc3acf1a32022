"""Inference engines, one file each, behind one function. The bundle's format decides which is imported."""

import os
from collections.abc import Sequence
from typing import Any, Protocol

from numpy.typing import NDArray

from seesay.bundle import Bundle
from seesay.errors import BundleError
from seesay.manifest import GraphSpec

# ONNX Runtime's own builds upload usage data to Microsoft unless this is set before they are imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"


class Graph(Protocol):
    """Arrays in and out, in the order that the manifest lists them."""

    def __call__(self, *inputs: NDArray[Any]) -> Sequence[NDArray[Any]]: ...


def load_graph(bundle: Bundle, spec: GraphSpec, threads: int | None) -> Graph:
    if bundle.manifest.format == "onnx":
        from seesay.backends.onnx import OnnxGraph

        return OnnxGraph(bundle.folder, spec, threads)
    raise BundleError(
        f"the bundle {bundle.folder} is in the format {bundle.manifest.format!r}, which this seesay cannot run"
    )
