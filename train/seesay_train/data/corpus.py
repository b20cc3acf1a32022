"""All that training reads: examples, features and embeddings. `preparation` makes it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from torch import Tensor

from seesay.bundle.manifest import DataRecord
from seesay.readers.scene.vocabulary import Vocabulary
from seesay_train.data.annotations import CaptionSet
from seesay_train.data.examples import Example
from seesay_train.data.features import FeatureCache
from seesay_train.data.mentions import Mentions
from seesay_train.data.texts import Texts
from seesay_train.things.catalogue import Entry


class Teacher(NamedTuple):
    """The features of the recipe's `teacher`, and the photos that it has encoded."""

    cache: FeatureCache
    photos: list[Path]


@dataclass(frozen=True)
class Corpus:
    """`sha256` changes with any caption, photo or order that would change the run.

    `names` has the embedding of each thing to learn, and `close_ups` is an ordered set.
    """

    examples: list[Example]
    vocabularies: dict[str, Vocabulary]
    val_sets: list[CaptionSet]
    cache: FeatureCache
    sources: tuple[DataRecord, ...]
    sha256: str
    close_ups: dict[Path, None] = field(default_factory=dict)
    texts: Texts | None = None
    things: Sequence[Entry] = ()
    names: Tensor | None = None
    mentions: Mentions | None = None
    teacher: Teacher | None = None

    @property
    def photos(self) -> list[Path]:
        return list(dict.fromkeys(example.photo for example in self.examples if example.has_photo))
