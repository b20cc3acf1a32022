"""The projector across the modality gap, which lets the decoder learn from sentences that have no photo.

In training, a sentence's own text embedding stands in for a photo. In use, a close-up's embedding is moved to where
the texts lie: the mean photo is taken off, and the training sentences most like it are added. Either way the decoder
sees one token and no patches, which is how it knows to speak as those sentences do.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from seesay_train.model.similarity import TextSimilarity, unit
from seesay_train.model.student import Student

# The length of the noise beside a text embedding of length 1, drawn anew for each. It stands for the gap to a photo.
_LEAST_NOISE, _MOST_NOISE = 0.5, 1.8


class Projector(nn.Module):
    """training/projector_fitting.py fits it before the first epoch, and then only `to_token` learns.

    With an `embedding_width`, the encoder has no such embedding, and a student gives it.
    """

    def __init__(self, tokens: int, width: int, memory_rows: int, embedding_width: int = 0) -> None:
        super().__init__()
        self.tokens, size = tokens, embedding_width or width
        self.student = Student(tokens, width, size) if embedding_width else None
        self.to_token = nn.Linear(size, width) if embedding_width else nn.Identity()
        self.photo_mean = nn.Buffer(torch.zeros(size))
        self.text_mean = nn.Buffer(torch.zeros(size))
        self.router = nn.Buffer(torch.zeros(size))
        self.router_bias = nn.Buffer(torch.zeros(1))
        self.memory = TextSimilarity(memory_rows, size) if memory_rows else None

    def forward(self, features: Tensor) -> Tensor:
        """Photos' features [batch, tokens, width], or text embeddings [batch, size] -> what the decoder sees."""
        if features.ndim == 2:
            return self._as_features(self._noisy(unit(features - self.text_mean)))
        embeddings = self.embed(features)
        moved = self.centred(embeddings)
        if self.memory:
            moved = moved + unit(torch.softmax(self.memory(embeddings), dim=1) @ self.memory.keys)
        close_up = (self.close_up_logit(embeddings) > 0).to(features.dtype)[:, :, None]
        return close_up * self._as_features(moved) + (1 - close_up) * features

    def embed(self, features: Tensor) -> Tensor:
        """[batch, size], in the space that SigLIP's towers share."""
        return self.student(features) if self.student else features[:, 0]

    def centred(self, embeddings: Tensor) -> Tensor:
        return unit(unit(embeddings) - self.photo_mean)

    def close_up_logit(self, embeddings: Tensor) -> Tensor:
        """[batch, 1]. Not a matrix product, which would be quantized, and could set `encode` and `start` at odds."""
        return (self.centred(embeddings) * self.router).sum(dim=1, keepdim=True) + self.router_bias

    def _noisy(self, texts: Tensor) -> Tensor:
        if not self.training:
            return texts
        lengths = torch.empty_like(texts[:, :1]).uniform_(_LEAST_NOISE, _MOST_NOISE)
        return texts + lengths * unit(torch.randn_like(texts))

    def _as_features(self, embeddings: Tensor) -> Tensor:
        first = self.to_token(unit(embeddings) * embeddings.shape[1] ** 0.5)
        return functional.pad(first[:, None], (0, 0, 0, self.tokens - 1))
