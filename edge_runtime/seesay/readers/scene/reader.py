"""The photo's sentence, and how far it can be trusted."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from seesay.readers.base import Context, Reader
from seesay.readers.findings import Mention, Scene
from seesay.readers.scene.calibration import Signals
from seesay.readers.scene.grounding import best_grounded
from seesay.readers.scene.search import Hypothesis, SearchOptions, n_best
from seesay.readers.things.catalogue import Catalogue
from seesay.readers.things.thresholds import ThingThresholds
from seesay.request import Request


class SceneReader(Reader):
    def variant(self, request: Request) -> str:
        return request.lang

    def read(self, context: Context) -> Iterator[Scene]:
        yield read_scene(context)


def read_scene(context: Context) -> Scene:
    bundle, encoding = context.model.bundle, context.encoding
    sentences = n_best(context.model.start(encoding.features, context.request.lang), _search_options(context))
    if bundle.catalogue and bundle.manifest.things:
        scene = _grounded(context, sentences, bundle.catalogue, bundle.manifest.things)
    else:
        scene = _calibrated(context, sentences[0])
    return replace(scene, turned=encoding.turned)


def _search_options(context: Context) -> SearchOptions:
    options, beam = context.model.bundle.manifest.languages[context.request.lang].search, context.request.beam
    return options if beam is None else replace(options, beam=beam)


def _calibrated(context: Context, sentence: Hypothesis) -> Scene:
    """A bundle with no calibration is never in doubt."""
    lang = context.request.lang
    vocabulary, centroids = context.model.bundle.vocabularies[lang], context.model.bundle.centroids
    caption = vocabulary.sentence(sentence.tokens)
    if centroids is None:
        return Scene(caption, sentence.confidence)
    familiarity, is_page = centroids.place(context.encoding.features)
    fit = centroids.calibration.languages[lang]
    confidence = fit.confidence(Signals.of(sentence, vocabulary, familiarity))
    withheld = familiarity < centroids.calibration.withhold_below
    return Scene(caption, confidence, confidence < fit.unsure_below, is_page, withheld)


def _grounded(
    context: Context, sentences: Sequence[Hypothesis], catalogue: Catalogue, thresholds: ThingThresholds
) -> Scene:
    lang = context.request.lang
    vocabulary, presence = context.model.bundle.vocabularies[lang], context.encoding.outputs["presence"]
    best = best_grounded(
        sentences, _search_options(context), vocabulary, presence, catalogue, thresholds.grounding_weight
    )
    scene, limits = _calibrated(context, best.sentence), thresholds.languages[lang]
    doubtful = scene.doubtful or best.grounding < limits.unsure_below
    # The decoder takes a thing in a hand for some scene that it knows, so doubt about a near close-up is well founded.
    nearly_close_up = bool(context.encoding.outputs["close_up"][0] > thresholds.close_up_above / 2)
    things = catalogue.things
    return replace(
        scene,
        doubtful=doubtful,
        # The list of things knows a page from a labelled tin, which the centroids don't.
        is_page=False,
        withheld=best.grounding < limits.withhold_below or (doubtful and nearly_close_up),
        mentions=tuple(
            Mention(thing, things[thing].role, bool(presence[thing] >= thresholds.present), things[thing].key)
            for thing in best.mentions
        ),
    )
