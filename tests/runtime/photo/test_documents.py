"""PDFs and TIFFs of many pages, from the file to what is said."""

import io
from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageFont

from pdfs import pdf, text_at
from seesay import Captioner, PhotoError
from seesay.photo.documents import Document

BUNDLE = Path(__file__).parents[2] / "released" / "format-1" / "bundle"
BILL = "".join(
    text_at(20, y, item) + text_at(170, y, price)
    for y, item, price in [(80, "Ground coffee", "5.48"), (60, "Amount due", "12.27")]
)
LETTER = [text_at(20, 80, "Dear member, this is your bill."), BILL, text_at(20, 80, "Please pay within ten days.")]


@pytest.fixture(scope="module")
def captioner():
    return Captioner.load(BUNDLE, threads=1)


def scans(format, texts=("Dear member", "Amount due 469.00"), **options):
    pages = [Image.new("L", (240, 90), 255) for _ in texts]
    for page, text in zip(pages, texts, strict=True):
        ImageDraw.Draw(page).text((20, 30), text, 0, ImageFont.load_default(20))
    pages[0].save(file := io.BytesIO(), format, save_all=True, append_images=pages[1:], **options)
    return file.getvalue()


def real_text(file):
    return [line.text for line in Document(file).page(1, 224).text.lines]


def test_real_text_is_said_page_by_page_and_each_passage_is_given_once_before_the_next_page(captioner):
    events = []
    result = captioner.read(
        pdf(LETTER), on_passages=lambda new: events.extend(x.text for x in new), on_page=lambda *at: events.append(at)
    )
    assert events == [
        *[(1, 3), "This file has 3 pages.", "Page 1.", "Dear member, this is your bill."],
        *[(2, 3), "Page 2.", "Ground coffee, 5.48", "Amount due, 12.27"],
        *[(3, 3), "Page 3.", "Please pay within ten days."],
    ]
    assert (result.status, [line["page"] for line in result.lines]) == ("ok", [1, 2, 2, 2, 2, 3])
    assert result.blocks[2] == {"kind": "row", "text": "Amount due, 12.27", "page": 2}


@pytest.mark.parametrize("turn", [90, 180, 270])
def test_a_turned_page_has_the_same_rows_and_its_boxes_are_on_its_print(captioner, turn):
    file = pdf([BILL], f"/Rotate {turn}")
    result, picture = captioner.read(file), Document(file).page(1, 224).image.convert("L")
    assert result.text == "It says:\nGround coffee, 5.48;\nAmount due, 12.27."
    for line in result.lines:
        ImageDraw.Draw(picture).polygon([tuple(corner) for corner in line["box"]], 255)
    assert picture.getextrema() == (255, 255)


def test_a_raised_digit_stays_raised_and_hidden_text_is_not_trusted():
    assert real_text(pdf(["BT /F 12 Tf 20 80 Td (Count 10) Tj /F 8 Tf 5 Ts (8) Tj ET"])) == ["Count 10⁸"]
    assert real_text(pdf(["3 Tr " + BILL])) == []
    assert real_text(pdf([text_at(20, 80, "Seen") + text_at(20, 500, "Off the page")])) == ["Seen"]


@pytest.mark.parametrize(("format", "options"), [("TIFF", {}), ("PDF", {"resolution": 288})])
def test_every_scanned_page_is_read(captioner, format, options):
    said = "This file has 3 pages. Page 1. Dear member.\nI found no text on page 2.\nPage 3. Amount due 469.00."
    assert captioner.read(scans(format, ["Dear member", "", "Amount due 469.00"], **options)).text == said


def test_a_description_says_how_many_pages_there_are(captioner):
    for file in (pdf(LETTER[:2]), scans("TIFF")):
        assert captioner.caption(file, read="never").text.startswith("This file has 2 pages. This is the first. ")


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (pdf(LETTER, locked=True), "locked with a password"),
        (pdf(LETTER)[:60], "the PDF is damaged"),
        (pdf([""] * 1001), "1001 pages, and the limit is 1000"),
        (scans("TIFF")[:22000], "damaged"),
    ],
    ids=["locked", "cut", "long", "cut TIFF"],
)
def test_a_file_that_cannot_be_read_gets_its_cause(captioner, tmp_path, file, cause):
    (path := tmp_path / "letter").write_bytes(file)
    with pytest.raises(PhotoError, match=f"letter: .*{cause}"):
        captioner.read(path)


def test_pages_are_chosen_and_a_row_is_a_line_of_the_output(seesay, tmp_path):
    def read(pages):
        return seesay("read", "-", "--model", BUNDLE, "--pages", pages, stdin=pdf(LETTER))

    rows = ["This file has 3 pages.", "Page 2.", "Ground coffee, 5.48;", "Amount due, 12.27."]
    assert read("2").out == rows
    assert read("2-9").out == read("3, 2").out == read("2-").out == [*rows, "Page 3. Please pay within ten days."]
    assert (read("4").status, read("4").err) == (1, ["seesay: stdin: there is no such page; the last is page 3"])
    for bad in ("0", "3-2", "a", "1,,2"):
        with pytest.raises(SystemExit, match="2"):
            read(bad)


def test_reading_a_folder_takes_in_its_pdfs(seesay, tmp_path):
    (tmp_path / "a.PDF").write_bytes(pdf(LETTER[:1]))
    assert seesay("read", tmp_path, "--model", BUNDLE).out[0].endswith("It says: Dear member, this is your bill.")
