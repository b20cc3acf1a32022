"""A bundle whose graphs are scripts, so that the cases need no engine and no weights."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conformance.writers.catalogue import THINGS, THRESHOLDS
from seesay.backends import Graph
from seesay.bundle import Bundle, open_bundle, sha256_of
from seesay.bundle.manifest import (
    BEAMS,
    FORMAT_VERSION,
    MANIFEST_FILE,
    GraphSpec,
    LanguageSpec,
    Manifest,
    Provenance,
    TensorSpec,
)
from seesay.photo.pixels import Preprocessing
from seesay.readers.scene.calibration import CENTROIDS_FILE, Calibration, Fit, Signals
from seesay.readers.scene.search import Floats, SearchOptions
from seesay.records import read_json, write_json

# A token, its logit, and the state that it leads to.
Arc = tuple[int, float, int]

WIDTH = 4
# Features that are nearest to each kind of centroid.
FAMILIAR, STRANGE, PAGE, PLAIN = (9, 1, 0, 0), (-4, -3, -5, -6), (1, 0, 9, 1), (0, 0, 8, 7)
# Farther from every scene than the calibration allows.
UNLEARNED = (-9, -9, 0, 0)
_CENTROIDS = ((127, 0, 0, 0), (40, 120, 0, -10), (0, 0, 127, 0), (-10, 30, 110, -40), (0, 0, 90, 90))
_SPECIAL_TOKENS = {"pad": 0, "start": 1, "end": 2, "unknown": 3}
_PREPROCESSING = Preprocessing(2, layout="NHWC")

# What the decoder may say of a photo: sentences, each with how much lower its logit is where it parts from the others.
SCENES: dict[str, dict[str, dict[str, float]]] = {
    "cat": {
        "en": {"a cat on a bed": 0, "a cat on a table": 2.3, "a dog on a bed": 2.9},
        "zh": {"一只 猫 在 床 上": 0, "一只 猫 在 桌子 上": 2.3, "一只 狗 在 床上": 2.9},
    },
    "people": {
        "en": {"a man and a woman with a dog": 0, "a man with a dog": 1.3},
        "zh": {"一个 男人 和 一个 女人": 0, "一个 男人 和 一只 狗": 1.3},
    },
    "jam": {
        "en": {"a jar of jam on a table": 0, "a hot dog on a table": 2.1},
        "zh": {"一个 果酱 罐子 在 桌子 上": 0, "一个 热 狗 在 桌子 上": 2.1},
    },
    "twice": {"en": {"a jar of jars": 0}, "zh": {"一个 罐子 在 桌子 上": 0}},
    "pills": {"en": {"pills on a table": 0}, "zh": {"桌子 上 有 药片": 0}},
    "vague": {
        "en": {f"a {thing} on a table": at / 9 for at, thing in enumerate(["phone", "cup", "book", "jar", "cat"])},
        "zh": {f"一个 {thing} 在 桌子 上": at / 9 for at, thing in enumerate(["手机", "杯子", "书", "罐子", "猫"])},
    },
}
RANDOM_STATES = 24
_FITS = {
    "en": Fit(-1.9, Signals(1.7, 4.0, 0.5, 3.0), familiar_from=0.9, unsure_below=0.6, photos=100),
    "zh": Fit(-0.6, Signals(2.9, 3.5, 0.1, 2.5), familiar_from=0.8, unsure_below=0.55, photos=100),
}


@dataclass
class Script:
    """One language's decoder: states joined by arcs. The first `RANDOM_STATES` babble, and a scene has its own."""

    words: list[str]
    states: list[list[Arc]] = field(default_factory=list)
    scenes: dict[str, int] = field(default_factory=dict)

    @classmethod
    def of(cls, lang: str) -> "Script":
        said = [word for scene in SCENES.values() for sentence in scene[lang] for word in sentence.split()]
        script = cls([*(f"<{role}>" for role in _SPECIAL_TOKENS), *dict.fromkeys(said)])
        script._add_babble(random.Random(lang))
        for name, scene in SCENES.items():
            script.scenes[name] = script._add_tree(
                {(*text.split(), "<end>"): cost for text, cost in scene[lang].items()}
            )
        return script

    def _add_babble(self, rng: random.Random) -> None:
        """The end is always among a state's arcs, and is unlikely, so that sentences run on and try to repeat."""
        end = _SPECIAL_TOKENS["end"]
        for _ in range(RANDOM_STATES):
            tokens = sorted({end, *rng.sample(range(len(self.words)), 8)})
            logits = [round(rng.uniform(-4, 2 if token == end else 4), 3) for token in tokens]
            self.states.append([(*arc, rng.randrange(RANDOM_STATES)) for arc in zip(tokens, logits, strict=True)])

    def _add_tree(self, sentences: dict[tuple[str, ...], float]) -> int:
        state, arcs = len(self.states), list[Arc]()
        self.states.append(arcs)
        for word in dict.fromkeys(words[0] for words in sentences):
            rests = {words[1:]: cost for words, cost in sentences.items() if words[0] == word}
            arcs.append((self.words.index(word), -min(rests.values()), 0 if word == "<end>" else self._add_tree(rests)))
        return state


class ScriptedStep:
    """`hidden` holds the state before `token`, which is the first state if that is the start token."""

    def __init__(self, bundle: Bundle, spec: GraphSpec) -> None:
        self._states, self._words = read_json(bundle.folder / spec.file), spec.outputs[0].shape[1]

    def __call__(self, *inputs: NDArray[Any]) -> Sequence[Floats]:
        tokens, _, hidden = inputs
        logits, next_hidden = np.full((len(tokens), self._words), -np.inf, np.float32), hidden.copy()
        for row, token in enumerate(tokens):
            state = int(hidden[row, 0])
            if token != _SPECIAL_TOKENS["start"]:
                state = next(target for word, _, target in self._states[state] if word == token)
            next_hidden[row] = state
            for word, logit, _ in self._states[state]:
                logits[row, word] = logit
        return logits, next_hidden


class ScriptedGraphs:
    """A graph loader. `encode` gives `passes` in turn, and keeps the pixels that it was given."""

    def __init__(self, passes: Sequence[dict[str, Sequence[float]]]) -> None:
        self.pixels: list[list[float]] = []
        self._passes: Iterator[dict[str, Sequence[float]]] = iter(passes)

    def __call__(self, bundle: Bundle, spec: GraphSpec, threads: int | None) -> Graph:
        def encode(*inputs: NDArray[Any]) -> Sequence[Floats]:
            self.pixels.append(inputs[0].ravel().tolist())
            outputs = next(self._passes)
            return [np.array(outputs[tensor.name], np.float32).reshape(tensor.shape) for tensor in spec.outputs]

        def start(*inputs: NDArray[Any]) -> Sequence[Floats]:
            return [inputs[0][:, -1, -1:]] * 2

        graphs: dict[str, Graph] = {"pixels": encode, "features": start}
        return graphs.get(spec.input_names[0]) or ScriptedStep(bundle, spec)


def write_bundle(folder: Path, with_things: bool) -> Bundle:
    """One with things can also tell which way is up."""
    folder.mkdir(parents=True)
    if with_things:
        write_json(folder / THRESHOLDS.file, THINGS)
    write_json(folder / "encode.json", "A case lists the outputs of each pass.")
    write_json(folder / "start.json", "Both outputs are the last number of the features.")
    (folder / CENTROIDS_FILE).write_bytes(np.array(_CENTROIDS, np.int8).tobytes())
    languages = {lang: _write_language(folder, lang) for lang in _FITS}
    manifest = Manifest(
        format_version=FORMAT_VERSION,
        format="scripted",
        precision="fp32",
        preprocessing=_PREPROCESSING,
        encode=_graph("encode.json", {"pixels": _PREPROCESSING.shape}, {"features": (1, 2, WIDTH)}),
        languages=languages,
        sha256={file.name: sha256_of(file) for file in sorted(folder.iterdir())},
        provenance=Provenance({}, "", (), (), ()),
        calibration=Calibration(
            CENTROIDS_FILE, scenes=2, pages=2, plains=1, text_above=0.4, languages=_FITS, withhold_below=-0.5
        ),
    )
    write_json(folder / MANIFEST_FILE, _with_things(manifest) if with_things else manifest)
    return open_bundle(folder)


def _with_things(manifest: Manifest) -> Manifest:
    widths = {"things": len(THINGS), "presence": len(THINGS), "close_up": 1, "turns": 4}
    further = tuple(TensorSpec(name, "float32", (1, width)) for name, width in widths.items())
    encode = replace(manifest.encode, outputs=manifest.encode.outputs + further)
    return replace(manifest, encode=encode, things=THRESHOLDS, turn_above=0.8)


def _write_language(folder: Path, lang: str) -> LanguageSpec:
    script, row = Script.of(lang), (BEAMS, 1)
    write_json(folder / f"vocabulary.{lang}.json", script.words)
    write_json(folder / f"step.{lang}.json", script.states)
    start = _graph("start.json", {"features": (1, 2, WIDTH)}, {"memory": (1, 1), "hidden": (1, 1)})
    outputs = {"logits": (BEAMS, len(script.words)), "next_hidden": row}
    step = _graph(f"step.{lang}.json", {"token": (BEAMS,), "memory": row, "hidden": row}, outputs)
    return LanguageSpec(f"vocabulary.{lang}.json", _SPECIAL_TOKENS, SearchOptions(), start, step)


def _graph(file: str, inputs: dict[str, Any], outputs: dict[str, Any]) -> GraphSpec:
    def tensors(shapes: dict[str, Any]) -> tuple[TensorSpec, ...]:
        return tuple(TensorSpec(name, "int32" if name == "token" else "float32", shapes[name]) for name in shapes)

    return GraphSpec(file, tensors(inputs), tensors(outputs))
