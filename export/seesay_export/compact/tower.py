"""SigLIP's image tower with token merging (ToMe; Bolya et al. 2023), in fixed shapes and ops that every format has."""

from dataclasses import dataclass
from typing import Self

import torch
from timm.models.vision_transformer import VisionTransformer
from torch import Tensor, nn
from torch.nn import functional

from seesay_train.model.encoders.siglip import NORM


@dataclass(frozen=True)
class Shape:
    """`side` patches of `patch` pixels are averaged over a `grid`. Each block merges away its entry of `merges`."""

    width: int
    mlp_width: int
    heads: int
    patch: int
    side: int
    grid: int
    merges: tuple[int, ...]


def merge(tokens: Tensor, shares: Tensor, keys: Tensor, count: int) -> tuple[Tensor, Tensor]:
    """Average `count` even tokens into the odd tokens whose keys are most like theirs.

    A pair's distance is weighted by its sizes, as in Ward's clustering, so that no token swallows half the photo. That
    and matching by the keys of all heads, not their mean, nearly halve what merging changes in the decoder's words.

    tokens [n, width], shares [n, 1 + cells] and keys [n, size]. A token's first share is its number of patches.
    """
    pairs = len(tokens) // 2
    evens, odds = torch.arange(0, len(tokens), 2, dtype=torch.int32), torch.arange(1, 2 * pairs, 2, dtype=torch.int32)
    keys = keys * torch.rsqrt((keys * keys).mean(dim=1, keepdim=True) + 1e-6)
    cosines = keys.index_select(0, evens) @ keys.index_select(0, odds).T / keys.shape[1]
    inverses = 1 / shares[:, :1]
    similarity = (cosines - 1) / (inverses.index_select(0, evens) + inverses.index_select(0, odds).T)
    order = similarity.amax(dim=1).topk(len(evens)).indices.to(torch.int32)
    partners = similarity.index_select(0, order[:count]).argmax(dim=1).to(torch.int32)
    leaving, staying = order[:count] * 2, torch.cat([order[count:] * 2, odds])
    # [n - count, count]: which of the staying tokens each leaving one joins.
    joins = (staying[:, None] == partners[None] * 2 + 1).to(tokens.dtype)
    own, moved = shares.index_select(0, staying), shares.index_select(0, leaving)
    shares = own + joins @ moved
    weights = joins * moved[:, :1].T / shares[:, :1]
    changes = tokens.index_select(0, leaving) - tokens.index_select(0, partners * 2 + 1)
    return tokens.index_select(0, staying) + weights @ changes, shares


def _attend(queries: Tensor, keys: Tensor, values: Tensor, sizes: Tensor | None) -> Tensor:
    """All are [heads, tokens, size], and the queries are already scaled. A token counts as often as it has patches."""
    scores = queries @ keys.transpose(1, 2)
    weights = torch.softmax(scores if sizes is None else scores + sizes.log(), dim=2)
    return (weights @ values).transpose(0, 1).flatten(1)


class _Mlp(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.norm = NORM(shape.width)
        self.fc1, self.fc2 = nn.Linear(shape.width, shape.mlp_width), nn.Linear(shape.mlp_width, shape.width)
        # Smoothing has no layer before `fc2` to fold its scales into.
        self.scales = nn.Parameter(torch.ones(shape.mlp_width))

    def forward(self, tokens: Tensor) -> Tensor:
        added: Tensor = self.fc2(functional.gelu(self.fc1(self.norm(tokens)), approximate="tanh") * self.scales)
        return tokens + added


class _Block(nn.Module):
    def __init__(self, shape: Shape, merges: int, any_merged: bool) -> None:
        super().__init__()
        self.heads, self.merges, self.any_merged = shape.heads, merges, any_merged
        self.norm, self.mlp = NORM(shape.width), _Mlp(shape)
        self.qkv, self.proj = nn.Linear(shape.width, 3 * shape.width), nn.Linear(shape.width, shape.width)

    def forward(self, tokens: Tensor, shares: Tensor) -> tuple[Tensor, Tensor]:
        joined, width = self.qkv(self.norm(tokens)), tokens.shape[1]
        queries, keys, values = joined.view(len(tokens), 3 * self.heads, -1).transpose(0, 1).split(self.heads)
        tokens = tokens + self.proj(_attend(queries, keys, values, shares[:, 0] if self.any_merged else None))
        if self.merges:
            tokens, shares = merge(tokens, shares, joined[:, width : 2 * width], self.merges)
        return self.mlp(tokens), shares


class _Pool(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.query = nn.Parameter(torch.zeros(shape.heads, 1, shape.width // shape.heads))
        self.kv, self.proj = nn.Linear(shape.width, 2 * shape.width), nn.Linear(shape.width, shape.width)
        self.mlp = _Mlp(shape)

    def forward(self, tokens: Tensor, sizes: Tensor) -> Tensor:
        heads = len(self.query)
        keys, values = self.kv(tokens).view(len(tokens), 2 * heads, -1).transpose(0, 1).split(heads)
        embedding: Tensor = self.mlp(self.proj(_attend(self.query, keys, values, sizes)))
        return embedding


class Tower(nn.Module):
    """pixels [batch, 3, size, size] -> the embedding, then the grid's cells: [batch, 1 + cells, width]."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape, patches = shape, shape.side**2
        self.embed = nn.Linear(3 * shape.patch**2, shape.width)
        self.positions = nn.Parameter(torch.zeros(patches, shape.width))
        self.blocks = nn.ModuleList(
            _Block(shape, count, any(shape.merges[:at])) for at, count in enumerate(shape.merges)
        )
        self.norm, self.pool = NORM(shape.width), _Pool(shape)
        cells = functional.adaptive_avg_pool2d(torch.eye(patches).view(-1, shape.side, shape.side), shape.grid)
        self.shares = nn.Buffer(torch.cat([torch.ones(patches, 1), cells.flatten(1)], dim=1), persistent=False)

    @classmethod
    def of(cls, transformer: VisionTransformer, grid: int, merges: tuple[int, ...]) -> Self:
        """With no merges, it computes what the transformer does."""
        pool, theirs = transformer.attn_pool, transformer.state_dict()
        assert pool is not None
        width, patch = transformer.embed_dim, transformer.patch_embed.patch_size[0]
        side, heads = transformer.patch_embed.grid_size[0], pool.num_heads
        tower = cls(Shape(width, len(theirs["blocks.0.mlp.fc1.bias"]), heads, patch, side, grid, merges))
        renamed = {"patch_embed.proj": "embed", "attn_pool.norm": "pool.mlp.norm", "attn_pool": "pool"}
        renamed |= {"norm1": "norm", "norm2": "mlp.norm", "attn.": ""}
        for old, new in renamed.items():
            theirs = {name.replace(old, new): value for name, value in theirs.items()}
        scale = (width // heads) ** -0.5
        theirs["embed.weight"], theirs["positions"] = theirs["embed.weight"].flatten(1), theirs["pos_embed"][0]
        theirs["pool.query"] = scale * pool.q(pool.latent).view(heads, 1, -1)
        tower.eval().requires_grad_(False)
        tower.load_state_dict(
            {name: own if name.endswith(".scales") else theirs[name] for name, own in tower.state_dict().items()}
        )
        for name, value in tower.named_parameters():
            if ".qkv." in name:
                value[:width] *= scale
        return tower

    def forward(self, pixels: Tensor) -> Tensor:
        return torch.stack([self.features(*self.tokens(photo)) for photo in pixels])

    def tokens(self, photo: Tensor) -> tuple[Tensor, Tensor]:
        """One photo's last tokens, and each one's patches and share in every cell."""
        side, patch = self.shape.side, self.shape.patch
        patches = photo.reshape(3, side, patch, side, patch).permute(1, 3, 0, 2, 4).reshape(side**2, -1)
        tokens, shares = self.embed(patches) + self.positions, self.shares
        for block in self.blocks:
            tokens, shares = block(tokens, shares)
        return self.norm(tokens), shares

    def features(self, tokens: Tensor, shares: Tensor) -> Tensor:
        embedding: Tensor = self.pool(tokens, shares[:, 0])
        return torch.cat([embedding, shares[:, 1:].T @ tokens]) if self.shape.grid else embedding
