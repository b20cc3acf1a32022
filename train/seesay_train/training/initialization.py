"""A run before its first step: its record, and weights that are random or come from a parent."""

from collections.abc import Sequence

from seesay_train.data.corpus import Corpus
from seesay_train.data.text import SPECIAL_TOKENS
from seesay_train.model.decoder import Decoder
from seesay_train.model.encoders import Encoder, encoder_licence
from seesay_train.recipes import Recipe
from seesay_train.runs import (
    FORMAT_VERSION,
    EncoderRecord,
    Run,
    RunRecord,
)
from seesay_train.training.language_model import pretrain_embeddings, start_at_word_frequencies
from seesay_train.training.projector_fitting import fit_projector, remember
from seesay_train.training.warm_start import adopt, transplant


def new_run(recipe: Recipe, encoder: Encoder, corpus: Corpus, licences: Sequence[str], parent: Run | None) -> Run:
    inherits_projector = bool(parent and recipe.start_from and parent.record.has_projector)
    teachers = [recipe.teacher] if corpus.teacher else []
    taught_width = corpus.teacher.cache.encoder.width if corpus.teacher else 0
    record = RunRecord(
        format_version=FORMAT_VERSION,
        recipe=recipe,
        encoder=EncoderRecord(encoder.weights_sha256, encoder.tokens, encoder.width),
        languages=tuple(corpus.vocabularies),
        special_tokens=SPECIAL_TOKENS,
        data=corpus.sources,
        licences=(encoder_licence(recipe.encoder, recipe.encoder_weights), *map(encoder_licence, teachers), *licences),
        has_projector=inherits_projector or corpus.texts is not None,
        embedding_width=parent.record.embedding_width if parent and inherits_projector else taught_width,
    )
    run = Run(record, corpus.vocabularies).to(encoder.device)
    if encoder.device.type == "cuda":
        held_out = (photo for found in corpus.val_sets for photo in found.captions)
        corpus.cache.hold([*corpus.photos, *corpus.close_ups, *held_out], encoder.device)
    if parent:
        (adopt if recipe.start_from else transplant)(run, parent.to(encoder.device), corpus)
    if run.decoder.projector and corpus.texts:
        if inherits_projector:
            remember(run.decoder.projector, corpus.texts)
        else:
            fit_projector(run.decoder.projector, corpus, corpus.texts, recipe.close_up_share)
    return run


def initialize_words(decoder: Decoder, corpus: Corpus) -> None:
    """Teach a decoder that has no parent what captions alone can."""
    for lang in corpus.vocabularies:
        words, examples = decoder.words_of(lang), [example for example in corpus.examples if example.lang == lang]
        if not decoder.injection.ties_embeddings:
            start_at_word_frequencies(words, examples)
        if decoder.recipe.language_model_epochs:
            pretrain_embeddings(words, examples, decoder.recipe)
