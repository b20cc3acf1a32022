"""Any input as a document of pages: a PDF or a TIFF may have many, and any other photo has one."""

import os
import re
from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from importlib.util import find_spec

from seesay.errors import PhotoError, install_hint
from seesay.messages import Message
from seesay.photo.limits import MAX_BYTES
from seesay.photo.loading import DecodedPhoto, Photo, check_type, decode, explained, rereadable
from seesay.photo.rules import DOCUMENTS

# A PDF may have something before its signature, such as a mail's header.
_HEAD_BYTES = 1024
_PDF, _TIFF = re.compile(rb"[\t\n\r -~\xef\xbb\xbf]*?%PDF-"), re.compile(rb"II[*+]\0|MM\0[*+]")


class Document:
    """It holds no page, so a long file takes no more memory than a short one. Raises PhotoError."""

    def __init__(self, photo: Photo) -> None:
        check_type(photo)
        self._name = os.fsdecode(photo) if isinstance(photo, str | os.PathLike) else None
        self._frames: list[int] = []
        with self._explaining():
            self._photo = rereadable(photo)
            self._file, head = _file_and_head(self._photo)
            self._is_pdf = _PDF.match(head) is not None
            self.count = self._count_pdf() if self._is_pdf else self._count_tiff() if _TIFF.match(head) else 1

    def choose(self, pages: Container[int] | None) -> list[int]:
        """The numbers to read, from 1. Those past the end are left out, as long as some are not."""
        wanted = range(1, self.count + 1) if pages is None else pages
        numbers = [number for number in range(1, self.count + 1) if number in wanted]
        if not numbers:
            raise PhotoError.of("pages_absent", count=self.count).about(self._name)
        if len(numbers) > DOCUMENTS.most_pages:
            raise PhotoError.of("pages_too_many", count=self.count, limit=DOCUMENTS.most_pages).about(self._name)
        return numbers

    def page(self, number: int, least: int) -> DecodedPhoto:
        """`least` is as in `decode`."""
        if not self._is_pdf and self.count == 1 and self._file == self._name:
            return decode(self._photo, least)
        with self._explaining(number if self.count > 1 else None):
            if self._is_pdf:
                from seesay.photo import pdf

                picture, text = pdf.load_page(self._file, number - 1)
                return replace(decode(picture, least), text=text)
            if self.count > 1:
                from seesay.photo import tiff

                return decode(tiff.load_page(self._file, self._frames[number - 1]), least)
            return decode(self._photo, least)

    def _count_pdf(self) -> int:
        if not find_spec("pypdfium2"):
            raise PhotoError.of("pdf_needs_extra", remedy=install_hint("read"))
        from seesay.photo import pdf

        self._check_length()
        return pdf.count_pages(self._file)

    def _count_tiff(self) -> int:
        from seesay.photo import tiff

        self._check_length()
        self._frames = tiff.find_pages(self._file, 2 * DOCUMENTS.most_pages + 1)
        if len(self._frames) > DOCUMENTS.most_pages:
            raise PhotoError.of("tiff_too_long", limit=DOCUMENTS.most_pages)
        return max(1, len(self._frames))

    def _check_length(self) -> None:
        if (os.path.getsize(self._file) if isinstance(self._file, str) else len(self._file)) > MAX_BYTES:
            raise PhotoError.of("file_too_large", limit=MAX_BYTES // 10**6)

    @contextmanager
    def _explaining(self, page: int | None = None) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # Pillow's decoders raise almost any type on a damaged file.
            raise explained(error).about(page and Message("page", number=page)).about(self._name) from error


def _file_and_head(photo: Photo) -> tuple[str | bytes, bytes]:
    """Pixels have no file. One that can't be opened is left for the loader to explain."""
    if isinstance(photo, bytes | bytearray | memoryview):
        return (data := bytes(photo)), data[:_HEAD_BYTES]
    if not isinstance(photo, str | os.PathLike):
        return b"", b""
    with suppress(OSError), open(photo, "rb") as file:
        return os.fsdecode(photo), file.read(_HEAD_BYTES)
    return os.fsdecode(photo), b""
