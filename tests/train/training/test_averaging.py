import shutil

import pytest
import torch
from safetensors.torch import load_file, save_file

from seesay_train.runs import Run


@pytest.fixture
def average(seesay, data, tmp_path):
    files = ["--train", data / "train.en.json", "--val", data / "val.en.json", "--images", data]
    return lambda *arguments: seesay("average", *arguments, *files, "--out", tmp_path / "mean")


def test_the_weights_are_the_weighted_mean_and_the_run_is_whole(average, tiny_run, tmp_path):
    other = shutil.copytree(tiny_run, tmp_path / "other")
    weights = load_file(other / "decoder.safetensors")
    save_file({name: value * 1.4 for name, value in weights.items()}, other / "decoder.safetensors")
    assert average(tiny_run, other, "--weights", 3, 1, "--set", "beam=2").status == 0
    mean = Run.load(tmp_path / "mean")
    for name, value in mean.decoder.state_dict().items():
        assert torch.allclose(value, 1.1 * weights[name].float(), rtol=2e-3, atol=1e-6)
    assert mean.record.averaged == {str(tiny_run): 0.75, str(other): 0.25}
    assert (mean.record.recipe.beam, mean.record.licences) == (2, Run.load(tiny_run).record.licences)
    assert mean.record.best.mean_cider > 1
    assert mean.centroids.calibration.languages["en"].photos == 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["default"], "their encoders, decoders or words differ"),
        (["--weights", 1, 2], "a weight above 0 for each of the 1 runs"),
        (["--weights", "nan"], "a weight above 0"),
        (["--set", "layers=3"], "an average takes only beam"),
    ],
)
def test_what_cannot_be_averaged_is_refused_and_nothing_is_written(average, tiny_run, tmp_path, arguments, cause):
    outcome = average(tiny_run, *arguments)
    assert (outcome.status, (tmp_path / "mean").exists()) == (1, False)
    assert cause in outcome.err[-1]
