"""The recipes that `seesay train` knows by name."""

from collections.abc import Iterable
from dataclasses import replace

from seesay.errors import SeesayError
from seesay_train.recipes.overrides import with_settings
from seesay_train.recipes.settings import Recipe

# What the papers share: one feature vector, plain Adam on plain cross-entropy, and greedy search.
_PAPER = Recipe(
    "paper",
    encoder="inception_v3.tv_in1k",
    image_size=0,
    grid=0,
    jpeg_quality=0,
    injection="pre",
    brief_below={},
    photo_balance={},
    learning_rate=1e-3,
    schedule="constant",
    beta2=0.999,
    weight_decay=0.0,
    dropout=0.0,
    feature_dropout=0.0,
    patch_dropout=0.0,
    label_smoothing=0.0,
    beam=1,
    length_penalty={},
)
INJECTION_DESIGNS = [
    replace(
        _PAPER,
        name=f"{name}-{layers}{'-fc' if reduce else ''}",
        injection=injection,  # type: ignore[arg-type]
        layers=layers,
        reduce_features=reduce,
        hidden_size=128,
        epochs=50,
    )
    for injection, name in [("init", "init-inject"), ("pre", "pre-inject"), ("par", "par-inject"), ("merge", "merge")]
    for layers in (1, 3)
    for reduce in (False, True)
]
_NIC = replace(_PAPER, name="nic", cell="lstm", layers=1, hidden_size=512, reduce_features=True, dropout=0.5, epochs=10)
_V2_LSTM = replace(_NIC, name="v2-lstm", encoder="inception_resnet_v2.tf_in1k")
_CHINESE = replace(_V2_LSTM, name="chinese", cell="gru", layers=2, language_model_epochs=2)
# The papers' encoder and cell, with the default's attention.
_INCEPTION = Recipe(
    "inception",
    encoder=_PAPER.encoder,
    image_size=0,
    grid=4,
    jpeg_size=224,
    reduce_features=True,
    min_word_count=7,
    epochs=10,
)
_FEW_PHOTOS = Recipe("few-photos", hidden_size=192, layers=1, min_word_count=1, epochs=30, batch_size=8)
_BEST = Recipe(
    "best",
    encoder="google/siglip-base-patch16-224",
    image_size=224,
    # SigLIP sees that the training scenes were compressed, and without the pass takes a clean one for a close-up.
    jpeg_quality=80,
    epochs=10,
    batch_size=256,
    self_critical_epochs=3,
    self_critical_learning_rate=2.5e-4,
    anchor_share=0.15,
    beam=5,
    length_penalty={"en": 1.3, "zh": 1.3},
    grounding_weight=0.03,
    grounded_from={"en": 0.37},
    things="builtin",
    sentence_memory=2048,
    invention_penalty=0.4,
    unsure_share=0.04,
    # SigLIP's guesses are mostly right from 0.3, and nearly all wrong below it.
    likely_from={"object": 0.3, "contents": 0.6, "medicine": 0.95},
    withhold_below=0.06,
)
_STUDENT = replace(
    _BEST,
    name="student",
    encoder="facebook/dinov2-small",
    image_size=126,
    jpeg_quality=0,
    teacher=_BEST.encoder,
    min_word_count=8,
    sentence_memory=0,
    grounded_from={"en": 0.65},
    turn_above=0.5,
    # It takes most packets for the few that it has seen, so it names the packet and not what is inside.
    sure_from={"object": 0.75, "contents": 0.98, "medicine": 0.99},
    likely_from={"object": 0.25, "contents": 0.98, "medicine": 0.99},
    withhold_below=0.015,
)

RECIPES = {
    recipe.name: recipe
    for recipe in [
        Recipe("default"),
        _FEW_PHOTOS,
        _BEST,
        _STUDENT,
        _INCEPTION,
        *INJECTION_DESIGNS,
        _CHINESE,
        _NIC,
        _V2_LSTM,
    ]
}


def summarize(recipe: Recipe) -> str:
    """One line that tells a recipe from the others."""
    parts = [recipe.encoder.rpartition("/")[2].partition(".")[0]]
    parts += [f"reduced to {recipe.hidden_size}"] if recipe.reduce_features else []
    parts += [f"{recipe.layers}-layer {recipe.cell.upper()}"]
    parts += ["pretrained embeddings"] if recipe.language_model_epochs else []
    return ", ".join([*parts, f"{recipe.epochs} epochs"])


def get_recipe(name: str, overrides: Iterable[str] = ()) -> Recipe:
    """Return a named recipe with overrides such as `epochs=3` and `length_penalty.zh=1.2`."""
    if name not in RECIPES:
        raise SeesayError(f"there is no recipe {name!r}; the recipes are: {', '.join(RECIPES)}")
    return with_settings(RECIPES[name], overrides)
