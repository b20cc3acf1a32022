"""Prompts are written for large models. This finds what one wants of seesay, and cuts an answer to its limit."""

import re
from collections.abc import Iterable
from itertools import islice

from seesay.wording.answers.questions import QUESTIONS, understand
from seesay.wording.phrases import PHRASES, fill, joined

_HAN = "\u3400-\u9fff"
# seesay has no tokens, so each word or Chinese character counts as one. Marks go with what they follow.
_TOKEN = re.compile(rf"[{_HAN}][^\w\s]*|[^\s{_HAN}]+")
_DESCRIBING = re.compile(
    r"\b(describ|description|caption|alt[- ]text|detail)|描述|描写|详细|替代文[本字]", re.IGNORECASE
)
_NAMED_LANGUAGES = {
    "zh": re.compile(r"\bin (simplified |mandarin )?chinese\b|用(简体)?(中文|汉语)", re.IGNORECASE),
    "en": re.compile(r"\bin english\b|用英[文语]", re.IGNORECASE),
}
_LONG_TOKENS = 15
_PAUSE = re.compile(r"[.!?;](?=\s)|[。！？；\n]")
_END_OF_LINE = re.compile(r";\s|[；\n]")
_DOUBTS = ("print_doubtful", "print_cut", "print_crossed_out")


def count_tokens(text: str) -> int:
    return sum(1 for _ in _TOKEN.finditer(text))


def language_in(texts: Iterable[str]) -> str | None:
    """The language that the first text with words asks for, or else is mostly written in."""
    for text in (text[: QUESTIONS.longest] for text in texts):
        han, latin = len(re.findall(f"[{_HAN}]", text)), len(re.findall("[A-Za-z]+", text))
        if han or latin:
            written = "zh" if han >= latin else "en"
            return next((lang for lang, named in _NAMED_LANGUAGES.items() if named.search(text)), written)
    return None


def wants_description(prompt: str) -> bool:
    """A long prompt names much that a question would, as in "describe it, with its colours and any text"."""
    if not prompt or len(prompt) > QUESTIONS.longest:
        return True
    question, is_long = understand(prompt), count_tokens(prompt) > _LONG_TOKENS
    if question.topic is None and question.about:
        return False
    if _DESCRIBING.search(prompt):
        return is_long or question.topic in (None, "what", "read")
    # Such as a program's own prompt, in a language that seesay lacks.
    return is_long and question.topic is None and not re.search("[?？]", prompt)


def cut(text: str, limit: int | None, lang: str) -> str:
    """At the last pause within the limit, if there is one. The words that say so come on top of the limit."""
    over = next(islice(_TOKEN.finditer(text), min(limit, len(text)), None), None) if limit else None
    if not over:
        return text
    pauses = list(_PAUSE.finditer(text, 0, over.start()))
    kept = text[: pauses[-1].end() if pauses else over.start()].rstrip()
    # A line's mark of doubt stands at its end, and must not be lost with that.
    rest_of_line = _END_OF_LINE.split(text[len(kept) - 1 :], maxsplit=1)[0]
    rest_of_line = rest_of_line.partition(fill(PHRASES[lang]["print_says"], "").strip())[0]
    for doubt in (PHRASES[lang][key] for key in _DOUBTS):
        if fill(doubt, "") in rest_of_line:
            kept = fill(doubt, kept)
    return joined([kept, PHRASES[lang]["answer_cut"]], lang)
