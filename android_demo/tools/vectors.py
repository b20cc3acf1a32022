"""Write what Python makes of the app's own bundle, for the Java port to match. conformance/ has all that needs none.

Pictures are PNG, so that both see the same pixels.
"""

import argparse
import io
import random
from dataclasses import asdict
from pathlib import Path

import numpy as np
import skimage.data
import zxingcpp
from PIL import ExifTags, Image

from seesay import Captioner
from seesay.bench import PHOTO, bench
from seesay.bundle import Bundle, open_bundle
from seesay.photo.loading import VIEW_SIZE, load_square
from seesay.records import write_json

_SAMPLES = ("chelsea", "coffee", "rocket", "astronaut", "camera", "coins", "immunohistochemistry", "page", "clock")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bundle", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--photos", type=Path, help="caption 100 of this folder's photos, not scikit-image's")
    arguments = parser.parse_args()
    bundle, out = open_bundle(arguments.bundle), arguments.out
    out.mkdir(parents=True, exist_ok=True)
    photos: list[Image.Image]
    if arguments.photos:
        files = sorted(arguments.photos.iterdir())
        photos = [Image.open(file) for file in random.Random(0).sample(files, min(100, len(files)))]
    else:
        photos = [Image.fromarray(getattr(skimage.data, name)()) for name in _SAMPLES]
        photos += [photos[0].transpose(Image.Transpose.ROTATE_90), Image.new("L", (9, 9))]
    cat = Image.open(PHOTO)
    report = asdict(bench(bundle, PHOTO, bundle.language(), None, [1], 1))
    # The app reads no print.
    del report["results"][0]["reading_ms"]
    write_json(out / "vectors.json", {"captions": _captions(bundle, photos, out), "bench": report})
    _write_jpeg_pass(cat, out)
    _write_app_photos(cat, out)


def _save(image: Image.Image, out: Path, name: str) -> str:
    Image.fromarray(np.asarray(image.convert("RGB"))).save(out / f"{name}.png", compress_level=1)
    return f"{name}.png"


def _write_jpeg_pass(photo: Image.Image, out: Path) -> None:
    square, jpeg = load_square(photo, VIEW_SIZE), io.BytesIO()
    square.save(jpeg, "JPEG", quality=75, subsampling="4:2:0")
    _save(square, out, "before-jpeg")
    _save(Image.open(jpeg), out, "after-jpeg")


def _captions(bundle: Bundle, photos: list[Image.Image], out: Path) -> dict[str, list[dict[str, object]]]:
    captioner = Captioner(bundle, 1)
    files = [_save(photo, out, f"photo-{number}") for number, photo in enumerate(photos)]
    return {
        lang: [{"file": file, **asdict(captioner.caption(out / file, lang, read="never"))} for file in files]
        for lang in captioner.languages
    }


def _write_app_photos(photo: Image.Image, out: Path) -> None:
    """Files as a camera or a gallery hands them over."""
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    photo.resize((1000, 750)).transpose(Image.Transpose.ROTATE_90).save(out / "sideways.jpg", exif=exif)
    Image.new("RGB", photo.size).save(out / "black.jpg")
    code = zxingcpp.create_barcode("https://example.org/menu", zxingcpp.BarcodeFormat.QRCode).to_image(scale=6)
    labelled = photo.resize((1440, 1080))
    labelled.paste(Image.fromarray(np.asarray(code)), (900, 200))
    labelled.save(out / "code.jpg")
    art = Image.new("RGBA", (4, 4))
    art.putpixel((0, 0), (0, 0, 0, 255))
    art.save(out / "transparent.png")


if __name__ == "__main__":
    main()
