"""Training on a stand-in for a GPU, by the commands of `make gpu-check`."""

from contextlib import chdir

import pytest
import torch

import gpu_check
from fake_gpu import GPU, FakeGpu
from seesay.cli import main
from seesay_export import int8_encoder
from seesay_train import devices
from seesay_train.data.features import FeatureCache
from seesay_train.scoring import evaluation
from seesay_train.training import averaging, head_fitting, pipeline

SMALL = ["image_size=56", "hidden_size=24", "heads=2", "max_words=8", "batch_size=16", "precision=fp32"]


@pytest.mark.parametrize(
    "mix",
    [
        lambda there: there + torch.ones(2),
        lambda there: torch.stack([there.sum(), torch.tensor(1.0)]),
        lambda there: torch.nn.Linear(2, 2)(there),
        lambda there: torch.ones(2)[there.long()],
        lambda there: (2 * there).numpy(),
    ],
)
def test_the_stand_in_refuses_what_cuda_does(mix):
    with FakeGpu():
        there = torch.ones(2).to(GPU)
        assert mix(there.cpu()) is not None
        with pytest.raises((RuntimeError, TypeError), match="GPU"):
            mix(there)


def test_no_kind_of_training_mixes_devices(encoder_folder, unpaired, tmp_path, monkeypatch):
    def convert(network):
        """The converter traces on the CPU, and is tested elsewhere."""
        return network._torch_graph()

    def new_run(recipe, encoder, corpus, *more):
        assert encoder.device == GPU
        FeatureCache.hold(corpus.cache, corpus.photos, GPU)
        return first_run(recipe, encoder, corpus, *more)

    first_run = pipeline.new_run
    for module in (devices, averaging, evaluation):
        monkeypatch.setattr(module, "best_device", lambda *_: GPU)
    monkeypatch.setattr(pipeline, "new_run", new_run)
    monkeypatch.setattr(int8_encoder._Int8Network, "_convert", convert)
    monkeypatch.setattr(head_fitting, "_LEAST_STEPS", 20)
    with chdir(tmp_path):
        gpu_check.write_data()
        with FakeGpu():
            for title, command in gpu_check.commands(encoder_folder, unpaired / "siglip", encoder_folder):
                if not title.startswith("export"):
                    small = [] if title in ("train adapted", "average", "eval") else ["--set", *SMALL]
                    assert main([*command, *small]) == 0, title
