import pytest
import torch

from seesay.bundle.manifest import ValidationRecord
from seesay_train.runs import EpochRecord, Run
from seesay_train.scoring.evaluation import evaluate
from seesay_train.training.warm_start import learning_rate, starting_recipe
from tiny import CAPTIONS, write_coco


@pytest.fixture
def go_on(seesay, data, tiny_run, tmp_path):
    """Train from the tiny run, on English alone, too slowly to change it."""

    def run(*settings):
        files = ["--train", data / "train.en.json", "--val", data / "val.en.json", "--images", data]
        settings = [f"start_from={tiny_run}", "epochs=1", "learning_rate=1e-9", *settings]
        return seesay("train", "default", *files, "--set", *settings, "--out", tmp_path / "run")

    return run


def test_a_run_takes_its_parents_design_weights_words_and_terms(go_on, tiny_run, tmp_path):
    assert go_on("image_size=70").status == 0
    parent, child = Run.load(tiny_run), Run.load(tmp_path / "run")
    assert (child.record.recipe.hidden_size, child.record.recipe.image_size) == (48, 70)
    assert child.vocabularies["en"].words == parent.vocabularies["en"].words
    assert torch.allclose(child.decoder.words_of("en").weight, parent.decoder.words_of("en").weight, atol=1e-3)
    assert "Photos: CC0." in child.record.licences
    assert {data.lang for data in child.record.data} == CAPTIONS.keys()


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("layers=3", "it comes from the run that start_from names"),
        ("start_from=absent", "there is no run at absent"),
        ("file_weight.other.json=2", "file_weight names other.json, but the training files are"),
    ],
)
def test_a_setting_that_cannot_hold_is_refused(go_on, setting, cause):
    outcome = go_on(setting)
    assert outcome.status == 1
    assert cause in outcome.err[-1]


@pytest.fixture
def adapt(seesay, data, tiny_run, tmp_path):
    """Train from the tiny run on English captions that call the cat a tabby, and validate on `val`."""

    def run(val, *settings):
        captions = CAPTIONS["en"] | {"cat": "A tabby looks at the camera."}
        own = write_coco(tmp_path / "own.json", {p.name: [captions[p.name.split("-")[0]]] for p in data.glob("*.png")})
        files = ["--train", own, "--val", val or own, "--images", data, "--out", tmp_path / "run"]
        return seesay("train", "default", *files, "--set", f"start_from={tiny_run}", *settings)

    return run


def test_adapting_adds_new_words_and_keeps_the_other_language(adapt, data, tiny_run, tmp_path):
    outcome = adapt(None, "learning_rate=0.01", "batch_size=8")
    child = Run.load(tmp_path / "run")
    assert child.vocabularies["en"].words == (*Run.load(tiny_run).vocabularies["en"].words, "tabby")
    assert child.record.best.mean_cider > child.record.start.mean_cider
    assert f"from {child.record.start.mean_cider:.3f}" in outcome.out[-1]
    assert not any("worse" in line for line in outcome.err)
    assert evaluate(tmp_path / "run", data / "val.zh.json", [data]).scores["BLEU-4"] == pytest.approx(1)


def test_a_run_says_if_it_is_worse_than_its_parent(adapt, data):
    outcome = adapt(data / "val.en.json", "learning_rate=0.05", "batch_size=2", "epochs=1")
    assert outcome.status == 0
    assert "this run is worse than" in outcome.err[-1]


def test_adapting_learns_gently_unless_told_otherwise(tiny_run):
    gentle, told = (starting_recipe("default", [f"start_from={tiny_run}", *more]) for more in ([], ["epochs=5"]))
    assert (gentle.learning_rate, gentle.epochs, told.epochs) == (1.5e-4, 8, 5)


@pytest.mark.parametrize(
    ("cider", "settings", "rate"),
    [(0, [], 1e-3), (0.3, [], 5.75e-4), (0.6, [], 1.5e-4), (3, [], 1.5e-4), (0, ["learning_rate=2e-5"], 2e-5)],
)
def test_the_worse_the_parent_scores_the_higher_the_rate_unless_one_is_set(tiny_run, cider, settings, rate):
    recipe = starting_recipe("default", [f"start_from={tiny_run}", *settings])
    start = EpochRecord(0, 0.0, 0.0, (ValidationRecord("val.json", "en", 30, cider),))
    assert learning_rate(recipe, start) == pytest.approx(rate)


def test_a_parent_that_scores_nothing_is_moved_at_the_unfamiliar_rate(adapt, data, tiny_run, tmp_path):
    val = write_coco(tmp_path / "val.json", {photo.name: [f"Item{n}."] for n, photo in enumerate(data.glob("*.png"))})
    assert adapt(val, "epochs=1", "learning_rate=1e-9", "unfamiliar_rate=0.01").status == 0
    parent, child = (Run.load(run).decoder.cells[0].rnn.weight_hh_l0 for run in (tiny_run, tmp_path / "run"))
    assert (child - parent).abs().max() > 0.005
