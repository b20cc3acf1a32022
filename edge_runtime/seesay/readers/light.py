"""How light the photo is. A camera evens out its exposure, so this tells of the photo, and only roughly of the room."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from PIL import Image

from seesay.readers.base import Context, Reader
from seesay.records import load_rules
from seesay.request import Request


@dataclass(frozen=True)
class LightRules:
    """A photo is dark, or dim, if less than `share` of it reaches that grey level. A dark thing may fill the rest."""

    share: float
    dark: int
    dim: int
    lamp: int  # A dark photo with `lamp_share` of it at this level has a light in it.
    lamp_share: float


LIGHT = load_rules("light", LightRules)


class LightReader(Reader):
    def is_wanted(self, request: Request) -> bool:
        return request.topic == "light"

    def read(self, context: Context) -> Iterator[str]:
        yield light_level(context.photo.thumbnail)


def light_level(thumbnail: Image.Image) -> str:
    grey = np.asarray(thumbnail.convert("L"))
    if (grey >= LIGHT.dim).mean() >= LIGHT.share:
        return "bright"
    if (grey >= LIGHT.dark).mean() >= LIGHT.share:
        return "dim"
    return "spot" if (grey >= LIGHT.lamp).mean() >= LIGHT.lamp_share else "dark"
