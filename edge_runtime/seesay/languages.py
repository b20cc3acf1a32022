"""What the runtime knows of each language: which words can't end a sentence, and how one is written."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from seesay.records import load_rules

CHINESE_COMMA = "，"


def language_of(tag: str) -> str:
    """The language of a tag or a locale: "zh" for zh-CN, zh_CN.UTF-8 or ZH."""
    return re.split(r"[-_.@]", tag.strip().lower())[0]


@dataclass(frozen=True)
class Language:
    """`function_words` lead on to another word, so a sentence never stops on one.

    "that is in the" is as long as their runs get. That limit also means that no sentence is trimmed to nothing.

    With `one_mention`, only function words and `repeatable_words` may come twice, so no sofa stands on a sofa. A word
    that is another plus one of the `place_endings`, as 床上 is, counts as that other.
    """

    name: str
    space: str
    full_stop: str
    function_words: tuple[str, ...]
    conjunctions: tuple[str, ...]
    most_function_words_in_a_row: int
    one_mention: bool
    repeatable_words: tuple[str, ...]
    place_endings: tuple[str, ...]

    def sentence(self, words: Sequence[str]) -> str:
        text = self.space.join(words)
        return (text[:1].upper() + text[1:] if self.space else text) + self.full_stop

    def pieces(self, text: str) -> list[str]:
        """The words, or the clauses of a language with no spaces. `space` joins them again."""
        return (
            text.split(self.space) if self.space else re.findall(rf".+?(?:[{CHINESE_COMMA}{self.full_stop}]|$)", text)
        )


LANGUAGES = load_rules("languages", dict[str, Language])
