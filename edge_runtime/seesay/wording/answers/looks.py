"""The answers that need no search of the print: what a thing is, its colours, the light, and its codes."""

from dataclasses import replace

from seesay.layout import in_reading_order
from seesay.readers.findings import Findings
from seesay.request import Request
from seesay.wording.answers.common import say
from seesay.wording.compose import Answer, compose
from seesay.wording.description import describe
from seesay.wording.phrases import PHRASES, finished, joined
from seesay.wording.print import prominent

# In these a colour would be the lamp's, or the sensor's.
_COLOURLESS = ("dark", "bright", "noise")


def answer_what(findings: Findings, request: Request) -> Answer:
    """The thing, and then its largest words. They make an answer even where the thing can't be told."""
    described, lang, printed = describe(findings, request), request.lang, findings.print
    standing = [line for line in in_reading_order(findings.lines) if not line.crossed_out]
    lines = prominent(standing, printed.size) if printed else []
    if not lines:
        return compose(findings, replace(request, read="auto" if request.read == "always" else request.read))
    words = finished(say(lang, "what_words", text=PHRASES[lang]["print_pause"].join(line.text for line in lines)), lang)
    if described.status == "unusable":
        return Answer("ok", joined([described.picture, words], lang), min(line.confidence for line in lines))
    return Answer(described.status, joined([described.text, words], lang), described.confidence)


def answer_colour(findings: Findings, request: Request) -> Answer:
    phrases, colour, fault = PHRASES[request.lang], findings.colour, findings.quality
    if fault in _COLOURLESS:
        return Answer("unusable", phrases[fault], reason=fault)
    if colour is None:
        return Answer("unusable", phrases["colour_dim"], reason="dark")
    key = "colour_two" if colour.second and not colour.is_lamplit else "colour_mostly"
    first, second = (phrases.get(f"colour_{name}") for name in (colour.name, colour.second))
    text = say(request.lang, key, colour=first, second=second)
    return Answer("unsure" if colour.is_lamplit else "ok", text, colour.share)


def answer_light(findings: Findings, request: Request) -> Answer:
    return Answer("ok", PHRASES[request.lang][f"light_{findings.remarks['light']}"], 1.0)


def answer_code(findings: Findings, request: Request) -> Answer:
    answer = compose(findings, request)
    if answer.reason != "no_print":
        return answer
    return replace(answer, text=PHRASES[request.lang]["code_none"], reason="not_found")
