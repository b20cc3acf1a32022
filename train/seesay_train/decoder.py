"""The GRU decoder. Languages share all of it but their words, which include a start token each."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn
from torch.nn import functional

from seesay_train.recipes import Recipe


class _Dropout(nn.Module):
    """Dropout with one random byte per value. On a CPU, torch's own takes a tenth of a training step."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.threshold = int(rate * 256)

    def forward(self, values: Tensor) -> Tensor:
        if not self.training:
            return values
        bits = values.new_empty(values.numel() // 8 + 1, dtype=torch.int64).random_(-(2**63), None)
        kept = bits.view(torch.uint8)[: values.numel()].view(values.shape) >= self.threshold
        return values * (kept * (256 / (256 - self.threshold)))


class _Attention(nn.Module):
    """Each word's look at the photo."""

    def __init__(self, size: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.scale = (size // heads) ** -0.5
        self.norm = nn.LayerNorm(size)
        self.query = nn.Linear(size, size)
        self.output = nn.Linear(size, size)

    def forward(self, state: Tensor, memory: Tensor) -> Tensor:
        """state [batch, words, size] and memory [batch, 2 * heads, tokens, size / heads] -> like state."""
        keys, values = memory[:, : self.heads], memory[:, self.heads :]
        queries = self.query(self.norm(state)).unflatten(2, (self.heads, -1)).transpose(1, 2)
        weights = torch.softmax(queries @ keys.transpose(2, 3) * self.scale, dim=3)
        seen: Tensor = self.output((weights @ values).transpose(1, 2).flatten(2))
        return seen


class _Words(nn.Module):
    """One language's embeddings, which are also its output weights."""

    def __init__(self, count: int, size: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(count, size) * size**-0.5)
        self.bias = nn.Parameter(torch.zeros(count))
        self.scale = size**0.5

    def embed(self, tokens: Tensor) -> Tensor:
        embedded: Tensor = functional.embedding(tokens, self.weight) * self.scale
        return embedded

    def logits(self, state: Tensor) -> Tensor:
        return functional.linear(state, self.weight, self.bias)


class Decoder(nn.Module):
    """Stacked GRUs, each followed by attention over the photo, on one residual stream.

    `forward` reads whole captions for training. `start` and `step` are the bundle's contract.
    """

    def __init__(self, recipe: Recipe, tokens: int, width: int, vocabulary_sizes: Mapping[str, int]) -> None:
        super().__init__()
        size, layers = recipe.hidden_size, recipe.layers
        self.recipe = recipe
        self.feature_shape = (tokens, width)
        self.feature_norm = nn.LayerNorm(width)
        self.positions = nn.Parameter(torch.zeros(tokens, width))
        self.to_memory = nn.Linear(width, 2 * size)
        self.to_hidden = nn.Linear(2 * width, layers * size)
        self.words = nn.ModuleDict({lang: _Words(count, size) for lang, count in vocabulary_sizes.items()})
        self.norms = nn.ModuleList(nn.LayerNorm(size) if layer else nn.Identity() for layer in range(layers))
        self.grus = nn.ModuleList(nn.GRU(size, size, batch_first=True) for _ in range(layers))
        self.attentions = nn.ModuleList(_Attention(size, recipe.heads) for _ in range(layers))
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(size), nn.Linear(size, 2 * size), nn.GELU(), nn.Linear(2 * size, size)
        )
        self.output_norm = nn.LayerNorm(size)
        self.dropout = _Dropout(recipe.dropout)
        self.feature_dropout = _Dropout(recipe.feature_dropout)

    def forward(self, features: Tensor, tokens: Tensor, lang: str) -> Tensor:
        """features [batch, tokens, width] and tokens [batch, words] -> logits [batch, words, vocabulary]."""
        memory, hidden = self.start(features)
        return self._decode(tokens, memory, hidden, lang, one_step=False)[0]

    def start(self, features: Tensor) -> tuple[Tensor, Tensor]:
        """Return memory [batch, 2 * heads, tokens, size / heads], keys first, and hidden [batch, layers, size]."""
        features = self.feature_norm(features) + self.positions
        if self.training:
            features = self.feature_dropout(self._drop_patches(features))
        memory = self.to_memory(features).unflatten(2, (2 * self.recipe.heads, -1)).transpose(1, 2)
        whole_photo = torch.cat([features[:, 0], features[:, 1:].mean(dim=1)], dim=1)
        hidden = torch.tanh(self.to_hidden(whole_photo).unflatten(1, (self.recipe.layers, -1)))
        return memory.contiguous(), hidden

    def step(self, token: Tensor, memory: Tensor, hidden: Tensor, lang: str) -> tuple[Tensor, Tensor]:
        """token [beams] -> logits [beams, vocabulary] and the next hidden."""
        logits, hidden = self._decode(token[:, None], memory, hidden, lang, one_step=True)
        return logits[:, 0], hidden

    def _decode(
        self, tokens: Tensor, memory: Tensor, hidden: Tensor, lang: str, one_step: bool
    ) -> tuple[Tensor, Tensor]:
        words = self.words[lang]
        assert isinstance(words, _Words)
        state = self.dropout(words.embed(tokens))
        last = []
        for layer, (norm, gru, attention) in enumerate(zip(self.norms, self.grus, self.attentions, strict=True)):
            assert isinstance(gru, nn.GRU)
            if one_step:
                output = _gru_step(gru, norm(state), hidden[:, layer : layer + 1])
            else:
                output = gru(norm(state), hidden[None, :, layer].contiguous())[0]
            last.append(output[:, -1])
            # The embedding stays out of the stream: with tied weights it would vote for saying its word again.
            state = state + self.dropout(output) if layer else self.dropout(output)
            state = state + self.dropout(attention(state, memory))
        state = state + self.dropout(self.feed_forward(state))
        return words.logits(self.output_norm(state)), torch.stack(last, dim=1)

    def _drop_patches(self, features: Tensor) -> Tensor:
        """Keep the class token and a random part of each photo's patches."""
        batch, tokens, _ = features.shape
        kept = max(1, round((tokens - 1) * (1 - self.recipe.patch_dropout)))
        patches = 1 + torch.rand(batch, tokens - 1, device=features.device).argsort(dim=1)[:, :kept]
        return features.gather(1, functional.pad(patches, (1, 0))[:, :, None].expand(-1, -1, features.shape[2]))


def _gru_step(gru: nn.GRU, word: Tensor, hidden: Tensor) -> Tensor:
    """One step of `gru` as plain matrix products, which exporters can quantize; nn.GRU stays float."""
    weights = dict(gru.named_parameters())
    word_r, word_z, word_n = functional.linear(word, weights["weight_ih_l0"], weights["bias_ih_l0"]).chunk(3, dim=2)
    old_r, old_z, old_n = functional.linear(hidden, weights["weight_hh_l0"], weights["bias_hh_l0"]).chunk(3, dim=2)
    new = torch.tanh(word_n + torch.sigmoid(word_r + old_r) * old_n)
    return new + torch.sigmoid(word_z + old_z) * (hidden - new)
