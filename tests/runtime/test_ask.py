import re
from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageFont

from seesay import Captioner, SeesayError
from seesay.readers.print.reader import PrintReader


def label(*rows):
    image = Image.new("RGB", (420, 40 + 50 * len(rows)), "white")
    for at, row in enumerate(rows):
        ImageDraw.Draw(image).text((20, 20 + 50 * at), row, "black", ImageFont.load_default(28))
    return image


def test_a_further_question_reads_nothing_again_until_the_file_changes(tmp_path, monkeypatch):
    captioner, file, readings, read = Captioner.load(threads=1), tmp_path / "latest.png", [], PrintReader.read
    monkeypatch.setattr(PrintReader, "read", lambda *given: readings.append(1) or read(*given))
    label("Best before 04 MAR 2027", "Price $6.95").save(file)
    first, second = captioner.ask(file, "when does it expire"), captioner.ask(file, "how much is it", "zh")
    assert (first.status, first.topic, first.value, first.text) == (
        "ok",
        "date",
        "2027-03-04",
        "Best before 4 March 2027.",
    )
    assert (second.value, second.text, len(readings)) == ("6.95", "价格是$6.95。", 1)
    assert captioner.ask(file, "what does it say").text == captioner.read(file).text
    label("Best before 05 MAR 2027", "Price $6.95").save(file)
    assert captioner.ask(file, "when does it expire").value == "2027-03-05"


def test_what_is_named_again_in_another_language(captioner, photos):
    assert "cat" in captioner.ask(photos["cat"], "这是什么").text
    assert "猫" in captioner.ask(photos["cat"], "what is this", "zh").text


@pytest.mark.parametrize(("level", "word"), [(5, "dark"), (60, "dim"), (180, "bright")])
def test_the_light_is_told_with_no_network(captioner, level, word):
    result = captioner.ask(Image.new("L", (200, 200), level), "is the light on")
    assert (result.status, result.lines, result.caption) == ("ok", None, None)
    assert f"The photo is {word}" in result.text


def test_the_command_takes_flags_anywhere(seesay, tmp_path):
    Image.new("RGB", (200, 200), (200, 20, 20)).save(tmp_path / "red.png")
    outcome = seesay("ask", "what colour is this", "--json", tmp_path / "red.png", tmp_path / "absent.png")
    assert [(record["status"], record["topic"]) for record in outcome.records] == [("ok", "colour"), ("error", None)]
    assert "red" in outcome.records[0]["text"]
    assert (
        seesay("ask", "who won the match", tmp_path / "red.png").out[0].startswith("I can't answer that. You can ask")
    )


def test_a_question_past_the_limit_is_refused(captioner, photos):
    with pytest.raises(SeesayError, match="limit of 1000 characters"):
        captioner.ask(photos["cat"], "what " * 201)


def test_two_main_colours_are_both_said(captioner):
    flag = Image.new("RGB", (200, 200), "blue")
    flag.paste("red", (0, 0, 90, 200))
    assert captioner.ask(flag, "what colour is this").text == "It looks blue and red."


def test_the_readme_shows_a_real_answer(captioner):
    root = Path(__file__).parents[2]
    question, photo, answer = re.search(
        r'seesay ask "(.+)" (\S+) +# (.+)', (root / "README.md").read_text("utf-8")
    ).groups()
    assert captioner.ask(root / photo, question).text == answer
