"""Each way to store a graph's numbers, in each format."""

from copy import deepcopy
from functools import partial
from types import SimpleNamespace

import numpy as np
import onnx
import pytest
import timm
import torch
from ai_edge_litert.tools import flatbuffer_utils
from onnxruntime import InferenceSession
from safetensors.torch import save_file
from torch import nn

from seesay.bundle import open_bundle
from seesay.get.int8 import quantize
from seesay.photo.pixels import Preprocessing, load_pixels
from seesay_export.formats import FORMATS, Storage, is_convolutional
from seesay_export.formats.onnx_files import convert, prepare_for_int8, write_onnx
from seesay_export.formats.rounding import with_rounded_convolutions
from seesay_export.graphs import TorchGraph, encode_graph, step_graph
from seesay_train.model.decoder import Decoder
from seesay_train.recipes import get_recipe


class Branches(nn.Module):
    """The Inceptions in small: oblong kernels, both poolings, a concatenation and a scaled residual."""

    def __init__(self):
        super().__init__()
        self.stem = nn.Sequential(nn.Conv2d(3, 128, 3, 2), nn.BatchNorm2d(128), nn.ReLU(), nn.MaxPool2d(3, 2))
        self.wide = nn.Sequential(nn.Conv2d(128, 96, (1, 7), padding=(0, 3)), nn.ReLU())
        self.pooled = nn.Sequential(nn.AvgPool2d(3, 1, 1, count_include_pad=False), nn.Conv2d(128, 32, 1), nn.ReLU())
        self.mix = nn.Conv2d(128, 128, 3, padding=1)

    def forward(self, pixels):
        stem = self.stem(pixels)
        mixed = self.mix(torch.cat([self.wide(stem), self.pooled(stem)], dim=1))
        return (stem + 0.5 * mixed).relu().mean((2, 3))[:, None]


def error(found, wanted):
    return np.linalg.norm(found - wanted) / np.linalg.norm(wanted)


@pytest.mark.parametrize(
    ("storage", "most_error", "most_size"),
    [(Storage.FP32, 1e-5, 1.05), (Storage.FP16, 2e-3, 0.55), (Storage.WEIGHTS, 0.01, 0.3), (Storage.STATIC, 0.03, 0.3)],
)
@pytest.mark.parametrize("format", FORMATS)
def test_convolutions(photos, saved, format, storage, most_error, most_size):
    torch.manual_seed(0)
    channels_last, half = FORMATS[format].channels_last, (0.5, 0.5, 0.5)
    graph = encode_graph(
        SimpleNamespace(network=Branches().eval(), preprocessing=Preprocessing(32, half, half)), channels_last
    )
    preprocessing = Preprocessing(32, layout="NHWC" if channels_last else "NCHW")
    pixels = [load_pixels(photo, preprocessing) for photo in photos.values()]
    encode, size = saved(graph, format, storage, [pixels[0] / 2 + pixels[1], *pixels])
    assert error(encode(pixels[0])[0], graph(pixels[0])[0]) < most_error
    assert size < most_size
    # Only ranges that were fixed at export can clip an input.
    assert (error(encode(20 * pixels[0])[0], graph(20 * pixels[0])[0]) > 0.5) == (storage is Storage.STATIC)


def test_a_bias_makes_up_for_its_rounded_weights():
    torch.manual_seed(0)
    network = nn.Sequential(nn.Conv2d(8, 8, 3, groups=2, bias=False), nn.Conv2d(8, 4, 3))
    photos = list((3 + torch.randn(4, 1, 8, 16, 16) / 4).numpy())
    graph = TorchGraph("encode", network, {"pixels": torch.zeros(1, 8, 16, 16)}, ("features",))
    corrected, plain = (with_rounded_convolutions(graph, 7, seen) for seen in (photos, [0 * photos[0]]))
    assert len(corrected.module[0].weight[0].unique()) <= 15
    assert error(corrected(photos[0])[0], graph(photos[0])[0]) < error(plain(photos[0])[0], graph(photos[0])[0]) / 4
    assert network[0].bias is None


@pytest.mark.parametrize(
    ("format", "storage", "most_size"),
    [*((format, Storage.FP16, 0.55) for format in FORMATS), ("onnx", Storage.WEIGHTS, 0.3)],
)
def test_a_step_shrinks_embeddings_and_all(saved, format, storage, most_size):
    torch.manual_seed(0)
    graph = step_graph(Decoder(get_recipe("par-inject-1"), 1, 64, {"en": 2000}), "en")
    inputs = np.array([3, 1999], np.int32), *(torch.randn(2, 1, width).numpy() for width in (64, 128))
    step, size = saved(graph, format, storage)
    assert error(step(*inputs)[0], graph(*inputs)[0]) < 0.01
    assert size < most_size


def test_write_onnx(tmp_path):
    graph = encode_graph(
        SimpleNamespace(network=nn.Linear(64, 256), preprocessing=Preprocessing(64, (0,) * 3, (1,) * 3))
    )
    write_onnx(graph, tmp_path / "graph.onnx", int8=True)
    assert 64 * 256 < (tmp_path / "graph.onnx").stat().st_size < 2 * 64 * 256


@pytest.mark.parametrize(
    ("name", "convolutional"),
    [
        ("inception_v3", True),
        ("inception_resnet_v2", True),
        ("mobilenetv3_small_100", True),
        ("vit_small_patch14_dinov2", False),
        ("convnext_tiny", False),
    ],
)
def test_convolutional_networks_are_told_from_the_rest(name, convolutional):
    with torch.device("meta"):
        assert is_convolutional(timm.create_model(name, num_classes=0)) == convolutional


@pytest.fixture(scope="module")
def convolutional_run(train_tiny, tmp_path_factory):
    weights = tmp_path_factory.mktemp("weights") / "resnet.safetensors"
    torch.manual_seed(0)
    save_file(timm.create_model("test_resnet").state_dict(), weights)
    return train_tiny("par-inject-1-fc", "encoder=test_resnet", f"encoder_weights={weights}", "grid=0", "epochs=2")


@pytest.mark.parametrize("network", [Branches(), nn.Linear(2, 2)])
def test_weights_only_holds_for_every_graph(network):
    graph = SimpleNamespace(module=network)
    assert FORMATS["onnx"].storage(graph, "int8", calibrated=True, weights_only=True) is Storage.WEIGHTS


@pytest.mark.parametrize(("count", "storage", "calibrated"), [(40, "static int8", 24), (0, "int8 weights", 0)])
def test_a_convolutional_encoder_is_calibrated_if_there_are_photos(
    seesay, convolutional_run, photos, tmp_path, count, storage, calibrated
):
    for number in range(count):
        list(photos.values())[number % 3].resize((64, 64)).rotate(number).save(tmp_path / f"{number}.png")
    images = ["--images", tmp_path] if count else []
    outcome = seesay("export", convolutional_run, *images, "--out", tmp_path / "bundle")
    record = open_bundle(tmp_path / "bundle").manifest.verification
    assert (record.graphs[0].storage, record.calibration_photos) == (storage, calibrated)
    assert ("give --images with 32 photos" in outcome.err[0]) == (not calibrated)


def test_tied_embeddings_are_stored_once_and_in_int8(tmp_path):
    decoder = Decoder(get_recipe("default", ["hidden_size=48", "heads=2"]), 5, 32, {"en": 500}).eval()
    write_onnx(step_graph(decoder, "en"), tmp_path / "step.onnx", int8=True)
    body = onnx.load(tmp_path / "step.onnx").graph
    [table] = [tensor for tensor in body.initializer if sorted(tensor.dims) == [48, 500]]
    assert table.data_type == onnx.TensorProto.INT8
    assert {node.op_type for node in body.node if table.name in node.input} == {"Gather", "Transpose"}


class Outliers(nn.Module):
    """A block like a transformer's, on pixels as its tokens: one loud channel after its norm, and one loud token."""

    def __init__(self):
        super().__init__()
        self.norm, self.up, self.down = nn.LayerNorm(32), nn.Linear(32, 64), nn.Linear(64, 64)
        self.head = nn.Linear(64, 16)
        self.gamma, self.loudness = nn.Buffer(torch.logspace(-3, 0, 64)), nn.Buffer(torch.ones(96, 1))
        with torch.no_grad():
            self.norm.weight[3], self.loudness[0] = 100, 300
            self.up.weight[:, 3] /= 100

    def forward(self, pixels):
        wide = nn.functional.gelu(self.up(self.norm(pixels.flatten(1, 2)))) * self.loudness
        return self.down(wide) * self.gamma, self.head(wide[:, 0])


@pytest.fixture(scope="module")
def outliers():
    torch.manual_seed(0)
    graph = TorchGraph("encode", Outliers().eval(), {"pixels": torch.zeros(1, 3, 32, 32)}, ("features", "head"))
    return graph, list(torch.randn(9, 1, 3, 32, 32).numpy())


def quiet_error(found, wanted):
    """Over the quiet tokens, with each channel counting alike, as it does once it has met a norm."""
    scale = wanted[0, 1:].std(axis=0)
    return error(found[0, 1:] / scale, wanted[0, 1:] / scale)


def test_smoothing_changes_no_float_result_and_saves_int8_from_outliers(outliers):
    graph, (pixels, *calibration) = outliers
    plain, smoothed = convert(graph), onnx.ModelProto()
    smoothed.CopyFrom(plain)
    prepare_for_int8(smoothed, calibration)
    prepare_for_int8(plain, [])
    errors = []
    for model in (smoothed, quantize(smoothed), quantize(plain)):
        features, head = InferenceSession(model.SerializeToString()).run(None, {"pixels": pixels})
        errors.append(max(quiet_error(features, graph(pixels)[0]), error(head, graph(pixels)[1])))
    assert errors[0] < 1e-3 < errors[1] < 0.05 < 0.5 < errors[2]
    assert not {"Gemm", "MatMul"} & {node.op_type for node in quantize(smoothed).graph.node}


def test_tflite_computes_in_int8_with_one_declared_scale_and_a_true_one_per_channel(outliers, saved, tmp_path):
    graph, (pixels, *_) = outliers
    graph = deepcopy(graph)
    graph.module.norm.reset_parameters()
    encode, _ = saved(graph, "tflite", Storage.DYNAMIC)
    assert quiet_error(encode(pixels)[0], graph(pixels)[0]) < 0.03
    model = flatbuffer_utils.read_model(tmp_path / "encode" / "encode.tflite")
    [body] = model.subgraphs
    name = partial(flatbuffer_utils.opcode_to_name, model)
    products = [op for op in body.operators if name(op.opcodeIndex) == "FULLY_CONNECTED"]
    assert [len(body.tensors[op.inputs[1]].quantization.scale) for op in products] == [1, 1, 1]
