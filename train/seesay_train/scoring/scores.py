"""The scores that need only Python: pycocoevalcap's, on words cut by `text.split_words`, and perplexity's parts."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean

import torch
from pycocoevalcap.bleu.bleu import Bleu
from pycocoevalcap.cider.cider import Cider
from pycocoevalcap.rouge.rouge import Rouge
from torch.nn import functional

from seesay.bundle.manifest import ValidationRecord
from seesay.readers.scene.search import Decoding
from seesay_train.data.annotations import CaptionSet
from seesay_train.data.text import split_words
from seesay_train.scoring.teacher_forcing import forced_logits

# Each photo's sentences, as words with a space between them.
Sentences = dict[Path, list[str]]


def cut_into_words(captions: Mapping[Path, str], references: CaptionSet) -> tuple[Sentences, Sentences]:
    """The references and the captions, in the form and order that pycocoevalcap takes."""

    def cut(sentences: list[str]) -> list[str]:
        return [" ".join(split_words(sentence, references.lang)) for sentence in sentences]

    truth = {photo: cut(references.captions[photo]) for photo in captions}
    return truth, {photo: cut([caption]) for photo, caption in captions.items()}


def score_captions(captions: Mapping[Path, str], references: CaptionSet) -> dict[str, float]:
    """Score one caption per photo: BLEU-1 to BLEU-4, ROUGE-L and CIDEr."""
    truth, said = cut_into_words(captions, references)
    bleu = Bleu(4).compute_score(truth, said, verbose=0)[0]
    return {
        **{f"BLEU-{n}": float(value) for n, value in enumerate(bleu, 1)},
        "ROUGE-L": float(Rouge().compute_score(truth, said)[0]),
        "CIDEr": float(Cider().compute_score(truth, said)[0]),
    }


def cider_by_photo(captions: Mapping[Path, str], references: CaptionSet) -> dict[Path, float]:
    scores = Cider().compute_score(*cut_into_words(captions, references))[1]
    return dict(zip(captions, map(float, scores), strict=True))


def mean_cider(captions: Mapping[Path, str], references: CaptionSet) -> float:
    return fmean(cider_by_photo(captions, references).values())


def token_losses(decoding: Decoding, sentences: Sequence[Sequence[int]], photos: Sequence[int] = ()) -> list[float]:
    """Minus the log-probability of each token of the sentences, and of their ends. Perplexity is e to the mean.

    If `decoding` has seen several photos, `photos` gives each sentence's.
    """
    vocabulary, rows = decoding.vocabulary, list(photos) or [0] * len(sentences)
    given, wanted = [(vocabulary.start, *s) for s in sentences], [(*s, vocabulary.end) for s in sentences]
    values = []
    for at, (going, logits) in enumerate(
        forced_logits(decoding.step, given, decoding.memory[rows], decoding.hidden[rows])
    ):
        targets = torch.tensor([wanted[number][at] for number in going])
        values += functional.cross_entropy(torch.tensor(logits), targets, reduction="none").tolist()
    return values


def validation_record(captions: Mapping[Path, str], found: CaptionSet) -> ValidationRecord:
    return ValidationRecord(found.name, found.lang, len(captions), round(mean_cider(captions, found), 4))
