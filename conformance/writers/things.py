"""Which names fit a photo, and which things a sentence names."""

import random
from typing import Any

import numpy as np

from conformance.writers.catalogue import THINGS, THRESHOLDS, by_name, random_probabilities
from seesay.readers.things.catalogue import Catalogue
from seesay.readers.things.reader import name_things

_SENTENCES = {
    "en": ("a hot dog", "a dog 's cup", "a dog's hot dogs", "hot cats and a cat on a table", "a jar of jam", "a hot"),
    "zh": ("一个 热 狗", "热狗 和 狗", "一只 猫 和 一只 猫 在 桌子 上", "果 酱 罐子", "一个 人"),
}


def cases() -> dict[str, list[Any]]:
    catalogue, rng = Catalogue(THINGS), random.Random(0)
    outvoted = by_name({"jam": 0.25, "pills": 0.25, "cup": 0.21875, "dog": 0.28125})
    rows = [by_name({}), by_name({"cat": 0.0078125}), outvoted, *(random_probabilities(rng) for _ in range(24))]
    return {
        "names": [_names(catalogue, row, rng.choice((0.5, 0.625)), rng.choice(("en", "zh"))) for row in rows],
        "mentions": [
            {"lang": lang, "words": sentence.split(), "mentions": catalogue.namings(sentence.split(), lang)}
            for lang, sentences in _SENTENCES.items()
            for sentence in sentences
        ],
    }


def _names(catalogue: Catalogue, row: list[float], close_up: float, lang: str) -> dict[str, Any]:
    found = name_things(np.array(row, np.float32), close_up, catalogue, THRESHOLDS, lang)
    return {"lang": lang, "things": row, "close_up": close_up, "found": found}
