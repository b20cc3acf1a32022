"""A bundle's list of things: their names, their broader kinds, and the words by which a sentence names them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from seesay.languages import LANGUAGES
from seesay.records import to_record

THINGS_FILE = "things.json"
# docs/things.md says what each role means.
Role = Literal["object", "contents", "medicine", "print", "surface", "place", "part"]
# What a photo is of. People leave its setting out of their captions too often for that to be checked as strictly.
SUBJECT_ROLES = ("object", "contents", "medicine", "print")

_MOST_WORDS_IN_A_NAME = 4


@dataclass(frozen=True)
class Thing:
    """By language: the bare `name`, its form when `said`, and all the `words` that name it. `kind` is an index."""

    name: dict[str, str]
    said: dict[str, str]
    words: dict[str, tuple[str, ...]]
    kind: int | None = None
    role: Role = "object"

    @property
    def key(self) -> str:
        return self.name.get("en", "")


class Catalogue:
    """A thing is known by its index in `things`, which is also its column in the encoder's outputs."""

    def __init__(self, things: Sequence[Thing]) -> None:
        self.things = tuple(things)
        self.lineages = [self._lineage(index) for index in range(len(things))]
        pairs = [(index, kind) for index, lineage in enumerate(self.lineages) for kind in lineage]
        self._members, self._kinds = np.array(pairs, np.intp).reshape(-1, 2).T

    @classmethod
    def from_json(cls, stored: Any) -> "Catalogue":
        if not isinstance(stored, list) or not stored:
            raise ValueError("it is not a list of things")
        return cls([to_record(Thing, thing) for thing in stored])

    def __len__(self) -> int:
        return len(self.things)

    def totals(self, probabilities: NDArray[np.float32]) -> NDArray[np.float64]:
        """Each thing's probability, plus that of everything that is a kind of it."""
        totals: Any = np.bincount(self._kinds, probabilities[self._members], len(self))
        return np.asarray(totals, np.float64)

    def mentions(self, words: Sequence[str], lang: str) -> list[int]:
        """The things that a sentence's words name, once each."""
        return list(dict.fromkeys(self.namings(words, lang)))

    def namings(self, words: Sequence[str], lang: str) -> list[int]:
        """A thing for each name among the words. The longest name wins: "hot dog" names no dog."""
        named, space, found, at = self._by_words[lang], LANGUAGES[lang].space, [], 0
        while at < len(words):
            for count in range(min(_MOST_WORDS_IN_A_NAME, len(words) - at), 0, -1):
                if (thing := named.get(space.join(words[at : at + count]).removesuffix("'s"))) is not None:
                    found.append(thing)
                    break
            at += count
        return found

    @cached_property
    def _by_words(self) -> dict[str, dict[str, int]]:
        """Words that two things claim go to the later one."""
        numbered = list(enumerate(self.things))
        return {lang: {w: index for index, thing in numbered for w in thing.words.get(lang, ())} for lang in LANGUAGES}

    def _lineage(self, index: int) -> tuple[int, ...]:
        """The thing, then its ever broader kinds."""
        lineage = [index]
        while (kind := self.things[lineage[-1]].kind) is not None:
            if kind in lineage or not 0 <= kind < len(self.things):
                raise ValueError(f"the kinds of thing {index} go round in a circle, or leave the list")
            lineage.append(kind)
        return tuple(lineage)
