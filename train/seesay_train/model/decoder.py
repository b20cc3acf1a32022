"""The one decoder: embeddings, stacked recurrent layers and an output layer, with the photo injected among them.

Languages share all of it but their words, which include a start token each.
"""

from collections.abc import Mapping

import torch
from torch import Tensor, nn

from seesay_train.model.injection import INJECTIONS, no_memory
from seesay_train.model.layers import Cell, Words
from seesay_train.model.projector import Projector
from seesay_train.recipes import Recipe


class Decoder(nn.Module):
    """`forward` reads whole captions for training. `start` and `step` are the bundle's contract."""

    def __init__(
        self,
        recipe: Recipe,
        tokens: int,
        width: int,
        vocabulary_sizes: Mapping[str, int],
        has_projector: bool = False,
        embedding_width: int = 0,
    ) -> None:
        super().__init__()
        self.recipe = recipe
        self.feature_shape = (tokens, width)
        self.projector = Projector(tokens, width, recipe.sentence_memory, embedding_width) if has_projector else None
        self.injection = injection = INJECTIONS[recipe.injection](recipe, tokens, width, vocabulary_sizes)
        size = injection.state_size
        output_size = None if injection.ties_embeddings else size
        self.words = nn.ModuleDict(
            {lang: Words(count, injection.embedding_size, output_size) for lang, count in vocabulary_sizes.items()}
        )
        self.cells = nn.ModuleList(
            Cell(recipe.cell, size if layer else injection.input_size, size) for layer in range(recipe.layers)
        )

    def forward(self, features: Tensor, tokens: Tensor, lang: str, rows: Tensor | None = None) -> Tensor:
        """features [batch, tokens, width] and tokens [batch, words] -> logits [batch, words, vocabulary].

        With `rows` [batch], sentences share photos: each has the row of `features` that it names. With a projector, it
        also takes text embeddings [batch, width] as `features`.
        """
        memory, hidden = (part if rows is None else part.index_select(0, rows) for part in self.start(features))
        state = self.words_of(lang).embed(tokens)
        for layer, cell in enumerate(self.cells):
            output = cell(self.injection.before_layer(layer, state, memory), hidden[:, layer : layer + 1])
            state = self.injection.after_layer(layer, state, output, memory)
        return self._logits(state, memory, lang)

    def start(self, features: Tensor) -> tuple[Tensor, Tensor]:
        """Return memory [batch, ...] and hidden [batch, layers, size]. An LSTM's is twice as wide."""
        memory, first_outputs = self.injection.start(self.projector(features) if self.projector else features)
        hidden = self._cell(0).begin(first_outputs)
        if self.injection.is_first_word:
            return no_memory(memory), self._advance(memory, memory, hidden)[1]
        return memory, hidden

    def step(self, token: Tensor, memory: Tensor, hidden: Tensor, lang: str) -> tuple[Tensor, Tensor]:
        """token [beams] -> logits [beams, vocabulary] and the next hidden."""
        state, hidden = self._advance(self.words_of(lang).embed(token[:, None]), memory, hidden)
        return self._logits(state, memory, lang)[:, 0], hidden

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def words_of(self, lang: str) -> Words:
        words = self.words[lang]
        assert isinstance(words, Words)
        return words

    def _cell(self, layer: int) -> Cell:
        cell = self.cells[layer]
        assert isinstance(cell, Cell)
        return cell

    def _advance(self, state: Tensor, memory: Tensor, hidden: Tensor) -> tuple[Tensor, Tensor]:
        """Take one input [batch, 1, size] through every layer."""
        next_hidden = []
        for layer in range(len(self.cells)):
            inputs = self.injection.before_layer(layer, state, memory)
            output, kept = self._cell(layer).step(inputs, hidden[:, layer : layer + 1])
            state = self.injection.after_layer(layer, state, output, memory)
            next_hidden.append(kept)
        return state, torch.cat(next_hidden, dim=1)

    def _logits(self, state: Tensor, memory: Tensor, lang: str) -> Tensor:
        logits = self.words_of(lang).logits(self.injection.before_logits(state))
        return self.injection.after_logits(logits, memory, lang)
