"""SigLIP's text tower. Training uses it to find names in photos; no bundle holds it."""

from collections.abc import Sequence
from typing import Any, Self

import torch
from timm.models.vision_transformer import Block
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional

from seesay.errors import SeesayError
from seesay_train.model.encoders.siglip import ACTIVATION, NORM, read_tower, timm_blocks, tower_config
from seesay_train.model.encoders.weights import fetch

_BATCH, _GPU_BATCH = 16, 256
_END = "</s>"


class TextTower(nn.Module):
    """`logit_scale` times the cosine of a sentence and a photo's first token is SigLIP's logit, less its bias."""

    def __init__(self, config: dict[str, Any], tokenizer: Tokenizer, logit_scale: float) -> None:
        super().__init__()
        width, length = config["hidden_size"], config["max_position_embeddings"]
        ratio = config["intermediate_size"] / width
        self.tokens = nn.Embedding(config["vocab_size"], width)
        self.positions = nn.Parameter(torch.empty(length, width))
        self.blocks = nn.Sequential(
            *(
                Block(width, config["num_attention_heads"], ratio, qkv_bias=True, act_layer=ACTIVATION, norm_layer=NORM)
                for _ in range(config["num_hidden_layers"])
            )
        )
        self.norm, self.head = NORM(width), nn.Linear(width, width)
        self.tokenizer, self.logit_scale = tokenizer, logit_scale
        # SigLIP was trained on sentences padded to one length with no mask, and reads the last position.
        tokenizer.enable_truncation(length)
        tokenizer.enable_padding(length=length, pad_id=_pad_id(tokenizer))

    @classmethod
    def load(cls, name: str) -> Self:
        """`name` is a hub name, or a folder with config.json, model.safetensors and tokenizer.json."""
        config, file = tower_config(name, "text"), fetch(name, "model.safetensors")
        tokenizer = Tokenizer.from_file(str(fetch(name, "tokenizer.json")))
        tower = cls(config, tokenizer, read_tower(file, "logit_")["scale"].exp().item())
        hub = read_tower(file, "text_model.")
        weights = timm_blocks(hub, config["num_hidden_layers"], {"norm": "final_layer_norm", "head": "head"})
        weights["tokens.weight"] = hub["embeddings.token_embedding.weight"]
        weights["positions"] = hub["embeddings.position_embedding.weight"]
        tower.load_state_dict(weights)
        return tower.eval().requires_grad_(False)

    def forward(self, tokens: Tensor) -> Tensor:
        embeddings: Tensor = self.head(self.norm(self.blocks(self.tokens(tokens) + self.positions)[:, -1]))
        return embeddings

    @torch.no_grad()
    def embed(self, sentences: Sequence[str], bf16: bool = False) -> Tensor:
        """[sentences, width]: rows of length one, in float32, on the CPU. A GPU always computes them in `bf16`."""
        device = self.positions.device
        rows = [torch.empty(0, self.head.out_features)]
        size = _GPU_BATCH if device.type == "cuda" else _BATCH
        for start in range(0, len(sentences), size):
            batch = self.tokenizer.encode_batch([text.lower() for text in sentences[start : start + size]])
            with torch.autocast(device.type, torch.bfloat16, enabled=bf16 or device.type == "cuda"):
                rows.append(self(torch.tensor([each.ids for each in batch], device=device)).float().cpu())
        return functional.normalize(torch.cat(rows), dim=1)


def _pad_id(tokenizer: Tokenizer) -> int:
    """SigLIP 2's tokenizer says what it pads with. The first SigLIP's does not, and pads with its end token."""
    pad_id = tokenizer.padding["pad_id"] if tokenizer.padding else tokenizer.token_to_id(_END)
    if pad_id is None:
        raise SeesayError(f"the encoder's tokenizer.json has no `padding`, and no token {_END} to pad with")
    return int(pad_id)
