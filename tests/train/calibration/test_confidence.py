import shutil
from random import Random

import pytest

from seesay.bundle import open_bundle
from seesay.readers.scene.calibration import Signals
from seesay_train.calibration.confidence import _fit, _Trial
from seesay_train.runs import Run


def trials(chance, count=4000):
    """A quarter are degraded, and those are the unfamiliar ones."""
    rng, made = Random(0), []
    for number in range(count):
        degraded = number % 4 == 0
        signals = Signals(rng.uniform(-2, 0), rng.uniform(-2, 0), rng.random(), rng.random() if degraded else 1)
        made.append(_Trial(signals, rng.random() < chance(signals), degraded))
    return made


def test_the_fit_finds_the_true_curve_and_hedges_the_worst():
    made = trials(lambda s: 1 / (1 + 2.718 ** -(2 * s.fluency + s.certainty + s.rarity / 2 + 3 * s.familiarity)))
    fit = _fit(made)
    assert [fit.bias, *fit.weights.inputs()] == pytest.approx([0, 2, 1, 0.5, 3], abs=0.4)
    hedged = [trial.good for trial in made if not trial.degraded and fit.confidence(trial.signals) < fit.unsure_below]
    assert 0.1 < len(hedged) / fit.photos < 0.35
    assert sum(hedged) / len(hedged) < 0.3


def test_a_small_file_moves_the_threshold_as_much_as_a_large_one():
    made = trials(lambda signals: (2 + signals.fluency) / 2)
    easy = [trial for trial in made if trial.signals.fluency > -1]
    hard = [trial for trial in made if trial.signals.fluency <= -1][:100]
    assert _fit(easy, hard).unsure_below < _fit(easy + hard).unsure_below - 0.1


def test_a_signal_that_works_backwards_is_left_out():
    fit = _fit(trials(lambda signals: (2 + signals.fluency) / 2 * (1 - signals.familiarity / 2)))
    assert fit.weights.familiarity == 0 < fit.weights.fluency


def test_a_model_that_is_always_right_hedges_nothing_that_it_saw():
    made = trials(lambda signals: 1, 20)
    fit = _fit(made)
    assert min(fit.confidence(trial.signals) for trial in made) > fit.unsure_below


def test_a_run_is_calibrated_and_its_bundle_carries_that(tiny_run, tiny_bundle):
    own, carried = Run.load(tiny_run).centroids, open_bundle(tiny_bundle).centroids
    assert (own.calibration, own.data) == (carried.calibration, carried.data)
    assert {lang: fit.photos for lang, fit in own.calibration.languages.items()} == {"en": 3, "zh": 3}


def test_a_model_with_things_keeps_no_centroids_of_pages(grounded_run):
    calibration = Run.load(grounded_run).centroids.calibration
    assert (calibration.scenes, calibration.pages, calibration.plains) == (24, 0, 0)


def test_average_calibrates_a_run_that_has_no_calibration(seesay, tiny_run, data, tmp_path):
    older = shutil.copytree(tiny_run, tmp_path / "run", ignore=shutil.ignore_patterns("calibration.*"))
    files = ["--train", data / "train.en.json", "--val", data / "val.en.json"]
    assert seesay("average", older, *files, "--out", tmp_path / "new").status == 0
    fits = Run.load(tmp_path / "new").centroids.calibration.languages
    assert {lang: fit.photos for lang, fit in fits.items()} == {"en": 3, "zh": 0}
