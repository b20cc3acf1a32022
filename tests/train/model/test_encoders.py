from dataclasses import replace

import pytest
import timm
import torch
from safetensors.torch import save_file

from seesay import Captioner, SeesayError
from seesay.photo.pixels import load_pixels
from seesay_train.data.augmentation import distractor_pictures, text_pages
from seesay_train.model.encoders import encoder_licence, load_encoder, weights
from seesay_train.recipes import get_recipe
from seesay_train.runs import Run
from tiny import CAPTIONS


def random_weights(name, path, pixels=None):
    """Batch norms are settled on `pixels`, or a deep random network would give every photo the same features."""
    torch.manual_seed(0)
    model = timm.create_model(name)
    if pixels is not None:
        torch.optim.swa_utils.update_bn([pixels], model)
    save_file(model.state_dict(), path)
    return model.eval()


@pytest.mark.network
def test_hub_weights_give_timms_own_features(photos):
    encoder = load_encoder(get_recipe("merge-1", ["encoder=timm/resnet18.a1_in1k"]))
    assert (encoder.preprocessing.size, encoder.preprocessing.mean) == (224, (0.485, 0.456, 0.406))
    features = encoder.network(torch.from_numpy(load_pixels(photos["cat"], encoder.preprocessing)))
    classifier = timm.create_model("resnet18.a1_in1k", pretrained=True).fc
    assert 281 <= classifier(features).argmax() <= 285  # ImageNet's five house cats.
    assert encoder_licence("timm/resnet18.a1_in1k") == "Encoder: resnet18.a1_in1k, from timm, apache-2.0."


@pytest.mark.parametrize(("recipe", "lang", "width"), [("init-inject-3-fc", "en", 2048), ("chinese", "zh", 1536)])
def test_each_inception_goes_from_photos_to_a_bundle(seesay, photos, tmp_path, monkeypatch, recipe, lang, width):
    # Encoding all the pictures that calibration draws would take most of this test's time.
    monkeypatch.setattr("seesay_train.calibration.centroids.text_pages", lambda: text_pages()[:2])
    monkeypatch.setattr("seesay_train.calibration.centroids.distractor_pictures", lambda: distractor_pictures()[:2])
    squares = torch.stack([torch.tensor(bytearray(p.resize((299, 299)).tobytes())) for p in photos.values()])
    pixels = squares.view(3, 299, 299, 3).permute(0, 3, 1, 2) / 127.5 - 1
    random_weights(get_recipe(recipe).encoder, tmp_path / "weights.safetensors", pixels)
    for name, photo in photos.items():
        photo.save(tmp_path / f"{name}.bmp")
    sheet = tmp_path / "captions.csv"
    sheet.write_text("".join(f"{name}.bmp,{text}\n" for name, text in CAPTIONS[lang].items()) * 30, encoding="utf-8")
    settings = [f"encoder_weights={tmp_path}/weights.safetensors", "epochs=15", "batch_size=4", "hidden_size=64"]
    settings += ["learning_rate=0.001", "normalize_features=true"]
    assert (
        seesay("train", recipe, "--train", sheet, "--val", sheet, "--set", *settings, "--out", tmp_path / "r").status
        == 0
    )
    record = Run.load(tmp_path / "r").record
    assert (record.recipe.image_size, record.encoder.width) == (299, width)
    assert seesay("export", tmp_path / "r", "--precision", "fp32", "--out", tmp_path / "bundle").status == 0
    captioner = Captioner.load(tmp_path / "bundle")
    assert {name: captioner.caption(photo).caption for name, photo in photos.items()} == CAPTIONS[lang]


@pytest.mark.parametrize(
    ("name", "size", "mean", "patches"),
    [
        ("test_resnet.r160_in1k", 160, 0.5, lambda maps: maps),
        ("test_vit.r160_in1k", 160, 0.5, lambda maps: maps[:, 1:].mT.unflatten(2, (10, 10))),
        ("test_mambaout", 160, 0.485, lambda maps: maps.permute(0, 3, 1, 2)),
    ],
)
def test_any_timm_model_gives_a_grid_with_its_own_preprocessing(tmp_path, name, size, mean, patches):
    model = random_weights(name, tmp_path / "w.safetensors")
    encoder = load_encoder(
        get_recipe("default", [f"encoder={name}", f"encoder_weights={tmp_path}/w.safetensors", "grid=3"])
    )
    assert (encoder.preprocessing.size, encoder.preprocessing.mean[0], encoder.tokens) == (size, mean, 10)
    pixels = torch.randn(2, 3, size, size)
    maps = patches(model.forward_features(pixels))
    expected = torch.cat([torch.nn.AdaptiveAvgPool2d(side)(maps).flatten(2) for side in (1, 3)], dim=2).mT
    torch.testing.assert_close(encoder.network(pixels), expected, atol=1e-4, rtol=1e-4)


def test_weights_come_from_a_torch_file_too_but_never_in_part(tmp_path):
    state = random_weights("test_resnet", tmp_path / "w.safetensors").state_dict()
    recipe = get_recipe("nic", ["encoder=test_resnet", f"encoder_weights={tmp_path}/w.pth"])
    with pytest.raises(SeesayError, match="no such file"):
        load_encoder(recipe)
    torch.save(state, tmp_path / "w.pth")
    assert torch.equal(load_encoder(recipe).network.model.conv1[0].weight, state["conv1.0.weight"])
    with pytest.raises(SeesayError, match="does not hold the weights of test_vit"):
        load_encoder(replace(recipe, encoder="test_vit"))
    del state["conv1.0.weight"]
    torch.save(state, tmp_path / "w.pth")
    with pytest.raises(SeesayError, match=r"it lacks 'conv1\.0\.weight'"):
        load_encoder(recipe)
    (tmp_path / "w.pth").write_text("<html>Not found</html>")
    with pytest.raises(SeesayError, match="does not hold the weights"):
        load_encoder(recipe)


@pytest.mark.parametrize(
    ("recipe", "name"), [("default", "facebook/dinov2-small"), ("nic", "timm/inception_v3.tv_in1k")]
)
def test_a_failed_download_is_an_error(monkeypatch, recipe, name):
    def offline(*_):
        raise ConnectionError("no route\nto the hub")

    monkeypatch.setattr(weights, "hf_hub_download", offline)
    with pytest.raises(
        SeesayError, match=rf"{name} from the hub: no route($|; name a copy with --set encoder_weights)"
    ):
        load_encoder(get_recipe(recipe))


@pytest.mark.parametrize(("name", "cause"), [("resnet81", "not a timm model"), ("resnet18.a9", "it has: resnet18.a1")])
def test_an_unknown_name_is_an_error(name, cause):
    with pytest.raises(SeesayError, match=cause):
        load_encoder(get_recipe("nic", [f"encoder={name}"]))


@pytest.mark.parametrize("size", [14, 60])
def test_a_size_that_does_not_fit_the_patches_or_the_grid_is_an_error(tiny_settings, size):
    with pytest.raises(SeesayError, match="multiple of 14, and 28 or more"):
        load_encoder(get_recipe("default", [*tiny_settings[1:], f"image_size={size}"]))


def test_a_grid_that_does_not_divide_the_patches_has_cells_that_overlap(tiny_settings):
    network = load_encoder(get_recipe("default", [*tiny_settings[1:], "image_size=70"])).network
    pixels = torch.randn(2, 3, 70, 70, generator=torch.Generator().manual_seed(0))
    patches = network.transformer.forward_features(pixels)[:, 1:].unflatten(1, (5, 5))
    cells = [patches[:, top : top + 3, left : left + 3].mean((1, 2)) for top in (0, 2) for left in (0, 2)]
    assert torch.allclose(network(pixels)[:, 1:], torch.stack(cells, dim=1), atol=1e-5)


def test_dinov2_with_no_grid_gives_its_class_token(tiny_settings):
    pooled, gridded = (load_encoder(get_recipe("nic", [*tiny_settings[1:], f"grid={grid}"])) for grid in (0, 2))
    pixels = torch.randn(pooled.preprocessing.shape)
    assert torch.equal(pooled.network(pixels), gridded.network(pixels)[:, :1])
