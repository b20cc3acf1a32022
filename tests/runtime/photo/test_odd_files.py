"""Files that are whole but odd, files that only seem whole, and large ones."""

import io
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image, ImageDraw, PngImagePlugin

from seesay import PhotoError
from seesay.photo import limits, loading
from seesay.photo.loading import decode
from tiny import encoded

END = b"\xff\xd9"
JPEGS = [{}, {"progressive": True}, {"optimize": True, "subsampling": 0}, {"restart_marker_rows": 1}]


@pytest.fixture(scope="module")
def cat(photos):
    return photos["cat"].resize((300, 200))


def pixels(photo, least=224):
    return np.asarray(decode(photo, least).image)


@pytest.mark.parametrize("mode", ["RGB", "L", "CMYK"])
@pytest.mark.parametrize("options", JPEGS)
def test_a_whole_jpeg_is_the_same_however_it_ends(cat, mode, options):
    whole = encoded(cat.convert(mode), "JPEG", comment=b"a thumbnail ends with " + END, **options)
    expected = np.asarray(Image.open(io.BytesIO(whole)).convert("RGB"))
    for ending in (END, b"", END[:1], bytes(900), END + b"a motion photo's video", END + whole):
        assert np.array_equal(pixels(whole[:-2] + ending), expected)


@pytest.mark.parametrize("least", [8, 224])
@pytest.mark.parametrize("options", JPEGS)
def test_part_of_a_jpeg_is_refused_however_it_ends(cat, options, least):
    whole = encoded(cat, "JPEG", **options)
    for share in (0.33, 0.6):
        for ending in (END, b"", END + bytes(len(whole)), bytes(len(whole))):
            with pytest.raises(PhotoError, match=r"damaged .*truncated"):
                decode(whole[: int(share * len(whole))] + ending, least)


@pytest.mark.parametrize("options", [{}, {"optimize": True}, {"restart_marker_rows": 1}, {"progressive": True}])
def test_a_jpeg_with_a_hole_is_refused_but_not_one_with_a_blank_middle(cat, options):
    sheet = Image.new("RGB", (600, 1200), "white")
    for top in (0, 1000):
        sheet.paste(cat, (0, top))
    whole = encoded(sheet, "JPEG", **options)
    assert pixels(whole + whole, 600).shape == (1200, 600, 3)
    third = len(whole) // 3
    with pytest.raises(PhotoError, match="damaged"):
        decode(whole[:third] + bytes(third) + whole[2 * third :], 224)


def with_xmp(picture, size):
    chunks = PngImagePlugin.PngInfo()
    chunks.add_itxt("XML:com.adobe.xmp", " " * size, zip=True)
    return encoded(picture, pnginfo=chunks)


def test_a_png_may_have_megabytes_of_metadata_up_to_a_limit(cat, monkeypatch):
    before = PngImagePlugin.MAX_TEXT_CHUNK
    for data in (with_xmp(cat, 3_000_000), encoded(cat, icc_profile=bytes(3_000_000))):
        assert np.array_equal(pixels(data), cat)
    assert before == PngImagePlugin.MAX_TEXT_CHUNK
    monkeypatch.setattr(limits, "MAX_METADATA_BYTES", 1000)
    with pytest.raises(PhotoError, match="metadata is larger than the limit"):
        pixels(with_xmp(cat, 2000))


def test_apples_own_png_is_named(cat):
    png = encoded(cat)
    with pytest.raises(PhotoError, match="Apple's own kind of PNG"):
        pixels(png[:8] + b"\0\0\0\4CgBI\x50\0\x20\6\x2c\xb8\x77\x66" + png[8:])


@pytest.mark.parametrize("kind", ["GIF", "PNG"])
def test_an_animation_that_fades_in_gives_a_later_frame(cat, kind):
    data = encoded(Image.new("RGB", cat.size), kind, save_all=True, append_images=[cat])
    assert abs(pixels(data) - np.asarray(cat, float)).mean() < 5


def test_an_open_file_is_read_from_its_start_and_left_open(cat, tmp_path):
    cat.save(written := io.BytesIO(), "PNG")
    cat.save(tmp_path / "cat.png")
    with open(tmp_path / "cat.png", "rb") as file, open(tmp_path / "cat.png", encoding="utf-8") as text:
        for photo in (written, written, file, file):
            assert np.array_equal(pixels(photo), cat)
        with pytest.raises(TypeError, match="binary file"):
            pixels(text)


@pytest.mark.parametrize(
    ("mode", "kind"),
    [("RGBA", "PNG"), ("P", "PNG"), ("CMYK", "TIFF"), ("F", "TIFF"), ("RGB", "WEBP"), ("RGBA", "WEBP")],
)
def test_a_large_photo_is_reduced_to_the_same_picture_and_keeps_its_detail(cat, monkeypatch, mode, kind):
    photo, exif = cat.convert(mode), Image.Exif()
    if mode == "RGBA":
        ImageDraw.Draw(photo).rectangle((0, 0, 99, 199), (0, 0, 0, 0))
    exif[0x0112] = 6
    data = encoded(photo, kind, exif=exif.tobytes())
    whole = decode(data, 8).image
    monkeypatch.setattr(loading, "_LARGE_PIXELS", 1000)
    monkeypatch.setattr(loading, "_LEAST_REDUCED_SIDE", 100)
    large = decode(data, 8)
    assert (large.size, large.image.size, large.format) == ((200, 300), (100, 150), kind)
    assert abs(np.asarray(large.image, int) - np.asarray(whole.reduce(2))).max() <= 2
    assert np.array_equal(large.detail(200), whole)


PEAK = """
import re, sys
from seesay.photo.loading import decode
peak = lambda: 1024 * int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
before = peak()
decode(sys.argv[1], 224).thumbnail
print(peak() - before)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize(("mode", "name"), [("RGBA", "large.png"), ("RGB", "large.webp")])
def test_a_large_photo_is_held_about_once(tmp_path, mode, name):
    Image.new(mode, (4800, 4800), "teal").save(tmp_path / name, compress_level=1, method=0)
    done = subprocess.run([sys.executable, "-c", PEAK, tmp_path / name], capture_output=True, check=True)
    assert int(done.stdout) < 1.6 * 4 * 4800**2
