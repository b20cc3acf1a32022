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


def test_black_is_named_only_when_something_else_shows_that_there_is_light():
    cloth = Image.new("RGB", (112, 112), (20, 18, 25))
    assert colour_of(cloth) is None
    assert colour_of(Image.new("RGB", (112, 112), (45, 8, 8))) is None
    cloth.paste("tan", (0, 0, 35, 112))
    assert colour_of(cloth).name == "black"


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
