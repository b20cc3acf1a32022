"""SigLIP's image tower, from a hub name or a folder with the same files, and what its text tower shares."""

import json
from functools import partial
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open
from timm.layers import resample_abs_pos_embed
from timm.models.vision_transformer import VisionTransformer
from torch import Tensor, nn
from torch.nn import functional

from seesay.bundle import sha256_of
from seesay.errors import SeesayError
from seesay.photo.pixels import Preprocessing
from seesay_train.model.encoders.base import Encoder, preprocessing_for
from seesay_train.model.encoders.weights import fetch, find_weights, reading_weights
from seesay_train.recipes import Recipe

# A config.json leaves out whatever is as in the base model.
_BASE = {
    "hidden_size": 768,
    "intermediate_size": 3072,
    "num_hidden_layers": 12,
    "num_attention_heads": 12,
    "image_size": 224,
    "patch_size": 16,
    "vocab_size": 32000,
    "max_position_embeddings": 64,
}
_HALF = (0.5, 0.5, 0.5)
_KINDS = ("weight", "bias")
_BLOCK_PARTS = {
    "norm1": "layer_norm1",
    "norm2": "layer_norm2",
    "attn.proj": "self_attn.out_proj",
    "mlp.fc1": "mlp.fc1",
    "mlp.fc2": "mlp.fc2",
}
NORM = partial(nn.LayerNorm, eps=1e-6)
ACTIVATION = partial(nn.GELU, approximate="tanh")


class EmbeddingAndGrid(nn.Module):
    """The embedding that sentences are compared with, then the patches averaged over a coarser grid."""

    def __init__(self, transformer: VisionTransformer, side: int, grid: int) -> None:
        super().__init__()
        self.transformer, self.grid = transformer, grid
        each_patch = torch.eye(side**2).view(-1, side, side)
        shares = functional.adaptive_avg_pool2d(each_patch, max(grid, 1)).flatten(1)
        self.shares = nn.Buffer(shares.T.contiguous(), persistent=False)

    def forward(self, pixels: Tensor) -> Tensor:
        patches: Tensor = self.transformer.forward_features(pixels)
        embedding: Tensor = self.transformer.attn_pool(patches)[:, None]
        return torch.cat([embedding, self.shares @ patches], dim=1) if self.grid else embedding


def tower_config(name: str, tower: str) -> dict[str, Any]:
    """`tower` is "vision" or "text"."""
    config = json.loads(fetch(name, "config.json").read_bytes())
    if config.get("model_type") != "siglip":
        raise SeesayError(f"the encoder {name} is not a SigLIP model")
    return _BASE | dict(config.get(f"{tower}_config", {}))


def read_tower(file: Path, prefix: str) -> dict[str, Tensor]:
    """Read only the weights whose names begin so, since the two towers are 400 MB each."""
    with safe_open(file, "pt") as weights:
        names = [name for name in weights.keys() if name.startswith(prefix)]  # noqa: SIM118
        return {name.removeprefix(prefix): weights.get_tensor(name) for name in names}


def timm_blocks(hub: dict[str, Tensor], depth: int, renamed: dict[str, str]) -> dict[str, Tensor]:
    """Rename a tower's blocks, and the layers in `renamed`, for timm, and join q, k and v."""
    weights, renamed = {}, dict(renamed)
    for index in range(depth):
        block, layer = f"blocks.{index}", f"encoder.layers.{index}"
        renamed |= {f"{block}.{ours}": f"{layer}.{theirs}" for ours, theirs in _BLOCK_PARTS.items()}
        for kind in _KINDS:
            weights[f"{block}.attn.qkv.{kind}"] = torch.cat([hub[f"{layer}.self_attn.{x}_proj.{kind}"] for x in "qkv"])
    return weights | {f"{ours}.{kind}": hub[f"{theirs}.{kind}"] for ours, theirs in renamed.items() for kind in _KINDS}


def siglip_preprocessing(recipe: Recipe, size: int) -> Preprocessing:
    return preprocessing_for(recipe, size, _HALF, _HALF)


def load_siglip(recipe: Recipe) -> Encoder:
    config = tower_config(recipe.encoder, "vision")
    patch, width, size = config["patch_size"], config["hidden_size"], recipe.image_size or config["image_size"]
    if size % patch or size < patch * recipe.grid:
        raise SeesayError(f"SigLIP can't cut image_size {size} into patches of {patch} for a grid of {recipe.grid}")
    transformer = VisionTransformer(
        img_size=size,
        patch_size=patch,
        embed_dim=width,
        depth=config["num_hidden_layers"],
        num_heads=config["num_attention_heads"],
        mlp_ratio=config["intermediate_size"] / width,
        class_token=False,
        global_pool="map",
        num_classes=0,
        norm_layer=NORM,
        act_layer=ACTIVATION,
        weight_init="skip",
    )
    weights = find_weights(recipe, recipe.encoder)
    with reading_weights(recipe, weights):
        hub = read_tower(weights, "vision_model.")
        transformer.load_state_dict(_timm_weights(hub, config["num_hidden_layers"], size // patch))
    return Encoder(
        network=EmbeddingAndGrid(transformer, size // patch, recipe.grid).eval().requires_grad_(False),
        preprocessing=siglip_preprocessing(recipe, size),
        tokens=1 + recipe.grid**2,
        width=width,
        weights_sha256=sha256_of(weights),
    )


def _timm_weights(hub: dict[str, Tensor], depth: int, side: int) -> dict[str, Tensor]:
    renamed = {
        "patch_embed.proj": "embeddings.patch_embedding",
        "norm": "post_layernorm",
        "attn_pool.proj": "head.attention.out_proj",
        "attn_pool.norm": "head.layernorm",
        "attn_pool.mlp.fc1": "head.mlp.fc1",
        "attn_pool.mlp.fc2": "head.mlp.fc2",
    }
    weights = timm_blocks(hub, depth, renamed)
    positions = hub["embeddings.position_embedding.weight"][None]
    weights["pos_embed"] = resample_abs_pos_embed(positions, [side, side], num_prefix_tokens=0)
    weights["attn_pool.latent"] = hub["head.probe"]
    width = positions.shape[2]
    for kind in _KINDS:
        joined = hub[f"head.attention.in_proj_{kind}"]
        weights |= {f"attn_pool.q.{kind}": joined[:width], f"attn_pool.kv.{kind}": joined[width:]}
    return weights
