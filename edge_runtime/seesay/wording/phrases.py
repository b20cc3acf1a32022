"""All that seesay tells a person in its own words, by language, and how a phrase is filled in."""

from collections.abc import Iterable

from seesay.languages import LANGUAGES
from seesay.messages import messages

PHRASES = {lang: messages(lang, "phrases") for lang in LANGUAGES}

_ENDS = tuple(".!?…。！？")


def fill(phrase: str, text: str) -> str:
    return phrase.replace("{}", text)


def finished(sentence: str, lang: str) -> str:
    return sentence if sentence.endswith(_ENDS) else sentence + LANGUAGES[lang].full_stop


def joined(sentences: Iterable[str | None], lang: str) -> str:
    return LANGUAGES[lang].space.join(filter(None, sentences))


def say_date(value: str, lang: str) -> str:
    """2030-07-13, or 2030-07, with its month named."""
    year, month, *day = map(int, value.split("-"))
    phrase = PHRASES[lang]["date_day" if day else "date_month"]
    return phrase.format(year=year, month=PHRASES[lang][f"month_{month}"], day=day[0] if day else "")
