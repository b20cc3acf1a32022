"""Small networks on the encoder's features, which become the further outputs of a bundle's `encode`."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from seesay_train.model.layers import Dropout
from seesay_train.model.projector import Projector
from seesay_train.model.similarity import TextSimilarity

_KEY_SIZE = 128
_HIDDEN_SIZE = 256
_LAYOUT_SIZE = 16
_DROPOUT = 0.2


def _normalized(features: Tensor) -> Tensor:
    return functional.layer_norm(features, features.shape[-1:])


def _two_layers(inputs: int, hidden: int, outputs: int) -> nn.Module:
    return nn.Sequential(Dropout(_DROPOUT), nn.Linear(inputs, hidden), nn.GELU(), nn.Linear(hidden, outputs))


class Presence(nn.Module):
    """For each thing, the logit that people would name it in a caption of the photo.

    A thing's key begins as a map of its name's embedding, so a thing that no caption names is checked too.
    """

    def __init__(self, things: int, width: int, embedding_width: int) -> None:
        super().__init__()
        self.patches = _two_layers(width, _HIDDEN_SIZE, _KEY_SIZE)
        self.whole = _two_layers(width, _HIDDEN_SIZE, _KEY_SIZE)
        self.similarity_weight = nn.Parameter(torch.tensor(0.2))
        self.to_key = nn.Linear(embedding_width, _KEY_SIZE + 1)
        self.keys = nn.Buffer(torch.zeros(things, _KEY_SIZE))
        self.bias = nn.Buffer(torch.zeros(things))

    def forward(self, features: Tensor, similarity: Tensor, rows: Tensor | None = None) -> Tensor:
        """features [batch, tokens, width] and similarity [batch, things]. In training, `rows` replace the keys."""
        keys, bias = (self.keys, self.bias) if rows is None else (rows[:, :-1], rows[:, -1])
        features = _normalized(features)
        scores = functional.linear(self.patches(features), keys)
        # A thing need be in one patch only.
        best_patch = (torch.softmax(scores, dim=1) * scores).sum(dim=1)
        return (
            best_patch + functional.linear(self.whole(features[:, 0]), keys, bias) + self.similarity_weight * similarity
        )

    def rows_for(self, names: Tensor) -> Tensor:
        """Names' centred embeddings [things, width] -> each one's key, and then its bias."""
        rows: Tensor = self.to_key(_normalized(names))
        return rows * float(_KEY_SIZE**-0.5)

    def keep(self, rows: Tensor) -> None:
        self.keys.copy_(rows.detach()[:, :-1])
        self.bias.copy_(rows.detach()[:, -1])


class Turns(nn.Module):
    """Logits that the photo needs 0, 1, 2 or 3 quarter turns clockwise, from what it shows and where."""

    def __init__(self, tokens: int, width: int) -> None:
        super().__init__()
        self.layout = nn.Linear(width, _LAYOUT_SIZE)
        self.decide = _two_layers(tokens * _LAYOUT_SIZE + 2 * width, _HIDDEN_SIZE // 2, 4)

    def forward(self, features: Tensor) -> Tensor:
        features = _normalized(features)
        logits: Tensor = self.decide(
            torch.cat([self.layout(features).flatten(1), features[:, 0], features.mean(dim=1)], dim=1)
        )
        return logits


class Heads(nn.Module):
    def __init__(self, things: int, tokens: int, width: int, embedding_width: int) -> None:
        super().__init__()
        self.sizes = (tokens, width, embedding_width)
        self.names = TextSimilarity(things, embedding_width)
        self.presence = Presence(things, width, embedding_width)
        self.turns = Turns(tokens, width)

    def forward(self, features: Tensor, projector: Projector) -> dict[str, Tensor]:
        """Probabilities, by the names that docs/bundle.md gives them."""
        embeddings = projector.embed(features)
        similarity = self.names(embeddings)
        return {
            "things": torch.softmax(similarity, dim=1),
            "presence": torch.sigmoid(self.presence(features, similarity)),
            "close_up": torch.sigmoid(projector.close_up_logit(embeddings)),
            "turns": torch.softmax(self.turns(features), dim=1),
        }
