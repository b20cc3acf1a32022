"""Scoring a run or a bundle on a file of reference captions."""

import logging
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tqdm import tqdm

from seesay import Captioner, PhotoError, SeesayError
from seesay.bundle import DEFAULT_NAME
from seesay.errors import check_language
from seesay_train.annotations import CaptionSet, read_annotations
from seesay_train.features import FeatureCache
from seesay_train.runs import RUN_FILE, Run
from seesay_train.scores import score_captions
from seesay_train.text import SEGMENTERS, split_words

log = logging.getLogger(__name__)

# CIDEr takes its word weights from the references, so it needs many of them.
_FEW_PHOTOS = 50


@dataclass(frozen=True)
class Evaluation:
    """`photos` were scored and `unreadable` ones left out. `mean_words` is the captions' length."""

    data: str
    lang: str
    segmenter: str
    photos: int
    unreadable: int
    mean_words: float
    scores: dict[str, float]


def evaluate(
    model: str | os.PathLike[str], data: Path, image_folders: Sequence[Path], lang: str | None = None
) -> Evaluation:
    """Score a run's folder, a bundle's folder or "default". `lang` defaults to the file's main language."""
    sets = [found for found in read_annotations(data, image_folders) if lang in (None, found.lang)]
    if not sets:
        raise SeesayError(f"{data}: the file has no captions in the language {lang}")
    references = sets[0]
    is_run = model != DEFAULT_NAME and Path(model, RUN_FILE).is_file()
    captions = _run_captions(Run.load(model), references) if is_run else _bundle_captions(model, references)
    if len(captions) < _FEW_PHOTOS:
        log.warning("CIDEr means little on only %d photos", len(captions))
    return Evaluation(
        data=str(data),
        lang=references.lang,
        segmenter=SEGMENTERS[references.lang],
        photos=len(captions),
        unreadable=len(references.captions) - len(captions),
        mean_words=sum(len(split_words(caption, references.lang)) for caption in captions.values()) / len(captions),
        scores=score_captions(captions, references),
    )


def _run_captions(run: Run, references: CaptionSet) -> dict[Path, str]:
    check_language(references.lang, run.vocabularies)
    cache = FeatureCache(run.load_encoder())
    photos = tqdm(cache.add(references).captions, desc="captions", unit="photo", disable=None)
    return {photo: run.caption(cache.read([photo]), references.lang) for photo in photos}


def _bundle_captions(bundle: str | os.PathLike[str], references: CaptionSet) -> dict[Path, str]:
    captioner = Captioner.load(bundle)
    captions, unreadable = {}, {}
    for photo in tqdm(references.captions, desc="captions", unit="photo", disable=None):
        try:
            captions[photo] = captioner.caption(photo, references.lang).caption or ""
        except PhotoError as error:
            unreadable[photo] = str(error)
    references.without_unreadable(unreadable)
    return captions
