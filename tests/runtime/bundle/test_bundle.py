import json
import shutil

import pytest

from seesay import BundleError, Captioner
from seesay.bundle import open_bundle, sha256_of

FILES = ["encode.onnx", "start.onnx", "step.en.onnx", "step.zh.onnx", "vocabulary.en.json", "vocabulary.zh.json"]


@pytest.fixture
def bundle(tiny_bundle, tmp_path):
    return shutil.copytree(tiny_bundle, tmp_path / "模型")


def edit_manifest(bundle, change):
    manifest = json.loads((bundle / "manifest.json").read_bytes())
    change(manifest)
    (bundle / "manifest.json").write_text(json.dumps(manifest))


@pytest.mark.parametrize("name", [*FILES, "manifest.json"])
def test_a_missing_file_is_named(bundle, name):
    (bundle / name).unlink()
    with pytest.raises(BundleError, match=f"incomplete: {name} is missing"):
        Captioner.load(bundle)


@pytest.mark.parametrize("name", [*FILES, "manifest.json"])
def test_a_damaged_file_is_named(bundle, name):
    (bundle / name).write_bytes((bundle / name).read_bytes()[:-9])
    with pytest.raises(BundleError, match=f"damaged: {name}"):
        Captioner.load(bundle)


def test_a_newer_bundle_is_refused_whatever_it_holds(bundle):
    (bundle / "manifest.json").write_text('{"format_version": 4}')
    with pytest.raises(BundleError, match=r"version 4, newer .* upgrade"):
        Captioner.load(bundle)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda m: m.pop("format_version"), "format_version"),
        (lambda m: m.pop("preprocessing"), "missing required field `preprocessing`"),
        (lambda m: m["preprocessing"].update(size="56"), "got `str` - at .*preprocessing.size"),
        (lambda m: m.update(turn_above=float("nan")), "turn_above"),
        (lambda m: m["preprocessing"].update(size=57), "does not fit"),
        (lambda m: m["preprocessing"].update(mean=[0.5]), "preprocessing.mean"),
        (lambda m: m["preprocessing"].update(std=[0, 0, 0]), "std"),
        (lambda m: m["sha256"].pop("start.onnx"), "no SHA-256 for start.onnx"),
        (lambda m: m["sha256"].update({"../other": "0"}), "outside the bundle"),
        (lambda m: m.update(languages={}), "no language"),
        (lambda m: m.update(format="gguf"), "format 'gguf'"),
        (lambda m: m["languages"]["en"]["step"]["outputs"][0].update(shape=[-1, 7]), "does not fit step.en.onnx"),
        (lambda m: m["languages"]["en"]["special_tokens"].update(end=999), "special token"),
        (lambda m: m["languages"]["en"]["search"].update(beam=0), "beam"),
    ],
)
def test_a_wrong_manifest_is_refused_with_the_cause(bundle, change, cause):
    edit_manifest(bundle, change)
    with pytest.raises(BundleError, match=cause):
        Captioner.load(bundle)


def test_an_encoder_with_other_tensors_is_refused(bundle, photos):
    edit_manifest(bundle, lambda m: m["encode"]["inputs"][0].update(name="x"))
    with pytest.raises(BundleError, match="lacks the tensors"):
        Captioner.load(bundle).caption(photos["cat"])


def test_a_deferred_encoder_is_checked_before_it_is_used(bundle, photos):
    (bundle / "encode.onnx").write_bytes(b"damaged")
    captioner = Captioner(open_bundle(bundle, defer_encoder=True))
    with pytest.raises(BundleError, match=r"damaged: encode\.onnx"):
        captioner.caption(photos["cat"])


def test_a_graph_that_the_engine_rejects_is_named(bundle, photos):
    (bundle / "encode.onnx").write_bytes(b"not a graph")
    edit_manifest(bundle, lambda m: m["sha256"].update({"encode.onnx": sha256_of(bundle / "encode.onnx")}))
    with pytest.raises(BundleError, match=r"cannot load encode\.onnx"):
        Captioner.load(bundle).caption(photos["cat"])


def test_unknown_fields_and_files_are_ignored(bundle, photos):
    edit_manifest(bundle, lambda m: m.update(note="mine"))
    (bundle / ".DS_Store").touch()
    assert Captioner.load(bundle).caption(photos["cat"]).caption == "A cat looks at the camera."


def test_a_bundle_without_english_speaks_its_own_language(bundle, photos):
    edit_manifest(bundle, lambda m: m["languages"].pop("en"))
    captioner = Captioner.load(bundle)
    assert captioner.caption(photos["cat"]).lang == "zh"
    with pytest.raises(ValueError, match="does not speak 'en'; it speaks zh"):
        captioner.caption(photos["cat"], lang="en")


def test_an_absent_bundle(tmp_path):
    with pytest.raises(BundleError, match=r"no bundle at .*nothing"):
        Captioner.load(tmp_path / "nothing")
