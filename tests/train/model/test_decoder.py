from dataclasses import replace

import pytest
import torch

from seesay_train.model.decoder import Decoder
from seesay_train.model.layers import Cell, Dropout
from seesay_train.recipes import INJECTION_DESIGNS, RECIPES

DESIGNS = [
    *RECIPES.values(),
    *(replace(RECIPES["default"], name=f"attention-{layers}", layers=layers) for layers in (1, 3)),
    *(
        replace(RECIPES[name], name=f"{name}-lstm", cell="lstm", layers=2, normalize_features=True)
        for name in ("default", "init-inject-1", "pre-inject-1", "par-inject-1", "merge-1")
    ),
]
every_design = pytest.mark.parametrize("recipe", DESIGNS, ids=lambda recipe: recipe.name)


def make(recipe):
    torch.manual_seed(0)
    decoder = Decoder(replace(recipe, hidden_size=24, heads=2), 5, 16, {"en": 11, "zh": 9}).eval()
    return decoder, torch.randn(3, 5, 16), torch.randint(9, (3, 6))


@every_design
@pytest.mark.parametrize("lang", ["en", "zh"])
def test_steps_give_the_logits_of_the_training_pass(recipe, lang):
    decoder, features, tokens = make(recipe)
    whole = decoder(features, tokens, lang)
    memory, hidden = decoder.start(features)
    for position in range(tokens.shape[1]):
        logits, hidden = decoder.step(tokens[:, position], memory, hidden, lang)
        torch.testing.assert_close(logits, whole[:, position], atol=1e-5, rtol=1e-4)


@every_design
def test_every_word_depends_on_the_photo(recipe):
    decoder, features, tokens = make(recipe)
    change = decoder(features, tokens, "en") - decoder(features.roll(1, dims=0), tokens, "en")
    assert change.abs().amax(dim=2).min() > 1e-4


@pytest.mark.parametrize("recipe", INJECTION_DESIGNS, ids=lambda recipe: recipe.name)
def test_features_are_scaled_after_their_norm(recipe):
    plain, features, tokens = make(recipe)
    scaled = make(replace(recipe, normalize_features=True, feature_scale=0.1))[0]
    expected = plain(0.1 * torch.nn.functional.layer_norm(features, (16,)), tokens, "en")
    torch.testing.assert_close(scaled(features, tokens, "en"), expected)


@every_design
def test_every_weight_learns(recipe):
    decoder, features, tokens = make(recipe)
    sum(decoder.train()(features, tokens, lang).square().sum() for lang in ("en", "zh")).backward()
    assert [name for name, weight in decoder.named_parameters() if not weight.grad.any()] == []


@pytest.mark.parametrize("recipe", INJECTION_DESIGNS, ids=lambda recipe: recipe.name)
def test_a_design_has_the_parameters_that_its_equations_give(recipe):
    words, photo = 1000, 128 if recipe.reduce_features else 2048
    embedding, inputs, state, outputs = {
        "init": (128, 128, photo, photo),
        "pre": (photo, photo, 128, 128),
        "par": (128, 128 + photo, 128, 128),
        "merge": (128, 128, 128, 128 + photo),
    }[recipe.injection]
    grus = sum(3 * state * (size + state + 2) for size in [inputs] + [state] * (recipe.layers - 1))
    expected = words * embedding + grus + (outputs + 1) * words + (2049 * 128 if recipe.reduce_features else 0)
    with torch.device("meta"):
        assert sum(weight.numel() for weight in Decoder(recipe, 1, 2048, {"en": words}).parameters()) == expected


def test_pre_inject_reads_the_photo_as_the_word_before_the_first():
    decoder, features, tokens = make(RECIPES["nic"])
    words = decoder.words_of("en")
    outputs = decoder.cells[0].rnn(torch.cat([decoder.injection.reduce(features[:, :1]), words.embed(tokens)], 1))[0]
    torch.testing.assert_close(decoder(features, tokens, "en"), words.logits(outputs[:, 1:]))


def test_dropout_drops_its_share_and_keeps_the_mean():
    torch.manual_seed(0)
    dropped = Dropout(0.25)(torch.ones(301, 333))
    assert (dropped == 0).float().mean() == pytest.approx(0.25, abs=0.01)
    assert dropped.mean() == pytest.approx(1, abs=0.01)


def test_cells_stay_in_float32_under_bf16():
    cell, seen = Cell("gru", 4, 4), []
    cell.rnn.register_forward_pre_hook(lambda _, given: seen.append((given[0].dtype, torch.is_autocast_enabled("cpu"))))
    with torch.autocast("cpu", torch.bfloat16):
        cell(torch.ones(2, 3, 4).bfloat16(), torch.ones(2, 1, 4).bfloat16())
    assert seen == [(torch.float32, False)]
