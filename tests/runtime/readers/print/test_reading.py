"""The real networks, on small pictures."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import zxingcpp
from PIL import Image, ImageDraw, ImageFont

from seesay import Captioner, SeesayError
from seesay.readers import barcodes, extra
from seesay.readers.findings import Code
from seesay.readers.print.boxes import find_boxes
from seesay.readers.print.detection import _tiles
from seesay.readers.print.networks import Networks
from tiny import encoded

# A tiny model that never hedges.
BUNDLE = Path(__file__).parents[3] / "released" / "format-1" / "bundle"
DOSE = ["Take 2.5 mg daily", "with cold water"]


def printed(lines=DOSE, size=(240, 130), paper="white", ink="black", at=(20, 30)):
    sheet = Image.new("RGB", size, paper)
    ImageDraw.Draw(sheet).text(at, "\n".join(lines), ink, ImageFont.load_default(20), spacing=10)
    return sheet


def coded(text, kind=zxingcpp.BarcodeFormat.QRCode):
    return Image.fromarray(np.asarray(zxingcpp.create_barcode(text, kind).to_image(scale=3))).convert("RGB")


def texts(result):
    return [line["text"] for line in result.lines]


@pytest.fixture(scope="module")
def captioner():
    return Captioner.load(BUNDLE, threads=1)


@pytest.fixture
def label(photos):
    cat = photos["cat"].copy()
    cat.paste(printed(["Basil leaves"], (130, 36), at=(8, 5)), (10, 250))
    return cat


@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
def test_print_is_read_at_every_turn(captioner, degrees):
    result = captioner.read(printed().rotate(degrees, expand=True))
    assert (texts(result), result.turned, result.status) == (DOSE, degrees, "ok")
    # The first corner is the print's own top left.
    corner = {0: (20, 32), 90: (32, 220), 180: (220, 98), 270: (98, 20)}[degrees]
    assert result.lines[0]["box"][0] == pytest.approx(corner, abs=8)


@pytest.mark.parametrize(("paper", "ink"), [("#fcfcfc", "#ececec"), ("black", "#303030")])
def test_faint_print_is_read_in_place_of_advice(captioner, paper, ink):
    result = captioner.caption(printed(paper=paper, ink=ink))
    assert (result.status, result.reason) == ("ok", None)
    assert result.text.endswith(". It says: Take 2.5 mg daily with cold water.")
    assert result.caption not in result.text


@pytest.mark.parametrize("text", ["908", "6", "Pay 1,000.50 before Friday"])
def test_a_strip_with_no_margin_is_read_and_not_flipped(captioner, text):
    strip = printed([text], (300, 80), "black", "white")
    assert texts(captioner.read(strip.crop(strip.getbbox()))) == [text]


def test_a_line_across_two_tiles_of_a_long_screenshot_is_read_once(captioner):
    sheet = Image.new("RGB", (130, 800), "white")
    words = {top: f"Row {top}" for top in (10, 255, 520, 770)}
    for top, text in words.items():
        sheet.paste(printed([text], (130, 26), at=(10, 0)), (0, top))
    assert texts(captioner.read(sheet)) == list(words.values())


def test_a_picture_too_long_for_the_scanner_is_read(captioner):
    strip = Image.new("RGB", (66000, 200), "white")
    strip.paste(printed(["Gate 42"]), (64000, 0))
    strip.paste(coded("far").resize((174, 174), Image.Resampling.NEAREST), (65000, 10))
    result = captioner.read(strip)
    assert (texts(result), [code["text"] for code in result.codes]) == (["Gate 42"], ["far"])


def test_tiles_answer_for_each_pixel_once():
    for length in (1, 799, 800, 801, 1537, 15000):
        pixels = np.arange(length)
        assert np.array_equal(np.concatenate([pixels[span][own] for span, own in _tiles(length)]), pixels)
        assert max(len(pixels[span]) for span, _ in _tiles(length)) <= 800


def test_overlapping_pieces_of_a_line_are_joined_and_its_neighbours_are_not():
    likelihood = np.zeros((120, 400), np.uint8)
    likelihood[20:40, 20:150] = likelihood[20:40, 158:300] = likelihood[60:80, 20:300] = 255
    assert [round(box[1, 0] - box[0, 0], -2) for box in find_boxes(likelihood)] == [300, 300]


def test_a_label_follows_the_description_which_is_told_first(captioner, label):
    early = []
    plain, result = captioner.caption(label, read="never"), captioner.caption(label, on_description=early.append)
    assert (plain.lines, plain.codes, result.codes, result.caption) == (None, None, [], plain.caption)
    assert (early, result.text) == ([plain.text], f"{plain.text} It says: Basil leaves.")


def test_a_photo_with_no_print_costs_one_small_look(captioner, photos, monkeypatch):
    looks, likelihood = [], Networks.likelihood
    monkeypatch.setattr(Networks, "likelihood", lambda *given: looks.append(given[1].shape) or likelihood(*given))
    assert captioner.caption(photos["coffee"].resize((1200, 900))).lines == []
    assert looks == [(320, 427, 3)]


def test_boxes_are_in_the_whole_photos_pixels(captioner):
    big = printed(["Basil leaves"], (160, 160), at=(20, 70)).resize((2880, 2880))
    [line] = captioner.caption(encoded(big, "JPEG")).lines
    assert line["box"][2] == pytest.approx((18 * 130, 18 * 92), abs=18 * 6)


def test_codes_are_read_as_they_are_printed(captioner):
    sheet = Image.new("RGB", (500, 260), "white")
    sheet.paste(coded("https://example.org/a/b"), (10, 10))
    sheet.paste(coded("036000291452", zxingcpp.BarcodeFormat.UPCA), (150, 40))
    result = captioner.read(sheet, only_codes=True)
    assert sorted(result.codes, key=str) == [
        {"format": "QR Code", "text": "https://example.org/a/b"},
        {"format": "UPC-A", "text": "036000291452"},
    ]
    assert result.lines is None


def test_of_two_numbers_from_one_barcode_only_the_one_read_again_is_kept(monkeypatch):
    right, wrong = Code("EAN-13", "4006381333931"), Code("EAN-13", "7104381333931")
    scans = iter([({wrong: 0.1, right: 0.1}, {wrong, right}), ({right: 0.1}, set())])
    monkeypatch.setattr(barcodes, "_scan", lambda grey: next(scans))
    assert list(barcodes.read_codes(printed())) == [right]


def test_the_read_command_tells_each_input(seesay, tmp_path):
    coded("WIFI:S:Cafe;P:hunter2;;").save(tmp_path / "a.png")
    Image.new("RGB", (1, 1), "red").save(tmp_path / "b.png")
    outcome = seesay("read", tmp_path, "absent.png", "-", "--json", "--lang", "zh", stdin=encoded(printed()))
    wifi, empty, absent, dose = outcome.records
    assert (outcome.status, wifi["text"], absent["status"]) == (1, "二维码：无线网络 Cafe。", "error")
    assert (empty["status"], empty["lines"], empty["codes"], empty["colour"]) == ("unusable", [], [], "红色")
    assert (dose.keys(), dose["lines"][0].keys()) == (absent.keys(), {"text", "confidence", "box", "page"})
    assert "hunter2" in seesay("read", tmp_path / "a.png", "--passwords").out[0]


def test_speech_says_the_description_and_then_the_print_once_each(seesay, heard, label):
    [text] = seesay("caption", "-", "--model", BUNDLE, "--speak", stdin=encoded(label)).out
    assert heard() == [text.removesuffix(" It says: Basil leaves."), "It says: Basil leaves."]


def test_without_the_extra_captions_work_and_reading_names_it(captioner, label, monkeypatch):
    monkeypatch.setattr(extra, "can_read", lambda: False)
    assert captioner.caption(label).lines is None
    for attempt in (lambda: captioner.read(label), lambda: captioner.caption(label, read="always")):
        with pytest.raises(SeesayError, match=r"seesay\[read\]"):
            attempt()
    with pytest.raises(ValueError, match="read must be"):
        captioner.caption(label, read=True)


def test_importing_seesay_imports_none_of_the_extra():
    check = "import seesay.cli, sys; assert not {'cv2', 'zxingcpp', 'rapidocr'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
