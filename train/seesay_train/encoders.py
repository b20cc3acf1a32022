"""Frozen image encoders: pixels [batch, 3, size, size] in, features [batch, tokens, width] out."""

import json
from dataclasses import dataclass
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from timm.data import IMAGENET_DEFAULT_MEAN, IMAGENET_DEFAULT_STD
from timm.layers import resample_abs_pos_embed
from timm.models.vision_transformer import VisionTransformer
from torch import Tensor, nn

from seesay.bundle import sha256_of
from seesay.errors import SeesayError, first_line
from seesay.image import JpegPass, Preprocessing
from seesay_train.recipes import Recipe

# The side at which the training photos were compressed.
_JPEG_PASS_SIZE = 224


@dataclass(frozen=True)
class Encoder:
    """A network with all that is needed to feed it and to tell it from any other."""

    network: nn.Module
    preprocessing: Preprocessing
    tokens: int
    width: int
    weights_sha256: str


class _ClassTokenAndGrid(nn.Module):
    """A vision transformer's class token, then its patches averaged over a coarser grid."""

    def __init__(self, transformer: VisionTransformer, side: int, grid: int) -> None:
        super().__init__()
        self.transformer = transformer
        self.side = side
        self.pool = nn.AvgPool2d(side // grid)

    def forward(self, pixels: Tensor) -> Tensor:
        tokens = self.transformer.forward_features(pixels)
        patches = tokens[:, 1:].transpose(1, 2).unflatten(2, (self.side, self.side))
        return torch.cat([tokens[:, :1], self.pool(patches).flatten(2).transpose(1, 2)], dim=1)


def load_encoder(recipe: Recipe) -> Encoder:
    """Build a DINOv2 encoder from its hub name, or from a folder that holds the same files."""
    config = json.loads(_fetch(recipe.encoder, "config.json").read_bytes())
    if config.get("model_type") != "dinov2" or config.get("use_swiglu_ffn"):
        raise SeesayError(f"the encoder {recipe.encoder} is not a small, base or large DINOv2 model")
    patch = config["patch_size"]
    if recipe.image_size % (patch * recipe.grid):
        raise SeesayError(
            f"image_size {recipe.image_size} must be a multiple of {patch * recipe.grid}: "
            f"patches of {patch} pixels, pooled to a grid of {recipe.grid}"
        )
    side, depth = recipe.image_size // patch, config["num_hidden_layers"]
    # timm's form of the network, because the one in transformers does not convert to Core ML.
    transformer = VisionTransformer(
        img_size=recipe.image_size,
        patch_size=patch,
        embed_dim=config["hidden_size"],
        depth=depth,
        num_heads=config["num_attention_heads"],
        init_values=1.0,
        num_classes=0,
    )
    weights = _fetch(recipe.encoder, "model.safetensors")
    transformer.load_state_dict(_timm_weights(load_file(weights), depth, side))
    jpeg_pass = JpegPass(max(_JPEG_PASS_SIZE, recipe.image_size), recipe.jpeg_quality) if recipe.jpeg_quality else None
    return Encoder(
        network=_ClassTokenAndGrid(transformer, side, recipe.grid).eval().requires_grad_(False),
        preprocessing=Preprocessing(
            recipe.image_size, IMAGENET_DEFAULT_MEAN, IMAGENET_DEFAULT_STD, jpeg_pass=jpeg_pass
        ),
        tokens=1 + recipe.grid**2,
        width=config["hidden_size"],
        weights_sha256=sha256_of(weights),
    )


def encoder_licence(name: str) -> str:
    if name.startswith("facebook/dinov2-"):
        return f"Encoder: {name}, by Meta AI, Apache-2.0."
    return f"Encoder: {Path(name).name}, under its own licence."


def _fetch(name: str, file: str) -> Path:
    if Path(name).is_dir():
        if not Path(name, file).is_file():
            raise SeesayError(f"the encoder folder {name} has no {file}")
        return Path(name, file)
    try:
        return Path(hf_hub_download(name, file))
    except Exception as error:  # The hub client passes on its HTTP library's errors as well as its own.
        raise SeesayError(f"cannot get {file} of the encoder {name} from the hub: {first_line(error)}") from error


def _timm_weights(hub: dict[str, Tensor], depth: int, side: int) -> dict[str, Tensor]:
    """Rename the hub's weights for timm, join q, k and v, and fit the positions to our size."""
    weights = {
        "cls_token": hub["embeddings.cls_token"],
        "pos_embed": resample_abs_pos_embed(hub["embeddings.position_embeddings"], [side, side]),
    }
    renamed = {"patch_embed.proj": "embeddings.patch_embeddings.projection", "norm": "layernorm"}
    for index in range(depth):
        block, layer = f"blocks.{index}", f"encoder.layer.{index}"
        renamed[f"{block}.attn.proj"] = f"{layer}.attention.output.dense"
        renamed |= {f"{block}.{part}": f"{layer}.{part}" for part in ("norm1", "norm2", "mlp.fc1", "mlp.fc2")}
        weights |= {f"{block}.ls{n}.gamma": hub[f"{layer}.layer_scale{n}.lambda1"] for n in (1, 2)}
        for kind in ("weight", "bias"):
            parts = [hub[f"{layer}.attention.attention.{part}.{kind}"] for part in ("query", "key", "value")]
            weights[f"{block}.attn.qkv.{kind}"] = torch.cat(parts)
    for ours, theirs in renamed.items():
        weights |= {f"{ours}.{kind}": hub[f"{theirs}.{kind}"] for kind in ("weight", "bias")}
    return weights
