"""The tiny run in TFLite and Core ML, and their backends."""

import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from ai_edge_litert import schema_py_generated as schema

from seesay import BundleError, Captioner
from seesay.backends import has_core_ml
from seesay.bundle import open_bundle
from seesay.photo.pixels import load_pixels
from seesay_export.formats import FORMATS
from seesay_export.formats.coreml_program import StoredProgram
from seesay_export.graphs import encode_graph, graph_input, start_graph
from seesay_export.verification import engine_for
from seesay_train.runs import Run
from tiny import CAPTIONS, encoded


def captions(captioner, photos, beam=None):
    return {lang: {name: captioner.caption(photos[name], lang, beam).text for name in photos} for lang in CAPTIONS}


@pytest.mark.parametrize("beam", [1, 5])
@pytest.mark.parametrize("format", ["tflite", "coreml"])
def test_each_format_says_what_the_run_learnt(bundles, photos, format, beam):
    captioner = Captioner(open_bundle(bundles[format]), loader=engine_for(format)[1])
    assert captions(captioner, photos, beam) == CAPTIONS


def test_tflite_has_only_built_in_ops_and_no_control_flow(bundles):
    files = list(bundles["tflite"].glob("*.tflite"))
    assert len(files) == 4
    for file in files:
        model = schema.ModelT.InitFromPackedBuf(file.read_bytes())
        assert len(model.subgraphs) == 1
        assert not [code.customCode for code in model.operatorCodes if code.customCode]


def test_threads_can_share_a_tflite_captioner(bundles, photos):
    captioner = Captioner.load(bundles["tflite"], threads=1)
    with ThreadPoolExecutor(3) as pool:
        said = [result.text for result in pool.map(captioner.caption, list(photos.values()) * 10)]
    assert said == list(CAPTIONS["en"].values()) * 10


def test_a_tflite_bundle_loads_no_other_engine_and_prints_only_its_sentence(bundles, photos):
    absent = "import sys; sys.modules.update(dict.fromkeys(['torch', 'onnxruntime', 'coremltools']))"
    program = f"{absent}; from seesay.cli import main; sys.exit(main())"
    command = [sys.executable, "-c", program, "caption", "-", "--model", bundles["tflite"]]
    done = subprocess.run(command, input=encoded(photos["cat"]), capture_output=True)
    assert (done.stdout.decode(), done.stderr) == (CAPTIONS["en"]["cat"] + "\n", b"")


@pytest.mark.network
@pytest.mark.skipif(sys.platform != "linux" or sys.version_info >= (3, 12), reason="tflite-runtime has no such build")
def test_tflite_runtime_2_14_says_the_same(bundles, photos, tmp_path):
    packages = ["tflite-runtime==2.14.0", "numpy<2", "msgspec", "pillow"]
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "--no-compile", "--target", tmp_path, *packages], check=True
    )
    shutil.copytree(sys.modules["seesay"].__path__[0], tmp_path / "seesay", ignore=shutil.ignore_patterns("models"))
    # -S hides this environment's packages, ai-edge-litert among them.
    command = [sys.executable, "-S", "-m", "seesay", "caption", "-", "--model", bundles["tflite"]]
    for name, photo in photos.items():
        said = subprocess.check_output(command, input=encoded(photo), cwd=tmp_path)
        assert said.decode().strip() == CAPTIONS["en"][name]


@pytest.mark.parametrize(
    ("format", "modules", "remedy"),
    [
        ("onnx", ["onnxruntime"], "pip install onnxruntime"),
        ("tflite", ["ai_edge_litert.interpreter", "tflite_runtime.interpreter"], "seesay[tflite]"),
        ("coreml", ["coremltools.models"], "seesay[coreml]"),
    ],
)
def test_a_missing_engine_names_its_extra(bundles, monkeypatch, format, modules, remedy):
    folder = bundles[format]
    monkeypatch.setattr("seesay.backends.has_core_ml", lambda: True)
    monkeypatch.delitem(sys.modules, f"seesay.backends.{format}", raising=False)
    for module in modules:
        monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(BundleError, match=re.escape(remedy)):
        Captioner.load(folder)


@pytest.mark.skipif(not has_core_ml(), reason="Apple's runtime needs macOS")
def test_apples_runtime_says_what_the_run_learnt(bundles, photos):
    assert open_bundle(bundles["coreml"]).manifest.verification.engine.startswith("coremltools")
    assert captions(Captioner.load(bundles["coreml"]), photos) == CAPTIONS


@pytest.mark.skipif(has_core_ml(), reason="for systems without Apple's runtime")
def test_a_core_ml_bundle_elsewhere_says_what_it_needs_and_how_it_was_verified(seesay, bundles):
    with pytest.raises(BundleError, match="needs macOS"):
        Captioner.load(bundles["coreml"])
    assert "not Apple's runtime" in " ".join(seesay("info", "--model", bundles["coreml"]).out)


def test_the_core_ml_backend_feeds_predict_by_name_and_row(bundles, photos, monkeypatch):
    """The stored program stands in for `predict` alone, so that the rest of the backend runs on any system."""
    folder, programs = bundles["coreml"], {}

    def predict(model, row):
        if model not in programs:
            programs[model] = StoredProgram(model)
        return programs[model](row)

    monkeypatch.setattr("seesay.backends.has_core_ml", lambda: True)
    monkeypatch.setattr("coremltools.models.MLModel.predict", predict)
    assert captions(Captioner.load(folder), photos) == CAPTIONS


def test_a_damaged_file_inside_a_core_ml_package_is_named(bundles, tmp_path):
    folder = shutil.copytree(bundles["coreml"], tmp_path / "bundle")
    next(folder.glob("encode.mlpackage/**/weight.bin")).write_bytes(b"")
    with pytest.raises(BundleError, match=r"damaged: encode\.mlpackage/.*weight\.bin"):
        open_bundle(folder)


@pytest.mark.parametrize("format", ["tflite", "coreml"])
def test_siglip_with_its_heads_and_bridge_converts(grounded_run, photos, saved, format):
    """`seesay get` is tested with the same run in ONNX."""
    run, kind = Run.load(grounded_run), FORMATS[format]
    encoder = run.load_encoder()
    given = load_pixels(photos["cat"], graph_input(encoder, kind.channels_last))
    for graph in (encode_graph(encoder, kind.channels_last, run), start_graph(run.decoder)):
        wanted = graph(given)
        for found, expected in zip(saved(graph, format, kind.int8)[0](given), wanted, strict=True):
            assert np.linalg.norm(found - expected) < 0.1 * max(np.linalg.norm(expected), 1)
        given = wanted[0]
