import pytest
import torch
from torch.nn import functional

from seesay_train.calibration.centroids import least_familiarity
from seesay_train.runs import Run


def near(centres, count, spread):
    return functional.normalize(
        centres.repeat(count, 1) + spread * functional.normalize(torch.randn(len(centres) * count, 256))
    )


@pytest.mark.parametrize("spread", [0.1, 0.8], ids=["near copies", "varied photos"])
def test_new_photos_of_the_things_pass_and_other_things_do_not(spread):
    torch.manual_seed(0)
    things, others = functional.normalize(torch.randn(102, 256)).split([2, 100])
    scenes = near(things, 18, spread)
    least = least_familiarity(scenes, True, near(things, 2, spread), others[:50])
    passed = [((rows @ scenes.T).amax(dim=1) >= least).float().mean() for rows in (near(things, 20, 0.8), others[50:])]
    assert passed == [1, 0]


def test_an_adapted_run_still_knows_its_parents_photos(seesay, tiny_run, data, tmp_path):
    files = ["--train", data / "val.en.json", "--val", data / "val.en.json"]
    assert (
        seesay("train", "default", *files, "--set", f"start_from={tiny_run}", "epochs=1", "--out", tmp_path).status == 0
    )
    parent, child = (Run.load(run).centroids.calibration for run in (tiny_run, tmp_path))
    assert child.scenes == parent.scenes + 3
    assert -1 < child.withhold_below <= parent.withhold_below
