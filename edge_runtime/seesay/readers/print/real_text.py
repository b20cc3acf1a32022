"""A PDF page's real text as print. It is exact, so it takes the place of whatever is read in the same spot."""

from dataclasses import replace

from seesay.photo.text_layer import Run, TextLayer
from seesay.readers.findings import Line, Print


def real_print(layer: TextLayer, size: tuple[int, int]) -> Print:
    return with_real_text(Print(size, (), flat=1.0), layer)


def with_real_text(printed: Print, layer: TextLayer | None) -> Print:
    if printed.lines is None or not (layer and layer.lines):
        return printed
    # A letter with no known meaning leaves its line in doubt.
    real = tuple(Line(run.text, 0.0 if "\ufffd" in run.text else 1.0, run.box) for run in layer.lines)
    read, pending = (
        tuple(line for line in lines if not any(_covers(run, line) for run in layer.lines))
        for lines in (printed.lines, printed.pending)
    )
    return replace(printed, lines=real + read, pending=pending)


def _covers(run: Run, line: Line) -> bool:
    along, below = run.place_of(Run("", *line.middle, 0, 0, 0))
    return abs(along - run.width / 2) < (run.width + line.width) / 2 - run.size and -run.size < below < run.size / 3
