"""The main colour of a photo."""

import random
from typing import Any

from PIL import Image

from conformance.writers.pictures import Pictures
from seesay.photo.loading import THUMBNAIL_SIZE, VIEW_SIZE, decode
from seesay.readers.colour import main_colour
from seesay.readers.findings import Colour


def cases(pictures: Pictures) -> dict[str, list[Any]]:
    def colour(image: Image.Image) -> Colour | None:
        return main_colour(decode(image, VIEW_SIZE).thumbnail)

    rng = random.Random(0)
    greys = [(level,) * 3 for level in (0, 63, 64, 128, 214, 215, 255)]
    plain = [*greys, *(tuple(rng.randbytes(3)) for _ in range(150))]
    files = [pictures.save(name, image) for name, image in _patterns().items()]
    files += ["colours.png", "tile.png", "speckle.png"]
    return {
        "plain": [{"rgb": rgb, "colour": colour(Image.new("RGB", (1, 1), rgb))} for rgb in plain],
        "photos": [{"picture": file, "colour": colour(Image.open(pictures.folder / file))} for file in files],
    }


def _patterns() -> dict[str, Image.Image]:
    def two(ground: str, patch: str, box: tuple[int, int, int, int]) -> Image.Image:
        image = Image.new("RGB", (THUMBNAIL_SIZE, THUMBNAIL_SIZE), ground)
        image.paste(patch, box)
        return image

    return {
        "colour-tie": two("blue", "red", (56, 0, 112, 112)),
        "colour-framed": two("white", "green", (26, 26, 86, 86)),
        "colour-lamplit": two("#f3cda2", "#887359", (10, 10, 100, 100)),
        "colour-daylit": two("#eeeeee", "#887359", (10, 10, 100, 100)),
        "colour-lit": two("black", "white", (0, 0, 112, 25)),
        "colour-unlit": two("black", "white", (0, 0, 112, 24)),
    }
