"""Runs and bundles exactly as earlier releases wrote them. They must open for ever."""

from pathlib import Path

import pytest

from seesay import Captioner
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
    assert seesay("export", "run", "--out", tmp_path).status == 0
    assert captions(tmp_path, photos) == CAPTIONS
