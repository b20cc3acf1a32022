import json
import shutil

import pytest
import torch

from seesay import SeesayError
from seesay.readers.scene.search import n_best
from seesay_train.runs import DEFAULT_RUN, FORMAT_VERSION, Run, find_run
from seesay_train.runs.migrations import upgrade_record
from tiny import write_encoder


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
    (tmp_path / "run.json").write_text(json.dumps({"format_version": FORMAT_VERSION + 1}))
    with pytest.raises(SeesayError, match="newer"):
        Run.load(tmp_path)


def test_a_run_refuses_an_encoder_that_has_changed(tiny_run, tmp_path):
    run = shutil.copytree(tiny_run, tmp_path / "run")
    record = json.loads((run / "run.json").read_bytes())
    record["recipe"]["encoder"] = str(write_encoder(tmp_path / "other", seed=1))
    (run / "run.json").write_text(json.dumps(record))
    with pytest.raises(SeesayError, match="have changed since"):
        Run.load(run).load_encoder()


def test_searches_in_lockstep_find_what_each_finds_alone(tiny_run):
    run = Run.load(tiny_run)
    features = torch.randn(12, *run.decoder.feature_shape, generator=torch.Generator().manual_seed(0))
    alone = [n_best(run.decoding(row[None], "en"), run.record.recipe.search("en")) for row in features]
    together = run.n_best_many(features, "en")
    assert [[h.tokens for h in found] for found in together] == [[h.tokens for h in found] for found in alone]
    assert [found[0].confidence for found in together] == pytest.approx([f[0].confidence for f in alone], abs=1e-4)


def test_a_run_whose_attention_ignored_reduce_features_opens(tiny_run, tmp_path):
    run = shutil.copytree(tiny_run, tmp_path / "run")
    record = json.loads((run / "run.json").read_bytes())
    record["recipe"]["reduce_features"], record["format_version"] = True, 2
    (run / "run.json").write_text(json.dumps(record))
    assert Run.load(run).record.recipe == Run.load(tiny_run).record.recipe


def test_a_folder_wins_over_a_shipped_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert find_run("default") == DEFAULT_RUN
    (tmp_path / "default").mkdir()
    assert find_run("default").resolve() == tmp_path.resolve() / "default"


def test_the_shipped_inception_is_the_papers_encoder_and_cell_in_both_languages():
    run = Run.load("inception")
    recipe = run.record.recipe
    assert (recipe.encoder, recipe.cell, recipe.layers) == ("inception_v3.tv_in1k", "gru", 2)
    assert run.record.finished
    assert set(run.centroids.calibration.languages) == set(run.vocabularies) == {"en", "zh"}


def test_an_old_run_that_began_from_default_now_names_fast():
    recipe = {"start_from": "default", "decoder_from": "", "taught_by": "best"}
    old, new = (upgrade_record({"format_version": version, "recipe": recipe}, [])["recipe"] for version in (3, 4))
    assert (old["start_from"], old["taught_by"], new["start_from"]) == ("fast", "best", "default")
    assert (find_run("fast") / "run.json").is_file()
