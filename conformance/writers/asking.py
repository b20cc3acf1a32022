"""What questions are taken to ask, their answers in both languages, and the light."""

from dataclasses import replace
from typing import Any

from PIL import Image

from conformance.writers.asked import CASES, QUESTIONS, page
from conformance.writers.pictures import Pictures
from seesay.photo.loading import VIEW_SIZE, decode
from seesay.readers.findings import Colour, Findings, Scene
from seesay.readers.light import light_level
from seesay.records import to_json
from seesay.request import Request
from seesay.wording.answers import answer_question
from seesay.wording.answers.questions import understand

_TIN = replace(page("^TOMATO\n\n^SOUP\n\n?400 g"), scene=Scene("A tin.", 0.75))
_OF_LOOKS = [
    *(("what is this", findings) for findings in (_TIN, replace(_TIN, quality="blurred"), replace(_TIN, print=None))),
    *(("what colour", Findings(colour=colour)) for colour in (Colour("red", 0.9), Colour("red", 0.5, "white"), None)),
    ("what colour", Findings(colour=Colour("lamplit_beige", 0.6, "red"))),
    *((question, Findings(quality="dark")) for question in ("what colour", "expiry", "scan the barcode")),
    ("is the light on", Findings(remarks={"light": "dim"})),
    *((question, page("Hello")) for question in ("scan the barcode", "read it", "who won")),
]


def cases(pictures: Pictures) -> dict[str, list[Any]]:
    questions = [text.partition(">")[0] for texts in QUESTIONS.values() for text in texts]
    asked = [(question, page(printed)) for question, printed, *_ in CASES] + _OF_LOOKS
    lights = [pictures.save(f"light-{level}", Image.new("L", (1, 1), level)) for level in (34, 35, 100)]
    return {
        "questions": [{"question": question, "understood": understand(question)} for question in questions],
        "answers": [_answered(question, findings) for question, findings in asked],
        "light": [
            {"picture": file, "light": light_level(decode(pictures.folder / file, VIEW_SIZE).thumbnail)}
            for file in [*lights, "colour-lit.png"]
        ],
    }


def _answered(question: str, findings: Findings) -> dict[str, Any]:
    asked = understand(question)
    case = {"question": question, "findings": {name: found for name, found in to_json(findings).items() if found}}
    for lang in ("en", "zh"):
        answer = answer_question(findings, Request(asked.task, lang, "always", question=asked))
        case[lang] = [answer.status, answer.value, answer.reason, answer.confidence, answer.text]
    return case
