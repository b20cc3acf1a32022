"""Training a decoder on cached features, keeping the epoch with the best validation CIDEr."""

import logging
import math
import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from time import perf_counter

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence
from tqdm import tqdm

from seesay.errors import SeesayError
from seesay.manifest import DataRecord, ValidationRecord
from seesay_train.annotations import CaptionSet, read_annotations
from seesay_train.encoders import encoder_licence, load_encoder
from seesay_train.examples import Example, make_batches, make_examples
from seesay_train.features import FeatureCache
from seesay_train.recipes import Recipe
from seesay_train.runs import FORMAT_VERSION, EncoderRecord, EpochRecord, Run, RunRecord, check_vacant
from seesay_train.scores import score_captions
from seesay_train.text import SPECIAL_TOKENS

log = logging.getLogger(__name__)

_PAD = SPECIAL_TOKENS["pad"]
_WARM_UP_SHARE = 0.05
_MAX_GRADIENT_NORM = 1.0


def train(
    recipe: Recipe,
    train_files: Sequence[Path],
    val_files: Sequence[Path],
    image_folders: Sequence[Path],
    out: Path,
    licences: Sequence[str] = (),
) -> Run:
    """Train into the new or empty folder `out`, and return the run at its best epoch."""
    check_vacant(out)
    train_sets = [found for path in train_files for found in read_annotations(path, image_folders)]
    val_sets = [_sample(found, recipe) for path in val_files for found in read_annotations(path, image_folders)]
    _in_languages(val_sets, {found.lang for found in train_sets})
    encoder = load_encoder(recipe)
    out.mkdir(parents=True, exist_ok=True)

    cache = FeatureCache(encoder)
    val_sets, train_sets = [cache.add(found) for found in val_sets], [cache.add(found) for found in train_sets]
    examples, vocabularies = make_examples(train_sets, recipe)
    val_sets = _in_languages(val_sets, set(vocabularies))
    for lang, vocabulary in vocabularies.items():
        log.info("%s: %d captions, %d words", lang, sum(e.lang == lang for e in examples), len(vocabulary))

    record = RunRecord(
        format_version=FORMAT_VERSION,
        recipe=recipe,
        encoder=EncoderRecord(encoder.weights_sha256, encoder.tokens, encoder.width),
        languages=tuple(vocabularies),
        special_tokens=SPECIAL_TOKENS,
        data=tuple(DataRecord(s.name, s.lang, len(s.captions), sum(map(len, s.captions.values()))) for s in train_sets),
        licences=(encoder_licence(recipe.encoder), *licences),
    )
    torch.manual_seed(recipe.seed)
    _fit(Run(record, vocabularies), examples, val_sets, cache, out)
    return Run.load(out)


def _sample(found: CaptionSet, recipe: Recipe) -> CaptionSet:
    """At most `val_photos` of a validation set, the same ones in every run."""
    count = min(recipe.val_photos, len(found.captions))
    return found.only(set(random.Random(0).sample(list(found.captions), count)))


def _in_languages(val_sets: list[CaptionSet], trained: set[str]) -> list[CaptionSet]:
    usable = [found for found in val_sets if found.lang in trained]
    if not usable:
        raise SeesayError(f"no validation caption is in a language being trained ({', '.join(sorted(trained))})")
    return usable


def _fit(run: Run, examples: list[Example], val_sets: list[CaptionSet], cache: FeatureCache, out: Path) -> None:
    recipe = run.record.recipe
    rng = random.Random(recipe.seed)
    steps = recipe.epochs * len(make_batches(examples, recipe.batch_size, rng))
    optimizer, schedule = _optimizer(run, steps)
    # A fixed divisor, so that a word weighs the same in a batch of short captions as in one of long ones.
    usual_weight = sum(e.weight * (len(e.tokens) - 1) for e in examples) * recipe.epochs / steps

    for epoch in range(1, recipe.epochs + 1):
        began, total = perf_counter(), 0.0
        run.decoder.train()
        batches = make_batches(examples, recipe.batch_size, rng)
        bar = tqdm(batches, desc=f"epoch {epoch} of {recipe.epochs}", unit="batch", leave=False, disable=None)
        for done, batch in enumerate(bar, 1):
            loss = _summed_loss(run, batch, cache) / usual_weight
            total += loss.item()
            if not math.isfinite(total):
                raise SeesayError(f"training diverged in epoch {epoch}; try a lower learning_rate")
            optimizer.zero_grad()
            torch.autograd.backward(loss)
            torch.nn.utils.clip_grad_norm_(run.decoder.parameters(), _MAX_GRADIENT_NORM)
            optimizer.step()
            schedule.step()
            bar.set_postfix(loss=f"{total / done:.3f}", refresh=False)

        run.decoder.eval()
        validation = tuple(_validate(run, found, cache) for found in val_sets)
        result = EpochRecord(epoch, round(total / len(batches), 4), round(perf_counter() - began, 1), validation)
        run.record = replace(run.record, history=(*run.record.history, result))
        run.save(out)
        scores = ", ".join(f"{score.cider:.3f} on {score.file}" for score in validation)
        log.info("epoch %d of %d: loss %.3f, CIDEr %s", epoch, recipe.epochs, result.loss, scores)


def _optimizer(run: Run, steps: int) -> tuple[torch.optim.Optimizer, torch.optim.lr_scheduler.LRScheduler]:
    """AdamW that decays matrices only. The rate climbs in a line, then falls in a line to nothing."""
    recipe, parameters = run.record.recipe, list(run.decoder.parameters())
    groups = [
        {"params": [p for p in parameters if p.ndim > 1], "weight_decay": recipe.weight_decay},
        {"params": [p for p in parameters if p.ndim == 1], "weight_decay": 0.0},
    ]
    optimizer = torch.optim.AdamW(groups, recipe.learning_rate, betas=(0.9, 0.98), fused=True)
    warm_up = steps * _WARM_UP_SHARE
    return optimizer, torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / warm_up, (steps - step) / (steps - warm_up))
    )


def _summed_loss(run: Run, batch: list[Example], cache: FeatureCache) -> Tensor:
    tokens = pad_sequence([torch.tensor(e.tokens) for e in batch], batch_first=True, padding_value=_PAD)
    logits = run.decoder(cache.read([e.photo for e in batch]), tokens[:, :-1], batch[0].lang)
    losses = functional.cross_entropy(
        logits.flatten(0, 1),
        tokens[:, 1:].flatten(),
        ignore_index=_PAD,
        reduction="none",
        label_smoothing=run.record.recipe.label_smoothing,
    )
    return losses.view(len(batch), -1).sum(dim=1) @ torch.tensor([e.weight for e in batch])


def _validate(run: Run, found: CaptionSet, cache: FeatureCache) -> ValidationRecord:
    photos = tqdm(found.captions, desc="validation", unit="photo", leave=False, disable=None)
    captions = {photo: run.caption(cache.read([photo]), found.lang) for photo in photos}
    return ValidationRecord(found.name, found.lang, len(captions), round(score_captions(captions, found)["CIDEr"], 4))
