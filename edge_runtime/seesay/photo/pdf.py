"""A PDF's pages, each as a picture and its real text, through PDFium."""

import ctypes
import math
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

import pypdfium2 as pdfium
from PIL import Image
from pypdfium2 import raw

from seesay.errors import PhotoError
from seesay.photo.rules import DOCUMENTS
from seesay.photo.text_layer import Run, TextLayer, text_layer

_RULES = DOCUMENTS.pdf
# PDFium must never be called from two threads at once, even for different files.
_LOCK = threading.Lock()
_LOCKED = (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
# What is typed into a form or over a page is drawn, but is no part of the page's text.
_FILLED_IN = (raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_FREETEXT, raw.FPDF_ANNOT_STAMP)
# PDFium's mark for a hyphen at the end of a line.
_HYPHENS = {0x2: "-", 0xFFFE: "-"}


@contextmanager
def _opened(source: str | bytes) -> Iterator[Any]:
    """For each page anew: an open document keeps all that it has parsed, so its memory would grow."""
    with _LOCK:
        try:
            with closing(pdfium.PdfDocument(source)) as document:
                yield document
        except pdfium.PdfiumError as error:
            raise PhotoError.of("pdf_locked" if error.err_code in _LOCKED else "pdf_damaged") from error


def count_pages(source: str | bytes) -> int:
    with _opened(source) as document:
        return len(document)


def load_page(source: str | bytes, index: int) -> tuple[Image.Image, TextLayer]:
    with _opened(source) as document:
        document.init_forms()
        page = document[index]
        scale = _scale(page, _RULES.text_pixels)
        layer = _text_of(page, scale)
        if not layer.is_whole:
            scale = _scale(page, _RULES.scan_pixels)
            layer = _text_of(page, scale)
        return page.render(scale, rev_byteorder=True).to_pil().convert("RGB"), layer


def _scale(page: Any, pixels: int) -> float:
    width, height = page.get_size()
    return min(_RULES.most_scale, math.sqrt(pixels / max(1.0, width * height)))


def _text_of(page: Any, scale: float) -> TextLayer:
    objects = list(page.get_objects())
    texts = [one for one in objects if one.type == raw.FPDF_PAGEOBJ_TEXT]
    # Hidden text is some other program's reading of a scan, with no mark of where it was unsure.
    if _is_filled_in(page) or any(
        raw.FPDFTextObj_GetTextRenderMode(one) == raw.FPDF_TEXTRENDERMODE_INVISIBLE for one in texts
    ):
        return TextLayer()
    covered = sum(_area(one) for one in objects if one.type == raw.FPDF_PAGEOBJ_IMAGE)
    return text_layer(_runs(page, scale), covered / max(1.0, math.prod(page.get_size())))


def _area(picture: Any) -> float:
    """A picture is a unit square, which its own matrix scales, and then that of each form that holds it."""
    a, b, c, d, *_ = picture.get_matrix().get()
    return float(abs(a * d - b * c)) * (_area(picture.container) if picture.container else 1.0)


def _is_filled_in(page: Any) -> bool:
    kinds = set()
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        kinds.add(raw.FPDFAnnot_GetSubtype(annotation))
        raw.FPDFPage_CloseAnnot(annotation)
    return not kinds.isdisjoint(_FILLED_IN)


def _runs(page: Any, scale: float) -> Iterator[Run]:
    """A run for each letter on the page, in the pixels of its picture."""
    owner, (left, bottom, right, top), turn = page.get_textpage(), page.get_bbox(), page.get_rotation()
    text, x, y, matrix, box = owner.raw, ctypes.c_double(), ctypes.c_double(), raw.FS_MATRIX(), raw.FS_RECTF()
    for index, letter in _letters(text):
        if letter.isspace():
            yield Run(" ", 0, 0, 0, 0, 0)
            continue
        raw.FPDFText_GetCharOrigin(text, index, x, y)
        raw.FPDFText_GetMatrix(text, index, matrix)
        raw.FPDFText_GetLooseCharBox(text, index, box)
        size = abs(raw.FPDFText_GetFontSize(text, index)) * math.hypot(matrix.c, matrix.d)
        if size and left <= x.value <= right and bottom <= y.value <= top:
            gaps = x.value - left, top - y.value, right - x.value, y.value - bottom
            width = box.right - box.left if abs(matrix.a) >= abs(matrix.b) else box.top - box.bottom
            angle = math.radians(turn) - math.atan2(matrix.b, matrix.a)
            across, down = gaps[-turn // 90], gaps[1 - turn // 90]
            yield Run(letter, scale * across, scale * down, angle, scale * width, scale * size)


def _letters(text: Any) -> Iterator[tuple[int, str]]:
    """PDFium counts in UTF-16, so a rare letter comes in halves."""
    high = 0
    for index in range(raw.FPDFText_CountChars(text)):
        code = raw.FPDFText_GetUnicode(text, index)
        if 0xD800 <= code < 0xDC00:
            high = code
            continue
        if 0xDC00 <= code < 0xE000:
            code = 0x10000 + (high - 0xD800 << 10) + code - 0xDC00 if high else 0xFFFD
        is_unknown = code > 0x10FFFF or (raw.FPDFText_HasUnicodeMapError(text, index) == 1 and not 32 <= code < 127)
        yield index, _HYPHENS.get(code) or ("\ufffd" if is_unknown else chr(code))
        high = 0
