"""The reader of print. Its parts need the extra `read`, so they are imported only when a photo is read."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from seesay.readers.base import Context, Reader
from seesay.readers.findings import Print
from seesay.readers.print.code_digits import without_code_digits
from seesay.readers.print.real_text import real_print, with_real_text
from seesay.request import Request

if TYPE_CHECKING:
    from seesay.readers.print.networks import Networks


class PrintReader(Reader):
    def is_wanted(self, request: Request) -> bool:
        return request.wants_print

    def read(self, context: Context) -> Iterator[Print]:
        from seesay.readers.print.ticks import TickBoxes

        photo, text = context.photo, context.photo.text
        if text and text.is_whole:
            steps = iter([real_print(text, photo.size)])
        else:
            steps = (with_real_text(printed, text) for printed in self._from_pixels(context))
        yield from map(TickBoxes(photo).added_to, steps)

    def _from_pixels(self, context: Context) -> Iterator[Print]:
        from seesay.readers.print.passes import Passes

        passes = Passes(self._networks, context.photo)
        yield passes.coarse
        for printed in passes.finish(context.is_thorough):
            codes = context.findings.codes.found if context.findings.codes else ()
            yield replace(printed, lines=without_code_digits(printed.lines or (), codes))

    @cached_property
    def _networks(self) -> "Networks":
        from seesay.readers.print.networks import Networks

        return Networks(self.threads)
