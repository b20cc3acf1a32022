"""A small convolutional network that labels every fourth column of a strip."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from seesay.readers.display.rules import DISPLAY
from seesay_train.display.drawing import HEIGHT

STRIDE, CHARACTERS, MARKS = DISPLAY.stride, DISPLAY.characters, DISPLAY.marks
_STROKE = 9


class DisplayNetwork(nn.Module):
    """Grey levels [batch, 1, HEIGHT, width] to [batch, channels, width / STRIDE].

    The channels are the logits of CHARACTERS, those of MARKS, and the character's top and bottom as shares of HEIGHT.
    """

    def __init__(self) -> None:
        super().__init__()
        self.columns = nn.Sequential(
            _layer(3, 16, (4, 4), (2, 2), (1, 1)),
            _layer(16, 32, (3, 3), (2, 1), (1, 1)),
            _layer(32, 48, (3, 4), (1, 2), (1, 1)),
            _layer(48, 48, (3, 3), (2, 1), (1, 1)),
            _layer(48, 96, (HEIGHT // 8, 1), (1, 1), (0, 0)),
        )
        self.context = nn.ModuleList(_layer(96, 96, (1, 3), (1, 1), (0, step), step) for step in (1, 2, 4, 1))
        self.head = nn.Conv2d(96, len(CHARACTERS) + len(MARKS) + 2, 1)

    def forward(self, grey: Tensor) -> Tensor:
        features = self.columns(_strokes(grey).contiguous(memory_format=torch.channels_last))
        for layer in self.context:
            features = features + layer(features)
        output: Tensor = self.head(features)[:, :, 0]
        return output


class WithProbabilities(nn.Module):
    """What is exported: one strip to [columns, channels], with probabilities in place of logits."""

    def __init__(self, network: DisplayNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(self, grey: Tensor) -> Tensor:
        characters, marks, edges = self.network(grey)[0].T.split([len(CHARACTERS), len(MARKS), 2], dim=1)
        return torch.cat([characters.softmax(1), marks.softmax(1), edges], dim=1)


def _layer(
    inputs: int, outputs: int, kernel: tuple[int, int], stride: tuple[int, int], padding: tuple[int, int], step: int = 1
) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding, (1, step), bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def _strokes(grey: Tensor) -> Tensor:
    """Thin dark strokes, thin light ones (the two top-hat transforms) and the levels, each scaled by its spread.

    A top-hat ignores the edges of glare and of the case, which can be ten times as strong as a dim display's digits.
    """
    levels = torch.log(grey + 24)
    dark, light = -_dilated(-_dilated(levels)) - levels, levels - _dilated(-_dilated(-levels))
    strokes = torch.cat([dark, light], dim=1)
    strokes = strokes / (strokes[:, :, HEIGHT // 4 : -HEIGHT // 4].mean((1, 2, 3), keepdim=True) + 0.004)
    levels = levels - levels.mean((2, 3), keepdim=True)
    levels = levels / (levels.abs().mean((2, 3), keepdim=True) + 0.02)
    return torch.cat([torch.log(1 + strokes) - 0.5, levels / 2], dim=1)


def _dilated(levels: Tensor) -> Tensor:
    # With the batch in the place of channels, pooling is vectorised.
    levels = levels.transpose(0, 1).contiguous(memory_format=torch.channels_last)
    levels = functional.max_pool2d(levels, (1, _STROKE), 1, (0, _STROKE // 2))
    return functional.max_pool2d(levels, (_STROKE, 1), 1, (_STROKE // 2, 0)).transpose(0, 1)
