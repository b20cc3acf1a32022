"""The packages that have no build for some computers. pyproject.toml leaves them out there, and this says why."""

import platform
import sys

from seesay.messages import Message


def why_unavailable(name: str) -> Message | None:
    """`name` is an extra, or "onnxruntime"."""
    intel_mac = sys.platform == "darwin" and platform.machine() == "x86_64"
    new_python = sys.version_info[:2] >= (3, 14)
    if intel_mac and name in ("train", "export", "tflite"):
        return Message("not_on_intel_mac", package="ai-edge-litert" if name == "tflite" else "torch")
    if new_python and (name == "coreml" or (intel_mac and name == "onnxruntime")):
        return Message("needs_older_python", package="coremltools" if name == "coreml" else name)
    return None
