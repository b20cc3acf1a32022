"""Barcodes and QR codes, by zxing-cpp. A code that could be a misreading must be read the same at two sizes."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import cast

import cv2
import numpy as np
import zxingcpp
from PIL import Image

from seesay.photo.resample import squash
from seesay.readers.findings import Code
from seesay.records import load_rules

# Each code, and the share of the picture that it covers.
Found = dict[Code, float]

# One scan line across a fence or a blurred label can pass for these: their checks are weak, or absent.
_LINEAR = zxingcpp.barcode_formats_list(zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.AllLinear))


@dataclass(frozen=True)
class ScanRules:
    """The part of rules/codes.json that is for finding them."""

    detail_side: int  # The shorter side of the picture that is scanned.
    longest_side: int  # zxing-cpp refuses a longer picture.
    well_checked: tuple[str, ...]
    # A picture up to this many pixels is scanned again larger, and any other a little smaller.
    small_pixels: int
    small_rescale: float
    large_rescale: float
    # A code seldom names its encoding, and zxing-cpp never guesses GBK, which is common in China. So if its text has a
    # character that marks it as `misread`, and its bytes fit `gbk`, they are read as that.
    misread: str
    gbk: str


RULES = load_rules("codes", ScanRules)


def read_codes(image: Image.Image, thorough: bool = False) -> Found:
    """If `thorough`, a picture that gives nothing is tried at the second size too."""
    grey = image.convert("L")
    found, suspect = _scan(grey)
    if not suspect and (found or not thorough):
        return found
    scale = RULES.small_rescale if grey.width * grey.height <= RULES.small_pixels else RULES.large_rescale
    size = max(1, round(scale * grey.width)), max(1, round(scale * grey.height))
    again, suspect_again = _scan(squash(grey, *size))
    if not found:
        return {code: share for code, share in again.items() if code not in suspect_again}
    return {code: share for code, share in found.items() if code not in suspect or code in again}


def _scan(grey: Image.Image) -> tuple[Found, set[Code]]:
    """All the codes, and those in doubt. A bent barcode can give two numbers, both with a right check digit."""
    found, linear = {}, set()
    grey = grey.reduce(1 + max(grey.size) // RULES.longest_side)
    for barcode in zxingcpp.read_barcodes(grey):
        code, at = _to_code(barcode), barcode.position
        corners = [(point.x, point.y) for point in (at.top_left, at.top_right, at.bottom_right, at.bottom_left)]
        found[code] = cv2.contourArea(np.array(corners, np.float32)) / (grey.width * grey.height)
        if barcode.format in _LINEAR:
            linear.add(code)
    return found, {code for code in linear if len(linear) > 1 or code.format not in RULES.well_checked}


def _to_code(barcode: zxingcpp.Barcode) -> Code:
    """zxing-cpp writes a UPC as the 13 digits of an EAN, which are not those on the packet."""
    name = str(barcode.format)
    if name == "EAN-13" and barcode.text.startswith("0"):
        return Code("UPC-A", barcode.text[1:])
    if name == "UPC-E":
        return Code(name, cast("dict[str, str]", barcode.extra)["UPCE"])
    # zxing-cpp would write binary data with the names of its control characters, which could pass for text.
    is_binary = barcode.content_type == zxingcpp.ContentType.Binary
    return Code(name, decode_text(barcode.bytes, None if is_binary else barcode.text))


def decode_text(data: bytes, guess: str | None) -> str:
    """`guess` is the scanner's own text, if it has one. Data that is no text comes as one character for each byte."""
    raw = data.decode("latin-1")
    if guess is None or re.search(RULES.misread, guess):
        for encoding in ("utf-8", "gb18030") if re.search(RULES.gbk, raw) else ("utf-8",):
            with suppress(UnicodeDecodeError):
                return data.decode(encoding)
    return raw if guess is None else guess
