"""The pages of a TIFF, as scanners and fax machines write them."""

import io

from PIL import Image, ImageSequence

from seesay.photo.limits import our_limits
from seesay.photo.loading import check_size

_SUBFILE_TYPE, _THUMBNAIL_OR_MASK = 254, 0b101
# A fax may have half as many rows to the inch as columns.
_STRETCHED = 1.2


def _open(source: str | bytes) -> Image.Image:
    return Image.open(source if isinstance(source, str) else io.BytesIO(source), formats=("TIFF",))


def find_pages(source: str | bytes, most: int) -> list[int]:
    """The frames that are pages. Walking a long chain of them is slow, so it stops after `most`."""
    with our_limits, _open(source) as image:
        frames = zip(range(most), ImageSequence.Iterator(image), strict=False)
        return [at for at, frame in frames if not frame.getexif().get(_SUBFILE_TYPE, 0) & _THUMBNAIL_OR_MASK]


def load_page(source: str | bytes, frame: int) -> Image.Image:
    with our_limits, _open(source) as image:
        image.seek(frame)
        check_size(image)
        page, (across, down) = image.copy(), image.info.get("dpi", (1, 1))
    if down > 0 and _STRETCHED < across / down < 3:
        return page.convert("L").resize((page.width, round(page.height * across / down)))
    return page
