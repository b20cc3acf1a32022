"""What a row remembers, so that a later run can tell whether the photo, the options or the text have changed."""

import hashlib
import os
import re
import unicodedata
from dataclasses import astuple, dataclass

# One word that begins with a letter, which a spreadsheet leaves as it is.
_PATTERN = re.compile(r"s(\d+)_([0-9a-f]{8})_([0-9a-f]{16})_([0-9a-f]{8})_([0-9a-f]{8})", re.IGNORECASE)


@dataclass(frozen=True)
class Stamp:
    """The photo's size in bytes, and digests of its time of change, its content, the options and the text written."""

    size: str
    time: str
    content: str
    options: str
    text: str

    def __str__(self) -> str:
        return "s" + "_".join(astuple(self))

    @classmethod
    def parse(cls, cell: str) -> "Stamp | None":
        return cls(*match.groups()) if (match := _PATTERN.fullmatch(cell.strip().lower())) else None

    @staticmethod
    def is_in(cell: str) -> bool:
        return _PATTERN.search(cell) is not None

    @classmethod
    def of(cls, photo: str, known: "Stamp | None" = None) -> "Stamp":
        """With the options and text of `known`. As in git, a file of the known size and time is not read again."""
        status = os.stat(photo)
        size, time = str(status.st_size), digest(str(status.st_mtime_ns))
        if known and (known.size, known.time) == (size, time):
            return known
        with open(photo, "rb") as file:
            content = hashlib.file_digest(file, "sha256").hexdigest()[:16]
        return cls(size, time, content, known.options if known else "", known.text if known else "")


def digest(text: str) -> str:
    """Blind to what a spreadsheet may change: spaces, the form of accents, and quotation marks."""
    plain = re.sub(r"""[\s'"‘’“”]""", "", unicodedata.normalize("NFC", text))
    return hashlib.sha256(plain.encode(errors="replace")).hexdigest()[:8]
