import pytest

from seesay import SeesayError
from seesay_train.recipes import get_recipe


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
        ("epochs=three", "takes a number"),
        ("epochs=2.5", "epochs cannot be 2.5"),
        ("epochs=0", "1 or more"),
        ("dropout=1", "below 1"),
        ("learning_rate=nan", "learning_rate cannot be"),
        ("heads=5", "multiple of heads"),
        ("beam=0", "beam must be"),
        ("length_penalty=1", r"length_penalty\.LANG"),
        ("length_penalty.fr=1", "en and zh"),
    ],
)
def test_a_bad_override_is_explained(override, cause):
    with pytest.raises(SeesayError, match=cause):
        get_recipe("default", [override])


def test_an_unknown_recipe_lists_the_known():
    with pytest.raises(SeesayError, match="the recipes are: default"):
        get_recipe("best")
