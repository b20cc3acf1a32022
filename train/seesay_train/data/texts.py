"""Sentences with no photo, and the text embeddings that stand in for their photos."""

import hashlib
import json
import random
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.nn import functional

from seesay.errors import SeesayError
from seesay.files import replacing
from seesay.languages import LANGUAGES
from seesay_train.data.annotations import CaptionSet
from seesay_train.data.features import default_cache_folder
from seesay_train.data.sentences import SentenceGroup, read_sentences
from seesay_train.data.text import split_words
from seesay_train.model.encoders import text_tower_name
from seesay_train.model.encoders.siglip_text import TextTower
from seesay_train.recipes import Recipe
from seesay_train.runs import Run
from seesay_train.things.catalogue import Entry
from seesay_train.things.sentences import about_things, with_chinese

# The name by which `file_weight` and a run's record know the sentences that are written about the list of things.
ABOUT_THINGS = Path("/things")
_PROMPT = "this is a photo of {}."
# The router needs far fewer captions than there are sentences.
_SENTENCES_TO_A_CAPTION = 10


@dataclass(frozen=True)
class Texts:
    """Unit rows. `groups` has one for each unseen photo, `own` for the user's alone, and `captions` for real ones."""

    rows: dict[Path, int]
    groups: Tensor
    own: Tensor
    captions: Tensor
    logit_scale: float

    def read(self, photos: Sequence[Path]) -> Tensor:
        return self.groups[
            torch.tensor([self.rows[photo] for photo in photos]).to(self.groups.device, non_blocking=True)
        ]


class TextEmbedder:
    """The text tower of a recipe's encoder. It is slow on a CPU, so each list of sentences is cached."""

    def __init__(self, recipe: Recipe, device: torch.device) -> None:
        if not (name := text_tower_name(recipe)):
            given = recipe.teacher or recipe.encoder
            raise SeesayError(f"sentences and things need SigLIP as the encoder or the teacher, not {given}")
        self._name, self._device, self._most = name, device, recipe.embedded_sentences
        self._tower, self._bf16 = TextTower.load(name).to(device), recipe.precision == "bf16"
        self.logit_scale = self._tower.logit_scale

    def groups(self, groups: Sequence[Sequence[str]]) -> Tensor:
        """[groups, width]: the direction of the mean of each group's English sentences."""
        identity = [self._name, self.logit_scale, self._bf16, groups]
        digest = hashlib.sha256(json.dumps(identity).encode()).hexdigest()[:32]
        file = default_cache_folder() / "texts" / f"{digest}.safetensors"
        if not file.is_file():
            each = self._tower.embed([sentence for group in groups for sentence in group], self._bf16)
            owners = torch.tensor([row for row, group in enumerate(groups) for _ in group], dtype=torch.long)
            sums = each.new_zeros(len(groups), each.shape[1]).index_add(0, owners, each)
            file.parent.mkdir(parents=True, exist_ok=True)
            with replacing(file, durable=False) as partial:
                save_file({"rows": functional.normalize(sums)}, partial)
        return load_file(file)["rows"].to(self._device)

    def captions(self, photos: Sequence[Sequence[str]]) -> Tensor:
        """As `groups`, of only those of a photo's sentences that agree most with the others."""
        return self.groups([_most_typical(sentences)[: self._most] for sentences in photos])

    def names(self, things: Sequence[Entry], run: Run | None = None) -> Tensor:
        """A `run` that has them all from the same text tower spares the work."""
        if run and run.things and text_tower_name(run.record.recipe) == self._name and not run.things.unknown(things):
            known = dict(
                zip((entry.prompts for entry in run.things.entries), run.things.heads.names.texts, strict=True)
            )
            return functional.normalize(torch.stack([known[thing.prompts] for thing in things])).to(self._device)
        return self.groups([[_PROMPT.format(look) for look in thing.prompts] for thing in things])


def _most_typical(sentences: Sequence[str]) -> list[str]:
    words = {text: set(split_words(text, "en")) - set(LANGUAGES["en"].function_words) for text in sentences}
    counts = Counter(word for own in words.values() for word in own)
    return sorted(
        words, key=lambda text: -sum(counts[word] - 1 for word in words[text]) / (len(words[text]) + 1) ** 0.5
    )


def read_sentence_sets(
    files: Sequence[Path], things: Sequence[Entry], each: int, langs: Collection[str]
) -> list[CaptionSet]:
    """The files' sentences and `each` about every one of `things`, in English and in `langs`."""
    sources = {file: read_sentences(file) for file in files}
    if things:
        sources = {file: with_chinese(groups, things) for file, groups in sources.items()}
        sources[ABOUT_THINGS] = about_things(things, each)
    return [found for source in sources for found in _as_sets(source, sources[source]) if found.lang in {"en", *langs}]


def _as_sets(source: Path, groups: Sequence[SentenceGroup]) -> list[CaptionSet]:
    """Their keys are no files: each stands for the unseen photo that a group of sentences is about."""
    by_language: dict[str, dict[Path, list[str]]] = {}
    for number, group in enumerate(groups):
        for lang, sentences in group.sentences.items():
            if sentences:
                by_language.setdefault(lang, {})[source / str(number)] = list(sentences)
    return [CaptionSet(source, lang, captions, has_photos=False) for lang, captions in by_language.items()]


def embed_texts(embedder: TextEmbedder, sentences: Sequence[CaptionSet], captioned: Sequence[CaptionSet]) -> Texts:
    english = [found for found in sentences if found.lang == "en"]
    parts = [embedder.captions(list(found.captions.values())) for found in english]
    own = [part for found, part in zip(english, parts, strict=True) if found.source != ABOUT_THINGS]
    keys = [key for found in english for key in found.captions]
    captions = [texts for found in captioned if found.lang == "en" for texts in found.captions.values()]
    captions = random.Random(0).sample(captions, min(len(captions), len(keys) // _SENTENCES_TO_A_CAPTION + 1))
    rows = {key: row for row, key in enumerate(keys)}
    return Texts(rows, torch.cat(parts), torch.cat(own or parts), embedder.captions(captions), embedder.logit_scale)
