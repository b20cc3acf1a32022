"""Telling a whole JPEG from a part of one by its data. The end marker may be lacking, or added to a part."""

import io
import re
from typing import Any

from PIL import JpegImagePlugin

_END = b"\xff\xd9"
# The decoder looks a few bytes ahead of the last block.
_LOOKAHEAD = bytes(16)
_SCAN_HEADER = re.compile(rb"\xff\xda\x00(?:\x08\x01(..)|\x0a\x02(.{4})|\x0c\x03(.{6})|\x0e\x04(.{8}))(...)", re.DOTALL)
_LONGEST_SCAN_HEADER = 16
_COEFFICIENTS = 64
# A failed download or a lost sector leaves at least this many zeros.
_HOLE = bytes(256)
# Some encoders leave a few bytes over.
_SPARE_BYTES = 64
_RESTART = re.compile(rb"\xff[\xd0-\xd7]")
_END_OF_SCAN = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]|\Z")


class WholeJpeg(JpegImagePlugin.JpegImageFile):
    """libjpeg fills in grey after an early end marker. With the marker held back, it runs out of data and fails."""

    def __init__(self, data: bytes) -> None:
        self._stream = io.BytesIO(data)
        super().__init__(self._stream)
        self._first_scan = first_scan = self._stream.tell()
        marker = data.rfind(_END, first_scan)
        # A download that stopped may have left the rest of its file as zeros.
        self._end = marker if marker >= 0 else len(data.rstrip(b"\0"))
        self._ending = _LOOKAHEAD + (_END if self._has_all_of_several_scans(data, first_scan) else b"")

    def load(self) -> Any:
        if self.tile and self._ending == _LOOKAHEAD and _has_hole(self._stream.getvalue(), self._first_scan):
            raise OSError("a stretch of its data is blank")
        return super().load()

    def _has_all_of_several_scans(self, data: bytes, first_scan: int) -> bool:
        """Several scans, as in a progressive JPEG, are decoded only once the marker comes."""
        scans = _SCAN_HEADER.finditer(data, first_scan - _LONGEST_SCAN_HEADER, self._end)
        if (first := next(scans, None)) is None:
            return True
        if not self.info.get("progressive") and first[0][4] == self.layers:
            return False
        return len(_finished(first).union(*map(_finished, scans))) >= self.layers * _COEFFICIENTS

    def load_read(self, read_bytes: int) -> bytes:
        data = self._stream.read(min(read_bytes, self._end - self._stream.tell()))
        if not data:
            data, self._ending = self._ending, b""
        return data


def _has_hole(data: bytes, scan: int) -> bool:
    """Zeros may also spell blank blocks. They are a hole if they took restart markers, or leave real data over.

    The blocks after a hole land in the wrong places, so that a label is beside another row's amount.
    """
    if data.find(_HOLE, scan) < 0:
        return False
    body = data[scan : next(_END_OF_SCAN.finditer(data, scan)).start()].rstrip(b"\0")
    if _HOLE not in body:
        return False
    if any(marker[1] % 8 != count % 8 for count, marker in enumerate(_RESTART.findall(body))):
        return True
    shortened = JpegImagePlugin.JpegImageFile(io.BytesIO(data[:scan] + body[:-_SPARE_BYTES]))
    shortened.draft(None, (1, 1))
    try:
        shortened.load()
    except OSError:
        return False
    return True


def _finished(header: re.Match[bytes]) -> set[tuple[int, int]]:
    """The coefficients, each of one component, whose last bit is in this scan."""
    components, (first, last, bits) = filter(None, header.groups())
    return set() if bits & 15 else {(part, at) for part in components[::2] for at in range(first, last + 1)}
