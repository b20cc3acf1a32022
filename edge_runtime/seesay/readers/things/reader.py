"""The names that fit the photo, from the encoder's `things` and `close_up`."""

from collections.abc import Iterator

import numpy as np

from seesay.readers.base import Context, Reader
from seesay.readers.findings import Name, Things
from seesay.readers.scene.search import Floats
from seesay.readers.things.catalogue import Catalogue
from seesay.readers.things.thresholds import ThingThresholds
from seesay.request import Request

_MOST_CANDIDATES = 5
_LEAST_CANDIDATE = 0.01


class ThingsReader(Reader):
    def variant(self, request: Request) -> str:
        return request.lang

    def read(self, context: Context) -> Iterator[Things | None]:
        bundle, lang = context.model.bundle, context.request.lang
        if bundle.catalogue and bundle.manifest.things:
            outputs = context.encoding.outputs
            yield name_things(outputs["things"], outputs["close_up"][0], bundle.catalogue, bundle.manifest.things, lang)
        else:
            yield None


def name_things(
    probabilities: Floats, close_up: float, catalogue: Catalogue, thresholds: ThingThresholds, lang: str
) -> Things:
    totals = catalogue.totals(probabilities)

    def name(index: int, confidence: float) -> Name:
        thing = catalogue.things[index]
        sure = confidence >= thresholds.sure[thing.role]
        return Name(index, thing.name[lang], thing.said[lang], thing.role, min(1.0, confidence), sure, thing.key)

    def likely(index: int) -> bool:
        return bool(totals[index] >= thresholds.likely[catalogue.things[index].role])

    fitting = np.flatnonzero(probabilities >= _LEAST_CANDIDATE).tolist()
    fitting.sort(key=lambda index: -probabilities[index])
    candidates = tuple(name(index, float(probabilities[index])) for index in fitting[:_MOST_CANDIDATES])
    # The likeliest thing within the likeliest broad kind, so that ten kinds of fruit outvote one ball.
    leaf = max(fitting, key=lambda index: totals[catalogue.lineages[index][-1]], default=None)
    lineage = () if leaf is None else filter(likely, catalogue.lineages[leaf])
    names = tuple(name(index, float(totals[index])) for index in lineage)
    return Things(candidates, names, bool(close_up > thresholds.close_up_above))
