"""Checking the things that a sentence names against the photo, by the encoder's `presence`."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from seesay.readers.scene.search import Floats, Hypothesis, SearchOptions
from seesay.readers.scene.vocabulary import Vocabulary
from seesay.readers.things.catalogue import SUBJECT_ROLES, Catalogue

_LEAST_GROUNDING = 1e-6


@dataclass(frozen=True)
class Grounded:
    """`mentions` has a thing as often as the sentence names it. `grounding` multiplies each subject's presence once."""

    sentence: Hypothesis
    mentions: tuple[int, ...]
    grounding: float


def best_grounded(
    sentences: Sequence[Hypothesis],
    options: SearchOptions,
    vocabulary: Vocabulary,
    presence: Floats,
    catalogue: Catalogue,
    weight: float,
) -> Grounded:
    """Of the finished beams, the best once each has paid for what it may have invented."""

    def ground(sentence: Hypothesis) -> Grounded:
        mentions = catalogue.namings([vocabulary.words[token] for token in sentence.tokens], vocabulary.lang)
        subjects = {at: float(presence[at]) for at in mentions if catalogue.things[at].role in SUBJECT_ROLES}
        return Grounded(sentence, tuple(mentions), max(_LEAST_GROUNDING, math.prod(subjects.values())))

    return max(map(ground, sentences), key=lambda one: options.score(one.sentence) + weight * math.log(one.grounding))
