import re
from dataclasses import asdict
from pathlib import Path

import pytest

from seesay import SeesayError
from seesay.records import to_record
from seesay_train.recipes import INJECTION_DESIGNS, RECIPES, Recipe, get_recipe
from seesay_train.recipes.overrides import FORMS


def test_overrides_are_typed_and_leave_the_named_recipe_alone():
    before = get_recipe("default")
    recipe = get_recipe("default", ["epochs=3", "learning_rate=1e-4", "dropout=.5", "encoder=7", "length_penalty.zh=2"])
    assert (recipe.epochs, recipe.learning_rate, recipe.dropout, recipe.encoder) == (3, 1e-4, 0.5, "7")
    assert recipe.length_penalty == {**before.length_penalty, "zh": 2.0}
    assert get_recipe("default") == before


@pytest.mark.parametrize(
    ("override", "cause"),
    [
        ("epoch=3", "one of .*epochs"),
        ("epochs", "KEY=VALUE"),
        ("epochs=three", "takes a whole number"),
        ("epochs=2.5", "takes a whole number"),
        ("epochs=0", "1 or more"),
        ("hidden_size=600000", "at most 4096"),
        ("layers=1e9", "at most 32"),
        ("image_size=100000", "at most 2048"),
        ("dropout=1", "below 1"),
        ("learning_rate=nan", "takes a number, above 0"),
        ("cell=rnn", "one of gru, lstm"),
        ("reduce_features=128", "one of true"),
        ("grid=0", "attention needs a grid"),
        ("heads=5", "multiple of heads"),
        ("feature_scale=0.1", "attention normalizes"),
        ("patience=-1", "0 or more"),
        ("beam=0", "beam must be"),
        ("length_penalty=1", r"length_penalty\.LANG"),
        ("length_penalty.fr=1", "LANG is one of en, zh"),
        ("sure_from.drug=1", "ROLE is one of object"),
        ("photo_balance.en=2", "at most 1"),
    ],
)
def test_a_bad_override_is_explained(override, cause):
    with pytest.raises(SeesayError, match=cause):
        get_recipe("default", [override])


def test_patience_may_not_cut_off_a_later_stage():
    with pytest.raises(SeesayError, match="use start_from"):
        get_recipe("default", ["patience=2", "self_critical_epochs=1"])


def test_an_unknown_recipe_lists_the_known():
    with pytest.raises(SeesayError, match="the recipes are: default"):
        get_recipe("finest")


def test_switches_and_choices_are_read_in_any_case():
    recipe = get_recipe("merge-1", ["reduce_features=True", "cell=LSTM"])
    assert (recipe.reduce_features, recipe.cell) == (True, "lstm")


def test_the_injection_paper_has_sixteen_designs_and_one_budget():
    assert len({(r.injection, r.layers, r.reduce_features) for r in INJECTION_DESIGNS}) == 16
    budgets = {(r.encoder, r.hidden_size, r.batch_size, r.epochs, r.weight_decay) for r in INJECTION_DESIGNS}
    assert budgets == {("inception_v3.tv_in1k", 128, 128, 50, 0)}


def test_help_lists_every_recipe(seesay, capsys):
    with pytest.raises(SystemExit):
        seesay("train", "--help")
    first_words = {line.split()[0] for line in capsys.readouterr().out.splitlines() if line.strip()}
    assert first_words >= RECIPES.keys()


def test_every_named_recipe_is_within_its_bounds():
    assert [to_record(Recipe, asdict(recipe)) for recipe in RECIPES.values()] == list(RECIPES.values())


def test_the_reference_has_every_setting_with_its_default():
    page = (Path(__file__).parents[2] / "docs" / "settings.md").read_text(encoding="utf-8")
    rows = dict(re.findall(r"^\| `([\w.]+)` \|([^|]*)\|", page, re.MULTILINE))
    assert rows.keys() == set(FORMS.values())
    overrides = []
    for form, cell in rows.items():
        key, _, part = form.partition(".")
        overrides += [f"{key}{'.' if part else '='}{value}" for value in re.findall("`(.*?)`", cell)]
    assert get_recipe("default", overrides) == RECIPES["default"]
