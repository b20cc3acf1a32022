"""The shapes that displays are drawn from: seven-segment faces, and words in ordinary print. All are masks."""

from pathlib import Path
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

Mask = NDArray[np.uint8]
Face = dict[str, Mask]

TALL = 56
_FONTS = Path("/usr/share/fonts/truetype")
# Segments run clockwise from the top, and g is the middle. Makers differ on 6, 7 and 9.
_LIT = {
    "0": ["abcdef"],
    "1": ["bc"],
    "2": ["abged"],
    "3": ["abgcd"],
    "4": ["fgbc"],
    "5": ["afgcd"],
    "6": ["afgedc"] * 5 + ["fgedc"],
    "7": ["abc", "abc", "fabc"],
    "8": ["abcdefg"],
    "9": ["abcdfg"] * 3 + ["abcfg"],
    "-": ["g"],
    "A": ["abcefg"],
    "C": ["afed"],
    "E": ["afged"],
    "F": ["afge"],
    "H": ["fegbc"],
    "L": ["fed"],
    "P": ["abgfe"],
    "U": ["fedcb"],
    "d": ["bcdeg"],
    "n": ["egc"],
    "o": ["gcde"],
    "r": ["eg"],
    "t": ["fged"],
}
_WORDS = "kWh,kW h,KW h,kg,g,lb,°C,°F,%,mmHg,mg/dL,mmol/L,CUM,OK,SYS,DIA,PM,AM,V,LITRES,ml,min,Total,Il,MAX"


def seven_segment_faces(random: Random, count: int) -> list[Face]:
    """Made-up faces, and DSEG's four times over."""
    fonts = [path for path in sorted(_FONTS.glob("dseg/**/DSEG7[CM]*.ttf")) if "Italic" not in path.name]
    if not fonts:
        raise FileNotFoundError("the DSEG fonts are missing; install fonts-dseg")
    faces = [_made_up(random) for _ in range(count)]
    return faces + [faces[0] | _digits_of(path) for path in fonts] * 4


def _made_up(random: Random) -> Face:
    height = 4 * TALL
    width, thick = height * random.uniform(0.42, 0.58), height * random.uniform(0.04, random.choice([0.11, 0.17]))
    half, gap, point = thick / 2, thick * random.uniform(-0.2, 0.35), random.choice([1, 1, 0.5, 0])
    left, right, top, bottom = half, width - half, half, height - half
    middle, inset = height * random.uniform(0.46, 0.52), thick * random.choice([0, 0, random.uniform(0, 0.5)])
    ends = {
        "a": (left, top, right, top),
        "g": (left, middle, right, middle),
        "d": (left, bottom, right, bottom),
        "f": (left, top + inset, left, middle),
        "b": (right, top + inset, right, middle),
        "e": (left, middle, left, bottom - inset),
        "c": (right, middle, right, bottom - inset),
    }
    face = {}
    for character, ways in _LIT.items():
        mask = np.zeros((height, round(width)), np.uint8)
        for segment in random.choice(ways):
            start, stop = np.array(ends[segment]).reshape(2, 2)
            along = (stop - start) / np.hypot(*(stop - start))
            start, stop, side, tip = start + gap * along, stop - gap * along, along[::-1] * half, along * half * point
            outline = [start, start + tip + side, stop - tip + side, stop, stop - tip - side, start + tip - side]
            cv2.fillConvexPoly(mask, np.round(outline).astype(np.int32), 255)
        face[character] = _to_height(mask)
    return face


def _digits_of(path: Path) -> Face:
    font = ImageFont.truetype(path, 4 * TALL)
    left, top, width, height = cv2.boundingRect(_printed("8", font))
    return {
        digit: _to_height(_printed(digit, font)[top : top + height, left : left + width]) for digit in "0123456789-"
    }


def printed_words(random: Random, count: int) -> list[Mask]:
    """Units, labels and numbers in ordinary type, which the network must pass over."""
    paths = sorted(path for family in ("dejavu", "liberation") for path in (_FONTS / family).glob("*.ttf"))
    fonts = [ImageFont.truetype(path, TALL) for path in paths if "Math" not in path.name]
    words = []
    for _ in range(count):
        letters = random.choice(["0123456789"] * 3 + ["0011258.-:/", "ABCDEFHILOPSTU", "abcdehilnorstu"])
        made_up = random.choice(letters[:6]) + "".join(random.choices(letters, k=random.randint(0, 6)))
        mask = _printed(random.choice([made_up, made_up, random.choice(_WORDS.split(","))]), random.choice(fonts))
        left, top, width, height = cv2.boundingRect(mask)
        words.append(_to_height(mask[top : top + height, left : left + width]))
    return words


def _printed(text: str, font: ImageFont.FreeTypeFont) -> Mask:
    image = Image.new("L", (round(font.getlength(text) + font.size), round(1.5 * font.size)))
    ImageDraw.Draw(image).text((8, 8), text, 255, font)
    return np.asarray(image)


def _to_height(mask: Mask) -> Mask:
    return scaled(mask, round(mask.shape[1] * TALL / len(mask)), TALL, cv2.INTER_AREA)


def scaled(mask: Mask, width: float, height: float, method: int = cv2.INTER_LINEAR) -> Mask:
    size = max(1, round(width)), max(1, round(height))
    return np.asarray(cv2.resize(mask, size, interpolation=method), np.uint8)
