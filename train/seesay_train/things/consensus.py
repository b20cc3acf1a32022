"""What most of a photo's English sentences agree on: its main thing, and that thing's colour and place."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from seesay.readers.things.catalogue import SUBJECT_ROLES
from seesay_train.data.text import split_tokens
from seesay_train.things.phrases import COLOURS, Phrases

Vote = TypeVar("Vote")

# The Chinese measure word for what each of these holds.
_MEASURES = {
    "bottle": "瓶",
    "jar": "罐",
    "can": "罐",
    "box": "盒",
    "carton": "盒",
    "tub": "盒",
    "container": "盒",
    "packet": "包",
    "package": "包",
    "bag": "袋",
    "tube": "支",
}
_SUPPORTS = {"furniture", "floor", "kitchen counter", "cloth", "wood", "rug", "bedding", "leg", "stove", "wall"}
_SCREENS = {"computer", "computer monitor", "television", "mobile phone", "tablet computer"}
_HELD = re.compile(r"\b(hold|holds|holding|held)\b|\bin (\S+ ){0,3}hands?\b")
# Words that name a thing only in other uses.
_NO_THING = re.compile(r"\bcan (?=be\b|see\b)|\b(?<=a )couple (?=of)|\borange (?=and\b|colou?r)")
# How far past "on" or a colour the thing's name may end.
_WORDS_TO_A_SUPPORT, _WORDS_TO_A_NOUN = 7, 3


@dataclass(frozen=True)
class Consensus:
    """Things are indices. `measure` is that of the container that holds it, and `shows` is the print on a screen."""

    thing: int
    colour: str | None = None
    measure: str | None = None
    support: int | None = None
    shows: int | None = None
    held: bool = False
    worn: bool = False


def consensus_of(sentences: Sequence[str], phrases: Phrases) -> Consensus | None:
    """None if the sentences agree on no main thing."""
    texts = [_NO_THING.sub("", " ".join(split_tokens(sentence, "en"))) for sentence in sentences]
    words = [text.split() for text in texts]
    named = [_named(sentence, phrases) for sentence in words]
    thing = _agreed([_subject(things, phrases) for things in named], phrases)
    if thing is None:
        return None
    kinds = phrases.kinds(thing)
    colour = _most([_colours(sentence, thing, phrases) for sentence in words])
    support = _agreed([_supports(sentence, phrases) for sentence in words], phrases)
    held = bool(_most([[True] if _HELD.search(text) else [] for text in texts]))
    worn = "clothing" in kinds and bool(_most([[True] if "wearing" in sentence else [] for sentence in words]))
    prints = [[at for at in things if phrases.entries[at].thing.role == "print"] for things in named]
    shows = _agreed(prints, phrases) if _SCREENS.intersection(kinds) else None
    measure = next((_MEASURES[kind] for kind in kinds if kind in _MEASURES), None)
    contents = _agreed([_contents(things, phrases) for things in named], phrases) if measure else None
    # Sentences that name different contents agree only on the container.
    if contents is None or not _contents([contents], phrases):
        return Consensus(thing, colour, None, None if support == thing else support, shows, held, worn)
    return Consensus(contents, colour, measure, support, held=held)


def _named(words: Sequence[str], phrases: Phrases) -> list[int]:
    """Before another thing's name, "orange" is a colour."""
    mentions = phrases.catalogue.mentions
    return mentions([w for at, w in enumerate(words) if w != "orange" or not _is_colour(words, at, phrases)], "en")


def _is_colour(words: Sequence[str], at: int, phrases: Phrases) -> bool:
    after = words[at + 1 : at + 1 + _WORDS_TO_A_NOUN]
    return bool(after) and after[0] not in ("juice", "on", "in", "is") and bool(phrases.catalogue.mentions(after, "en"))


def _subject(things: Sequence[int], phrases: Phrases) -> list[int]:
    """The first that a sentence names, other than whoever holds it. A person or a wall will do if that is all."""
    subjects = [at for at in things if phrases.entries[at].thing.role in SUBJECT_ROLES]
    return [at for at in subjects if "person" not in phrases.kinds(at)][:1] or list(things[:1])


def _contents(things: Sequence[int], phrases: Phrases) -> list[int]:
    """The most telling: in "chicken noodle soup" that is the last."""
    labelled = [at for at in things if phrases.entries[at].thing.role == "contents"]
    return labelled[-1:] or [at for at in things if {"food", "drink"}.intersection(phrases.kinds(at))][-1:]


def _colours(words: Sequence[str], thing: int, phrases: Phrases) -> Iterator[str]:
    """Of the thing under any of its names, if it has just one colour."""
    lineages = phrases.catalogue.lineages
    for at, word in enumerate(words):
        if word in COLOURS and not {"and", *COLOURS}.intersection([*words[at - 1 : at], *words[at + 1 : at + 2]]):
            following = phrases.catalogue.mentions(words[at + 1 : at + 1 + _WORDS_TO_A_NOUN], "en")
            if following and (thing in lineages[following[0]] or following[0] in lineages[thing]):
                yield "gray" if word == "grey" else word


def _supports(words: Sequence[str], phrases: Phrases) -> list[int]:
    after = [words[at + 1 : at + 1 + _WORDS_TO_A_SUPPORT] for at, word in enumerate(words) if word == "on"]
    firsts = [thing for phrase in after for thing in phrases.catalogue.mentions(phrase, "en")[:1]]
    return [thing for thing in firsts if _SUPPORTS.intersection(phrases.kinds(thing))][:1]


def _agreed(things: Sequence[Sequence[int]], phrases: Phrases) -> int | None:
    """The most specific thing that half of the sentences name, themselves or by a kind of it."""
    lineages = phrases.catalogue.lineages
    ballots = [[kind for thing in sentence for kind in lineages[thing]] for sentence in things]
    return max(_with_half(ballots), key=lambda thing: len(lineages[thing]), default=None)


def _most(ballots: Sequence[Iterable[Vote]]) -> Vote | None:
    return next(iter(_with_half(ballots)), None)


def _with_half(ballots: Sequence[Iterable[Vote]]) -> list[Vote]:
    """What at least half of the ballots hold, the commonest first."""
    votes = Counter(vote for ballot in ballots for vote in dict.fromkeys(ballot))
    return [vote for vote, count in votes.most_common() if 2 * count >= len(ballots)]
