"""A small network that gives a teacher's embedding from a small encoder's features."""

import torch
from torch import Tensor, nn
from torch.nn import functional

_HIDDEN_SIZE = 640


def summary(features: Tensor) -> Tensor:
    """[batch, tokens, width] -> [batch, 2 * width]: the whole photo's token, and the mean of all."""
    parts = features[:, 0], features.mean(dim=1)
    return torch.cat([functional.layer_norm(part, part.shape[1:]) for part in parts], dim=1)


class Student(nn.Module):
    """It gives the way from the mean embedding to this photo's, since the mean holds outliers that int8 can't."""

    def __init__(self, width: int, embedding_width: int) -> None:
        super().__init__()
        self.hidden = nn.Linear(2 * width, _HIDDEN_SIZE)
        self.output = nn.Linear(_HIDDEN_SIZE, embedding_width)
        self.mean = nn.Buffer(torch.zeros(embedding_width))

    def forward(self, summaries: Tensor, dropout: float = 0.0) -> Tensor:
        hidden = functional.gelu(self.hidden(summaries))
        offset: Tensor = self.output(functional.dropout(hidden, dropout) if dropout else hidden)
        return self.mean + offset * float(len(self.mean) ** -0.5)
