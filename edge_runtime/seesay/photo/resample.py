"""Resizing that gives the same pixels in every release of Pillow, and in the app and the web page."""

from PIL import Image

# A side is first reduced by whole boxes, which is fast, to no less than this many times its new length.
_REDUCING_GAP = 3


def squash(image: Image.Image, width: int, height: int) -> Image.Image:
    """Bicubic, across and then down. Left to itself, Pillow 13 goes down first on a tall image, which rounds apart."""
    across, down = max(1, image.width // (_REDUCING_GAP * width)), max(1, image.height // (_REDUCING_GAP * height))
    reduced = image if across == down == 1 else image.reduce((across, down))
    rows = reduced.height
    narrow = reduced.resize((width, rows), Image.Resampling.BICUBIC, (0, 0, image.width / across, rows))
    return narrow.resize((width, height), Image.Resampling.BICUBIC, (0, 0, width, image.height / down))
