from pathlib import Path

import numpy as np
import pytest
import torch

from seesay.backends.onnx import open_session
from seesay_train.display.__main__ import export
from seesay_train.display.fitting import fit
from seesay_train.display.network import DisplayNetwork, WithProbabilities


@pytest.mark.skipif(not Path("/usr/share/fonts/truetype/dseg").is_dir(), reason="needs fonts-dseg")
def test_it_learns_and_its_export_takes_any_width(tmp_path):
    torch.manual_seed(0)
    network = DisplayNetwork()
    losses = list(fit(network, 6, seed=0))
    assert losses[-1] < losses[0]
    export(network, tmp_path / "display.onnx")
    strip = 255 * torch.rand(1, 1, 40, 200)
    exported = open_session(tmp_path / "display.onnx", 1).run(None, {"x": strip.numpy()})[0]
    np.testing.assert_allclose(exported, WithProbabilities(network).eval()(strip).detach(), atol=1e-4)
