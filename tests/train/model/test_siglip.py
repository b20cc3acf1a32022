import math

import pytest
import torch
from tokenizers import Tokenizer, models

from seesay.errors import SeesayError
from seesay_train.model.encoders import encoder_licence, load_encoder
from seesay_train.model.encoders.siglip_text import TextTower
from seesay_train.recipes import Recipe
from tiny import write_siglip


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return str(write_siglip(tmp_path_factory.mktemp("siglip")))


def test_the_embedding_comes_first_whatever_the_grid(folder):
    pixels = torch.randn(2, 3, 56, 56, generator=torch.Generator().manual_seed(0))
    recipes = [Recipe("t", encoder=folder, image_size=0, grid=grid, injection="par") for grid in (0, 4, 2)]
    alone, whole, pooled = (load_encoder(recipe).network(pixels) for recipe in recipes)
    assert [features.shape for features in (alone, whole, pooled)] == [(2, 1, 32), (2, 17, 32), (2, 5, 32)]
    torch.testing.assert_close(pooled[:, :1], alone)
    torch.testing.assert_close(pooled[:, 2], whole[:, [3, 4, 7, 8]].mean(1))


def test_a_size_that_is_not_whole_patches_is_refused(folder):
    with pytest.raises(SeesayError, match="image_size 60"):
        load_encoder(Recipe("t", encoder=folder, image_size=60, grid=2))


def test_sentences_become_unit_rows_whatever_their_case_length_or_company(folder):
    tower = TextTower.load(folder)
    rows = tower.embed(["A Cat", "a cat", "a dog", "long " * 100])
    torch.testing.assert_close(rows.norm(dim=1), torch.ones(4))
    torch.testing.assert_close(rows[0], rows[1])
    torch.testing.assert_close(tower.embed(["a dog"])[0], rows[2])
    assert not torch.allclose(rows[1], rows[2])
    assert tower.embed([]).shape == (0, 32)
    assert tower.logit_scale == pytest.approx(math.exp(4))


def test_text_is_padded_as_its_tokenizer_says_or_else_with_the_end_token(tmp_path):
    def last_token():
        return TextTower.load(str(tmp_path)).tokenizer.encode("a cat").ids[-1]

    file = str(write_siglip(tmp_path) / "tokenizer.json")
    assert last_token() == 1
    tokenizer = Tokenizer.from_file(file)
    tokenizer.enable_padding(pad_id=0)
    tokenizer.save(file)
    assert last_token() == 0
    Tokenizer(models.BPE()).save(file)
    with pytest.raises(SeesayError, match="no `padding`"):
        last_token()


def test_the_licence_names_the_maker():
    assert "Google, Apache-2.0" in encoder_licence("google/siglip-base-patch16-224")
