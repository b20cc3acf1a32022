"""Image encoders: pixels [batch, 3, size, size] in, features [batch, tokens, width] out.

The first token stands for the whole photo, and the rest for the cells of the recipe's grid.
"""

import json
from collections.abc import Callable, Collection
from dataclasses import replace
from pathlib import Path

from seesay.errors import SeesayError
from seesay_train.model.encoders.base import Encoder
from seesay_train.model.encoders.dinov2 import load_dinov2
from seesay_train.model.encoders.siglip import load_siglip
from seesay_train.model.encoders.timm_models import declared_by, load_timm_model, timm_name
from seesay_train.model.encoders.weights import fetch
from seesay_train.recipes import Recipe

__all__ = ["Encoder", "SpeedUp", "encoder_licence", "load_encoder", "load_teacher", "text_tower_name"]

# Gives a faster form of a frozen encoder, and may tune it on some photos.
SpeedUp = Callable[[Encoder, Collection[Path]], Encoder]


def text_tower_name(recipe: Recipe) -> str | None:
    """The model whose text embeddings a photo's embedding can be compared with, if there is one."""
    name = recipe.teacher or recipe.encoder
    return name if not timm_name(name) and _is_siglip(name) else None


def _is_siglip(name: str) -> bool:
    return bool(json.loads(fetch(name, "config.json").read_bytes()).get("model_type") == "siglip")


def load_teacher(recipe: Recipe) -> Encoder:
    return load_encoder(replace(recipe, encoder=recipe.teacher, encoder_weights="", image_size=0, jpeg_quality=0))


def load_encoder(recipe: Recipe) -> Encoder:
    """Build the recipe's encoder, frozen, with its pretrained weights."""
    if name := timm_name(recipe.encoder):
        return load_timm_model(recipe, name)
    if not Path(recipe.encoder).is_dir() and recipe.encoder.rpartition("/")[0] in ("", "timm"):
        raise SeesayError(
            f"the encoder {recipe.encoder} is not a timm model, a DINOv2 or SigLIP model on the hub or a folder"
        )
    return load_siglip(recipe) if _is_siglip(recipe.encoder) else load_dinov2(recipe)


def encoder_licence(name: str, weights: str = "") -> str:
    """`weights` is the user's own file, if there is one."""
    if not weights and name.startswith("facebook/dinov2-"):
        return f"Encoder: {name}, by Meta AI, Apache-2.0."
    if not weights and name.startswith("google/siglip-"):
        return f"Encoder: {name}, by Google, Apache-2.0."
    if not weights and (model := timm_name(name)) and (licence := declared_by(model).license):
        return f"Encoder: {model}, from timm, {licence}."
    return f"Encoder: {Path(weights or name).name}, under its own licence."
