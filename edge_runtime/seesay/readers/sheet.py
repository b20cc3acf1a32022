"""Which edges of a sheet of paper are out of the camera's view."""

from collections.abc import Iterator

import numpy as np
from PIL import Image, ImageFilter

from seesay.photo.resample import squash
from seesay.photo.rules import DOCUMENTS
from seesay.readers.base import Context, Reader
from seesay.request import Request

_RULES = DOCUMENTS.sheet


class SheetReader(Reader):
    def is_wanted(self, request: Request) -> bool:
        return request.task == "read" and request.aim

    def read(self, context: Context) -> Iterator[tuple[str, ...]]:
        yield edges_out_of_view(context.photo.thumbnail)


def edges_out_of_view(picture: Image.Image) -> tuple[str, ...]:
    """The sides of the picture that the paper in its middle reaches. A dark middle is no paper."""
    side = _RULES.side
    # The lightest pixel around each takes the print away, and leaves the paper.
    paper = picture.convert("L").filter(ImageFilter.MaxFilter(5))
    levels = np.asarray(squash(paper, side, side), int)
    middle = np.zeros_like(levels, bool)
    middle[side // 3 : -side // 3, side // 3 : -side // 3] = True
    level = np.sort(levels[middle])[middle.sum() // 2]
    if level < _RULES.least_level:
        return ()
    found = {(y, x) for y, x in np.argwhere(middle & (abs(levels - level) <= _RULES.step)).tolist()}
    waiting, rows = list(found), levels.tolist()
    while waiting:
        y, x = waiting.pop()
        for near in ((y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)):
            if near not in found and min(near) >= 0 and max(near) < side:
                other = rows[near[0]][near[1]]
                if abs(other - rows[y][x]) <= _RULES.step and other >= _RULES.darkest * level:
                    found.add(near)
                    waiting.append(near)
    sides = {"top": (0, 0), "bottom": (0, side - 1), "left": (1, 0), "right": (1, side - 1)}
    least = _RULES.out_of_view * side
    return tuple(name for name, (axis, at) in sides.items() if sum(point[axis] == at for point in found) >= least)
