"""Starting a run from another's decoder, as the settings `start_from` and `decoder_from` ask."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace

from torch import Tensor

from seesay.errors import SeesayError
from seesay_train.data.corpus import Corpus
from seesay_train.data.text import SPECIAL_TOKENS, to_tokens
from seesay_train.recipes import RECIPES, FromParent, Recipe, get_recipe, with_settings
from seesay_train.runs import EpochRecord, Run
from seesay_train.scoring.scores import validation_record
from seesay_train.training.refitting import refitted_layers

log = logging.getLogger(__name__)

_DECODER_DESIGN = ("injection", "cell", "layers", "hidden_size", "heads")
_ADAPTING_BATCH, _ADAPTING_EPOCHS = 16, 8
# In a field that the parent knows, a high rate wipes out more than a few hundred photos can teach. In a new one,
# a low rate leaves most of the new names unlearned. The parent knows a field in which it scores this CIDEr.
_ADAPTING_RATE, _UNFAMILIAR_RATE, _FAMILIAR_CIDER = 1.5e-4, 1e-3, 0.6
# In nats. A new word starts as the unknown word did, but less likely, since there are many.
_NEW_WORD_HANDICAP = 2.0


def starting_recipe(name: str, overrides: Sequence[str]) -> Recipe:
    """As `get_recipe`, but with `start_from`, the settings that are not given suit adapting that run."""
    recipe = get_recipe(name, overrides)
    if not recipe.start_from:
        return recipe
    theirs = Run.load(recipe.start_from).record.recipe
    base = replace(RECIPES[name], **theirs.passed_on(FromParent.UNLESS_SET))
    if not recipe.self_critical_epochs:
        batch_size, epochs = min(base.batch_size, _ADAPTING_BATCH), max(base.epochs, _ADAPTING_EPOCHS)
        base = replace(base, learning_rate=_ADAPTING_RATE, batch_size=batch_size, epochs=epochs)
        if not any(override.partition("=")[0] == "learning_rate" for override in overrides):
            base = replace(base, unfamiliar_rate=_UNFAMILIAR_RATE)
    return with_settings(base, overrides)


def learning_rate(recipe: Recipe, start: EpochRecord | None) -> float:
    """The decoder's rate. `start` has the scores of the run that it starts from."""
    if not (start and recipe.unfamiliar_rate):
        return recipe.learning_rate
    unfamiliar = max(0.0, 1 - start.mean_cider / _FAMILIAR_CIDER)
    return recipe.learning_rate + unfamiliar * (recipe.unfamiliar_rate - recipe.learning_rate)


def load_parent(recipe: Recipe) -> tuple[Recipe, Run | None]:
    """The run to start from, if there is one, and the recipe with that run's design."""
    if recipe.decoder_from:
        parent = Run.load(recipe.decoder_from)
        theirs = parent.record.recipe
        if theirs.injection != "attention" or theirs.reduce_features:
            raise SeesayError(f"cannot take the decoder of {recipe.decoder_from}: it does not attend over raw features")
        return replace(recipe, **{name: getattr(theirs, name) for name in _DECODER_DESIGN}), parent
    if not recipe.start_from:
        return recipe, None
    parent = Run.load(recipe.start_from)
    theirs = parent.record.recipe
    if theirs.fine_tunes(parent.record.best.epoch):
        raise SeesayError(f"cannot start from {recipe.start_from}: its encoder was fine-tuned")
    if parent.record.has_projector and recipe.fine_tune_epochs:
        log.warning(
            "the run will describe scenes only: what %s knows of things needs a frozen encoder", recipe.start_from
        )
        parent = _for_scenes_only(parent)
        theirs = parent.record.recipe
    design = theirs.passed_on(FromParent.ALWAYS)
    return replace(recipe, image_size=recipe.image_size or theirs.image_size, **design), parent


def adopt(run: Run, parent: Run, corpus: Corpus) -> None:
    """Give a new run its parent's weights."""
    if run.record.encoder != parent.record.encoder:
        raise SeesayError(f"cannot start from {run.record.recipe.start_from}: its encoder's weights have changed")
    _take_over(run, parent, parent.decoder.state_dict())
    run.things, run.record = parent.things, replace(run.record, start=_score(parent, corpus))


def transplant(run: Run, parent: Run, corpus: Corpus) -> None:
    """Give a new run its parent's decoder, with the layers that read features fitted to another encoder."""
    weights = _for_scenes_only(parent).decoder.state_dict()
    if run.record.encoder != parent.record.encoder or run.record.recipe.reduce_features:
        weights |= refitted_layers(run, parent, corpus)
    _take_over(run, parent, weights)


def _for_scenes_only(run: Run) -> Run:
    recipe = replace(run.record.recipe, teacher="", things="", sentence_memory=0)
    plain = Run(replace(run.record, recipe=recipe, has_projector=False, embedding_width=0), run.vocabularies)
    plain.decoder.load_state_dict(run.decoder.state_dict(), strict=False)
    return plain.to(run.decoder.device)


def _take_over(run: Run, parent: Run, weights: Mapping[str, Tensor]) -> None:
    """What the parent learned from, and on what terms, goes with its weights."""
    record, theirs, own = run.record, parent.record, run.decoder.state_dict()
    taken = {name: weights.get(name, new) for name, new in own.items()}
    for lang, vocabulary in run.vocabularies.items():
        rows = to_tokens(vocabulary.words, parent.vocabularies[lang])
        taken |= {name: _by_word(taken[name], own[name], rows) for name in own if lang in name.split(".")}
    run.decoder.load_state_dict(taken)
    data, licences = dict.fromkeys(theirs.data + record.data), dict.fromkeys(theirs.licences + record.licences)
    run.record = replace(record, data=tuple(data), licences=tuple(licences))


def _by_word(known: Tensor, fresh: Tensor, rows: Sequence[int]) -> Tensor:
    """A tensor with a row for each word. `rows` are the parent's, which for a new word is the unknown word's."""
    unknown = SPECIAL_TOKENS["unknown"]
    taken, new = known[list(rows)], [token for token, row in enumerate(rows) if row == unknown != token]
    taken[new] += fresh[new] - _NEW_WORD_HANDICAP if known.ndim == 1 else fresh[new] / 2
    return taken


def _score(parent: Run, corpus: Corpus) -> EpochRecord:
    scores = []
    for found in corpus.val_sets:
        said = parent.captions(corpus.cache.read_batches(found.captions), found.lang)
        scores.append(validation_record(dict(zip(found.captions, said, strict=True)), found))
    return EpochRecord(0, 0.0, 0.0, tuple(scores))
