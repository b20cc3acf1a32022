"""Add to a paper's table what needs no GPU: METEOR and SPICE, which need Java, and the time of a step.

Of WORK, only each design's result.json is read, so those files can be brought from the machine that trained them.
"""

import re
import subprocess
import sys
import tempfile
from dataclasses import replace
from math import sqrt
from pathlib import Path
from statistics import median, stdev
from time import process_time

from pycocoevalcap.meteor.meteor import Meteor

from benchmarks.papers.tables import STUDIES, Result, read_results, save_result, study_parser, write_table
from seesay.backends.onnx import OnnxGraph
from seesay.errors import SeesayError
from seesay_export.formats.onnx_files import write_onnx
from seesay_export.graphs import step_graph
from seesay_export.quiet import quiet
from seesay_train.data.annotations import CaptionSet
from seesay_train.data.features import default_cache_folder
from seesay_train.model.decoder import Decoder
from seesay_train.scoring.java_scores import spice_options
from seesay_train.scoring.scores import Sentences, cider_by_photo, cut_into_words

TIMED_SENTENCES, WORDS_A_SENTENCE = 50, 11


def main() -> None:
    parser = study_parser(__doc__)
    parser.add_argument("--skip", nargs="+", choices=("java", "timing"), default=[])
    arguments = parser.parse_args()
    study, work = STUDIES[arguments.study], arguments.work
    results, references = read_results(study, work), study.read(arguments.data, "test")

    def add(design: str, figures: dict[str, float]) -> None:
        results[design] = replace(results[design], figures=results[design].figures | figures)
        save_result(results[design], work / design)
        write_table(study, work)

    for design, error in _errors_of_gaps(results, references).items():
        add(design, {"gap_standard_error": error})
    for design, taken in {} if "timing" in arguments.skip else _step_microseconds(results, study.lang).items():
        add(design, {"step_us": taken})
    if study.lang == "en" and "java" not in arguments.skip:
        try:
            for design, figures in _java_scores(results, references).items():
                add(design, figures)
        except (SeesayError, OSError, subprocess.CalledProcessError) as error:
            print(f"METEOR and SPICE are left out, until docs/scoring.md's steps are done: {error}", file=sys.stderr)


def _java_scores(results: dict[str, Result], references: CaptionSet) -> dict[str, dict[str, float]]:
    truth = cut_into_words(dict.fromkeys(references.captions, ""), references)[0]
    said = {name: cut_into_words(_by_photo(result, references), references)[1] for name, result in results.items()}
    spices, meteor = spice_of_many(truth, list(said.values())), Meteor()
    return {
        design: {"METEOR": meteor.compute_score(truth, said[design])[0], "SPICE": spice}
        for design, spice in zip(said, spices, strict=True)
    }


def spice_of_many(truth: Sentences, said: list[Sentences]) -> list[float]:
    """In one start of Java. It needs a JDK, and CoreNLP as docs/scoring.md describes."""
    cache = default_cache_folder() / "spice"
    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, str(number)) for number in range(1 + len(said))]
        for file, sentences in zip(files, [truth, *said], strict=True):
            file.write_text("".join("\t".join(sentences[photo]) + "\n" for photo in truth), encoding="utf-8")
        program = Path(__file__).with_name("SpiceOfMany.java")
        output = subprocess.check_output(["java", "-Duser.language=en", *spice_options(), program, cache, *files])
    return [float(score) for score in re.findall(rb"f-score:\s*([\d.]+)", output)]


def _by_photo(result: Result, references: CaptionSet) -> dict[Path, str]:
    return {photo: result.captions[photo.name] for photo in references.captions}


def _errors_of_gaps(results: dict[str, Result], references: CaptionSet) -> dict[str, float]:
    """The standard error of each design's CIDEr less the best one's. The same photos make it smaller than their own."""
    ciders = {name: list(cider_by_photo(_by_photo(r, references), references).values()) for name, r in results.items()}
    best = max(ciders.values(), key=sum)
    return {
        design: stdev(a - b for a, b in zip(own, best, strict=True)) / sqrt(len(own)) for design, own in ciders.items()
    }


def _step_microseconds(results: dict[str, Result], lang: str) -> dict[str, int]:
    """The median CPU time of one word on one thread, in int8 ONNX. Designs take turns, so all meet the same load.

    A step's time depends on its weights' shapes and not their values, so the decoders are new ones.
    """
    steps = {}
    with tempfile.TemporaryDirectory() as folder, quiet():
        for number, (design, result) in enumerate(results.items()):
            recipe, encoder = result.run.recipe, result.run.encoder
            graph = step_graph(Decoder(recipe, encoder.tokens, encoder.width, {lang: result.words}).eval(), lang)
            spec = graph.spec(f"{number}.onnx")
            write_onnx(graph, Path(folder, spec.file), int8=True)
            steps[design] = OnnxGraph(Path(folder), spec, 1), [value[:1].numpy() for value in graph.inputs.values()]
    seconds: dict[str, list[float]] = {design: [] for design in steps}
    for _ in range(TIMED_SENTENCES):
        for design, (step, inputs) in steps.items():
            began = process_time()
            for _ in range(WORDS_A_SENTENCE):
                step(*inputs)
            seconds[design].append((process_time() - began) / WORDS_A_SENTENCE)
    return {design: round(1e6 * median(taken)) for design, taken in seconds.items()}


if __name__ == "__main__":
    main()
