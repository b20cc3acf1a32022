"""The photos that speed is measured on, and the way that captioners take turns."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

import numpy as np
import skimage.data
from PIL import Image

THREADS = 2
SIZES = {"640 x 480": (640, 480), "12 MP": (4000, 3000)}
# Long enough for the last captioner's threads to stop spinning.
_SETTLING_SECONDS = 0.05
# In grey levels. It makes a 12 MP file as large as a phone's.
_GRAIN = 5


def write_photos(work: Path) -> dict[str, list[Path]]:
    """Real photos as JPEGs of quality 90, enlarged to each size. Those are smooth, so grainy copies follow."""
    work.mkdir(parents=True, exist_ok=True)
    arrays = [skimage.data.chelsea(), skimage.data.coffee(), skimage.data.rocket(), skimage.data.astronaut()]
    photos = [Image.fromarray(array) for array in arrays]
    images = {name: [photo.resize(size) for photo in photos] for name, size in SIZES.items()}
    images["12 MP, dense"] = [_grainy(photo) for photo in images["12 MP"]]
    files: dict[str, list[Path]] = {}
    for name, group in images.items():
        files[name] = [work / f"{name} {number}.jpg" for number in range(len(group))]
        for image, file in zip(group, files[name], strict=True):
            image.save(file, quality=90)
    return files


def take_turns(
    captioners: Mapping[str, Callable[[Path], object]], photos: Sequence[Path], rounds: int
) -> dict[str, float]:
    """Each one's median milliseconds. A turn is one untimed caption, to warm the caches, and then every photo."""
    seconds: dict[str, list[float]] = {name: [] for name in captioners}
    for _ in range(rounds):
        for name, caption in captioners.items():
            sleep(_SETTLING_SECONDS)
            caption(photos[-1])
            for photo in photos:
                began = perf_counter()
                caption(photo)
                seconds[name].append(perf_counter() - began)
    return {name: 1000 * median(taken) for name, taken in seconds.items()}


def _grainy(photo: Image.Image) -> Image.Image:
    grain = np.random.default_rng(0).normal(0, _GRAIN, (photo.height, photo.width, 1)).astype(np.float32)
    return Image.fromarray((np.asarray(photo) + grain).clip(0, 255).astype(np.uint8))
