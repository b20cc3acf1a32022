import csv
import shutil
import sys
from dataclasses import replace

import pytest

from benchmarks import recording
from benchmarks.papers import finish, plot_injection, tables


def test_a_table_has_a_row_for_each_design_that_has_ended(data, tiny_settings, encoder_folder, tmp_path, monkeypatch):
    folder = tmp_path / "flickr8k"
    shutil.copytree(data, folder / "images")
    for split, source in [("train", "train"), ("val", "val"), ("test", "val")]:
        shutil.copy(data / f"{source}.zh.json", folder / f"{split}.zh.json")
    designs = {name: [name] for name in ("nic", "v2-lstm")}
    study = tables.Study("chinese", "flickr8k", "zh", designs, (*tiny_settings[1:], "epochs=2"))
    monkeypatch.setattr(recording, "RESULTS", tmp_path)
    monkeypatch.setattr(tables, "_log_as", lambda _: None)
    monkeypatch.setattr(sys, "argv", ["finish", "chinese", str(tmp_path), str(tmp_path / "work")])

    tables.measure(study, "nic", tmp_path, tmp_path / "work" / "nic")
    finish.main()

    [row] = csv.DictReader((tmp_path / "chinese.csv").read_text().splitlines())
    assert (row["design"], row["encoder"], row["epochs"]) == ("nic", str(encoder_folder), "2")
    validated = tables.read_results(study, tmp_path / "work")["nic"].run.best.mean_cider
    assert float(row["CIDEr"]) == pytest.approx(validated, abs=1e-3)
    assert int(row["step_us"]) > 0


@pytest.mark.parametrize(("all_data", "size"), [(True, 160), (False, 0)])
def test_a_users_change_reaches_a_design_with_any_amount_of_data(all_data, size):
    study = replace(tables.STUDIES["injection"], changes=("patience=9", "seed=7"))
    recipe = study.recipe("par-inject-1-fc with seed 1", all_data)
    assert (recipe.patience, recipe.seed, recipe.image_size) == (9, 1, size)


def test_other_seeds_and_designs_with_less_data_stay_out_of_the_correlation():
    paper = {name: {"CIDEr": cider} for name, cider in zip("abcd", "1234", strict=True)}
    ours = paper | {"d": {"CIDEr": "0", "all_data": "False"}, "a with seed 1": {"CIDEr": "5"}}
    assert plot_injection.summarize(ours, paper) == [
        "Spearman's correlation with the paper, over 3 designs: 1.00",
        "a, over 2 seeds: CIDEr 3.000, deviation 2.828",
    ]
