import io
import random
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageDraw

from seesay import PhotoError
from seesay.photo.limits import MAX_BYTES
from seesay.photo.loading import decode, load_square
from seesay.photo.pixels import JpegPass, Preprocessing, load_pixels
from tiny import encoded

SIZE = 64
UPRIGHT_TO_STORED = {
    1: lambda a: a,
    2: np.fliplr,
    3: lambda a: np.rot90(a, 2),
    4: np.flipud,
    5: lambda a: a.swapaxes(0, 1),
    6: np.rot90,
    7: lambda a: np.rot90(a, 2).swapaxes(0, 1),
    8: lambda a: np.rot90(a, -1),
}

pillow_heif.register_heif_opener()


@pytest.fixture(scope="module")
def cat(photos):
    return photos["cat"].resize((150, 100))


def square(photo):
    return np.asarray(load_square(photo, SIZE), float)


def difference(photo, other):
    return np.abs(square(photo) - square(other)).mean()


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "BMP", "TIFF", "GIF", "HEIF"])
@pytest.mark.parametrize("name", ["photo", "wrong.png", "我的 猫.jpg"])
def test_every_format_under_any_name(cat, tmp_path, kind, name):
    (tmp_path / name).write_bytes(encoded(cat, kind))
    assert difference(tmp_path / name, cat) < 4


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "TIFF", "HEIF"])
@pytest.mark.parametrize("orientation", UPRIGHT_TO_STORED)
def test_exif_orientation_from_path_bytes_and_pil(cat, tmp_path, kind, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    stored = Image.fromarray(UPRIGHT_TO_STORED[orientation](np.asarray(cat)))
    data = encoded(stored, kind, exif=exif.tobytes())
    path = tmp_path / "photo"
    path.write_bytes(data)
    with Image.open(path) as opened:
        for photo in (path, str(path), data, opened, opened):
            assert difference(photo, cat) < 4


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize(
    "exif", [b"Exif\0\0II*\0\xff\xff\xff\x7fjunk", b"Exif\0\0junk and more junk", b"Exif\0\0II*\0\1"]
)
def test_broken_exif_does_not_lose_the_photo(cat, kind, exif):
    assert difference(encoded(cat, kind, exif=exif), cat) < 4


@pytest.mark.parametrize(
    ("dtype", "white", "kind"),
    [
        ("u1", 255, "JPEG"),
        ("<u2", 65535, "PNG"),
        (">u2", 65535, "TIFF"),
        ("i4", 65535, "TIFF"),
        ("i4", 255, "TIFF"),
        ("f4", 1, "TIFF"),
    ],
)
def test_grey_of_every_depth(cat, dtype, white, kind):
    grey = cat.convert("L")
    deep = Image.fromarray((np.asarray(grey, float) * white / 255).astype(dtype))
    assert difference(encoded(deep, kind), grey) < 2


@pytest.mark.parametrize(("mode", "kind"), [("P", "PNG"), ("CMYK", "JPEG"), ("CMYK", "TIFF"), ("RGBA", "PNG")])
def test_colour_modes(cat, mode, kind):
    assert difference(encoded(cat.convert(mode), kind), cat) < 4


@pytest.mark.parametrize(("ink", "backdrop"), [(0, 255), (255, 0)])
@pytest.mark.parametrize(("mode", "kind"), [("RGBA", "PNG"), ("LA", "PNG"), ("RGBA", "GIF"), ("RGBA", "WEBP")])
def test_art_on_a_transparent_background_stays_visible(ink, backdrop, mode, kind):
    art = Image.new("RGBA", (SIZE, SIZE), (ink, ink, ink, 0))
    ImageDraw.Draw(art).rectangle((16, 16, 48, 48), (ink, ink, ink, 255))
    pixels = square(encoded(art.convert(mode), kind))
    assert pixels[32, 32] == pytest.approx([ink] * 3, abs=3)
    assert pixels[2, 2] == pytest.approx([backdrop] * 3, abs=3)


def test_an_animation_gives_its_first_frame(cat):
    assert difference(encoded(cat, "GIF", save_all=True, append_images=[Image.new("RGB", cat.size)]), cat) < 4


def test_the_edges_are_never_cropped():
    wide = Image.new("RGB", (640, 64))
    wide.paste("red", (0, 0, 40, 64))
    assert square(wide)[32, 0].tolist() == [255, 0, 0]


def test_the_callers_image_is_left_alone(photos):
    image = Image.open(io.BytesIO(encoded(photos["coffee"], "JPEG")))
    load_square(image, SIZE)
    assert image.size == photos["coffee"].size


def test_200_megapixels_and_pillows_own_limit_is_put_back(cat):
    limit = Image.MAX_IMAGE_PIXELS
    grey = cat.convert("L")
    assert difference(encoded(grey.resize((16320, 12240), Image.Resampling.NEAREST), "JPEG"), grey) < 2
    assert limit == Image.MAX_IMAGE_PIXELS


def test_threads_decode_side_by_side(cat):
    limit, both_decoding = Image.MAX_IMAGE_PIXELS, threading.Barrier(2, timeout=30)

    def load(_):
        photo = cat.copy()
        photo.getexif = lambda: {"waited": both_decoding.wait()}
        return load_square(photo, SIZE).size

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(load, range(2))) == [(SIZE, SIZE)] * 2
    assert limit == Image.MAX_IMAGE_PIXELS


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("side", [16000, 60000])
def test_too_many_pixels_are_refused_from_the_header(side):
    data = bytearray(encoded(Image.new("L", (8, 8)), "JPEG"))
    size_at = data.index(b"\xff\xc0") + 5
    data[size_at : size_at + 4] = side.to_bytes(2) * 2
    with pytest.raises(PhotoError, match="limit of 250 megapixels"):
        load_square(data, SIZE)


def test_too_large_a_file_is_refused(tmp_path):
    with open(tmp_path / "big.jpg", "wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(PhotoError, match=r"big\.jpg: .*limit of 1000 MB"):
        load_square(tmp_path / "big.jpg", SIZE)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "no such file"),
        (lambda cat: b"", "empty"),
        (lambda cat: b"a shopping list", "not a JPEG"),
        (lambda cat: encoded(cat, "EPS"), "not a JPEG"),
        (lambda cat: encoded(cat, "JPEG")[:1500], "damaged"),
        (lambda cat: encoded(cat, "PNG")[:1500], "damaged"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(cat, tmp_path, content, cause):
    if content:
        (tmp_path / "坏.jpg").write_bytes(content(cat))
    with pytest.raises(PhotoError, match=rf"坏\.jpg: .*{cause}"):
        load_square(tmp_path / "坏.jpg", SIZE)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "BMP", "TIFF", "GIF"])
def test_random_damage_gives_a_photo_or_a_one_line_error(cat, kind):
    rng, whole = random.Random(0), encoded(cat, kind)
    for _ in range(25):
        data = bytearray(whole[: rng.choice([len(whole), rng.randrange(1, len(whole))])])
        data[rng.randrange(min(len(data), 200))] = rng.randrange(256)
        try:
            message = f"{load_square(data, SIZE).size}"
        except PhotoError as error:
            message = str(error)
        assert len(message.splitlines()) == 1


def test_heic_without_the_extra_names_it(cat, monkeypatch):
    data = encoded(cat, "HEIF")
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    with pytest.raises(PhotoError, match=r"seesay\[heic\]"):
        load_square(data, SIZE)


@pytest.mark.parametrize("array", [np.zeros((8, 8, 3)), np.zeros((8, 8, 4), np.uint8), np.zeros((3, 8, 8), np.uint8)])
def test_an_array_that_is_not_uint8_rgb_is_refused(array):
    with pytest.raises(PhotoError, match="uint8 RGB"):
        load_square(array, SIZE)


def test_pixels_are_normalised_and_laid_out_as_declared():
    photo = np.full((5, 9, 3), (255, 0, 51), np.uint8)
    first = load_pixels(photo, Preprocessing(4, (0.5, 0.5, 0.1), (0.5, 0.25, 0.1)))
    last = load_pixels(photo, Preprocessing(4, (0.5, 0.5, 0.1), (0.5, 0.25, 0.1), "NHWC"))
    assert (first.shape, first.dtype, last.shape) == ((1, 3, 4, 4), np.float32, (1, 4, 4, 3))
    assert first[0, :, 0, 0] == pytest.approx([1, -2, 1])
    assert last[0, 0, 0] == pytest.approx([1, -2, 1])


def test_the_jpeg_pass_is_a_resize_a_jpeg_and_a_resize(cat):
    pixels = load_pixels(cat, Preprocessing(48, (0, 0, 0), (1, 1, 1), "NHWC", JpegPass(64, 75)))
    expected = Image.open(io.BytesIO(encoded(cat.resize((64, 64)), "JPEG", quality=75))).resize((48, 48))
    assert np.array_equal(np.round(pixels[0] * 255), expected)


@pytest.mark.parametrize(("size", "decoded"), [(126, (320, 240)), (168, (640, 480))])
def test_a_cameras_frame_is_decoded_at_half_scale_for_a_small_encoder(cat, size, decoded):
    photo = decode(encoded(cat.resize((640, 480)), "JPEG"), Preprocessing(size).least_side)
    assert (photo.image.size, photo.size) == (decoded, (640, 480))
