"""A question's one short answer: a pure function of the findings and the request. See docs/ask.md."""

from collections.abc import Callable

from seesay.readers.findings import Findings
from seesay.request import Request, Topic
from seesay.wording.answers.display import answer_display
from seesay.wording.answers.expiry import answer_date
from seesay.wording.answers.find import answer_find
from seesay.wording.answers.looks import answer_code, answer_colour, answer_light, answer_what
from seesay.wording.answers.total import answer_total
from seesay.wording.compose import Answer, compose
from seesay.wording.phrases import PHRASES

_ANSWERS: dict[Topic, Callable[[Findings, Request], Answer]] = {
    "what": answer_what,
    "read": compose,
    "date": answer_date,
    "total": answer_total,
    "display": answer_display,
    "find": answer_find,
    "colour": answer_colour,
    "light": answer_light,
    "code": answer_code,
}


def answer_question(findings: Findings, request: Request) -> Answer:
    question, phrases = request.question, PHRASES[request.lang]
    assert question
    if question.topic is None:
        return Answer("unusable", phrases["ask_safety" if question.about else "ask_other"], reason="question")
    return _ANSWERS[question.topic](findings, request)
