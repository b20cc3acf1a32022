"""Rewording a caption so that it guesses no gender, by rules/gender.json.

The ports run the same patterns, so those keep to what Java's and JavaScript's share with Python's, and a replacement
names a group as $1. A plain "girl" or 女孩 is often a grown woman, so only one who is called small becomes a child.
"Male" and "female" are dropped before a noun. The last rewrites mend the grammar: "a person and a person" becomes
"two people", and 人 loses the polite measure words.
"""

import re
from dataclasses import dataclass

from seesay.records import load_rules

_PART = re.compile(r"\{([a-z_]+)\}")


@dataclass(frozen=True)
class GenderRules:
    """`rewrites` are patterns and their replacements, applied in order if `gendered` finds something.

    In a pattern, {NAME} stands for that one of the `parts`.
    """

    parts: dict[str, str]
    gendered: str
    rewrites: tuple[tuple[str, str], ...]

    def whole(self, pattern: str) -> str:
        return _PART.sub(lambda part: self.parts[part[1]], pattern)


GENDER_RULES = load_rules("gender", dict[str, GenderRules])


def remove_gender(caption: str, lang: str) -> str:
    rules, text = GENDER_RULES[lang], caption[:1].lower() + caption[1:]
    if not re.search(rules.whole(rules.gendered), text):
        return caption
    for pattern, replacement in rules.rewrites:
        text = re.sub(rules.whole(pattern), replacement.replace("$", "\\"), text)
    return text[:1].upper() + text[1:] if caption[:1].isupper() else text
