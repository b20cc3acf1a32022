"""Inference engines, one file each, behind one function. The bundle's format decides which is imported."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Protocol

from numpy.typing import NDArray

from seesay.bundle import Bundle
from seesay.bundle.manifest import GraphSpec
from seesay.errors import BundleError, install_hint
from seesay.messages import Message
from seesay.platforms import why_unavailable


class Graph(Protocol):
    """Arrays in and out, in the order that the manifest lists them. A `step` takes any number of rows."""

    def __call__(self, *inputs: NDArray[Any]) -> Sequence[NDArray[Any]]: ...


GraphLoader = Callable[[Bundle, GraphSpec, int | None], Graph]


def load_graph(bundle: Bundle, spec: GraphSpec, threads: int | None) -> Graph:
    return find_engine(bundle)(bundle.folder, spec, threads)


def find_engine(bundle: Bundle) -> Callable[[Path, GraphSpec, int | None], Graph]:
    """What loads the bundle's graphs. Raises BundleError if this computer can't run them."""
    folder, kind = bundle.folder, bundle.manifest.format
    try:
        if kind == "onnx":
            from seesay.backends.onnx import OnnxGraph

            return OnnxGraph
        if kind == "tflite":
            from seesay.backends.tflite import TfliteGraph

            return TfliteGraph
        if kind == "coreml":
            if not has_core_ml():
                raise BundleError.of("bundle_needs_mac", folder=folder)
            from seesay.backends.coreml import CoreMLGraph

            return lambda folder, spec, _: CoreMLGraph(folder, spec)
    except ModuleNotFoundError as error:
        remedy = install_hint(kind)
        if kind == "onnx":
            remedy = why_unavailable("onnxruntime") or Message("install_package", package="onnxruntime")
        raise BundleError.of("bundle_needs_package", folder=folder, package=error.name, remedy=remedy) from error
    except ImportError as error:
        raise BundleError.from_import(error) from error
    raise BundleError.of("bundle_format_unknown", folder=folder, format=kind)


def engine_packages(format: str) -> tuple[str, ...]:
    """The distributions that can run a format, the preferred one first."""
    return {"onnx": ("onnxruntime",), "tflite": ("ai-edge-litert", "tflite-runtime"), "coreml": ("coremltools",)}[
        format
    ]


def has_core_ml() -> bool:
    return sys.platform == "darwin"
