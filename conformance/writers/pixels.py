"""From a photo's pixels to the encoder's input."""

import hashlib
from typing import Any

import numpy as np
from PIL import Image

from conformance.writers.pictures import Pictures, static
from seesay.photo.loading import VIEW_SIZE, decode
from seesay.photo.pixels import Preprocessing, load_pixels

# Enlarged, unchanged, reduced, tall, and reduced by boxes that do and do not divide the sides.
_SIZES = ((1, 1), (50, 37), (224, 224), (640, 480), (300, 451), (1344, 225), (1501, 2017), (3400, 90))
_PREPROCESSINGS = (
    Preprocessing(4),
    Preprocessing(4, layout="NHWC"),
    Preprocessing(3, (0.485, 0.456, 0.406), (0.229, 0.224, 0.225), "NCHW"),
    Preprocessing(3, (0.485, 0.456, 0.406), (0.229, 0.224, 0.225), "NHWC"),
)


def cases(pictures: Pictures) -> dict[str, list[Any]]:
    tile = static("RGB", (37, 29))
    file = pictures.save("tile", tile)
    return {
        "squash": [{"tile": file} | _squash(tile, *shape, size) for shape in _SIZES for size in (112, VIEW_SIZE)],
        "tensor": [
            {"picture": file, "preprocessing": spec, "pixels": load_pixels(tile, spec).ravel().tolist()}
            for spec in _PREPROCESSINGS
        ],
        "flatten": [_flatten(art) for art in _transparent_art()],
    }


def _squash(tile: Image.Image, width: int, height: int, size: int) -> dict[str, Any]:
    tiled = np.tile(np.asarray(tile), (height // tile.height + 1, width // tile.width + 1, 1))[:height, :width]
    rgb = decode(tiled, size).square(size).tobytes()
    return {
        "width": width,
        "height": height,
        "size": size,
        "first_bytes": list(rgb[:12]),
        "sha256": hashlib.sha256(rgb).hexdigest(),
    }


def _transparent_art() -> list[Image.Image]:
    """Of any colour, of nothing, and in greys on each side of the one that changes the backdrop."""
    coloured = static("RGBA", (8, 2))
    alpha = coloured.getchannel("A").point(lambda level: level if level > 64 else 0)
    greys = [Image.merge("RGBA", [Image.new("L", alpha.size, level)] * 3 + [alpha]) for level in (0, 235, 236)]
    return [coloured, Image.new("RGBA", (2, 1)), *greys]


def _flatten(art: Image.Image) -> dict[str, Any]:
    rgb = decode(art, 1).image.tobytes()
    return {"width": art.width, "height": art.height, "rgba": list(art.tobytes()), "rgb": list(rgb)}
