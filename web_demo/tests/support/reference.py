"""Draw the browser tests' pictures in a folder, or write what Python says of them to said.json."""

import os
import sys
from pathlib import Path

import zxingcpp
from PIL import ExifTags, Image, ImageDraw, ImageFilter, ImageFont, ImageOps

from seesay import Captioner
from seesay.records import write_json

ROOT = Path(__file__).parents[3]
PHOTOS = [ROOT / "examples/cat.jpg", *sorted((ROOT / "export/seesay_export/verification/photos").glob("*.jpg"))]


def code(text: str, kind: zxingcpp.BarcodeFormat = zxingcpp.BarcodeFormat.QRCode) -> Image.Image:
    return Image.fromarray(zxingcpp.create_barcode(text, kind).to_image(scale=4)).convert("RGB")


def label(
    size: tuple[int, int] = (480, 320), paper: str | int = "white", mode: str = "RGB", text: str = "Basil leaves\n2.5 g"
) -> Image.Image:
    sheet = Image.new(mode, size, paper)
    ImageDraw.Draw(sheet).text((30, 20), text, "black", ImageFont.load_default(48), spacing=14)
    return sheet


def marked() -> Image.Image:
    """A blurred line, a fraction, a price crossed out, and glare on a digit."""
    sheet, font = Image.new("RGB", (320, 300), (205, 210, 220)), ImageFont.load_default
    ImageDraw.Draw(sheet).text((15, 55), "DO NOT", "black", font(34), anchor="ls")
    sheet = sheet.filter(ImageFilter.GaussianBlur(7))
    pen = ImageDraw.Draw(sheet)
    rows = [("Take", 15, 115, 36), ("1", 101, 103, 21), ("4", 119, 116, 21), ("tablet", 145, 115, 36)]
    for text, x, y, size in [*rows, ("$11.50", 15, 190, 32), ("Dose: 25 units", 15, 265, 32)]:
        pen.text((x, y), text, "black", font(size), anchor="ls")
    pen.line((105, 116, 126, 88), "black", 2)
    pen.line((12, 179, 122, 179), "black", 3)
    left = 15 + font(32).getlength("Dose: ")
    pen.rectangle((left - 4, 230, left + 18, 277), "white")
    return sheet


def draw(folder: Path) -> None:
    packet = label()
    packet.paste(code("https://example.org/basil?from=jar"), (300, 150))
    packet.save(folder / "label.png")
    ImageOps.mirror(marked()).save(folder / "marked.png")
    label((330, 900), text="\n".join(f"Shelf {row}" for row in range(14))).save(folder / "long.png")
    label((320, 160), 0, "RGBA").save(folder / "transparent.png")
    label((560, 160), text="Best before\n4 March 2027").save(folder / "date.png")
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    label((320, 160)).rotate(90, expand=True).save(folder / "exif.jpg", exif=exif, quality=95)
    label((320, 160)).rotate(90, expand=True).save(folder / "sideways.png")
    code("4006381333931", zxingcpp.BarcodeFormat.EAN13).save(folder / "barcode.png")
    code("<img src=x onerror=alert(1)> [[rate 900]] $& 你好世界").save(folder / "markup.png")
    code("WIFI:S:Home;T:WPA;P:hunter2;;").save(folder / "wifi.png")
    Image.new("RGB", (160, 120), (4, 4, 4)).save(folder / "dark.png")
    Image.new("RGB", (160, 120), (30, 60, 200)).save(folder / "blue.png")
    Image.new("1", (12000, 10000)).save(folder / "120-megapixels.png")
    (folder / "notes.jpg").write_text("These are notes, and no photo.")
    (folder / "cut.jpg").write_bytes(PHOTOS[0].read_bytes()[:9000])
    (folder / "photo.heic").write_bytes(b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(100))
    for index, file in enumerate(PHOTOS):
        photo = Image.open(file).convert("RGB")
        photo.save(folder / f"photo-{2 * index}.jpg", quality=90)
        ImageOps.mirror(photo).save(folder / f"photo-{2 * index + 1}.webp", quality=90)
    cat = Image.open(PHOTOS[0])
    cat.resize((8000, 6000), Image.Resampling.NEAREST).save(folder / "48-megapixels.jpg")
    scene = cat.resize((640, 480))
    scene.paste(label((330, 150)).crop((0, 0, 330, 85)), (290, 370))
    scene.save(folder / "scene.png")
    write_film(scene, folder / "camera.y4m")


def write_film(still: Image.Image, path: Path) -> None:
    """One frame, which Chromium's fake camera repeats. Video's levels run from 16 to 235."""
    luma, *chroma = still.convert("YCbCr").split()
    planes = [luma.point(lambda level: 16 + level * 219 // 255), *(plane.reduce(2) for plane in chroma)]
    head = f"YUV4MPEG2 W{still.width} H{still.height} F5:1 C420jpeg\nFRAME\n"
    path.write_bytes(head.encode() + b"".join(plane.tobytes() for plane in planes))


def say(folder: Path) -> None:
    captioner = Captioner.load(os.environ.get("SEESAY_BUNDLE") or None, threads=1)
    said = {}
    for name in ("label.png", "transparent.png", "barcode.png", "dark.png", "blue.png", "scene.png"):
        said[f"describe {name}"] = captioner.caption(folder / name)
    for name in (
        "label.png",
        "sideways.png",
        "exif.jpg",
        "marked.png",
        "long.png",
        "markup.png",
        "wifi.png",
        "scene.png",
    ):
        said[f"read {name}"] = captioner.read(folder / name)
    said["describe zh label.png"] = captioner.caption(folder / "label.png", "zh")
    for file in [*folder.glob("photo-*"), folder / "48-megapixels.jpg"]:
        for lang in captioner.languages:
            said[f"{lang} {file.name}"] = captioner.caption(file, lang, read="never")
    write_json(folder / "said.json", said)


if __name__ == "__main__":
    {"draw": draw, "say": say}[sys.argv[1]](Path(sys.argv[2]))
