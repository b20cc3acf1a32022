"""How well each of some texts fits a photo, in the space that SigLIP's two towers share."""

import torch
from torch import Tensor, nn
from torch.nn import functional


def unit(rows: Tensor) -> Tensor:
    """Rows of length 1, in ops that every format has, and that don't overflow in float16."""
    return rows * torch.rsqrt((rows * rows).mean(dim=-1, keepdim=True) + 1e-12) * float(rows.shape[-1] ** -0.5)


class TextSimilarity(nn.Module):
    """SigLIP's logits, less a constant. Both sides are centred, since their means hold outliers that int8 can't."""

    def __init__(self, texts: int, width: int) -> None:
        super().__init__()
        self.keys = nn.Buffer(torch.zeros(texts, width))
        self.bias = nn.Buffer(torch.zeros(texts))
        self.photo_mean = nn.Buffer(torch.zeros(width))
        self.text_mean = nn.Buffer(torch.zeros(width))
        self.scale = nn.Buffer(torch.ones(()))

    def forward(self, embeddings: Tensor) -> Tensor:
        """Photos' embeddings [batch, width] -> logits [batch, texts]."""
        return functional.linear(unit(embeddings) - self.photo_mean, self.keys, self.bias)

    @property
    def texts(self) -> Tensor:
        return self.keys / self.scale + self.text_mean

    def fill(self, texts: Tensor, photo_mean: Tensor, scale: float) -> None:
        """`texts` are unit rows, and `photo_mean` is the mean of photos' unit embeddings."""
        self.photo_mean.copy_(photo_mean)
        self.text_mean.copy_(texts.mean(dim=0))
        self.scale.fill_(scale)
        self.keys.copy_(scale * (texts - texts.mean(dim=0)))
        self.bias.copy_(self.keys @ self.photo_mean)
