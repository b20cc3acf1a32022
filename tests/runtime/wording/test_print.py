from dataclasses import replace
from itertools import product

import pytest

from seesay.readers.findings import Codes, Colour, Findings, Line, Name, Print, Scene, Things
from seesay.request import Request
from seesay.wording.compose import compose, opening
from seesay.wording.phrases import PHRASES

SIZE = (1000, 1000)
JAR = Scene("A jar of spices.", 0.9)


def line(text, top=400, height=100, confidence=0.99, left=300):
    return Line(text, confidence, ((left, top), (left + 400, top), (left + 400, top + height), (left, top + height)))


def reading(*lines, cover=0, flat=0):
    return Print(SIZE, lines, cover, cover, flat)


def told(findings, lang="en", **options):
    return compose(findings, Request(lang=lang, **options)).text


def read(*lines, codes=(), lang="en", fault=None, **options):
    return compose(Findings(None, fault, print=reading(*lines), codes=Codes(codes)), Request("read", lang, **options))


def close_up(said, role):
    return Things((), (Name(0, said, said, role, 0.9, True),), close_up=True)


def test_auto_adds_the_prominent_words_and_always_adds_all():
    label = reading(line("Basil", 200), line("leaves", 310), line("Packed in Kent", 700, 25))
    findings = Findings(JAR, print=label)
    assert told(findings) == "A jar of spices. It says: Basil leaves. There is more text."
    assert told(findings, read="always") == "A jar of spices. It says: Basil leaves; Packed in Kent."


def test_a_short_line_is_said_with_a_clear_one_but_not_alone():
    sign = line("NO", 200), line("ENTRY", 310)
    assert told(Findings(JAR, print=reading(*sign))).endswith("It says: NO ENTRY.")
    assert told(Findings(JAR, print=reading(sign[0]))) == JAR.caption


@pytest.mark.parametrize(
    ("above", "said"),
    [
        (line("DO NOT", 370, 25), "DO NOT DRINK"),
        (line("DO NOT", 370, 25, 0.5), "DO NOT (unclear) DRINK"),
        (line("", 370, 25, 0.0), "(a line that I can't read); DRINK"),
    ],
)
def test_a_sign_is_said_whole(above, said):
    assert told(Findings(JAR, print=reading(above, line("DRINK")))) == f"{JAR.caption} It says: {said}."


def test_a_sign_too_long_to_say_whole_is_not_quoted():
    sign = [line(f"Row {row} of a long notice, all in one size", 100 + 50 * row, 40) for row in range(8)]
    assert told(Findings(JAR, print=reading(*sign))) == f"{JAR.caption} I can see some text."


def test_print_is_never_reworded_or_taken_for_a_pattern():
    findings = Findings(Scene("A man.", 0.9), print=reading(line(r"Men {} {name} \1 $1")))
    assert told(findings) == r"A person. It says: Men {} {name} \1 $1."


def test_a_doubtful_line_is_marked():
    lines = line("Take", 100, confidence=0.8), line("25 mg", 210, confidence=0.7)
    assert (read(*lines).status, read(*lines).text) == ("unsure", "It says: Take 25 mg (unclear).")
    assert read(*lines, lang="zh").text == "上面写着：Take 25 mg（不确定）。"
    assert told(Findings(JAR, print=reading(lines[1]))) == JAR.caption


@pytest.mark.parametrize(
    ("marks", "status", "said"),
    [
        ({"crossed_out": True}, "ok", "It says: $5 (crossed out)."),
        ({"cut": True}, "unsure", "It says: $5 (cut off)."),
        ({"text": ""}, "unsure", "It says: (a line that I can't read)."),
        ({"text": "", "cause": "script"}, "unsure", f"It says: {PHRASES['en']['print_script']}."),
        ({"confidence": 0.5, "cause": "glare"}, "unsure", f"{PHRASES['en']['print_glare']} It says: $5 (unclear)."),
    ],
)
def test_what_is_wrong_with_a_line_is_said(marks, status, said):
    answer = read(replace(line("$5"), **marks))
    assert (answer.status, answer.text) == (status, said)


def test_two_numbers_never_run_together():
    assert read(line("Dose 1", 100), line("500 mg", 210)).text == "It says: Dose 1; 500 mg."


@pytest.mark.parametrize(
    ("findings", "evidence", "kind"),
    [
        (Findings(JAR), {"flat": 0.95}, "This is a screen or a graphic with text."),
        (Findings(JAR), {"cover": 0.4}, "I can see some text."),
        (Findings(replace(JAR, doubtful=True)), {"cover": 0.1}, "I can see some text."),
        (Findings(JAR, "bright"), {}, "I can see some text."),
        (Findings(JAR, things=close_up("a chart", "print")), {}, "It looks like a chart."),
        (Findings(JAR, things=close_up("a tin", "thing")), {"cover": 0.4}, "It looks like a tin."),
    ],
)
def test_a_picture_that_is_mostly_print_gets_its_kind_and_no_scene(findings, evidence, kind):
    answer = compose(replace(findings, print=reading(line("Ready"), **evidence)), Request())
    assert (answer.status, answer.reason, answer.text) == ("ok", None, f"{kind} It says: Ready.")


def test_lines_that_were_not_read_do_not_make_a_page():
    scraps = [line("", 20 + 50 * row, 40, confidence=0) for row in range(7)]
    assert told(Findings(JAR, print=reading(*scraps, line("Ready"), cover=0.4))).startswith("I can see some text.")


def test_a_doubtful_line_does_not_override_a_fault():
    assert compose(Findings(JAR, "dark", print=reading(line("8", confidence=0.6))), Request()).reason == "dark"


def test_what_is_said_early_always_begins_the_text():
    early = 0
    scenes, found = (JAR, replace(JAR, doubtful=True), replace(JAR, is_page=True)), ((), (line("Basil"),))
    for scene, fault, cover, flat, lines in product(scenes, (None, "dark"), (0, 0.1, 0.5), (0, 1), found):
        coarse = Findings(scene, fault, print=Print(SIZE, None, cover, cover, flat))
        if first := opening(coarse, Request()):
            early += 1
            assert told(replace(coarse, print=replace(coarse.print, lines=lines))).startswith(first)
    assert early == 6


def test_the_advice_for_a_page_fits_why_it_was_not_read():
    page = Findings(replace(JAR, is_page=True))
    assert all("seesay[read]" in told(page, lang, read="missing") for lang in ("en", "zh"))
    assert told(page, read="never") == PHRASES["en"]["text"]
    assert told(replace(page, print=reading())) == PHRASES["en"]["text_unread"]


def test_the_colour_is_said_only_when_there_is_little_else():
    green = Colour("green", 0.9)
    cloth = Findings(JAR, things=close_up("a cloth", "surface"), colour=green)
    assert told(cloth) == "It looks like a cloth. The main colour is green."
    assert told(Findings(JAR, "blank", colour=green), "zh").endswith("主要颜色是绿色。")
    for findings in (Findings(JAR, colour=green), Findings(JAR, "bright", colour=green)):
        assert "green" not in told(findings)
    assert "green" not in told(replace(cloth, colour=Colour("green", 0.3)))


def test_with_nothing_to_read_it_says_so_and_why():
    assert (read().status, read().reason, read().text) == ("unusable", "no_print", "I found no text or code.")
    assert "too dark" in read(fault="dark").text


@pytest.mark.parametrize(
    ("lines", "advice"),
    [
        ([line("a", left=0)], "aim_left"),
        ([line("a", left=600)], "aim_right"),
        ([line("a", top=0)], "aim_top"),
        ([line("a", top=900)], "aim_bottom"),
        ([line("a", left=0), line("a", left=600)], "aim_back"),
    ],
)
def test_aim_says_which_way_to_move(lines, advice):
    assert read(*lines, aim=True).text == f"{PHRASES['en'][advice]} {read(*lines).text}"
    assert read(line("a"), aim=True) == read(line("a"))
