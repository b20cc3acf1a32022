import random
from datetime import date, timedelta

import pytest

from conformance.writers.asked import CASES, FINDS, QUESTIONS, page
from seesay.readers.findings import Findings
from seesay.request import Request
from seesay.wording.answers import answer_question
from seesay.wording.answers.questions import understand


def ask(question, findings, lang="en"):
    asked = understand(question)
    return answer_question(findings, Request(asked.task, lang, "always", question=asked))


@pytest.mark.parametrize(("topic", "text"), [(topic, text) for topic, texts in QUESTIONS.items() for text in texts])
def test_a_question_gets_its_topic(topic, text):
    question, _, sought = text.partition(">")
    asked = understand(question)
    assert (asked.topic, ",".join(asked.subjects + asked.words)) == (topic, sought)


@pytest.mark.parametrize(("question", "printed", "status", "value", "words"), CASES)
def test_an_answer_comes_from_the_print(question, printed, status, value, words):
    answer = ask(question, page(printed))
    assert (answer.status, answer.value) == (status, value), answer.text
    assert words in answer.text
    chinese = ask(question, page(printed), "zh")
    assert (chinese.status, chinese.value) == (status, value)


def test_a_section_stops_at_the_next():
    assert "Warning" not in ask("what are the directions", page(FINDS[0][1])).text


def test_a_shelf_life_is_said_in_chinese():
    answer = ask("保质期到什么时候", page("生产日期：2026年3月4日\n保质期：12个月"), "zh")
    assert answer.text == "生产日期是2026年3月4日。保质期12个月。算下来到2027年3月4日。"


@pytest.mark.parametrize("form", ["%Y-%m-%d", "%Y%m%d", "%d %b %Y", "%b %d, %Y", "%d%b%y", "%d.%m.%Y", "%m/%d/%y"])
def test_a_date_is_right_or_is_said_as_printed(form):
    for days in random.Random(0).sample(range(3000), 40):
        day = date(2024, 1, 1) + timedelta(days)
        printed = day.strftime(form)
        answer = ask("when does it expire", page(f"EXP {printed}"))
        assert answer.value == day.isoformat() or (day.day <= 12 and answer.value is None and printed in answer.text)


def test_no_print_breaks_an_answer():
    pieces = [*"0129./-:,$ 年月日|\n{\\²٣", "20", "2027", "EXP", "MAR", "Total", "保质期", "生产日期", "十", "Cash"]
    generator = random.Random(0)
    for _ in range(150):
        findings = page("".join(generator.choices(pieces, k=14)))
        assert all(ask(question, findings).text for question in ("expiry", "how much", "directions"))


def test_a_dark_photo_is_blamed_before_the_lid():
    answer = ask("when does it expire", Findings(quality="dark"))
    assert (answer.status, answer.reason) == ("unusable", "dark")
