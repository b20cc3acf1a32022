"""Training. The place of each drawn character is known, so each column has a label, which CTC would lack."""

from collections.abc import Iterator

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from seesay_train.display.drawing import HEIGHT, WIDTH, Painter, Placed
from seesay_train.display.network import CHARACTERS, MARKS, STRIDE, DisplayNetwork

BATCH = 32
_IGNORED = -100
_COLUMNS = (np.arange(WIDTH // STRIDE) + 0.5) * STRIDE


def fit(network: DisplayNetwork, steps: int, seed: int) -> Iterator[float]:
    """Yield each step's loss. No strip is seen twice."""
    painter = Painter(seed)
    filters = [weight for weight in network.parameters() if weight.ndim == 4 and weight is not network.head.weight]
    others = [weight for weight in network.parameters() if all(weight is not one for one in filters)]
    adam, momenta = torch.optim.Adam(others), [torch.zeros_like(weight) for weight in filters]
    for step in range(steps):
        rate = min(1.0, (step + 1) / 30, 0.02 + (1 - step / steps) / 0.7)
        adam.param_groups[0]["lr"] = 0.004 * rate
        network.zero_grad()
        loss = _loss(network, painter)
        torch.autograd.backward(loss)
        adam.step()
        for weight, momentum in zip(filters, momenta, strict=True):
            _muon_step(weight, momentum, 0.02 * rate)
        yield loss.item()


def _loss(network: DisplayNetwork, painter: Painter) -> Tensor:
    strips, placed = zip(*(painter.strip() for _ in range(BATCH)), strict=True)
    characters, marks, edges = (torch.from_numpy(np.stack(part)) for part in zip(*map(_labels, placed), strict=True))
    found = network(torch.from_numpy(np.stack(strips))[:, None]).split([len(CHARACTERS), len(MARKS), 2], dim=1)
    misplaced: Tensor = ((found[2] - edges).abs().sum(1) * (characters > 0)).mean()
    return functional.cross_entropy(found[0], characters) + 2 * functional.cross_entropy(found[1], marks) + misplaced


def _labels(placed: list[Placed]) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.float32]]:
    """Columns that are nearly on a character, and characters that the strip cuts, teach nothing."""
    characters, marks = np.zeros((2, len(_COLUMNS)), np.int64)
    edges = np.zeros((2, len(_COLUMNS)), np.float32)
    is_flipped = any(one.character == "?" for one in placed)
    for one in placed:
        distance, is_mark = abs(_COLUMNS - one.x), one.character in MARKS
        labels, alphabet = (marks, MARKS) if is_mark else (characters, CHARACTERS)
        reach = max(STRIDE / 2 + 0.2, 0.11 * (one.bottom - one.top) * (not is_mark))
        labels[(distance < reach + 1.8) & (labels == 0)] = _IGNORED
        is_whole = one.top < HEIGHT and not is_flipped if is_mark else 6 < one.x < WIDTH - 6
        labels[distance < reach] = alphabet.index(one.character) if is_whole else _IGNORED
        if not is_mark:
            edges[:, distance < reach] = [[one.top / HEIGHT], [one.bottom / HEIGHT]]
    return characters, marks, edges


def _muon_step(weight: Tensor, momentum: Tensor, rate: float) -> None:
    """Muon (Jordan et al. 2024). PyTorch's own takes no filters, and works in bfloat16, which most CPUs emulate."""
    assert weight.grad is not None
    update = weight.grad.add(momentum.mul_(0.9).add_(weight.grad), alpha=0.9).reshape(len(weight), -1)
    update = update / (update.norm() + 1e-7)
    for _ in range(4):
        gram = update @ update.T
        update = 3.4445 * update + (2.0315 * gram @ gram - 4.775 * gram) @ update
    weight.data.mul_(1 - 0.03 * rate).sub_(update.view(weight.shape), alpha=rate)
