import signal
import sys
import tempfile

import numpy as np
import pytest
import torch

from seesay import Captioner, SeesayError
from seesay.backends import load_graph
from seesay.bundle import open_bundle
from seesay.bundle.manifest import FORMATS
from seesay.photo.pixels import load_pixels
from seesay.records import to_record
from seesay_export.bundles import export_bundle
from seesay_export.compact.built_in import built_in_encoder, shares_built_in_encoder
from seesay_export.verification import verify
from seesay_train.recipes import Recipe
from seesay_train.runs import Run
from seesay_train.runs.things import thresholds_of
from tiny import CAPTIONS


def cosine(array, tensor):
    return float(torch.cosine_similarity(torch.from_numpy(array).flatten(), tensor.flatten(), dim=0))


@torch.no_grad()
def worst_cosine(bundle, run, photo):
    """Compare the features, then the logits over a chain of steps with two beams, in each language."""
    manifest = bundle.manifest
    pixels = load_pixels(photo, manifest.preprocessing)
    features, *_ = load_graph(bundle, manifest.encode, 1)(pixels)
    encoder = run.load_encoder()
    expected = encoder.network(torch.from_numpy(load_pixels(photo, encoder.preprocessing)))
    cosines = [cosine(features, expected)]
    tokens = np.array([[1, 5, 6, 7, 8], [1, 9, 8, 5, 6]], np.int32)
    for lang, spec in manifest.languages.items():
        wanted = run.decoder(expected.repeat(2, 1, 1), torch.from_numpy(tokens), lang)
        memory, hidden = (array.repeat(2, axis=0) for array in load_graph(bundle, spec.start, 1)(features))
        step = load_graph(bundle, spec.step, 1)
        for position in range(tokens.shape[1]):
            logits, hidden = step(tokens[:, position], memory, hidden)
            assert [logits.shape[1:], hidden.shape[1:]] == [tensor.shape[1:] for tensor in spec.step.outputs]
            cosines.append(cosine(logits, wanted[:, position]))
    return min(cosines)


def test_a_tiny_model_trained_and_exported_captions_in_both_languages(tiny_bundle, photos):
    captioner = Captioner.load(tiny_bundle)
    said = {lang: {name: captioner.caption(photos[name], lang).text for name in photos} for lang in ("en", "zh")}
    assert said == CAPTIONS


def test_int8_graphs_follow_the_run(tiny_bundle, tiny_run, photos):
    assert worst_cosine(open_bundle(tiny_bundle), Run.load(tiny_run), photos["cat"]) > 0.99


def test_fp32_graphs_equal_the_run(tiny_run, tiny_bundle, photos, tmp_path):
    bundle = export_bundle(tiny_run, tmp_path, "fp32")
    assert worst_cosine(bundle, Run.load(tiny_run), photos["cat"]) > 0.99999
    assert bundle.size_bytes > 1.5 * open_bundle(tiny_bundle).size_bytes


@pytest.mark.parametrize("format", FORMATS)
def test_graphs_hold_no_path_of_this_computer(bundles, format):
    bundle = open_bundle(bundles[format])
    for name in bundle.manifest.sha256:
        content = (bundle.folder / name).read_bytes()
        assert not [
            path for path in (sys.prefix, tempfile.gettempdir() + "/", "decoder.py") if path.encode() in content
        ]


@pytest.mark.parametrize("moment", ["encode.onnx", "step.zh.onnx"])
def test_an_interrupted_export_leaves_nothing(tiny_run, tiny_bundle, tmp_path, reuse, moment):
    def interrupt(path):
        if path.name == moment:
            raise KeyboardInterrupt

    reuse(tiny_bundle, change=interrupt)
    with pytest.raises(KeyboardInterrupt):
        export_bundle(tiny_run, tmp_path / "bundle")
    assert list(tmp_path.iterdir()) == []


def test_a_terminated_export_leaves_nothing(seesay, tiny_run, tiny_bundle, tmp_path, reuse):
    before = signal.getsignal(signal.SIGTERM)
    reuse(tiny_bundle, change=lambda path: signal.raise_signal(signal.SIGTERM))
    with pytest.raises(SystemExit, match="143"):
        seesay("export", tiny_run, "--out", tmp_path / "bundle")
    assert (list(tmp_path.iterdir()), signal.getsignal(signal.SIGTERM)) == ([], before)


def test_the_bundle_is_absent_until_it_is_verified(tiny_run, tiny_bundle, tmp_path, reuse, monkeypatch):
    """So not even a kill that allows no cleaning up can leave half of one."""
    seen = []

    def watched(*arguments):
        seen.append((tmp_path / "bundle").exists())
        return verify(*arguments)

    reuse(tiny_bundle)
    monkeypatch.setattr("seesay_export.bundles.verify", watched)
    assert export_bundle(tiny_run, tmp_path / "bundle").manifest.verification
    assert seen == [False]


def test_a_folder_filled_during_the_export_is_not_overwritten(tiny_run, tiny_bundle, tmp_path, reuse):
    (tmp_path / "out").mkdir()
    reuse(tiny_bundle, change=lambda path: (tmp_path / "out" / "notes.txt").write_text("mine"))
    with pytest.raises(SeesayError, match="already exists"):
        export_bundle(tiny_run, tmp_path / "out")
    assert [file.name for file in tmp_path.rglob("*")] == ["out", "notes.txt"]


def test_a_converter_that_fails_is_one_line(seesay, tiny_run, tiny_bundle, tmp_path, reuse):
    def fail(path):
        raise NotImplementedError("no such op\nTraceback and more")

    reuse(tiny_bundle, change=fail)
    outcome = seesay("export", tiny_run, "--out", tmp_path / "out")
    assert (outcome.status, outcome.err[-1]) == (1, "seesay: cannot convert encode.onnx: no such op")


@pytest.mark.parametrize("setting", [{"precision": "int4"}, {"format": "gguf"}])
def test_an_unknown_setting_lists_the_choices(tiny_run, tmp_path, setting):
    with pytest.raises(SeesayError, match="must be one of"):
        export_bundle(tiny_run, tmp_path, **setting)


def test_a_folder_in_use_is_not_overwritten(seesay, tiny_run, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert "already exists" in seesay("export", tiny_run, "--out", tmp_path).err[0]
    assert [file.name for file in tmp_path.iterdir()] == ["notes.txt"]


def test_the_built_in_bundle_is_the_shipped_run_on_the_encoder_that_is_read_back(photos):
    shipped, run = open_bundle(), Run.load("default")
    assert to_record(Recipe, shipped.manifest.provenance.recipe) == run.record.recipe
    assert shipped.manifest.things == thresholds_of(run.record.recipe, run.record.languages)
    assert shares_built_in_encoder(run)
    assert not shares_built_in_encoder(Run.load("fast"))
    encoder = built_in_encoder(run)
    run.load_encoder = lambda: encoder
    # Float and int8 merge some different tokens.
    assert worst_cosine(shipped, run, photos["cat"]) > 0.85
