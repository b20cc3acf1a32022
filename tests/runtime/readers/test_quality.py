"""Pictures that get advice in place of a caption, and hard ones that must still reach the model."""

import re
import textwrap
import this

import numpy as np
import pytest
import skimage.data
from PIL import Image, ImageDraw, ImageEnhance, ImageFilter, ImageFont

from seesay.wording.phrases import PHRASES
from tiny import encoded

SIZES = [(224, 224), (640, 480), (2000, 1500)]


def noise(size, mean, spread):
    values = np.random.default_rng(0).normal(mean, spread, (size[1], size[0], 3))
    return Image.fromarray(values.clip(0, 255).astype(np.uint8))


def page(size, paper="white", ink="black"):
    sheet = Image.new("RGB", (900, 700), paper)
    prose = textwrap.fill("".join(this.d.get(letter, letter) for letter in this.s), 70)
    ImageDraw.Draw(sheet).text((40, 40), prose, ink, ImageFont.load_default(24), spacing=18)
    return sheet.resize(size)


def shaken(photo, reach):
    pixels = np.pad(np.asarray(photo, np.float32), [(0, 0), (reach, 0), (0, 0)], "edge").cumsum(axis=1)
    return Image.fromarray(((pixels[:, reach:] - pixels[:, :-reach]) / reach).astype(np.uint8))


DEGRADED = {
    "black": ("dark", lambda photo: Image.new("RGB", photo.size)),
    "a pocket": ("dark", lambda photo: noise(photo.size, 10, 4)),
    "no light": ("dark", lambda photo: ImageEnhance.Brightness(photo).enhance(0.08)),
    "white": ("bright", lambda photo: Image.new("RGB", photo.size, "white")),
    "glare": ("bright", lambda photo: Image.blend(photo, Image.new("RGB", photo.size, "white"), 0.92)),
    "a finger": ("blank", lambda photo: Image.new("RGB", photo.size, (190, 70, 50))),
    "a wall": ("blank", lambda photo: Image.linear_gradient("L").point(lambda v: 90 + v // 3).resize(photo.size)),
    "static": ("noise", lambda photo: noise((224, 224), 128, 70).resize(photo.size)),
    "out of focus": ("blurred", lambda photo: photo.filter(ImageFilter.GaussianBlur(photo.width / 60))),
    "shaken": ("blurred", lambda photo: shaken(photo, photo.width // 7)),
    "a page": ("text", lambda photo: page(photo.size)),
    "a screen": ("text", lambda photo: page(photo.size, "#101820", "#d0ffd0")),
}


def after_the_kind(text, lang):
    """The kind of print is said first, if the model is sure of it."""
    before, after = map(re.escape, PHRASES[lang]["name"].split("{name}"))
    return re.sub(f"^{before}.+?{after}", "", text).strip()


@pytest.mark.parametrize("kind", DEGRADED)
def test_it_gives_the_same_advice_at_any_size(captioner, photos, kind):
    fault, degrade = DEGRADED[kind]
    for size, lang in zip(SIZES, ["en", "zh", "en"], strict=True):
        result = captioner.caption(
            encoded(degrade(photos["coffee"].resize(size)), "JPEG", quality=90), lang, read="never"
        )
        advice = result.text.removesuffix(PHRASES[lang]["colour"].format(result.colour)).strip()
        advice = after_the_kind(advice, lang) if fault == "text" else advice
        assert (result.status, advice, result.confidence) == ("unusable", PHRASES[lang][fault], 0)


def test_a_scanned_page_is_text(captioner):
    result = captioner.caption(Image.fromarray(skimage.data.page()), read="never")
    assert after_the_kind(result.text, "en") == PHRASES["en"]["text"]


def night(photos):
    """All but a lamp's pool of light is nearly black."""
    photo = photos["cat"]
    pool = Image.radial_gradient("L").point(lambda v: max(8, 200 - 3 * v)).resize(photo.size)
    return Image.composite(photo, Image.new("RGB", photo.size), pool)


def shallow_focus(photos):
    photo = photos["coffee"]
    subject = Image.radial_gradient("L").point(lambda v: 255 * (v < 70)).resize(photo.size)
    return Image.composite(photo, photo.filter(ImageFilter.GaussianBlur(14)), subject.filter(ImageFilter.BoxBlur(9)))


def plain_object(photos):
    table = Image.new("RGB", (640, 480), (205, 200, 190))
    ImageDraw.Draw(table).ellipse((270, 200, 370, 300), (200, 60, 40))
    return table.filter(ImageFilter.GaussianBlur(1))


def box_on_white(photos):
    table = Image.new("RGB", (640, 480), "white")
    ImageDraw.Draw(table).rectangle((220, 190, 420, 290), "navy")
    return table


@pytest.mark.parametrize("make", [shallow_focus, lambda photos: photos["rocket"]])
def test_a_hard_photo_is_still_described_at_any_size(captioner, photos, make):
    for size in SIZES:
        assert captioner.caption(make(photos).resize(size), read="never").status in ("ok", "unsure")


@pytest.mark.parametrize("make", [night, plain_object, box_on_white])
def test_a_photo_that_shows_little_has_no_fault_at_any_size(captioner, photos, make):
    """`unknown` is no fault of the photo: the model has looked, and has no sentence that it trusts."""
    for size in SIZES:
        assert captioner.caption(make(photos).resize(size), read="never").reason in (None, "unknown")


def test_an_unusable_photo_is_no_failure_of_the_command(seesay):
    black = encoded(Image.new("RGB", (1, 1)))
    outcome = seesay("caption", "-", stdin=black)
    assert (outcome.status, outcome.out, outcome.err) == (0, [PHRASES["en"]["dark"]], [])


def test_both_languages_have_every_phrase():
    assert PHRASES["en"].keys() == PHRASES["zh"].keys()
