"""Captions in Latin letters that are not English, which would otherwise be learned and spoken as English."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from functools import cache

from py3langid.langid import MODEL_FILE, LanguageIdentifier

# Few enough that a short caption is not given to some rare language. Any other is mostly taken for one of these.
_NAMES = {
    "es": "Spanish",
    "fr": "French",
    "de": "German",
    "pt": "Portuguese",
    "it": "Italian",
    "nl": "Dutch",
    "pl": "Polish",
    "cs": "Czech",
    "sv": "Swedish",
    "ro": "Romanian",
    "tr": "Turkish",
    "vi": "Vietnamese",
    "id": "Indonesian",
}
# Most English captions have one of these, which spares them the classifier.
_ENGLISH = re.compile(r"\b(the|of|with|and|are|is|at|his|her|its|two|some|to|by)\b", re.IGNORECASE)
# Log odds against English. "A pizza box" reaches 15 for Italian, so less counts only in a file that is mostly foreign.
_SURE, _LIKELY = 15.0, 3.0


def in_other_languages(captions: Collection[str]) -> dict[str, str]:
    """The language of each that is not English, among those of one file's captions that are not Chinese."""
    guesses = {text: _guess(text) for text in set(captions) if not _ENGLISH.search(text)}
    sure = sum(text in guesses and guesses[text][1] > _SURE for text in captions)
    least = _LIKELY if 2 * sure > len(captions) else _SURE
    return {text: name for text, (name, odds) in guesses.items() if odds > least}


def describe(captions: Collection[str], languages: Mapping[str, str]) -> str:
    """How many of the captions were left out, and why."""
    counts = Counter(languages[text] for text in captions if text in languages)
    names = ", ".join(f"{name} ({count})" for name, count in counts.most_common())
    share = f"{counts.total()} of {len(captions)}"
    return f"left out {share} captions that seem to be in {names}; seesay supports only English and Chinese"


def _guess(text: str) -> tuple[str, float]:
    """The likeliest language but English, and its log odds against English."""
    scores = dict(_identifier().rank(text.lower()))
    best = max(_NAMES, key=scores.__getitem__)
    return _NAMES[best], scores[best] - scores["en"]


@cache
def _identifier() -> LanguageIdentifier:
    identifier = LanguageIdentifier.from_model_file(MODEL_FILE)
    identifier.set_languages(["en", *_NAMES])
    return identifier
