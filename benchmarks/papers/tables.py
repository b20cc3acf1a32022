"""Train and score a paper's recipes under one budget, into results/injection.csv or results/chinese.csv.

DATA is laid out as docs/training.md describes. Each design's run and result are kept in WORK, and the table is written
as each one ends, so a stopped job goes on where it was. benchmarks/papers/run.sh has the budget of today's tables.
"""

import argparse
import logging
import multiprocessing
from concurrent.futures import ProcessPoolExecutor, as_completed
from dataclasses import dataclass, replace
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev

from benchmarks.recording import record
from seesay.files import replacing
from seesay.records import read_json, to_record, write_json
from seesay_export.int8_encoder import in_int8
from seesay_train.data.annotations import CaptionSet, read_annotations
from seesay_train.data.features import FeatureCache
from seesay_train.data.text import split_words
from seesay_train.devices import best_device
from seesay_train.model.encoders import Encoder, load_encoder
from seesay_train.recipes import INJECTION_DESIGNS, Recipe, get_recipe
from seesay_train.runs import RunRecord
from seesay_train.scoring.evaluation import caption_all
from seesay_train.scoring.scores import cider_by_photo, score_captions
from seesay_train.training.pipeline import train

RESULT_FILE = "result.json"
# All that differs from the recipes: every design learns until it has stopped gaining on the validation photos.
BUDGET = ("epochs=50", "patience=5", "val_photos=700")


@dataclass(frozen=True)
class Study:
    """`designs` maps a row's name to a recipe and its own settings."""

    name: str
    folder: str
    lang: str
    designs: dict[str, list[str]]
    budget: tuple[str, ...] = BUDGET
    int8: bool = False

    def recipe(self, design: str) -> Recipe:
        base, *settings = self.designs[design]
        return get_recipe(base, [*self.budget, *settings])

    def encoder(self, design: str, data: Path) -> Encoder:
        encoder = load_encoder(self.recipe(design))
        return in_int8(encoder, self.read(data, "val").captions) if self.int8 else encoder

    def file(self, data: Path, split: str) -> Path:
        return data / self.folder / f"{split}.{self.lang}.json"

    def images(self, data: Path) -> list[Path]:
        return [data / self.folder / "images"]

    def read(self, data: Path, split: str) -> CaptionSet:
        return read_annotations(self.file(data, split), self.images(data))[0]


@dataclass(frozen=True)
class Result:
    """One design on the test split. `captions` are by photo's name. `figures` are the table's measured columns."""

    run: RunRecord
    words: int
    parameters: int
    captions: dict[str, str]
    figures: dict[str, float]


_CHINESE = {
    "chinese": ["chinese"],
    "chinese with LSTM": ["chinese", "cell=lstm"],
    "chinese with random embeddings": ["chinese", "language_model_epochs=0"],
    "v2-lstm": ["v2-lstm"],
    "nic": ["nic"],
}
STUDIES = {
    "injection": Study("injection", "coco", "en", {recipe.name: [recipe.name] for recipe in INJECTION_DESIGNS}),
    "chinese": Study("chinese", "flickr8k", "zh", _CHINESE),
}


def main() -> None:
    parser = study_parser(__doc__)
    parser.add_argument("--jobs", type=int, default=1, help="designs to train side by side; one leaves a GPU idle")
    parser.add_argument("--set", nargs="+", default=[], metavar="KEY=VALUE", help="change a setting of every design")
    parser.add_argument("--int8", action="store_true", help="run the encoder in int8, which is quicker on a CPU")
    arguments = parser.parse_args()
    study = replace(STUDIES[arguments.study], budget=(*BUDGET, *arguments.set), int8=arguments.int8)
    data, work = arguments.data, arguments.work
    _log_as(study.name)
    waiting = [design for design in study.designs if not (work / design / RESULT_FILE).is_file()]
    for design in {study.recipe(design).encoder: design for design in waiting}.values():
        _cache_features(study.encoder(design, data), study, data)
    # A state as wide as the features takes as long to train as all the other designs together, so those come last.
    waiting.sort(key=lambda design: _has_wide_state(study.recipe(design)))
    # A process that has used CUDA can't be forked.
    with ProcessPoolExecutor(arguments.jobs, multiprocessing.get_context("spawn")) as pool:
        for job in as_completed(pool.submit(measure, study, design, data, work / design) for design in waiting):
            job.result()
            write_table(study, work)


def study_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("study", choices=STUDIES)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    return parser


def measure(study: Study, design: str, data: Path, folder: Path) -> None:
    """Train one design, choosing its epoch on the validation split, and score it once on the test split."""
    _log_as(design)
    files = ([study.file(data, "train")], [study.file(data, "val")], study.images(data))
    encoder, references = study.encoder(design, data), study.read(data, "test")
    run = train(
        study.recipe(design), *files, folder / "run", resume=True, speed_up=lambda *_: encoder, calibrated=False
    )
    captions, perplexity = caption_all(folder / "run", references, encoder)
    ciders = list(cider_by_photo(captions, references).values())
    figures = score_captions(captions, references) | {
        "CIDEr_standard_error": stdev(ciders) / sqrt(len(ciders)),
        "perplexity": perplexity,
        "words": fmean(len(split_words(caption, study.lang)) for caption in captions.values()),
    }
    words, parameters = len(run.vocabularies[study.lang]), sum(weight.numel() for weight in run.decoder.parameters())
    by_name = {photo.name: caption for photo, caption in captions.items()}
    save_result(Result(run.record, words, parameters, by_name, figures), folder)


def save_result(result: Result, folder: Path) -> None:
    with replacing(folder / RESULT_FILE) as partial:
        write_json(partial, result)


def read_results(study: Study, work: Path) -> dict[str, Result]:
    """Of the designs that have ended."""
    files = {design: work / design / RESULT_FILE for design in study.designs}
    return {design: to_record(Result, read_json(file)) for design, file in files.items() if file.is_file()}


def write_table(study: Study, work: Path) -> None:
    results = read_results(study, work)
    measured = dict.fromkeys((name for result in results.values() for name in result.figures), "")
    rows = [
        {
            "design": design,
            "injection": result.run.recipe.injection,
            "cell": result.run.recipe.cell,
            "layers": result.run.recipe.layers,
            "reduced": result.run.recipe.reduce_features,
            "encoder": result.run.recipe.encoder,
            "epochs": len(result.run.history),
            "best_epoch": result.run.best.epoch,
            "parameters": result.parameters,
            **measured,
            **{name: f"{round(value, 3):g}" for name, value in result.figures.items()},
        }
        for design, result in results.items()
    ]
    record(f"{study.name}.csv", rows)


def _has_wide_state(recipe: Recipe) -> bool:
    return recipe.injection == "init" and not recipe.reduce_features


def _cache_features(encoder: Encoder, study: Study, data: Path) -> None:
    """Once, or designs that start together would each encode every photo."""
    cache = FeatureCache(encoder)
    cache.encoder.network.to(best_device())
    cache.encode(photo for split in ("train", "val", "test") for photo in cache.check(study.read(data, split)).captions)


def _log_as(name: str) -> None:
    logging.basicConfig(format=f"%(asctime)s {name}: %(message)s", datefmt="%X", force=True)
    logging.getLogger("seesay_train").setLevel(logging.INFO)


if __name__ == "__main__":
    main()
