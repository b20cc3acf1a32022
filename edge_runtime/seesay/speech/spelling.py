"""Signs and numbers written out, by rules/speech.json. A voice skips a minus or a "<", and a dose may depend on one."""

import re
import unicodedata
from dataclasses import dataclass

from seesay.records import load_rules
from seesay.rewriting import Rewrites, rewrite


@dataclass(frozen=True)
class SpeechRules:
    """The steps, in their order. Where a sign may mean two things, as in 12-25, it is named and not interpreted."""

    parts: dict[str, str]
    # These keep what folding would lose: ^ comes before a power, and ∧ between a whole number and its fraction.
    marks: Rewrites
    # Wide, raised and joined characters, which are given their plain forms.
    fold: str
    # Each way to write a decimal or a fraction becomes one way.
    numbers: Rewrites
    languages: dict[str, Rewrites]
    # A barcode or a telephone number is said digit by digit, and not in trillions.
    last: Rewrites


SPEECH = load_rules("speech", SpeechRules)


def spell_out(text: str, lang: str) -> str:
    marked = rewrite(text, SPEECH.marks, SPEECH.parts)
    plain = re.sub(SPEECH.fold, lambda found: unicodedata.normalize("NFKC", found[0]), marked)
    return rewrite(plain, SPEECH.numbers + SPEECH.languages[lang] + SPEECH.last, SPEECH.parts)
