import pytest
from PIL import Image, ImageDraw

from seesay.layout import lay_out
from seesay.photo.loading import decode
from seesay.readers.findings import Line, Print
from seesay.readers.print.ticks import TickBoxes
from seesay.wording.blocks import say_blocks

STROKES = {
    "empty": [],
    "tick": [[(4, 12), (10, 20), (28, -5)]],
    "cross": [[(0, 0), (24, 24)], [(24, 0), (0, 24)]],
}


def said(boxes, lines):
    """A box is (left, top, mark), and a line (text, left, top, width)."""
    sheet = Image.new("RGB", (500, 220), (230, 228, 220))
    draw = ImageDraw.Draw(sheet)
    for x, y, mark in boxes:
        if mark == "ring":
            draw.ellipse([x, y, x + 24, y + 24], outline="black", width=2)
            continue
        draw.rectangle([x, y, x + 24, y + 24], outline="black", width=2)
        for stroke in STROKES[mark]:
            draw.line([(x + across, y + down) for across, down in stroke], "navy", 2)
    found = [Line(text, 1.0, ((x, y), (x + w, y), (x + w, y + 36), (x, y + 36))) for text, x, y, w in lines]
    printed = TickBoxes(decode(sheet, 224)).added_to(Print(sheet.size, tuple(found)))
    return [passage.text for passage in say_blocks(lay_out(printed.lines), "en")]


@pytest.mark.parametrize("mark", ["tick", "cross"])
def test_a_box_is_ticked_or_not_whether_or_not_the_recogniser_saw_it(mark):
    boxes = [(30, 26, "empty"), (30, 76, mark), (30, 126, mark)]
    lines = [("□Aspirin", 26, 20, 150), ("Peanuts", 70, 70, 120), ("Milk", 26, 120, 110)]
    assert said(boxes, lines) == ["Aspirin: not ticked", "Peanuts: ticked", "Milk: ticked"]


def test_a_dropped_box_goes_back_between_its_words():
    boxes, lines = [(150, 26, "empty"), (250, 26, "tick")], [("Smoker? □Yes No", 20, 20, 310), ("Name", 20, 150, 80)]
    assert said(boxes, lines)[0] == "Smoker? Yes: not ticked; No: ticked"


def test_boxes_in_columns_are_said_with_their_headings():
    lines = [("Yes", 290, 20, 50), ("No", 400, 20, 40), ("Asthma", 20, 70, 110)]
    assert said([(300, 76, "empty"), (405, 76, "cross")], lines)[1] == "Asthma, Yes: not ticked, No: ticked"


def test_rings_logos_and_square_characters_are_no_boxes():
    lines = [("Aspirin", 70, 20, 110), ("进口食品", 70, 120, 120)]
    assert said([(30, 26, "ring"), (200, 26, "cross"), (102, 126, "empty")], lines) == ["Aspirin", "进口食品"]
