import json
import shutil

import pytest
import torch

from seesay import SeesayError
from seesay.manifest import ValidationRecord
from seesay_train import training
from seesay_train.runs import Run
from tiny import CAPTIONS, write_coco, write_encoder


def test_a_run_is_json_and_safetensors(tiny_run):
    names = {"run.json", "decoder.safetensors", "vocabulary.en.json", "vocabulary.zh.json"}
    assert {file.name for file in tiny_run.iterdir()} == names
    history = Run.load(tiny_run).record.history
    assert len(history) == 20
    assert history[-1].loss < history[0].loss / 2


def test_the_best_epoch_is_kept_not_the_last(seesay, train_arguments, tmp_path, monkeypatch):
    ciders, weights = iter([0.1, 0.1, 0.9, 0.9, 0.5, 0.5]), []

    def validate(run, found, cache):
        weights.append(run.decoder.to_memory.weight.detach().half().float())
        return ValidationRecord(found.name, found.lang, 3, next(ciders))

    monkeypatch.setattr(training, "_validate", validate)
    outcome = seesay(*train_arguments, "--set", "epochs=3", "--out", tmp_path)
    assert outcome.out == [f"Wrote {tmp_path}: epoch 2, validation CIDEr 0.900"]
    kept = Run.load(tmp_path).decoder.to_memory.weight
    assert [torch.equal(kept, weight) for weight in weights[::2]] == [False, True, False]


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


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_run_and_its_bundle_score_full_marks_on_what_they_learned(seesay, tiny_run, tiny_bundle, data, lang):
    for model in (tiny_run, tiny_bundle):
        [result] = seesay("eval", model, "--data", data / f"val.{lang}.json", "--images", data, "--json").records
        assert (result["lang"], result["photos"], result["unreadable"]) == (lang, 3, 0)
        full_marks = {"BLEU-1": 1, "BLEU-2": 1, "BLEU-3": 1, "BLEU-4": 1, "ROUGE-L": 1, "CIDEr": 10}
        assert result["scores"] == pytest.approx(full_marks)


def test_eval_scores_what_it_can_read_and_then_fails(seesay, tiny_run, tiny_bundle, data, tmp_path):
    references = {
        "cat-0.png": ["A cat looks at the moon."],
        "coffee-0.png": [CAPTIONS["en"]["coffee"]],
        "gone": ["Hm."],
    }
    for model in (tiny_run, tiny_bundle):
        outcome = seesay("eval", model, "--data", write_coco(tmp_path / "a.json", references), "--images", data)
        assert outcome.status == 1
        assert f"BLEU-1: {12 / 13:.3f}" in outcome.out
        assert "gone: no such file" in outcome.err[0]


def test_eval_refuses_the_wrong_language_and_the_wrong_folder(seesay, tiny_bundle, data, tmp_path):
    command = ["eval", tiny_bundle, "--data", data / "val.en.json", "--images"]
    assert "no captions in the language zh" in seesay(*command, data, "--lang", "zh").err[0]
    assert "none of its photos can be read" in seesay(*command, tmp_path).err[0]


@pytest.mark.parametrize("name", ["run.json", "decoder.safetensors", "vocabulary.zh.json"])
def test_a_damaged_or_incomplete_run_is_refused(tiny_run, tmp_path, name):
    run = shutil.copytree(tiny_run, tmp_path / "run")
    (run / name).write_bytes((run / name).read_bytes()[:-9])
    with pytest.raises(SeesayError, match="damaged"):
        Run.load(run)
    (run / name).unlink()
    with pytest.raises(SeesayError, match=name):
        Run.load(run)


def test_a_newer_run_is_refused(tmp_path):
    (tmp_path / "run.json").write_text('{"format_version": 2}')
    with pytest.raises(SeesayError, match="newer"):
        Run.load(tmp_path)


def test_a_run_refuses_an_encoder_that_has_changed(tiny_run, tmp_path):
    run = shutil.copytree(tiny_run, tmp_path / "run")
    record = json.loads((run / "run.json").read_bytes())
    record["recipe"]["encoder"] = str(write_encoder(tmp_path / "other", seed=1))
    (run / "run.json").write_text(json.dumps(record))
    with pytest.raises(SeesayError, match="have changed since"):
        Run.load(run).load_encoder()
