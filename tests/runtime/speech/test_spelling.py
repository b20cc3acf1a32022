import re
import subprocess

import pytest

from seesay.speech.spelling import spell_out
from seesay.speech.voice import Voice


def phonemes(lang, feed):
    """What espeak-ng would say, less stress, pauses and tones, which vary with a word's neighbours."""
    command = [*Voice(lang).sound("").command, "-q", "-x"]
    said = subprocess.run(command, input=feed, capture_output=True, check=True).stdout.decode()
    return re.sub(r"[\s',_:|!;#0-9]", "", said)


@pytest.mark.parametrize(
    ("lang", "printed", "meant"),
    [
        ("en", "-$45.20", "minus 45.20 dollars"),
        ("en", "45.20-", "minus 45.20"),
        ("en", "1,5 mg", "one point five mg"),
        ("en", "1,5", "one comma five"),
        ("en", ".5 mg", "zero point five mg"),
        ("en", "<5 g", "less than five g"),
        ("en", "≥3", "more than or equal to three"),
        ("en", "2–10", "two to ten"),
        ("en", "-18℃", "minus eighteen degrees Celsius"),
        ("en", "3½", "three and one half"),
        ("en", "⅛", "one eighth"),
        ("en", "25 µg", "25 micrograms"),
        ("en", "10⁸", "ten to the power of eight"),
        ("en", "１２．５", "twelve point five"),
        ("zh", ".5毫克", "零点五毫克"),
        ("zh", "1-2片", "一至二片"),
        ("zh", "2×10片", "二乘十片"),
        ("zh", "½片", "二分之一片"),
        ("zh", "<5g", "小于五克"),
        ("zh", "温度-8℃", "温度负八摄氏度"),
        ("zh", "￥3.5", "三点五元"),
        ("zh", "5%", "百分之五"),
        ("zh", "1,5 mg", "一点五毫克"),
    ],
)
def test_the_real_voice_says_what_the_print_means(lang, printed, meant):
    assert phonemes(lang, Voice(lang).sound(printed).feed) == phonemes(lang, meant.encode())


@pytest.mark.parametrize(
    "text", ["A cat on a bed.", "1,500 mg", "COVID-19", "No.5", "200g - 5.48", "12:30", "0x10", "HK$5"]
)
def test_what_a_voice_says_rightly_is_left_alone(text):
    assert spell_out(text, "en") == text


@pytest.mark.parametrize("text", ["2030-07-13", "555-0105", "12-25", "2030–07–13", "03-27 left"])
def test_a_dash_that_may_be_no_range_is_only_named(text):
    assert spell_out(text, "en") == re.sub("[-–]", " dash ", text)


@pytest.mark.parametrize(
    ("lang", "text", "fed"),
    [
        ("en", "Code 40063813, 2.5 mg, 1000000", "Code 4 0 0 6 3 8 1 3, 2.5 mg, 1000000"),
        ("zh", "每次2.5毫升，0.25克。", "每次2点五毫升，0点二五克。"),
        ("zh", "105 150 1,250 12345 007", "一零五 150 1250 一二三四五 零零七"),
        ("zh", "-18度，1-2片", "负18度，1至2片"),
    ],
)
def test_the_voice_is_given_numbers_that_it_says_rightly(lang, text, fed):
    assert Voice(lang).sound(text).feed.decode() == fed
