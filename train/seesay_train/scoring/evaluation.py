"""Scoring a run or a bundle on a file of reference captions."""

import logging
import math
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean

from tqdm import tqdm

from seesay import PhotoError, SeesayError
from seesay.bundle import open_bundle
from seesay.bundle.names import BUILT_IN_NAMES
from seesay.errors import check_language
from seesay.model import Model
from seesay.readers.base import Context
from seesay.readers.scene.reader import read_scene
from seesay.readers.scene.search import MAX_WORDS, Decoding
from seesay.request import Request
from seesay_train.data.annotations import CaptionSet, read_annotations
from seesay_train.data.caption_files.splits import parse_source
from seesay_train.data.features import FeatureCache
from seesay_train.data.photo_batches import in_batches
from seesay_train.data.text import SEGMENTERS, split_tokens, split_words, to_tokens
from seesay_train.devices import best_device
from seesay_train.model.encoders import Encoder
from seesay_train.runs import RUN_FILE, Run, find_run
from seesay_train.scoring.java_scores import java_scores
from seesay_train.scoring.reports import write_page, write_results
from seesay_train.scoring.scores import score_captions, token_losses

log = logging.getLogger(__name__)

# CIDEr takes its word weights from the references, so it needs many of them.
_FEW_PHOTOS = 50

# Some photos with their captions, and the decoder as it stands once it has seen them.
_Captioned = Iterator[tuple[dict[Path, str], Decoding]]


@dataclass(frozen=True)
class Evaluation:
    """`photos` were scored and `unreadable` ones left out. `mean_words` is the captions' length.

    `missing` gives the cause for each score that was asked for and is not in `scores`.
    """

    data: str
    lang: str
    segmenter: str
    photos: int
    unreadable: int
    mean_words: float
    scores: dict[str, float]
    perplexity: float | None = None
    missing: dict[str, str] = field(default_factory=dict)


def evaluate(
    model: str | os.PathLike[str],
    data: Path,
    image_folders: Sequence[Path],
    lang: str | None = None,
    *,
    java: bool = False,
    results: Path | None = None,
    page: Path | None = None,
) -> Evaluation:
    """Score a run or a bundle, by folder or by name. `lang` defaults to the file's main language.

    `java` adds METEOR and SPICE. `results` and `page` are files to write: COCO results, and HTML.
    """
    _check_outputs([path for path in (results, page) if path], parse_source(data)[0])
    sets = [found for found in read_annotations(data, image_folders, "test") if lang in (None, found.lang)]
    if not sets:
        raise SeesayError(f"{data}: the file has no captions in the language {lang}")
    references = sets[0]
    captions, perplexity = caption_all(model, references)
    if len(captions) < _FEW_PHOTOS:
        log.warning("CIDEr means little on only %d photos", len(captions))
    if results:
        write_results(results, captions, references)
    from_java, missing = java_scores(captions, references) if java else ({}, {})
    scores = score_captions(captions, references) | from_java
    if page:
        write_page(page, captions, references, scores)
    return Evaluation(
        data=str(data),
        lang=references.lang,
        segmenter=SEGMENTERS[references.lang],
        photos=len(captions),
        unreadable=len(references.captions) - len(captions),
        mean_words=fmean(len(split_words(caption, references.lang)) for caption in captions.values()),
        scores=scores,
        perplexity=perplexity,
        missing=missing,
    )


def _check_outputs(outputs: list[Path], data: Path) -> None:
    """Before the long part, so that a slip costs nothing."""
    taken = {data.resolve()}
    for path in outputs:
        if path.is_dir() or not path.parent.is_dir():
            raise SeesayError(f"cannot write {path}: name a file in a folder that exists")
        if path.resolve() in taken:
            raise SeesayError(f"cannot write {path}: this command already reads or writes that file")
        taken.add(path.resolve())


def caption_all(
    model: str | os.PathLike[str], references: CaptionSet, encoder: Encoder | None = None
) -> tuple[dict[Path, str], float]:
    """Each readable photo's caption, and the perplexity of the references. The built-in names mean the bundle.

    `encoder` is a faster form of a run's own.
    """
    is_run = (find_run(model) / RUN_FILE).is_file() and (model not in BUILT_IN_NAMES or os.path.isdir(model))
    captions, losses = dict[Path, str](), list[float]()
    with tqdm(desc="captions", total=len(references.captions), unit="photo", disable=None) as bar:
        captioned = _by_run(Run.load(model), references, encoder) if is_run else _by_bundle(model, references)
        for batch, decoding in captioned:
            rows, texts = zip(*((row, t) for row, p in enumerate(batch) for t in references.captions[p]), strict=True)
            words = (split_tokens(text, references.lang)[:MAX_WORDS] for text in texts)
            losses += token_losses(decoding, [to_tokens(sentence, decoding.vocabulary) for sentence in words], rows)
            captions |= batch
            bar.update(len(batch))
    return captions, math.exp(fmean(losses))


def _by_run(run: Run, references: CaptionSet, encoder: Encoder | None) -> _Captioned:
    check_language(references.lang, run.vocabularies)
    cache = FeatureCache(encoder or run.load_encoder())
    cache.encoder.network.to(best_device())
    run.to(best_device())
    for photos in in_batches(list(cache.add(references).captions), cache.search_batch):
        features = cache.read(photos)
        captions = dict(zip(photos, run.captions([features], references.lang), strict=True))
        yield captions, run.decoding(features, references.lang)


def _by_bundle(path: str | os.PathLike[str], references: CaptionSet) -> _Captioned:
    bundle = open_bundle(path)
    model, lang, unreadable = Model(bundle), bundle.language(references.lang), {}
    for photo in references.captions:
        try:
            context = Context(model.decode(photo), Request(lang=lang), model)
            yield {photo: read_scene(context).caption}, model.start(context.encoding.features, lang)
        except PhotoError as error:
            unreadable[photo] = str(error)
    references.without_unreadable(unreadable)
