"""Draw the browser tests' documents in a folder, and write what Python reads in them to documents.json."""

import runpy
import sys
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from seesay import Captioner
from seesay.records import write_json

_PDFS = runpy.run_path(str(Path(__file__).parents[3] / "tests/pdfs.py"))
pdf, text_at = _PDFS["pdf"], _PDFS["text_at"]


def sheet(text: str, height: int = 100, left: int = 20) -> Image.Image:
    page = Image.new("L", (300, height), 255)
    ImageDraw.Draw(page).text((left, 30), text, 0, ImageFont.load_default(26), spacing=22)
    return page


def draw(folder: Path) -> None:
    rows = [(80, "Ground coffee", "5.48"), (60, "Amount due", "12.27")]
    bill = "".join(text_at(20, y, item) + text_at(170, y, price) for y, item, price in rows)
    (folder / "text.pdf").write_bytes(pdf([text_at(20, 80, "Dear member, this is your bill."), bill]))
    (folder / "locked.pdf").write_bytes(pdf([bill], locked=True))
    (folder / "cut.pdf").write_bytes(pdf([bill])[:60])
    first, second = (sheet(text).point(lambda level: 255 * (level > 128), "1") for text in ("Dear member", "Due 469"))
    first.save(folder / "fax.tif", save_all=True, append_images=[second], compression="group4")
    first.save(folder / "scan.pdf", save_all=True, append_images=[second], resolution=288)
    form = sheet("Aspirin\nPeanuts", 150, 80)
    for top in (35, 82):
        ImageDraw.Draw(form).rectangle([30, top, 52, top + 22], outline=0, width=2)
    ImageDraw.Draw(form).line([34, 92, 40, 100, 57, 77], 0, 3)
    form.save(folder / "form.png")


if __name__ == "__main__":
    draw(folder := Path(sys.argv[1]))
    captioner = Captioner.load(threads=1)
    names = ("text.pdf", "fax.tif", "scan.pdf", "form.png")
    write_json(folder / "documents.json", {name: captioner.read(folder / name) for name in names})
