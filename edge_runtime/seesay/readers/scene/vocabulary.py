"""One language's words, numbered."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from seesay.languages import LANGUAGES


class Vocabulary:
    """A token is an index into `words`. `special_tokens` maps roles, `start` and `end` among them, to tokens."""

    def __init__(self, lang: str, words: Sequence[str], special_tokens: Mapping[str, int]) -> None:
        if lang not in LANGUAGES:
            raise ValueError(f"the language {lang!r} is unknown")
        if not isinstance(words, list | tuple) or not all(isinstance(word, str) for word in words):
            raise ValueError(f"the {lang} vocabulary is not a list of words")
        if not {"start", "end"} <= special_tokens.keys():
            raise ValueError(f"the {lang} vocabulary has no start or no end token")
        if not all(0 <= token < len(words) for token in special_tokens.values()):
            raise ValueError(f"a special token is outside the {lang} vocabulary")
        self.lang, self.language = lang, LANGUAGES[lang]
        self.words = tuple(words)
        self.special_tokens = dict(special_tokens)
        self.start = special_tokens["start"]
        self.end = special_tokens["end"]
        function_words = set(self.language.function_words)
        self.function_tokens = frozenset(token for token, word in enumerate(words) if word in function_words)

    @cached_property
    def spent_by(self) -> dict[int, list[int]]:
        """For each token that may be said only once, the tokens that can't follow it anywhere, itself among them."""
        language = self.language
        if not language.one_mention:
            return {}
        free, by_stem = {*language.function_words, *language.repeatable_words}, defaultdict(list)
        for token, word in enumerate(self.words):
            if word not in free:
                by_stem[word[:-1] if word[1:].endswith(language.place_endings) else word].append(token)
        return {token: tokens for tokens in by_stem.values() for token in tokens}

    def __len__(self) -> int:
        return len(self.words)

    def sentence(self, tokens: Iterable[int]) -> str:
        return self.language.sentence([self.words[token] for token in tokens])
