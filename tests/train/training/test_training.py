import shutil

import pytest
import torch
from PIL import Image

from seesay.bundle.manifest import ValidationRecord
from seesay_train.data.features import FeatureCache
from seesay_train.recipes import RECIPES
from seesay_train.runs import Run
from seesay_train.training import epochs as training
from tiny import CAPTIONS, write_coco


def test_a_run_is_json_safetensors_and_a_picture(tiny_run):
    names = {"run.json", "decoder.safetensors", "vocabulary.en.json", "vocabulary.zh.json", "curves.png"}
    names |= {"calibration.json", "landmarks.bin"}
    assert {file.name for file in tiny_run.iterdir()} == names
    assert Image.open(tiny_run / "curves.png").size == (900, 350)
    history = Run.load(tiny_run).record.history
    assert len(history) == 20
    assert history[-1].loss < history[0].loss / 2


def test_the_best_epoch_is_kept_not_the_last(seesay, train_arguments, tmp_path, monkeypatch):
    ciders, weights = iter([0.1, 0.1, 0.9, 0.9, 0.5, 0.5]), []

    def validate(job, found, fine_tuned):
        weights.append(job.run.decoder.injection.to_memory.weight.detach().half().float())
        return ValidationRecord(found.name, found.lang, 3, next(ciders))

    monkeypatch.setattr(training.EpochLoop, "_validate", validate)
    outcome = seesay(*train_arguments, "--set", "epochs=3", "--out", tmp_path)
    assert outcome.out == [f"Wrote {tmp_path}: epoch 2, validation CIDEr 0.900"]
    kept = Run.load(tmp_path).decoder.injection.to_memory.weight
    assert [torch.equal(kept, weight) for weight in weights[::2]] == [False, True, False]


def test_a_plateau_ends_the_run_for_good(seesay, train_arguments, tmp_path, monkeypatch):
    ciders = iter(cider for cider in (0.1, 0.05, 0.9, 0.5, 0.8) for _ in "ez")
    monkeypatch.setattr(
        training.EpochLoop, "_validate", lambda _, found, __: ValidationRecord(found.name, found.lang, 3, next(ciders))
    )
    for _ in range(2):
        outcome = seesay(*train_arguments, "--set", "patience=2", "--resume", "--out", tmp_path)
        assert outcome.out == [f"Wrote {tmp_path}: epoch 3, validation CIDEr 0.900"]
    assert len(Run.load(tmp_path).record.history) == 5


def test_the_rate_falls_after_each_setback(seesay, train_arguments, tmp_path, monkeypatch):
    ciders, rates, step = iter([0.2, 0.1, 0.3, 0.3, 0.25, 0.4]), {}, training.Trainer.step

    def validate(job, found, _):
        return ValidationRecord(found.name, found.lang, 3, next(ciders) if found.lang == "en" else 0.0)

    def watched(trainer, number, *arguments):
        loss = step(trainer, number, *arguments)
        rates[number // trainer.steps_per_epoch] = trainer._optimizer.param_groups[0]["lr"]
        return loss

    monkeypatch.setattr(training.EpochLoop, "_validate", validate)
    monkeypatch.setattr(training.Trainer, "step", watched)
    seesay(*train_arguments, "--set", "epochs=6", "schedule=plateau", "learning_rate=0.016", "--out", tmp_path)
    assert list(rates.values()) == [0.016, 0.016, 0.004, 0.004, 0.004, 0.001]


def test_a_seed_decides_the_weights(seesay, train_arguments, tmp_path):
    for name, seed in [("a", 1), ("b", 1), ("c", 2)]:
        seesay(*train_arguments, "--set", "epochs=1", f"seed={seed}", "--out", tmp_path / name)
    a, b, c = ((tmp_path / name / "decoder.safetensors").read_bytes() for name in "abc")
    assert a == b != c


def test_an_existing_run_is_not_overwritten(seesay, train_arguments, tiny_run):
    before = (tiny_run / "run.json").read_bytes()
    outcome = seesay(*train_arguments, "--out", tiny_run)
    assert (outcome.status, (tiny_run / "run.json").read_bytes()) == (1, before)
    assert "already exists" in outcome.err[0]


def test_unreadable_photos_are_named_and_left_out(seesay, train_arguments, tmp_path):
    (tmp_path / "broken.jpg").write_text("x")
    extra = write_coco(tmp_path / "a.json", {name: ["A cat."] for name in ("broken.jpg", "gone.jpg", "cat-4.png")})
    outcome = seesay(
        *train_arguments, "--train", extra, "--images", tmp_path, "--set", "epochs=1", "--out", tmp_path / "r"
    )
    assert outcome.status == 0
    assert "broken.jpg: not a JPEG" in outcome.err[0]
    assert "gone.jpg: no such file" in outcome.err[1]
    assert Run.load(tmp_path / "r").record.data[-1].photos == 1


def test_every_bad_photo_is_named_before_any_is_encoded(seesay, train_arguments, photos, tmp_path, monkeypatch):
    def stop(cache, photos):
        raise KeyboardInterrupt

    monkeypatch.setattr(FeatureCache, "encode", stop)
    photos["cat"].save(tmp_path / "cut.jpg")
    (tmp_path / "cut.jpg").write_bytes((tmp_path / "cut.jpg").read_bytes()[:2000])
    photos["cat"].convert("L").save(tmp_path / "grey-png.jpg", "PNG")
    (tmp_path / "a.csv").write_text("file,caption\ncut.jpg,A cat.\ngrey-png.jpg,A cat.\nx.jpg.1,A cat.")
    outcome = seesay(*train_arguments, "--train", tmp_path / "a.csv", "--out", tmp_path / "run")
    assert ["cut.jpg" in outcome.err[0], "x.jpg.1" in outcome.err[1], "2 of 3 photos" in outcome.err[2]] == [True] * 3


def test_a_validation_photo_that_is_also_in_training_gets_a_warning(seesay, train_arguments, data, tmp_path):
    shutil.copy(data / "cat-4.png", tmp_path / "renamed.png")
    (tmp_path / "val.csv").write_text("file,caption\nrenamed.png,A cat.\ncoffee-0.png,A cup.")
    outcome = seesay(*train_arguments, "--val", tmp_path / "val.csv", "--set", "epochs=1", "--out", tmp_path / "run")
    [warning] = [line for line in outcome.err if "also in training" in line]
    assert warning.endswith(
        "1 of 2 validation photos are also in training, so its scores will be too high: renamed.png"
    )


def test_with_no_val_whole_photos_are_set_aside(seesay, data, tiny_settings, tmp_path):
    files = [data / "train.en.json", data / "train.zh.json"]
    outcome = seesay("train", "default", "--train", *files, *tiny_settings, "epochs=1", "--out", tmp_path)
    record = Run.load(tmp_path).record
    assert [[part.photos for part in parts] for parts in (record.data, record.best.validation)] == [[22, 22], [2, 2]]
    assert not any("also in training" in line for line in outcome.err)


# Those with things need a text tower, and are trained in test_things.py.
@pytest.mark.parametrize("name", [name for name, recipe in RECIPES.items() if not recipe.things])
def test_every_recipe_trains_for_the_epochs_asked_and_scores(seesay, data, tiny_settings, tmp_path, name):
    files = ["--train", data / "train.zh.json", "--val", data / "val.zh.json"]
    assert seesay("train", name, *files, *tiny_settings, "epochs=2", "--out", tmp_path).status == 0
    first, second = Run.load(tmp_path).record.history
    assert second.loss < first.loss
    [result] = seesay("eval", tmp_path, "--data", data / "val.zh.json", "--json").records
    assert 1 < result["perplexity"] < len(Run.load(tmp_path).vocabularies["zh"])


@pytest.mark.parametrize("precision", ["bf16", "fp16"])
def test_mixed_precision_follows_full_precision(seesay, train_arguments, tmp_path, precision):
    for name in ("fp32", precision):
        seesay(*train_arguments, "--set", "epochs=2", f"precision={name}", "--out", tmp_path / name)
    full, mixed = ([epoch.loss for epoch in Run.load(tmp_path / name).record.history] for name in ("fp32", precision))
    assert mixed != full
    assert mixed == pytest.approx(full, rel=0.1)


def test_a_fine_tuned_encoder_goes_into_the_run_and_its_bundle(seesay, train_arguments, tiny_run, data, tmp_path):
    settings = ["epochs=8", "fine_tune_epochs=7", "encoder_learning_rate=0.002"]
    assert seesay(*train_arguments, "--set", *settings, "--out", tmp_path / "run").status == 0
    tuned, frozen = (Run.load(run).load_encoder() for run in (tmp_path / "run", tiny_run))
    pixels = torch.ones(tuned.preprocessing.shape)
    assert (tuned.network(pixels) - frozen.network(pixels)).abs().max() > 0.1

    assert seesay("export", tmp_path / "run", "--precision", "fp32", "--out", tmp_path / "bundle").status == 0
    command = ["--data", data / "val.zh.json", "--json"]
    run, bundle = (seesay("eval", tmp_path / name, *command).records[0] for name in ("run", "bundle"))
    assert bundle["perplexity"] == pytest.approx(run["perplexity"], rel=1e-3)
    assert seesay("caption", data / "cat-0.png", "--model", tmp_path / "bundle").out == [CAPTIONS["en"]["cat"]]

    (tmp_path / "run/encoder.safetensors").unlink()
    assert "encoder.safetensors is missing" in seesay("eval", tmp_path / "run", *command).err[0]
