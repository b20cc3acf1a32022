"""Runs and bundles exactly as earlier releases wrote them. They must open for ever.

A folder is named for its run's format. Release 1c82b77 wrote format-3-things, which has heads and a projector.
"""

from pathlib import Path

import pytest

from seesay import Captioner
from seesay_train.runs import Run, checkpoints
from tiny import CAPTIONS

RELEASED = sorted((Path(__file__).parent / "released").glob("format-*"))


def captions(bundle, photos):
    captioner = Captioner.load(bundle)
    return {lang: {name: captioner.caption(photos[name], lang).text for name in photos} for lang in captioner.languages}


@pytest.mark.parametrize("folder", RELEASED, ids=lambda folder: folder.name)
def test_a_released_bundle_still_captions(folder, photos):
    assert captions(folder / "bundle", photos) == CAPTIONS


@pytest.mark.parametrize("folder", RELEASED, ids=lambda folder: folder.name)
def test_a_released_run_still_exports(seesay, folder, photos, tmp_path, monkeypatch):
    monkeypatch.chdir(folder)  # The run names its encoder by a relative path.
    outcome = seesay("export", "run", "--out", tmp_path)
    assert outcome.status == 0
    assert any("no calibration" in line for line in outcome.err) != Path("run/calibration.json").exists()
    assert captions(tmp_path, photos) == CAPTIONS


def test_a_released_checkpoint_fits_todays_decoder():
    folder = Path(__file__).parent / "released" / "format-3-things"
    finished, progress = Run.load(folder / "run"), checkpoints.read_progress(folder / "unfinished")
    assert (progress.step, progress.record.recipe) == (16, finished.record.recipe)
    tensors, decoder = (
        checkpoints.read_tensors(folder / "unfinished"),
        Run(progress.record, finished.vocabularies).decoder,
    )
    for part in ("model/decoder.", "best/"):
        decoder.load_state_dict({name.removeprefix(part): tensors[name] for name in tensors if name.startswith(part)})
        assert decoder.projector.router.any()
