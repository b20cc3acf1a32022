"""What each linear layer of a tower sees on some photos, and how much its outputs matter."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from seesay_export.compact.tower import Tower

_BATCH = 16
_PHOTOS_FOR_GRADIENTS = 16

Seen = dict[str, list[tuple[Tensor, Tensor]]]


@dataclass
class Statistics:
    """By input: its `sums`, its largest size, and [inputs, inputs] sums of `products`, all over so many `rows`.

    By output: its `sensitivity`, which is the squared change in the features that a unit of noise there makes.
    """

    rows: int
    sums: Tensor
    peaks: Tensor
    products: Tensor
    sensitivity: Tensor

    @property
    def mean(self) -> Tensor:
        return self.sums / self.rows

    @property
    def covariance(self) -> Tensor:
        return self.products / self.rows - torch.outer(self.mean, self.mean)

    def add(self, inputs: Tensor) -> None:
        self.rows += len(inputs)
        self.sums += inputs.sum(dim=0)
        self.peaks = torch.maximum(self.peaks, inputs.abs().amax(dim=0))
        # numpy sees that the product is symmetric, and computes half of it.
        rows = inputs.numpy()
        self.products += torch.from_numpy(rows.T @ rows)

    def divide_inputs(self, scales: Tensor) -> None:
        self.sums, self.peaks = self.sums / scales, self.peaks / scales
        self.products = self.products / torch.outer(scales, scales)


def linear_layers(tower: Tower) -> dict[str, nn.Linear]:
    return {name: layer for name, layer in tower.named_modules() if isinstance(layer, nn.Linear)}


def observe(tower: Tower, photos: Sequence[Tensor]) -> dict[str, Statistics]:
    """Each photo is [3, size, size]."""
    sensitivities, statistics = _sensitivities(tower, photos[:_PHOTOS_FOR_GRADIENTS]), {}
    for name, layer in linear_layers(tower).items():
        sums, peaks = torch.zeros(2, size := layer.in_features)
        statistics[name] = Statistics(0, sums, peaks, torch.zeros(size, size), sensitivities[name])
    for start in range(0, len(photos), _BATCH):
        with _watching(tower) as seen, torch.no_grad():
            tower(torch.stack(list(photos[start : start + _BATCH])))
        for name, calls in seen.items():
            statistics[name].add(torch.cat([inputs for inputs, _ in calls]))
    return statistics


@torch.enable_grad()
def _sensitivities(tower: Tower, photos: Sequence[Tensor]) -> dict[str, Tensor]:
    """Squared gradients of random projections of the features. The embedding counts as much as all the cells."""
    generator, totals = torch.Generator().manual_seed(0), defaultdict[str, Tensor](lambda: torch.zeros(()))
    for photo in photos:
        with _watching(tower) as seen:
            [features] = tower(photo[None].clone().requires_grad_())
        features = features / features.detach().norm(dim=1, keepdim=True)
        direction = torch.randn(features.shape, generator=generator)
        direction[0] *= max(len(features) - 1, 1) ** 0.5
        gradients = torch.autograd.grad(features, [calls[0][1] for calls in seen.values()], direction)
        for name, gradient in zip(seen, gradients, strict=True):
            totals[name] = totals[name] + gradient.square().sum(dim=0) / len(photos)
    return totals


@contextmanager
def _watching(tower: Tower) -> Iterator[Seen]:
    """Each linear layer's input and output, for every call."""
    seen: Seen = defaultdict(list)
    hooks = [
        layer.register_forward_hook(lambda _, inputs, output, name=name: seen[name].append((inputs[0], output)))
        for name, layer in linear_layers(tower).items()
    ]
    try:
        yield seen
    finally:
        for hook in hooks:
            hook.remove()
