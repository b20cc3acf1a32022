import math
from random import Random

import pytest

from conformance.writers.layout import PAGES, VIEWS, grid, on_a_tin, seen, tilted, turned
from seesay.layout import in_reading_order, lay_out
from seesay.readers.findings import Findings, Line, Print
from seesay.request import Request
from seesay.wording.compose import compose

# Each layout lists (text, left, top, width) in reading order. A line is 20 tall.
LAYOUTS = {
    "a page": [("words", 0, 24 * row, 600 - 70 * (row % 3)) for row in range(12)],
    "columns between a heading and a footer": [
        ("heading", 100, 0, 500),
        *[("words that run on", left, 40 + 24 * row, 300 - 40 * (row % 2)) for left in (0, 350) for row in range(5)],
        ("footer", 50, 180, 500),
    ],
    "three columns out of step": [
        ("words that run on", 250 * column, 9 * column + 24 * row, 220) for column in range(3) for row in range(4)
    ],
    "a receipt": [cell for row in range(6) for cell in [("milk", 0, 24 * row, 200), ("2.50", 350, 24 * row + 3, 50)]],
    "drugs beside their doses": [
        cell for row in range(4) for cell in [("Aspirin", 0, 24 * row, 160), ("2 twice a day", 200, 24 * row, 170)]
    ],
    "a chat": [("words", 300 * (row % 2), 50 * row, 250) for row in range(8)],
}


def placed(text, left, top, width, degrees):
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    corners = [(left, top), (left + width, top), (left + width, top + 20), (left, top + 20)]
    return Line(text, 1.0, tuple((round(x * cos - y * sin), round(x * sin + y * cos)) for x, y in corners))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_order_holds_however_the_page_lies(layout):
    for degrees in (0, 4, -9, 30, 90, 183, 270):
        lines = [placed(*cell, degrees) for cell in LAYOUTS[layout]]
        assert in_reading_order(Random(degrees).sample(lines, len(lines))) == lines, degrees


def test_no_line_is_ever_lost_or_repeated():
    rng = Random(0)
    for count in range(40):
        lines = [placed("a" * at, 200 * rng.randrange(4), rng.randrange(200), 180, 0) for at in range(count)]
        assert sorted(in_reading_order(lines), key=lambda line: line.text) == lines


def answer(lines, lang="en"):
    return compose(Findings(print=Print((1000, 1000), tuple(lines))), Request("read", lang))


PROSE = "Your parcel is ready and will be kept at the branch for a week from the day of this letter to you."
SAID = {
    "a receipt": "Ground coffee, 5.48;\nEggs, 2.17;\nMild cheddar, 1.83;\nBread, 2.79;\nTOTAL, 12.27;\nCASH, 20.00.",
    "a table of words": "Take one tablet;\nChildren 6 to 12, Take half;\nChildren under 6, Do not give.",
    "cells that wrap": "over twelve, take two tablets with water after food;\nYounger children, ask your doctor.",
    "empty cells": "Medicine, Morning, Noon, Night;\nMirodene, Morning: 1;\nAltrovan, Night: 2.",
    "a blank corner": "Total fat, per 100 g: 3.6 g;\nSugars, per 100 g: 1.4 g, per slice: 0.6 g.",
    "two columns": f"Notice to all our customers;\n{PROSE}\n{PROSE}",
    "a form": "Penicillin: not ticked;\nPeanuts: ticked;\nSmoker? Yes: not ticked; No: ticked.",
    "boxes": "Gout: ticked, Yes: not ticked, No: ticked;\nTotal, 12.",
    "a list": "Do Not Swallow; 1. Shake well; 2. Dose 1; 500 mg.",
    "unread lines": "(some lines that I can't read); take with alcohol;\nTotal, (unreadable).",
    "scraps": "2030; (some lines that I can't read); 18:47 (unclear); (unreadable);\nNet weight, (unreadable).",
    "a heading under columns": "Bring it back within a month of buying.",
    "a ragged column": f"{PROSE}\n{PROSE}",
    "Chinese": "用温水送服，每日三次。\n成人, 每次两片;\n儿童, 每次一片.",
}


@pytest.mark.parametrize("page", PAGES)
def test_a_page_is_said_the_same_from_every_side(page):
    for view in [*VIEWS.values(), tilted(-20, 20), on_a_tin(-40)]:
        assert answer(seen(PAGES[page], view)).text.endswith(SAID[page])


@pytest.mark.parametrize("view", ["flat", "turned", "aside"])
def test_a_short_heading_under_two_columns_follows_both(view):
    blocks = lay_out(tuple(seen(PAGES["a heading under columns"], VIEWS[view])))
    assert [block.text for block in blocks[:3]] == [PROSE, PROSE, "Returns"]


def test_blocks_have_their_kinds():
    kinds = {name: [block.kind for block in lay_out(tuple(seen(page, turned(0))))] for name, page in PAGES.items()}
    assert kinds["two columns"] == ["heading", "paragraph", "paragraph"]
    assert kinds["unread lines"] == ["paragraph", "unread", "paragraph", "row"]


def test_short_level_boxes_are_paired_by_count_and_doubted_when_that_cannot_tell():
    def staggered(rows, drop):
        return answer(seen(grid([0], rows, 28) + grid([400], ["1.10", "2.20", "3.30"], 28, drop), turned(0)))

    sure = staggered(["Tea", "Jam", "Oil"], 18)
    assert (sure.status, sure.text) == ("ok", "It says:\nTea, 1.10;\nJam, 2.20;\nOil, 3.30.")
    between = staggered(["Tea", "Jam", "Oil", "Ham"], 14)
    assert between.status == "unsure"
    assert "(these may not belong together)" in between.text


def test_a_value_under_no_heading_is_doubted():
    table = grid([0, 200, 400], ["Medicine|Noon|Night"]) + grid([0, 360], ["Mirodene|1"], top=36)
    assert answer(seen(table, turned(0))).text.endswith("Mirodene, Noon: 1 (these may not belong together).")


def test_boxes_with_no_area_are_laid_out():
    lines = (Line("a", 1.0, ((5, 5),) * 4), Line("b", 1.0, ((5, 5), (5, 5), (5, 9), (5, 9))))
    assert set(in_reading_order(lines)) == set(lines)
