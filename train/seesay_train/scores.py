"""Caption scores from pycocoevalcap, on words cut by `text.split_words`."""

from collections.abc import Mapping
from pathlib import Path

from pycocoevalcap.bleu.bleu import Bleu
from pycocoevalcap.cider.cider import Cider
from pycocoevalcap.rouge.rouge import Rouge

from seesay_train.annotations import CaptionSet
from seesay_train.text import split_words


def score_captions(captions: Mapping[Path, str], references: CaptionSet) -> dict[str, float]:
    """Score one caption per photo: BLEU-1 to BLEU-4, ROUGE-L and CIDEr."""

    def cut(sentences: list[str]) -> list[str]:
        return [" ".join(split_words(sentence, references.lang)) for sentence in sentences]

    said = {photo: cut([caption]) for photo, caption in captions.items()}
    truth = {photo: cut(references.captions[photo]) for photo in captions}
    bleu = Bleu(4).compute_score(truth, said, verbose=0)[0]
    return {
        **{f"BLEU-{n}": float(value) for n, value in enumerate(bleu, 1)},
        "ROUGE-L": float(Rouge().compute_score(truth, said)[0]),
        "CIDEr": float(Cider().compute_score(truth, said)[0]),
    }
