import pytest
import torch

from seesay_train.decoder import Decoder, _Dropout
from seesay_train.recipes import Recipe


def make(layers):
    torch.manual_seed(0)
    decoder = Decoder(Recipe("test", hidden_size=24, heads=2, layers=layers), 5, 16, {"en": 11, "zh": 9}).eval()
    return decoder, torch.randn(3, 5, 16), torch.randint(9, (3, 6))


@pytest.mark.parametrize("layers", [1, 2, 3])
@pytest.mark.parametrize("lang", ["en", "zh"])
def test_steps_give_the_logits_of_the_training_pass(layers, lang):
    decoder, features, tokens = make(layers)
    whole = decoder(features, tokens, lang)
    memory, hidden = decoder.start(features)
    for position in range(tokens.shape[1]):
        logits, hidden = decoder.step(tokens[:, position], memory, hidden, lang)
        torch.testing.assert_close(logits, whole[:, position], atol=1e-4, rtol=1e-4)


def test_every_word_depends_on_the_photo():
    decoder, features, tokens = make(2)
    change = decoder(features, tokens, "en") - decoder(features.roll(1, dims=0), tokens, "en")
    assert change.abs().amax(dim=2).min() > 0.01


def test_dropout_drops_its_share_and_keeps_the_mean():
    torch.manual_seed(0)
    dropped = _Dropout(0.25)(torch.ones(301, 333))
    assert (dropped == 0).float().mean() == pytest.approx(0.25, abs=0.01)
    assert dropped.mean() == pytest.approx(1, abs=0.01)
