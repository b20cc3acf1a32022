"""Screens and surfaces that a thumbnail makes look like a camera's fault."""

import numpy as np
import pytest
import skimage.data
from PIL import Image, ImageDraw, ImageFont

from seesay.photo.loading import decode
from seesay.readers.quality import find_fault
from tiny import encoded


def fault(picture, kind="JPEG"):
    return find_fault(decode(encoded(picture, kind, quality=90), 224))


def photographed(levels, colour):
    """`levels` is added to the colour, with a slope of light and a sensor's noise."""
    light = np.linspace(-8, 8, levels.shape[1])
    grain = np.random.default_rng(0).normal(0, 2, (*levels.shape, 3))
    return Image.fromarray(((levels + light)[..., None] + colour + grain).clip(0, 255).astype(np.uint8))


def printed(size, paper, ink, text, height):
    screen = Image.new("RGB", size, paper)
    ImageDraw.Draw(screen).text((6, 2), text, ink, ImageFont.load_default(height))
    return screen


def icon(side):
    picture = Image.new("RGB", (side, side), "white")
    ImageDraw.Draw(picture).regular_polygon((side / 2, side / 2, side / 3), 5, fill="navy")
    return picture


SCREENS = {
    "an icon": lambda: icon(32),
    "an icon of many colours": lambda: Image.fromarray(skimage.data.coffee()).resize((24, 24)),
    "a button": lambda: printed((150, 36), "purple", "white", "Send", 20),
    "a strip": lambda: printed((420, 18), "white", "black", "Pay the balance before the end of next month", 14),
    "pale print": lambda: printed((720, 760), "#fafafa", "#d8d8d8", "Return the form by Friday\n" * 20, 22),
    "an empty editor": lambda: printed((1920, 1080), "white", "#444444", "File  Edit  View", 13),
    "a dark terminal": lambda: printed((1920, 1080), "#0c0c0c", "#999999", "$ make", 14),
    "a long page": lambda: printed((300, 6000), "white", "black", "Send the parcel to the office today\n" * 300, 16),
}


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
@pytest.mark.parametrize("screen", SCREENS)
def test_a_screenshot_is_never_blamed_on_the_camera(screen, kind):
    assert fault(SCREENS[screen](), kind) is None


@pytest.mark.parametrize("colour", [(150, 170, 90), (20, 24, 60), (238, 234, 228)])
@pytest.mark.parametrize("thread", [2, 3, 4])
def test_cloth_is_plain_and_no_fault_of_the_camera(colour, thread):
    rows, columns = np.mgrid[:480, :640] // thread
    assert fault(photographed(8 * ((rows + columns) % 2) - 4, colour)) == "plain"


def test_the_same_light_with_no_weave_is_blank():
    assert fault(photographed(np.zeros((480, 640)), (150, 170, 90))) == "blank"


@pytest.mark.parametrize("course", [8, 14, 22])
def test_brick_is_not_noise(course):
    rows, columns = np.mgrid[:480, :640]
    mortar = (rows % course < 2) | ((columns + rows // course * course) % (3 * course) < 2)
    assert fault(photographed(90 * mortar, (150, 75, 60))) is None


@pytest.mark.parametrize("texture", [skimage.data.grass, skimage.data.gravel])
def test_grass_and_gravel_are_not_noise(texture):
    assert fault(photographed(np.tile(texture(), (2, 2)) / 2 - 60, (70, 130, 50))) is None


def test_static_with_no_colour_is_still_noise():
    assert fault(Image.fromarray(np.random.default_rng(0).integers(0, 256, (480, 640), np.uint8))) == "noise"
