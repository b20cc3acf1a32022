"""Whether the extra `read`, which print and codes need, is installed."""

from functools import cache
from importlib.util import find_spec
from typing import Literal, get_args

from seesay.errors import SeesayError, install_hint
from seesay.request import ReadMode


@cache
def can_read() -> bool:
    return all(find_spec(module) for module in ("rapidocr", "zxingcpp", "cv2", "onnxruntime"))


def check_mode(read: ReadMode) -> ReadMode | Literal["missing"]:
    """With no extra, "auto" only gives advice, and "always" is an error."""
    if read not in get_args(ReadMode):
        raise ValueError(f"read must be 'auto', 'always' or 'never', not {read!r}")
    if read == "never" or can_read():
        return read
    if read == "always":
        raise SeesayError.of("reading_needs_extra", remedy=install_hint("read"))
    return "missing"
