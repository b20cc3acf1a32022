"""What every family draws with: sizes, colours, words and fonts."""

import colorsys
import math
from functools import cache
from pathlib import Path
from random import Random

import matplotlib
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

Colour = tuple[int, int, int]
Size = tuple[int, int]
Point = tuple[float, float]

WHITE, BLACK = (255, 255, 255), (0, 0, 0)
# The empty name is Pillow's own font. The others come with matplotlib.
SANS = ("", "DejaVuSans", "DejaVuSans", "cmss10")
BOLD = ("DejaVuSans-Bold", "DejaVuSans-Bold", "DejaVuSerif-Bold", "STIXGeneralBol")
MONO = ("DejaVuSansMono", "cmtt10")
FONTS = (*SANS, *MONO, "DejaVuSerif", "STIXGeneral", "cmr10")

# None names a thing to be seen: a teacher that reads would find that thing in the picture.
_PROSE = """the the of of and and to to in for is on that with your you we will be are this from at by or as not have
please thank account address amount annual answer apply before after between call cancel change check contact continue
date days delivery details due each enter error final first follow general help important include information issue
item keep last level limit meeting message method month name network new next note number offer only open option order
other payment people price privacy problem question rate reason receive reference report request result return save
search section select service share should since status storage subject support system tax terms time tomorrow total
under until use value version week when where which without work year"""
WORDS = _PROSE.split()


class Canvas(ImageDraw.ImageDraw):
    def __init__(self, image: Image.Image) -> None:
        super().__init__(image)
        self.image = image
        self.w, self.h = image.size

    @classmethod
    def plain(cls, size: Size, fill: Colour) -> "Canvas":
        return cls(Image.new("RGB", size, fill))

    def write(self, at: Point, text: str, font: str, size: float, ink: Colour, align: float = 0.0) -> int:
        """One line, level with `at`. `align` is 0 for left, 0.5 for centre, 1 for right. Returns its width."""
        mask = lettering(text, font, size)
        self.image.paste(ink, (round(at[0] - align * mask.width), round(at[1] - mask.height / 2)), mask)
        return mask.width

    def fit(self, centre: Point, text: str, font: str, room: Point, ink: Colour) -> None:
        """One centred line, as large as fits in `room`."""
        mask = lettering(text, font, 64)
        scale = min(room[0] / mask.width, room[1] / mask.height)
        mask = mask.resize((math.ceil(mask.width * scale), math.ceil(mask.height * scale)))
        self.image.paste(ink, (round(centre[0] - mask.width / 2), round(centre[1] - mask.height / 2)), mask)

    def paragraphs(self, rng: Random, box: tuple[float, ...], font: str, size: float, ink: Colour) -> None:
        left, y, right, bottom = box
        leading, breaks = size * rng.uniform(1.25, 2.0), rng.choice((0, 0.15, 0.3))
        while y < bottom:
            last = rng.random() < breaks
            room = (right - left) * (rng.uniform(0.2, 0.8) if last else 1)
            self.write((left, y), line_of_words(rng, font, size, room), font, size, ink)
            y += leading * (1.8 if last else 1)


def lettering(text: str, font: str, size: float) -> Image.Image:
    """A line's mask, joined from cached glyphs: FreeType would take ten times as long over a full page."""
    return Image.fromarray(np.hstack([_glyph(letter, font, round(size)) for letter in text]))


@cache
def _glyph(letter: str, font: str, size: int) -> NDArray[np.uint8]:
    face = _face(font, size)
    cell = Image.new("L", (max(1, round(face.getlength(letter))), round(size * 1.3)))
    ImageDraw.Draw(cell).text((0, size), letter, 255, face, anchor="ls")
    return np.asarray(cell)


@cache
def _face(font: str, size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    if not font:
        return ImageFont.load_default(size)
    return ImageFont.truetype(Path(matplotlib.get_data_path(), "fonts", "ttf", f"{font}.ttf"), size)


def words(rng: Random, least: int = 1, most: int = 1) -> str:
    return " ".join(rng.choices(WORDS, k=rng.randint(least, most))).capitalize()


def line_of_words(rng: Random, font: str, size: float, room: float) -> str:
    letters = int(room / _glyph("e", font, round(size)).shape[1] * (1 if font in MONO else 1.04))
    return words(rng, letters // 3 + 1, letters // 3 + 2)[: max(letters, 3)].rsplit(" ", 1)[0]


def price(rng: Random) -> str:
    return f"{10 ** rng.uniform(0, 2.7):.2f}"


def any_size(rng: Random, least: float = 0.5, most: float = 2.0, side: int = 420) -> Size:
    """A size of `side` squared pixels whose width is between `least` and `most` times its height."""
    stretch = math.sqrt(math.exp(rng.uniform(math.log(least), math.log(most))))
    return round(side * stretch), round(side / stretch)


def hsv(rng: Random, hue: Point = (0, 1), saturation: Point = (0.4, 0.95), value: Point = (0.4, 0.95)) -> Colour:
    red, green, blue = colorsys.hsv_to_rgb(rng.uniform(*hue) % 1, rng.uniform(*saturation), rng.uniform(*value))
    return round(255 * red), round(255 * green), round(255 * blue)


def pale(rng: Random) -> Colour:
    return WHITE if rng.random() < 0.45 else hsv(rng, saturation=(0, 0.12), value=(0.88, 1))


def dark(rng: Random) -> Colour:
    return BLACK if rng.random() < 0.25 else hsv(rng, saturation=(0, 0.4), value=(0.04, 0.22))


def red(rng: Random) -> Colour:
    return hsv(rng, (-0.025, 0.015), (0.8, 1), (0.65, 0.97))


def mix(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


def theme(rng: Random, dark_share: float = 0.3) -> tuple[Colour, Colour]:
    """A ground and an ink that can be read on it."""
    return (dark(rng), pale(rng)) if rng.random() < dark_share else (pale(rng), dark(rng))
