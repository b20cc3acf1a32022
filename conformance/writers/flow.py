"""The whole flow, from a picture to its result, with a scripted bundle in place of a model."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from PIL import Image

from conformance.writers.catalogue import NAMES, by_name, random_probabilities
from conformance.writers.pictures import Pictures, cat
from conformance.writers.scripted import FAMILIAR, PAGE, SCENES, STRANGE, UNLEARNED, WIDTH, Script, ScriptedGraphs
from seesay import Captioner
from seesay.bundle import Bundle
from seesay.records import to_json

_PHOTO = "photo.png"
_UPRIGHT, _NO_UP = (0.875, 0.125, 0, 0), (0.5, 0.25, 0.25, 0)
_ALL_PRESENT = (0.9375,) * len(NAMES)


@dataclass(frozen=True)
class Pass:
    """What the encoder makes of a picture. `scene` picks the decoder's sentences, and `place` the nearest centroid."""

    scene: str
    place: Sequence[float] = FAMILIAR
    things: Sequence[float] = tuple(by_name({"cat": 0.75}))
    presence: Sequence[float] = _ALL_PRESENT
    close_up: Sequence[float] = (0,)
    turns: Sequence[float] = _UPRIGHT


Case = tuple[str, str, list[Pass]]


def cases(pictures: Pictures, plain: Bundle, with_things: Bundle) -> dict[str, list[Any]]:
    pictures.save("photo", cat("RGB", (60, 45)).resize((240, 180), Image.Resampling.NEAREST))
    photos = [(plain, _scenes()), (with_things, [*_scenes(), *_turns(), *_things(), *_random_things()])]
    return {
        "results": [
            _result(pictures, bundle, lang, *case)
            for bundle, listed in photos
            for lang in bundle.vocabularies
            for case in listed
        ]
    }


def _result(
    pictures: Pictures, bundle: Bundle, lang: str, name: str, picture: str, passes: list[Pass]
) -> dict[str, Any]:
    states, names = Script.of(lang).scenes, bundle.manifest.encode.output_names[1:]
    outputs = [
        {"features": [*seen.place, *[states[seen.scene]] * WIDTH]} | {name: getattr(seen, name) for name in names}
        for seen in passes
    ]
    graphs = ScriptedGraphs(outputs)
    result = to_json(Captioner(bundle, 1, graphs).caption(pictures.folder / picture, lang, read="never"))
    del result["timings_ms"]
    # A pass that the runtime did not ask for is left out, so a port that asks for it fails.
    used = [{"pixels": pixels, "outputs": given} for pixels, given in zip(graphs.pixels, outputs, strict=False)]
    where = {"name": name, "bundle": bundle.folder.name, "picture": picture, "lang": lang}
    return where | {"passes": used, "result": result}


def _scenes() -> list[Case]:
    return [
        ("a cat", _PHOTO, [Pass("cat")]),
        ("people", _PHOTO, [Pass("people")]),
        ("a vague sentence", _PHOTO, [Pass("vague")]),
        ("a strange photo", _PHOTO, [Pass("cat", STRANGE)]),
        ("a photo unlike all that it learned", _PHOTO, [Pass("cat", UNLEARNED)]),
        ("a page", _PHOTO, [Pass("cat", PAGE)]),
        ("small print", "noisy-after.png", [Pass("cat", PAGE)]),
        ("a dark page", "dark-after.png", [Pass("cat", PAGE)]),
        ("a shaken photo", "shaken-down-after.png", [Pass("cat")]),
    ]


def _turns() -> Iterator[Case]:
    for quarters in (1, 2, 3):
        turned = Pass("vague", turns=[0.875 if turn == quarters else 0.03125 for turn in range(4)])
        yield f"turned {90 * quarters}", _PHOTO, [turned, Pass("cat")]
    yield "no up", _PHOTO, [turned, Pass("cat", turns=_NO_UP)]
    yield "perhaps turned", _PHOTO, [Pass("vague", turns=(0.25, 0.625, 0.125, 0)), Pass("cat")]


def _things() -> Iterator[Case]:
    def close_up(scene: str, things: dict[str, float], presence: Sequence[float] = _ALL_PRESENT) -> list[Pass]:
        return [Pass(scene, things=by_name(things), presence=presence, close_up=(1,))]

    yield "the likelier sentence invents", _PHOTO, [Pass("cat", presence=by_name({"dog": 0.875, "cat": 0.015625}))]
    yield "half grounded", _PHOTO, [Pass("people", presence=by_name({"dog": 0.25}))]
    yield "not grounded", _PHOTO, [Pass("cat", presence=by_name({}))]
    yield "medicine in a scene", _PHOTO, [Pass("pills", things=by_name({"pills": 0.875}))]
    yield "sure medicine", _PHOTO, close_up("pills", {"pills": 0.96875})
    yield "a close-up's sentence", _PHOTO, close_up("jam", {"jam": 0.875})
    yield "a close-up's sentence invents", _PHOTO, close_up("jam", {"jam": 0.875}, by_name({"jam": 1, "jar": 1}))
    yield "a close-up's sentence repeats", _PHOTO, close_up("twice", {"jar": 0.875})
    yield "a scene's sentence repeats", _PHOTO, [Pass("twice", presence=by_name({"jar": 0.5}))]
    yield "only the kind is sure", _PHOTO, close_up("jam", {"jam": 0.5, "jar": 0.375})
    yield "only likely", _PHOTO, close_up("jam", {"hot dog": 0.5})
    yield "unknown", _PHOTO, close_up("cat", {"cat": 0.25, "dog": 0.25})
    yield "a surface", _PHOTO, close_up("jam", {"table": 0.875})
    yield "a chart", _PHOTO, close_up("cat", {"chart": 0.875})
    for picture in ("noisy-after.png", "unfocused-after.png", "faded-after.png", "bright-after.png"):
        yield f"a chart that is {picture}", picture, close_up("cat", {"chart": 0.875})
        yield f"a surface that is {picture}", picture, close_up("cat", {"table": 0.875})


def _random_things() -> Iterator[Case]:
    rng = random.Random(0)
    for number in range(24):
        presence = [rng.choice((0.03125, 0.375, 0.625, 0.9375, 0.96875)) for _ in NAMES]
        seen = Pass(rng.choice(list(SCENES)), FAMILIAR, random_probabilities(rng), presence, (number % 2,))
        yield f"at random {number}", _PHOTO, [seen]
