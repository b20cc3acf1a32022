"""From a decoded photo to the encoder's input. Training and scoring call this too."""

import io
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from seesay.photo.loading import VIEW_SIZE, DecodedPhoto, Photo, decode

# Part of the feature cache's key: raise it with any change that alters an ordinary photo's pixels.
LOADER_REVISION = 3


@dataclass(frozen=True)
class JpegPass:
    """A trip through a small JPEG, which gives clean and compressed photos the same traces."""

    size: int
    quality: int

    def __post_init__(self) -> None:
        if not (1 <= self.size <= 4096 and 1 <= self.quality <= 100):
            raise ValueError("the JPEG pass needs a size from 1 to 4096 and a quality from 1 to 100")


@dataclass(frozen=True)
class Preprocessing:
    """How a photo becomes the encoder's input. `mean` and `std` apply to RGB in 0 to 1."""

    size: int
    mean: tuple[float, float, float] = (0.0, 0.0, 0.0)
    std: tuple[float, float, float] = (1.0, 1.0, 1.0)
    layout: Literal["NCHW", "NHWC"] = "NCHW"
    jpeg_pass: JpegPass | None = None

    def __post_init__(self) -> None:
        if min(self.std) <= 0:
            raise ValueError("std must be above 0")

    @property
    def shape(self) -> tuple[int, ...]:
        return (1, 3, self.size, self.size) if self.layout == "NCHW" else (1, self.size, self.size, 3)

    @property
    def least_side(self) -> int:
        """The least side to decode at. A second resize follows the JPEG pass, so that needs no margin.

        The margin is under 2, so that for 126 pixels a camera's 640 x 480 is decoded at half scale.
        """
        return max(self.jpeg_pass.size if self.jpeg_pass else 7 * self.size // 4, VIEW_SIZE)


def load_pixels(photo: Photo, spec: Preprocessing) -> NDArray[np.float32]:
    """Return the photo as an array of `spec.shape`."""
    return to_pixels(to_square(decode(photo, spec.least_side), spec), spec)


def to_square(photo: DecodedPhoto, spec: Preprocessing) -> Image.Image:
    """The photo at the encoder's size."""
    if not spec.jpeg_pass:
        return photo.square(spec.size)
    jpeg = io.BytesIO()
    photo.square(spec.jpeg_pass.size).save(jpeg, "JPEG", quality=spec.jpeg_pass.quality, subsampling="4:2:0")
    return Image.open(jpeg, formats=("JPEG",)).resize((spec.size, spec.size), Image.Resampling.BICUBIC)


def to_pixels(square: Image.Image, spec: Preprocessing) -> NDArray[np.float32]:
    planes = np.asarray(square).transpose(2, 0, 1).astype(np.float32, order="C")
    mean, std = (np.array(colour, np.float32)[:, None, None] for colour in (spec.mean, spec.std))
    scaled = (planes / 255 - mean) / std
    return np.ascontiguousarray(scaled if spec.layout == "NCHW" else scaled.transpose(1, 2, 0), np.float32)[None]
