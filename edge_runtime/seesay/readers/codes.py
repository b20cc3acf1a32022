"""The reader of barcodes and QR codes."""

from collections.abc import Iterator
from dataclasses import replace

from seesay.readers.base import Context, Reader
from seesay.readers.findings import Codes
from seesay.request import Request


class CodeReader(Reader):
    def is_wanted(self, request: Request) -> bool:
        return request.wants_codes

    def read(self, context: Context) -> Iterator[Codes]:
        from seesay.readers.barcodes import RULES, read_codes

        image, describes = context.photo.detail(RULES.detail_side), context.request.task == "describe"
        found = read_codes(image, thorough=not describes)
        yield (first := Codes(tuple(found), sum(found.values()), sum(found.values())))
        # A barcode has its number printed under it, so print is a reason to look for one again.
        if describes and not found and (context.is_thorough or context.findings.lines):
            found = read_codes(image, thorough=True)
            yield replace(first, found=tuple(found), cover=sum(found.values()))
