"""The reader of displays. Its first finding is none, since it begins from the lines of print."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from seesay.readers.base import Context, Reader
from seesay.readers.findings import Display
from seesay.request import Request

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

    from seesay.readers.display.strips import Floats

NETWORK_FILE = Path(__file__).parents[2] / "models" / "display.onnx"


class DisplayReader(Reader):
    def is_wanted(self, request: Request) -> bool:
        return request.wants_print

    def variant(self, request: Request) -> str:
        return "asked" if request.topic == "display" else ""

    def read(self, context: Context) -> Iterator[Display | None]:
        from seesay.readers.display.merging import Effort, find_display

        yield None
        if printed := context.findings.print:
            unasked: Effort = "quick" if context.is_thorough else "passing"
            effort: Effort = "asked" if self.variant(context.request) else unasked
            yield find_display(context.photo, printed, effort, self.run)

    def run(self, strip: "Floats") -> "Floats":
        output: Floats = self._session.run(None, {"x": strip[None, None]})[0]
        return output

    @cached_property
    def _session(self) -> "InferenceSession":
        from seesay.backends.onnx import open_session

        # A strip is too small to share among threads.
        return open_session(NETWORK_FILE, 1, any_size=True)
