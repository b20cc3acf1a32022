"""A linear map that gives a teacher's embedding from a small encoder's features.

It has no hidden layer, since one overfits: it names fewer things of the kinds that it has not seen.
"""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional

from seesay_train.fitting import ridge

_RIDGE, _MOST_STRETCH = 0.2, 4.0


class Student(nn.Module):
    """It gives the way from the mean embedding to this photo's, since the mean holds outliers that int8 can't."""

    def __init__(self, tokens: int, width: int, embedding_width: int) -> None:
        super().__init__()
        self.layer = nn.Linear(2 * width, embedding_width).requires_grad_(False)
        self.mean = nn.Buffer(torch.zeros(embedding_width))
        rising = torch.arange(1.0, math.isqrt(tokens - 1) + 1)
        tent = torch.minimum(rising, rising.flip(0))
        self.middle = nn.Buffer(functional.pad(tent.outer(tent).flatten() / tent.sum() ** 2, (1, 0)), persistent=False)

    def forward(self, features: Tensor) -> Tensor:
        offset: Tensor = self.layer(self.summary(features))
        return self.mean + offset * float(len(self.mean) ** -0.5)

    def summary(self, features: Tensor) -> Tensor:
        """[batch, 2 * width]: the whole photo's token, and a mean of the patches that favours the middle."""
        parts = features[:, 0], (features * self.middle[:, None]).sum(dim=1)
        return torch.cat([functional.layer_norm(part, part.shape[1:]) for part in parts], dim=1)

    @torch.no_grad()
    def fit(self, summaries: Tensor, embeddings: Tensor) -> None:
        """`embeddings` are the teacher's, of length 1."""
        self.mean.copy_(embeddings.mean(dim=0))
        inputs, targets = summaries - summaries.mean(dim=0), (embeddings - self.mean) * len(self.mean) ** 0.5
        weight = ridge(inputs, targets, _RIDGE)
        # Least squares shrinks the directions that it is unsure of, and those tell rare things from common ones.
        # Each is stretched back to the teacher's spread, or the things of most photos would take all the names.
        spreads, directions = torch.linalg.eigh((inputs @ weight).T.cov())
        stretch = ((targets @ directions).var(dim=0) / spreads.clamp(min=1e-9)).sqrt().clamp(max=_MOST_STRETCH)
        self.layer.weight.copy_((weight @ directions * stretch @ directions.T).T)
        self.layer.bias.copy_(-self.layer.weight @ summaries.mean(dim=0))
