"""Whether the extra `read`, which print and codes need, is installed."""

from functools import cache
from importlib.util import find_spec
from typing import Literal, get_args

from seesay.errors import SeesayError, install_hint
from seesay.request import ReadMode, Task


@cache
def can_read() -> bool:
    return all(find_spec(module) for module in ("rapidocr", "zxingcpp", "ada_url", "cv2", "onnxruntime"))


def check_mode(read: ReadMode) -> ReadMode | Literal["missing"]:
    """With no extra, "auto" only gives advice, and "always" is an error."""
    if read not in get_args(ReadMode):
        raise ValueError(f"read must be 'auto', 'always' or 'never', not {read!r}")
    if read == "never" or can_read():
        return read
    if read == "always":
        raise SeesayError.of("reading_needs_extra", remedy=install_hint("read"))
    return "missing"


def mode_for(task: Task) -> ReadMode | Literal["missing"]:
    """A question reads all the print or none, so that the next one can use it. A thing is named with no extra too."""
    if task == "describe" and not can_read():
        return "missing"
    return check_mode("never" if task == "look" else "always")
