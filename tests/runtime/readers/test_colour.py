import colorsys
from random import Random

import numpy as np
import pytest
from PIL import Image

from seesay.readers.colour import COLOUR, _to_hsv, main_colour
from seesay.wording.phrases import PHRASES

# CSS's names, as a sighted person would call them.
NAMED = {
    "red": "red darkred crimson firebrick maroon",
    "orange": "orange darkorange",
    "yellow": "yellow gold khaki",
    "green": "green lime olive forestgreen darkgreen yellowgreen lightgreen",
    "turquoise": "turquoise cyan teal",
    "blue": "blue navy skyblue royalblue steelblue",
    "purple": "purple indigo darkviolet rebeccapurple",
    "pink": "pink hotpink deeppink",
    "brown": "saddlebrown sienna",
    "beige": "beige wheat tan",
    "grey": "grey silver dimgrey",
    "white": "white snow whitesmoke",
}


def colour_of(thumbnail):
    return main_colour(thumbnail)


@pytest.mark.parametrize("name", NAMED)
def test_a_colour_gets_its_plain_name(name):
    assert {colour_of(Image.new("RGB", (112, 112), shade)).name for shade in NAMED[name].split()} == {name}


def test_every_name_has_a_phrase_in_each_language():
    assert all(f"colour_{found.name}" in PHRASES[lang] for lang in PHRASES for found in COLOUR.ranges)
    assert all(f"colour_lamplit_{name}" in PHRASES[lang] for lang in PHRASES for name in COLOUR.lamplit_names)


def test_black_is_named_only_when_something_else_shows_that_there_is_light():
    cloth = Image.new("RGB", (112, 112), (20, 18, 25))
    assert colour_of(cloth) is None
    assert colour_of(Image.new("RGB", (112, 112), (45, 8, 8))) is None
    cloth.paste("tan", (0, 0, 35, 112))
    assert colour_of(cloth).name == "black"


def cloth_on_paper(cloth, light=(1, 1, 1)):
    picture = Image.new("RGB", (112, 112), (235, 235, 235))
    picture.paste(cloth, (10, 10, 102, 102))
    grain = np.random.default_rng(0).normal(0, 2, (112, 112, 1))
    return Image.fromarray((np.asarray(picture) * light + grain).astype(np.uint8))


@pytest.mark.parametrize("lamp", [(1, 0.92, 0.82), (1, 0.85, 0.65), (1, 0.75, 0.45)])
@pytest.mark.parametrize("level", [90, 140, 190, 235])
def test_grey_in_lamplight_is_not_called_brown(level, lamp):
    name = colour_of(cloth_on_paper((level,) * 3, lamp)).name
    assert "grey" in PHRASES["en"][f"colour_{name}"]


def test_a_program_gets_no_colour_that_may_be_the_lamps(captioner):
    lamplit, daylit = (cloth_on_paper((136, 115, 89), light) for light in [(1, 0.9, 0.7), (1, 1, 1)])
    assert [captioner.caption(cloth, read="never").colour for cloth in (lamplit, daylit)] == [None, "brown"]


def test_brown_is_sure_in_white_light_and_blue_in_any():
    assert colour_of(cloth_on_paper((136, 115, 89))).name == "brown"
    assert colour_of(cloth_on_paper((30, 60, 200), (1, 0.85, 0.65))).name == "blue"


def test_stripes_are_not_mixed_into_a_third_colour():
    stripes = Image.new("RGB", (112, 112), "red")
    for left in range(0, 112, 10):
        stripes.paste("white", (left, 0, left + 4, 112))
    assert (colour_of(stripes).name, colour_of(stripes).share) == ("red", pytest.approx(0.6, abs=0.05))


def test_the_whole_number_conversion_agrees_with_the_standard_one():
    rng = Random(0)
    points = [[rng.randrange(256) for _ in range(3)] for _ in range(300)]
    exact = np.array([colorsys.rgb_to_hsv(*point) for point in points]) * [360, 100, 100 / 255]
    assert np.abs(_to_hsv(np.array(points, np.uint8)).T + 0.5 - exact).max() < 0.501
