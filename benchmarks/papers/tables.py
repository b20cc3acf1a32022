"""Train and score a paper's recipes under one budget, into results/injection.csv or results/chinese.csv.

DATA is laid out by train/published.py. Each design's run and result are kept in WORK, and the table is written as each
one ends, so a stopped job goes on where it was.
"""

import argparse
import logging
import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor, as_completed
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial
from math import inf, sqrt
from pathlib import Path
from statistics import fmean, stdev

from benchmarks.papers.budget import LESS_DATA_SETTINGS, estimated_minutes, write_less_data
from benchmarks.recording import record
from seesay.errors import SeesayError
from seesay.files import replacing
from seesay.records import read_json, to_record, write_json
from seesay_export.int8_encoder import in_int8
from seesay_train.data.annotations import CaptionSet, read_annotations
from seesay_train.data.examples import make_examples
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
# Every design learns until it has stopped gaining on the validation photos, from features that don't saturate a gate.
BUDGET = (
    "epochs=50",
    "patience=2",
    "schedule=plateau",
    "val_photos=700",
    "normalize_features=true",
    "feature_scale=0.1",
)
PLAN_FILE = "minutes.json"


@dataclass(frozen=True)
class Study:
    """`designs` maps a row's name to a recipe and its own settings. One that takes over `minutes` gets less data.

    `budget` is what differs from the recipes on all the data. `changes` are the user's, for every design.
    """

    name: str
    folder: str
    lang: str
    designs: dict[str, list[str]]
    budget: tuple[str, ...] = BUDGET
    changes: tuple[str, ...] = ()
    int8: bool = False
    minutes: float = inf

    def recipe(self, design: str, all_data: bool = True) -> Recipe:
        base, *settings = self.designs[design]
        return get_recipe(base, [*(self.budget if all_data else LESS_DATA_SETTINGS), *self.changes, *settings])

    def encoder(self, design: str, data: Path, all_data: bool = True) -> Encoder:
        encoder = load_encoder(self.recipe(design, all_data))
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
    all_data: bool


_CHINESE = {
    "chinese": ["chinese"],
    "chinese with LSTM": ["chinese", "cell=lstm"],
    "chinese with random embeddings": ["chinese", "language_model_epochs=0"],
    "v2-lstm": ["v2-lstm"],
    "nic": ["nic"],
}
# Two more seeds of a cheap design show how far chance moves a row.
_INJECTION = {recipe.name: [recipe.name] for recipe in INJECTION_DESIGNS} | {
    f"par-inject-1-fc with seed {seed}": ["par-inject-1-fc", f"seed={seed}"] for seed in (1, 2)
}
# The smaller pictures and vocabulary bring each table within a few hours of a CPU.
_INJECTION_BUDGET = (*BUDGET, "learning_rate=0.003", "image_size=160", "min_word_count=20")
_CHINESE_BUDGET = (*BUDGET, "learning_rate=0.002", "image_size=224")
STUDIES = {
    "injection": Study("injection", "coco", "en", _INJECTION, _INJECTION_BUDGET, minutes=20),
    "chinese": Study("chinese", "flickr8k", "zh", _CHINESE, _CHINESE_BUDGET),
}


def main() -> None:
    parser = study_parser(__doc__)
    parser.add_argument("--jobs", type=int, default=1, help="designs to train side by side; one leaves a GPU idle")
    parser.add_argument("--set", nargs="+", default=[], metavar="KEY=VALUE", help="change a setting of every design")
    parser.add_argument("--minutes", type=float, help="the CPU time past which a design gets less data; or inf")
    parser.add_argument("--plan", action="store_true", help="only print each design's estimated CPU-minutes")
    arguments = parser.parse_args()
    study, data, work, on_cpu = STUDIES[arguments.study], arguments.data, arguments.work, best_device().type == "cpu"
    limit = arguments.minutes or (study.minutes if on_cpu else inf)
    study = replace(study, changes=tuple(arguments.set), int8=on_cpu, minutes=limit)
    _log_as(study.name)
    minutes = plan(study, data, work)
    for design, taken in minutes.items():
        print(f"{design}: {taken:.0f} CPU-minutes{'' if taken <= limit else ', so it gets less data'}", flush=True)
    if not arguments.plan:
        waiting = [design for design in minutes if not (work / design / RESULT_FILE).is_file()]
        _measure_all(study, {design: minutes[design] <= limit for design in waiting}, data, work, arguments.jobs)


def plan(study: Study, data: Path, work: Path) -> dict[str, float]:
    """Each design's CPU-minutes on all the data, the quickest first. It is kept, so a resumed job chooses alike."""
    if not (work / PLAN_FILE).is_file():
        recipes = {design: study.recipe(design) for design in study.designs}
        encoders = {recipe.encoder: recipe for recipe in recipes.values()}
        widths = {name: load_encoder(recipe).width for name, recipe in encoders.items()}
        examples, vocabularies = make_examples([study.read(data, "train")], next(iter(recipes.values())))

        # A design's other seeds must get the same data.
        by_settings: dict[str, float] = {}
        minutes = {}
        for design, recipe in recipes.items():
            if (key := repr(replace(recipe, seed=0))) not in by_settings:
                by_settings[key] = estimated_minutes(
                    recipe, widths[recipe.encoder], len(vocabularies[study.lang]), examples
                )
            minutes[design] = by_settings[key]
        work.mkdir(parents=True, exist_ok=True)
        with replacing(work / PLAN_FILE) as file:
            write_json(file, dict(sorted(minutes.items(), key=lambda item: item[1])))
    return to_record(dict[str, float], read_json(work / PLAN_FILE))


def _measure_all(study: Study, all_data: dict[str, bool], data: Path, work: Path, jobs: int) -> None:
    for design in {study.recipe(design).encoder: design for design, whole in all_data.items() if whole}.values():
        _cache_features(study.encoder(design, data), study, data)
    # A process that has used CUDA can't be forked.
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn")) if jobs > 1 else None
    with pool or nullcontext():
        calls = [partial(measure, study, design, data, work / design, whole) for design, whole in all_data.items()]
        for finish in (job.result for job in as_completed(map(pool.submit, calls))) if pool else calls:
            finish()
            write_table(study, work)


def study_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("study", choices=STUDIES)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    return parser


def measure(study: Study, design: str, data: Path, folder: Path, all_data: bool = True) -> None:
    """Train one design, choosing its epoch on the validation split, and score it once on the test split."""
    _log_as(design)
    learned = study.file(data, "train") if all_data else folder / "less-data.json"
    if not all_data:
        folder.mkdir(parents=True, exist_ok=True)
        write_less_data(study.file(data, "train"), learned)
    files = ([learned], [study.file(data, "val")], study.images(data))
    encoder, references = study.encoder(design, data, all_data), study.read(data, "test")
    run = train(
        study.recipe(design, all_data),
        *files,
        folder / "run",
        resume=True,
        speed_up=lambda *_: encoder,
        calibrated=False,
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
    save_result(Result(run.record, words, parameters, by_name, figures, all_data), folder)


def save_result(result: Result, folder: Path) -> None:
    with replacing(folder / RESULT_FILE) as file:
        write_json(file, result)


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
            "seed": result.run.recipe.seed,
            "all_data": result.all_data,
            "captions": result.run.data[0].captions,
            "epochs": len(result.run.history),
            "best_epoch": result.run.best.epoch,
            "parameters": result.parameters,
            **measured,
            **{name: f"{round(value, 3):g}" for name, value in result.figures.items()},
        }
        for design, result in results.items()
    ]
    record(f"{study.name}.csv", rows)


def _cache_features(encoder: Encoder, study: Study, data: Path) -> None:
    """Once, or designs that start together would each encode every photo."""
    cache = FeatureCache(encoder)
    cache.encoder.network.to(best_device())
    cache.encode(photo for split in ("train", "val", "test") for photo in cache.check(study.read(data, split)).captions)


def _log_as(name: str) -> None:
    logging.basicConfig(format=f"%(asctime)s {name}: %(message)s", datefmt="%X", force=True)
    logging.getLogger("seesay_train").setLevel(logging.INFO)


if __name__ == "__main__":
    try:
        main()
    except SeesayError as error:
        sys.exit(str(error))
