"""The second checks, with the real networks on small drawn labels."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps

from seesay.photo.loading import decode
from seesay.readers.findings import Code, Line
from seesay.readers.print.boxes import cut_strip
from seesay.readers.print.code_digits import without_code_digits
from seesay.readers.print.ink import Ink
from seesay.readers.print.lookalikes import with_letters, with_rn, without_lookalikes
from seesay.readers.print.marks import crossed_out, has_worn_twin, may_hide_cents, with_raised
from seesay.readers.print.networks import Character, Networks
from seesay.readers.print.passes import Passes
from seesay.readers.print.recognition import Recognised
from seesay.wording.print import is_doubtful, say_line

PAPER = (205, 210, 220)
UNREAD = "(a line that I can't read)"
networks = cache(lambda: Networks(1))
font = ImageFont.load_default


def label(*pieces, size=(260, 100)):
    """Each piece is a text, where its left and its baseline are, and its size."""
    sheet = Image.new("RGB", size, PAPER)
    for text, x, y, points in pieces:
        ImageDraw.Draw(sheet).text((x, y), text, "black", font(points), anchor="ls")
    return sheet


def steps(sheet):
    return list(Passes(networks(), decode(sheet, 224)).finish(thorough=True))


def said(sheet):
    return [say_line(line, "en") for line in sorted(steps(sheet)[-1].lines, key=lambda line: line.middle[1] // 20)]


def line(text, left=0, width=200, **fields):
    return replace(Line(text, 1.0, ((left, 0), (left + width, 0), (left + width, 20), (left, 20))), **fields)


@pytest.mark.parametrize(("above", "below", "sign"), [("1", "4", "¼"), ("3", "4", "¾"), ("1", "8", "⅛")])
def test_a_fraction_is_read_by_its_halves(above, below, sign):
    sheet = label(("Take", 15, 65, 36), (above, 101, 53, 21), (below, 119, 66, 21), ("tablet", 145, 65, 36))
    ImageDraw.Draw(sheet).line((105, 66, 126, 38), "black", 2)
    assert said(sheet) == [f"Take {sign} tablet"]


def test_raised_cents_get_their_point():
    assert said(label(("$4", 50, 85, 80), ("99", 145, 55, 38), size=(240, 120))) == ["$4.99"]


def test_raised_cents_are_seen_beside_a_dark_edge():
    strip = label(("34", 12, 58, 60), ("90", 82, 38, 32), size=(125, 72))
    for top in (0, 67):
        strip.paste((40, 40, 40), (0, top, 125, top + 5))
    read = [Character(digit, 1.0, place) for digit, place in zip("3490", (0.22, 0.5, 0.72, 0.88), strict=True)]
    assert "".join(one.text for one in with_raised(read, Ink(np.asarray(strip)))) == "34.90"


def test_a_whole_number_whose_last_digits_run_into_a_frame_may_have_cents():
    strip = label(("3490", 12, 55, 50), size=(140, 72))
    read = [Character(digit, 1.0, 0.18 + 0.21 * at) for at, digit in enumerate("3490")]
    assert not may_hide_cents(read, Ink(np.asarray(strip)))
    ImageDraw.Draw(strip).line((72, 0, 125, 72), "black", 8)
    ImageDraw.Draw(strip).line((72, 36, 125, 36), "black", 4)
    assert may_hide_cents(read, Ink(np.asarray(strip)))


def test_a_lone_5_in_pieces_may_be_a_worn_s():
    strip, read = label(("5", 15, 58, 60), size=(64, 72)), [Character("5", 1.0, 0.5)]
    assert not has_worn_twin(read, Ink(np.asarray(strip)))
    strip.paste(PAPER, (0, 40, 64, 44))
    assert has_worn_twin(read, Ink(np.asarray(strip)))


def test_a_time_with_a_point_is_in_doubt():
    assert said(label(("16:32.00", 20, 40, 18), size=(260, 260))) == ["16:32.00 (unclear)"]


def test_a_letter_that_was_placed_on_its_neighbour_was_not_skipped():
    ink = Ink(np.asarray(label(("a o n", 15, 58, 70), size=(190, 72))))
    first, _, third = (glyph.x / ink.width for glyph in ink.glyphs)
    ends = [Character("a", 1.0, first), Character("n", 1.0, third)]
    assert ink.unexplained(ends) == [ink.glyphs[1]]
    ink.size *= 1.3
    assert ink.unexplained([ends[0], Character("o", 1.0, third - 0.05), ends[1]]) == []


@pytest.mark.parametrize(
    ("read", "twin", "mended"),
    [("S1ip", 0.3, "Slip"), ("0live", 0.3, "Olive"), ("S1ip", 0.0, "S1ip"), ("Take1 10mg 0kg", 0.3, "Take1 10mg 0kg")],
)
def test_a_digit_inside_a_word_is_a_letter_only_if_the_recogniser_wavered(read, twin, mended):
    characters = [Character(one, 0.7, 0.5, twin=twin) for one in read]
    assert "".join(one.text for one in with_letters(characters)) == mended


def test_one_large_digit_needs_no_other_print_but_a_ring_or_a_post_does():
    alone = [digit for digit in "017" if Recognised(None, [Character(digit, 0.985, 0.5)]).stands_alone]
    assert alone == ["7"]


def test_a_price_with_a_stroke_through_it_is_crossed_out():
    sheet = label(("$11.50", 15, 60, 32), ("$6.95", 150, 60, 32))
    ImageDraw.Draw(sheet).line((12, 49, 122, 49), "black", 3)
    assert said(sheet) == ["$11.50 (crossed out)", "$6.95"]


@pytest.mark.parametrize(("width", "is_struck"), [(30, False), (24, True)])
def test_letters_that_blur_has_joined_are_not_crossed_out(width, is_struck):
    strip = Image.new("RGB", (190, 64), PAPER)
    for left in range(12, 160, 33):
        ImageDraw.Draw(strip).ellipse((left, 12, left + width, 52), "black")
    if is_struck:
        ImageDraw.Draw(strip).line((10, 32, 178, 32), "black", 5)
    read = [Character("e", 1.0, place / 190) for place in range(27, 175, 33)]
    ink = Ink(np.asarray(strip.filter(ImageFilter.GaussianBlur(2))))
    assert len(ink.blobs) == 1
    assert crossed_out(read, ink) == [(read, is_struck)]


def test_glare_on_a_digit_puts_its_line_in_doubt():
    sheet = label(("Dose: 25 units", 15, 60, 32))
    left = 15 + font(32).getlength("Dose: ")
    ImageDraw.Draw(sheet).rectangle((left - 4, 25, left + 18, 72), "white")
    assert {(one.cause, is_doubtful(one)) for one in steps(sheet)[-1].lines} == {("glare", True)}


def test_a_blurred_line_is_unread_in_its_place():
    sheet = label(("DO NOT", 20, 45, 26), size=(260, 120)).filter(ImageFilter.GaussianBlur(6))
    sheet.paste(label(("take with alcohol", 20, 25, 26), size=(260, 55)), (0, 65))
    assert said(sheet) == [UNREAD, "take with alcohol"]


def test_digits_among_unknown_letters_are_not_run_together():
    sheet = label(("1", 20, 62, 32), ("3", 100, 62, 32), ("2", 180, 62, 32))
    draw = ImageDraw.Draw(sheet)
    for x in (42, 122, 202):
        # The Korean syllable 정.
        draw.line([(x, 36), (x + 15, 36), (x + 8, 36), (x, 50), (x + 7, 42), (x + 15, 49)], "black", 2)
        draw.line([(x + 17, 42), (x + 23, 42), (x + 23, 33), (x + 23, 52)], "black", 2)
        draw.ellipse((x + 5, 53, x + 24, 66), None, "black", 2)
    lines = steps(sheet)[-1].lines
    assert {is_doubtful(one) for one in lines} == {True}


def test_mirrored_print_is_turned_round():
    printed = steps(ImageOps.mirror(label(("Take 152 mg", 20, 60, 32))))[-1]
    assert (printed.mirrored, [one.text for one in printed.lines]) == (True, ["Take 152 mg"])


def test_a_line_that_runs_off_the_edge_is_cut():
    assert said(label(("125 mg daily", -16, 60, 32))) == ["25 mg daily (cut off)"]


def test_dot_matrix_print_is_read_close_up():
    rows = {"0": "0E11111111110E", "2": "0E11010204081F", "3": "1F02040201110E", "7": "1F010204080808"}
    rows["."] = "00000000000C0C"
    sheet = Image.new("RGB", (450, 170), PAPER)
    for place, digit in enumerate("03.27"):
        for y, x in np.argwhere(np.unpackbits(np.frombuffer(bytes.fromhex(rows[digit]), np.uint8)).reshape(7, 8)):
            ImageDraw.Draw(sheet).circle((10 + 12 * (6 * place + x), 48 + 12 * y), 3, "black")
    assert said(sheet) == ["03.27"]


def test_faint_large_digits_with_no_point_are_in_doubt_and_clear_ones_are_not():
    clear = label(("52093", 30, 75, 64))
    assert said(clear) == ["52093"]
    faint = Image.blend(clear, Image.new("RGB", clear.size, PAPER), 0.75)
    faint.paste("black", (0, 0, 3, 3))
    assert said(faint) == ["52093 (unclear)"]


def test_a_long_page_is_yielded_from_the_top():
    *early, last = steps(label(*((f"Row {row}", 20, 25 + 24 * row, 16) for row in range(10)), size=(130, 270)))
    assert [one.text for one in last.lines] == [f"Row {row}" for row in range(10)]
    assert [(step.lines, len(step.pending)) for step in early] == [(last.lines[:4], 6), (last.lines[:8], 2)]


def test_the_top_of_a_long_page_is_read_before_the_rest_is_looked_at(monkeypatch):
    rows = [f"Shelf {row}" for row in range(12)]
    sheet = label(*((text, 20, 50 + 72 * row, 28) for row, text in enumerate(rows)), size=(330, 900))
    passes, looks, likelihood = Passes(networks(), decode(sheet, 224)), [], Networks.likelihood
    monkeypatch.setattr(Networks, "likelihood", lambda *given: looks.append(1) or likelihood(*given))
    (first, looked), *_, (last, _) = [(step, len(looks)) for step in passes.finish(thorough=True)]
    assert (looked, len(looks)) == (1, 2)
    assert (first.lines, len(first.pending)) == (last.lines[:4], 8)
    assert [one.text for one in last.lines] == rows


def test_a_strip_is_cut_from_a_picture_too_long_for_opencv():
    pixels = np.zeros((20, 66000, 3), np.uint8)
    pixels[:, 65000:] = 200
    box = np.array([[65100, 2], [65200, 2], [65200, 18], [65100, 18]], np.float32)
    assert (cut_strip(pixels, box) == 200).all()
    assert cut_strip(pixels, np.array([[0, 2], [65999, 2], [65999, 18], [0, 18]], np.float32)).max() == 200


def test_a_digit_must_be_surer_than_a_letter():
    letters, digits = (Recognised(None, [Character(one, 0.9, 0.5) for one in text]) for text in ("mg", "25"))
    assert digits.confidence < 0.75 < letters.confidence


def test_words_that_may_be_cyrillic_are_in_doubt_unless_among_english():
    def doubts(*texts):
        return [is_doubtful(one) for one in without_lookalikes([line(text) for text in texts])]

    assert doubts("CMETAHA", "MYKA", "20%") == [True, True, False]
    assert doubts("TOYOTA", "Service") == doubts("TAKE", "HOME") == [False, False]
    assert [say_line(one, "en") for one in without_lookalikes([line("COK")], [line("CAXAP")])] == [
        "COK (unclear, perhaps Russian)"
    ]


def test_stray_chinese_among_another_script_is_unread_but_not_among_chinese():
    foreign, stray = [line("", cause="script")] * 2, [line("异 13 g")]
    assert [one.text for one in without_lookalikes(stray, foreign)] == [""]
    assert without_lookalikes(stray, [*foreign, line("营养成分表"), line("保质期十天")]) == stray


def test_an_m_becomes_rn_only_where_it_made_no_word():
    assert with_rn("Waming: retumn the modem, warming") == "Warning: return the modem, warming"


def test_the_number_under_a_barcode_is_left_to_the_code():
    lines = [line("4", 0, 15), line("006381 338931", 30), line("$3.81", 300), line("Lot 5502977", 600)]
    assert without_code_digits(lines, [Code("EAN-13", "4006381333931")]) == tuple(lines[2:])
    assert without_code_digits(lines, []) == tuple(lines)
