"""seesay tells you what is in a photo, offline, in English or Chinese."""

import os
from typing import TYPE_CHECKING, Any

from seesay.errors import BundleError, LanguageError, PhotoError, SeesayError

if TYPE_CHECKING:
    from seesay.captioner import Captioner
    from seesay.result import Result

__version__ = "0.1.0"
__all__ = ["BundleError", "Captioner", "LanguageError", "PhotoError", "Result", "SeesayError"]

# ONNX Runtime's own builds upload usage data to Microsoft unless this is set before they are imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"


def __getattr__(name: str) -> Any:
    """numpy and Pillow are slow to import, and the command must get ready for Ctrl-C before them."""
    if name not in __all__:
        raise AttributeError(f"module 'seesay' has no attribute {name!r}")
    from seesay import captioner

    return getattr(captioner, name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
