from dataclasses import replace
from pathlib import Path

import torch

from seesay_train.data.examples import Example
from seesay_train.model.layers import Words
from seesay_train.recipes import RECIPES
from seesay_train.runs import Run
from seesay_train.training import initialization
from seesay_train.training.language_model import LanguageModel, pretrain_embeddings, start_at_word_frequencies


def test_an_untrained_output_layer_says_how_common_each_word_is():
    words = Words(7, 4, 4)
    start_at_word_frequencies(words, [Example(Path(), "en", (1, 5, 5, 6, 2), 1.0)] * 2)
    torch.testing.assert_close(words.logits(torch.zeros(4)).softmax(0), torch.tensor([1, 1, 3, 1, 1, 5, 3]) / 15)


def test_a_word_is_predicted_from_the_three_before_it():
    model, tokens = LanguageModel(Words(20, 8), 8), torch.arange(5, 13)[None]
    changed = tokens.index_fill(1, torch.tensor(2), 19)
    assert (model(tokens) != model(changed)).any(dim=2)[0].nonzero().flatten().tolist() == [2, 3, 4]


def test_words_that_are_used_alike_come_to_lie_together():
    torch.manual_seed(0)
    cat, dog, car, bus, sleeps, drives = range(5, 11)
    pairs = [(cat, sleeps), (dog, sleeps), (car, drives), (bus, drives)]
    examples = [Example(Path(), "en", (1, *pair, 2), 1.0) for pair in pairs] * 10
    words = Words(11, 16)

    def contrast():
        unit = torch.nn.functional.normalize(words.weight.detach())
        return (unit[cat] + unit[dog]).norm() + (unit[car] + unit[bus]).norm()

    before = contrast()
    pretrain_embeddings(
        words, examples, replace(RECIPES["chinese"], hidden_size=16, batch_size=4, language_model_epochs=20)
    )
    assert contrast() > before + 0.1


def test_the_decoder_starts_from_the_embeddings_and_trains_them_on(seesay, train_arguments, tmp_path, monkeypatch):
    pretrained = []

    def pretrain(words, examples, recipe):
        pretrain_embeddings(words, examples, recipe)
        pretrained.append(words.weight.detach().clone())

    monkeypatch.setattr(initialization, "pretrain_embeddings", pretrain)
    settings = ["epochs=1", "language_model_epochs=10", "learning_rate=0.001"]
    seesay(*train_arguments, "--set", *settings, "--out", tmp_path)
    drift = (Run.load(tmp_path).decoder.words_of("zh").weight - pretrained[1]).abs().max()
    assert 0.0005 < drift < 0.004
