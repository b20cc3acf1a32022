"""Drawn pictures of what photo collections lack: print, screens, charts, codes, signs and empty scenes.

They carry no labels. A student learns what they are from its teacher, and so stops seeing birds and skiers in them.
"""

from pathlib import Path
from random import Random

from PIL import Image

from drawings import charts, codes, pages, screens, signs, surfaces

SIZE = 224

# Each family's share of the drawings.
FAMILIES = {
    pages.any_page: 22,
    screens.any_screen: 20,
    charts.any_chart: 8,
    codes.any_code: 7,
    codes.seven_segment_display: 4,
    signs.road_sign: 9,
    signs.any_emblem: 10,
    surfaces.horizon: 8,
    surfaces.any_surface: 12,
}


def draw(seed: int) -> Image.Image:
    """An RGB square, squashed whole from a canvas of any shape, as the loader squashes a photo."""
    rng = Random(seed)
    [family] = rng.choices(list(FAMILIES), list(FAMILIES.values()))
    return family(rng).resize((SIZE, SIZE), Image.Resampling.BICUBIC, reducing_gap=3.0)


def save(folder: Path, seed: int) -> None:
    draw(seed).save(folder / f"{seed}.png", compress_level=1)
