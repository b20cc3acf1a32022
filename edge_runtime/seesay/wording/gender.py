"""Rewording a caption so that it guesses no gender, by rules/gender.json.

A plain "girl" or 女孩 is often a grown woman, so only one who is called small becomes a child. "Male" and "female" are
dropped before a noun. The last rewrites mend the grammar: "a person and a person" becomes "two people", and 人 loses
the polite measure words.
"""

import re
from dataclasses import dataclass

from seesay.records import load_rules
from seesay.rewriting import Rewrites, rewrite, whole


@dataclass(frozen=True)
class GenderRules:
    """`rewrites` are applied if `gendered` finds something."""

    parts: dict[str, str]
    gendered: str
    rewrites: Rewrites


GENDER_RULES = load_rules("gender", dict[str, GenderRules])


def remove_gender(caption: str, lang: str) -> str:
    rules, text = GENDER_RULES[lang], caption[:1].lower() + caption[1:]
    if not re.search(whole(rules.gendered, rules.parts), text):
        return caption
    text = rewrite(text, rules.rewrites, rules.parts)
    return text[:1].upper() + text[1:] if caption[:1].isupper() else text
