"""The ways in which a photo enters the decoder. Each is a few hooks around the same recurrent layers."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn
from torch.nn import functional

from seesay_train.model.layers import Dropout
from seesay_train.recipes import Recipe


class Injection(nn.Module):
    """The sizes that the decoder must have, and hooks that by default leave its words alone.

    `state` is [batch, words, size] throughout. `memory` is whatever `start` gave.
    """

    ties_embeddings = False
    # Whether `memory` is read once, as the word before the start token.
    is_first_word = False

    def __init__(self, recipe: Recipe, tokens: int, width: int, vocabulary_sizes: Mapping[str, int]) -> None:
        super().__init__()
        self.recipe = recipe
        self.embedding_size = self.input_size = self.state_size = recipe.hidden_size
        self.dropout = Dropout(recipe.dropout)
        self.feature_dropout = Dropout(recipe.feature_dropout)
        self.build(tokens, width, vocabulary_sizes)

    def build(self, tokens: int, width: int, vocabulary_sizes: Mapping[str, int]) -> None:
        """Make the layers, and change any size that differs from the recipe's `hidden_size`."""
        raise NotImplementedError

    def start(self, features: Tensor) -> tuple[Tensor, Tensor]:
        """features [batch, tokens, width] -> memory, and each layer's first state [batch, layers, state_size]."""
        raise NotImplementedError

    def before_layer(self, layer: int, state: Tensor, memory: Tensor) -> Tensor:
        return state

    def after_layer(self, layer: int, state: Tensor, output: Tensor, memory: Tensor) -> Tensor:
        return output

    def before_logits(self, state: Tensor) -> Tensor:
        dropped: Tensor = self.dropout(state)
        return dropped

    def after_logits(self, logits: Tensor, memory: Tensor, lang: str) -> Tensor:
        return logits


class _OneVector(Injection):
    """The papers' designs, which see the photo as one vector: the encoder's first token, reduced or not."""

    def build(self, tokens: int, width: int, vocabulary_sizes: Mapping[str, int]) -> None:
        self.photo_size = self.recipe.hidden_size if self.recipe.reduce_features else width
        self.reduce = nn.Linear(width, self.photo_size) if self.recipe.reduce_features else nn.Identity()

    def start(self, features: Tensor) -> tuple[Tensor, Tensor]:
        photo = features[:, :1]
        if self.recipe.normalize_features:
            photo = functional.layer_norm(photo, photo.shape[2:])
        photo = self.reduce(self.feature_dropout(photo * self.recipe.feature_scale))
        return photo, photo.new_zeros(photo.shape[0], self.recipe.layers, self.state_size)


class _Init(_OneVector):
    """The photo is every layer's first state, so the state is as wide as the photo."""

    def build(self, tokens: int, width: int, vocabulary_sizes: Mapping[str, int]) -> None:
        super().build(tokens, width, vocabulary_sizes)
        self.state_size = self.photo_size

    def start(self, features: Tensor) -> tuple[Tensor, Tensor]:
        photo = super().start(features)[0]
        return no_memory(photo), photo.repeat(1, self.recipe.layers, 1)


class _Pre(_OneVector):
    """The photo is the first word, so embeddings are as wide as the photo."""

    is_first_word = True

    def build(self, tokens: int, width: int, vocabulary_sizes: Mapping[str, int]) -> None:
        super().build(tokens, width, vocabulary_sizes)
        self.embedding_size = self.input_size = self.photo_size


class _Par(_OneVector):
    """The photo is joined to every word."""

    def build(self, tokens: int, width: int, vocabulary_sizes: Mapping[str, int]) -> None:
        super().build(tokens, width, vocabulary_sizes)
        self.input_size += self.photo_size

    def before_layer(self, layer: int, state: Tensor, memory: Tensor) -> Tensor:
        return state if layer else torch.cat([state, memory.expand(-1, state.shape[1], -1)], dim=2)


class _Merge(_OneVector):
    """The photo is joined to the last layer's output.

    The output layer is linear, so its part for the photo is kept apart and runs once a caption, not once a word.
    """

    def build(self, tokens: int, width: int, vocabulary_sizes: Mapping[str, int]) -> None:
        super().build(tokens, width, vocabulary_sizes)
        self.to_logits = nn.ModuleDict(
            {lang: nn.Linear(self.photo_size, count, bias=False) for lang, count in vocabulary_sizes.items()}
        )

    def after_logits(self, logits: Tensor, memory: Tensor, lang: str) -> Tensor:
        from_photo: Tensor = self.to_logits[lang](memory)
        return logits + from_photo


class _CrossAttention(nn.Module):
    """Each word attends over the photo's tokens."""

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


class _Attention(Injection):
    """Each layer is followed by attention over the photo's patches, on one residual stream."""

    ties_embeddings = True

    def build(self, tokens: int, width: int, vocabulary_sizes: Mapping[str, int]) -> None:
        size, layers = self.recipe.hidden_size, self.recipe.layers
        self.reduce = nn.Sequential()
        if self.recipe.reduce_features:
            self.reduce.extend([nn.LayerNorm(width), self.feature_dropout, nn.Linear(width, size), nn.GELU()])
            width = size
        self.feature_norm = nn.LayerNorm(width)
        self.positions = nn.Parameter(torch.zeros(tokens, width))
        self.to_memory = nn.Linear(width, 2 * size)
        self.to_hidden = nn.Linear(2 * width, layers * size)
        self.norms = nn.ModuleList(nn.LayerNorm(size) if layer else nn.Identity() for layer in range(layers))
        self.attentions = nn.ModuleList(_CrossAttention(size, self.recipe.heads) for _ in range(layers))
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(size), nn.Linear(size, 2 * size), nn.GELU(), nn.Linear(2 * size, size)
        )
        self.output_norm = nn.LayerNorm(size)

    def start(self, features: Tensor) -> tuple[Tensor, Tensor]:
        """memory is [batch, 2 * heads, tokens, size / heads], keys first."""
        features = self.feature_norm(self.reduce(features)) + self.positions
        if self.training:
            features = self.feature_dropout(self._drop_patches(features))
        memory = self.to_memory(features).unflatten(2, (2 * self.recipe.heads, -1)).transpose(1, 2)
        whole_photo = torch.cat([features[:, 0], features[:, 1:].mean(dim=1)], dim=1)
        return memory.contiguous(), torch.tanh(self.to_hidden(whole_photo).unflatten(1, (self.recipe.layers, -1)))

    def before_layer(self, layer: int, state: Tensor, memory: Tensor) -> Tensor:
        inputs: Tensor = self.norms[layer](state) if layer else self.dropout(state)
        return inputs

    def after_layer(self, layer: int, state: Tensor, output: Tensor, memory: Tensor) -> Tensor:
        # The embedding stays out of the stream: with tied weights it would vote for saying its word again.
        state = state + self.dropout(output) if layer else self.dropout(output)
        stream: Tensor = state + self.dropout(self.attentions[layer](state, memory))
        return stream

    def before_logits(self, state: Tensor) -> Tensor:
        output: Tensor = self.output_norm(state + self.dropout(self.feed_forward(state)))
        return output

    def _drop_patches(self, features: Tensor) -> Tensor:
        """Keep the class token and a random part of each photo's patches."""
        batch, tokens, _ = features.shape
        kept = max(1, round((tokens - 1) * (1 - self.recipe.patch_dropout)))
        patches = 1 + torch.rand(batch, tokens - 1, device=features.device).argsort(dim=1)[:, :kept]
        return features.gather(1, functional.pad(patches, (1, 0))[:, :, None].expand(-1, -1, features.shape[2]))


INJECTIONS: dict[str, type[Injection]] = {
    "attention": _Attention,
    "init": _Init,
    "pre": _Pre,
    "par": _Par,
    "merge": _Merge,
}


def no_memory(photo: Tensor) -> Tensor:
    """The [batch, 1] that stands for `memory` in designs whose steps never read it."""
    return photo[:, 0, :1]
