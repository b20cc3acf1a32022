"""Token merging and coarse weights, on a tiny SigLIP."""

import zlib
from copy import deepcopy

import numpy as np
import pytest
import torch

from seesay import Captioner, SeesayError
from seesay.get.int8 import is_coarse, steps_of
from seesay.photo.pixels import to_pixels, to_square
from seesay_export.bundles import export_bundle
from seesay_export.compact.built_in import built_in_encoder
from seesay_export.compact.coarse_weights import coarsen, smooth
from seesay_export.compact.statistics import linear_layers, observe
from seesay_export.compact.tower import Shape, Tower, merge
from seesay_export.formats import Storage
from seesay_export.graphs import TorchGraph
from seesay_export.int8_encoder import in_int8
from seesay_train.model.encoders import load_encoder
from seesay_train.recipes import get_recipe
from seesay_train.runs import Run


def smooth_pictures(count):
    """Like photos, and unlike noise, they have inputs that go together, which error feedback needs."""
    return torch.nn.functional.interpolate(torch.randn(count, 3, 6, 6), 32, mode="bilinear")


@pytest.fixture(scope="module")
def towers():
    """One in float, the same once it is smoothed, and once it is coarse."""
    torch.manual_seed(0)
    plain = Tower(Shape(64, 128, 2, 8, 4, 2, (3, 2))).eval().requires_grad_(False)
    smoothed = deepcopy(plain)
    statistics = observe(smoothed, list(smooth_pictures(48)))
    smooth(smoothed, statistics)
    coarse = deepcopy(smoothed)
    coarsen(coarse, statistics, 4)
    return plain, smoothed, coarse


def test_with_no_merging_the_tower_is_siglip(unpaired):
    network = load_encoder(get_recipe("best", [f"encoder={unpaired / 'siglip'}", "grid=2"])).network
    pixels = torch.rand(2, 3, 56, 56)
    torch.testing.assert_close(Tower.of(network.transformer, 2, (0,))(pixels), network(pixels), atol=1e-4, rtol=0)


def test_the_likest_tokens_are_averaged_by_size():
    keys = torch.tensor([[1.0, 0], [0, 1], [-1, 0], [1, 0.1]])
    tokens, shares = merge(torch.tensor([[0.0], [1], [2], [8]]), torch.tensor([[3.0], [1], [1], [1]]), keys, 1)
    assert (tokens.flatten().tolist(), shares.flatten().tolist()) == ([2, 1, 2], [1, 1, 4])


def test_smoothing_changes_no_feature(towers):
    pixels = smooth_pictures(4)
    torch.testing.assert_close(towers[1](pixels), towers[0](pixels), atol=1e-3, rtol=0)


def test_coarse_weights_have_their_bits_and_beat_plain_rounding(towers):
    _, smoothed, coarse = towers
    rounded, integers = deepcopy(smoothed), []
    for layer, plain in zip(linear_layers(coarse).values(), linear_layers(rounded).values(), strict=True):
        assert is_coarse(layer.weight.numpy(), 0)
        steps = torch.from_numpy(steps_of(layer.weight.numpy(), 0))
        plain.weight.copy_((plain.weight / steps).round() * steps)
        integers.append((layer.weight / steps).round().to(torch.int8).numpy().tobytes())
    assert 3.5 < 8 * sum(len(zlib.compress(part)) for part in integers) / sum(map(len, integers)) < 5
    pixels = smooth_pictures(32)
    errors = [(tower(pixels) - smoothed(pixels)).square().mean(dim=(1, 2)).median() for tower in (coarse, rounded)]
    assert errors[0] < 0.7 * errors[1]


@pytest.mark.parametrize(
    ("format", "storage"), [("onnx", Storage.DYNAMIC), ("tflite", Storage.DYNAMIC), ("coreml", Storage.WEIGHTS)]
)
def test_every_format_merges_and_holds_the_coarse_weights(towers, saved, tmp_path, format, storage):
    tower, pixels = towers[2], smooth_pictures(9)
    graph = saved(TorchGraph("encode", tower, {"pixels": pixels[:1]}, ("features",)), format, storage)[0]
    found = torch.from_numpy(np.concatenate([graph(photo[None].numpy())[0] for photo in pixels]))
    # Rounding may tip one photo's choice of tokens.
    assert torch.cosine_similarity(found.flatten(1), tower(pixels).flatten(1)).median() > 0.999
    if format != "coreml":
        weight = tower.blocks[1].qkv.weight.numpy()
        integers = np.rint(weight / steps_of(weight, 0)).astype(np.int8)
        stored = (integers.T if format == "onnx" else integers).tobytes()
        assert stored in (tmp_path / "encode" / f"encode.{format}").read_bytes()


def test_the_command_makes_a_compact_bundle(seesay, grounded_run, data, tmp_path):
    assert seesay("export", grounded_run, "--merge", 4, "--bits", 5, "--images", data, "--out", tmp_path).status == 0
    assert seesay("caption", data / "cat-0.png", "--model", tmp_path, "--json").records[0]["caption"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"merge": [9]}, "from 0 to 8 tokens"),
        ({"merge": [1, 1]}, "one for each"),
        ({"bits": 1}, "from 3 to 6"),
        ({"bits": 4}, "needs --images"),
        ({"bits": 4, "precision": "fp16"}, "for int8"),
    ],
)
def test_a_bad_setting_names_its_limit(grounded_run, tmp_path, options, cause):
    with pytest.raises(SeesayError, match=cause):
        export_bundle(grounded_run, tmp_path, **options)


def test_only_siglip_is_made_compact(tiny_run, tmp_path):
    with pytest.raises(SeesayError, match="SigLIP"):
        export_bundle(tiny_run, tmp_path, merge=[1])


def test_training_in_int8_sees_the_features_that_the_built_in_model_does(photos):
    whole, model = built_in_encoder(Run.load("best")), Captioner.load(threads=1).model
    square = to_square(model.decode(photos["cat"]), whole.preprocessing)
    features = in_int8(whole).network(torch.from_numpy(to_pixels(square, whole.preprocessing)))
    # The pixels are scaled and scaled back, and a last bit can change which tokens are merged.
    assert torch.cosine_similarity(features, torch.from_numpy(model.encode(square).features), dim=2).mean() > 0.95
