import pytest
from PIL import Image, ImageDraw, ImageFont, ImageOps

from seesay.photo.loading import decode
from seesay.readers.display.merging import find_display
from seesay.readers.display.reader import DisplayReader
from seesay.readers.findings import Findings, Line, Print

LIT = {"1": "bc", "2": "abged", "3": "abgcd", "4": "fgbc", "7": "abc", "9": "abcdfg", "-": "g"}
SEGMENTS = {
    "a": (7, 0, 33, 7),
    "g": (7, 36, 33, 43),
    "d": (7, 72, 33, 79),
    "f": (0, 6, 7, 37),
    "b": (33, 6, 40, 37),
    "e": (0, 42, 7, 73),
    "c": (33, 42, 40, 73),
}
NETWORK = DisplayReader().run


def display(text):
    """With its unlit segments faintly showing."""
    image, left = Image.new("RGB", (360, 200), (165, 178, 155)), 50
    draw = ImageDraw.Draw(image)
    for character in text:
        if character == ".":
            draw.rectangle((left - 12, 132, left - 5, 139), (30, 36, 30))
            continue
        for name, (x0, y0, x1, y1) in SEGMENTS.items():
            ink = (30, 36, 30) if name in LIT[character] else (156, 169, 147)
            draw.rectangle((left + x0, 60 + y0, left + x1, 60 + y1), ink)
        left += 57
    return image


def shown(image, effort="quick", lines=(), network=NETWORK):
    found = find_display(decode(image, 224), Print(image.size, lines), effort, network)
    return [one.text for one in found.shown] if found else []


@pytest.mark.parametrize("text", ["13.3", "-9.4", "7214"])
def test_a_reading_has_its_point_and_sign(text):
    assert shown(display(text)) == [text]


@pytest.mark.parametrize(
    "change", [ImageOps.invert, ImageOps.mirror, lambda image: image.rotate(180), lambda image: image.rotate(6, 2)]
)
def test_it_may_be_lit_flipped_or_tilted(change):
    assert shown(change(display("43.7"))) == ["43.7"]


def test_ordinary_print_and_photos_have_none(photos):
    sign = Image.new("RGB", (360, 200), "white")
    ImageDraw.Draw(sign).text((30, 50), "2580", "black", ImageFont.load_default(100))
    assert [shown(image) for image in (sign, photos["rocket"])] == [[], []]


def test_a_description_with_no_large_number_runs_no_network():
    word = Line("EXIT", 0.99, ((10, 10), (200, 10), (200, 80), (10, 80)))
    assert shown(display("42"), "passing", (word,), network=None) == []


def test_a_reading_replaces_what_print_made_of_it_and_keeps_the_unit():
    image = display("13.3")
    printed = Print(image.size, (Line("133 kg", 0.99, ((60, 50), (300, 50), (300, 150), (60, 150))),))
    found = find_display(decode(image, 224), printed, "passing", NETWORK)
    assert [line.text for line in Findings(print=printed).with_found("display", found).lines] == ["13.3 kg"]


def test_two_odd_marks_in_a_sentence_do_not_take_its_place():
    image = ImageOps.expand(display("13"), (300, 0), (165, 178, 155))
    sentence = Line("Do not take more", 0.5, ((20, 55), (940, 55), (940, 145), (20, 145)))
    assert (shown(image), shown(image, lines=(sentence,))) == (["13"], [])


def test_asking_and_reading_both_use_it(captioner):
    image = display("-2.7")
    asked = captioner.ask(image, "what does the display say")
    assert (asked.status, asked.value) == ("ok", "-2.7")
    assert [line["text"] for line in captioner.read(image).lines] == ["-2.7"]
