"""The one short loop that fits the small networks beside the decoder."""

import logging
import random
from collections.abc import Callable, Iterable

import torch
from torch import Tensor, nn

log = logging.getLogger(__name__)

_LEAST_STEPS = 200
_LEARNING_RATE, _WEIGHT_DECAY = 2e-3, 0.1


def minimize(
    name: str,
    parameters: Iterable[nn.Parameter],
    loss_of: Callable[[list[int]], Tensor],
    count: int,
    batch: int = 64,
    epochs: int = 8,
) -> None:
    """`loss_of` is given a random batch of the numbers below `count`."""
    steps, rng = max(_LEAST_STEPS, epochs * count // batch), random.Random(0)
    optimizer = torch.optim.AdamW(parameters, _LEARNING_RATE, weight_decay=_WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, _LEARNING_RATE, steps, pct_start=0.1)
    for _ in range(steps):
        loss = loss_of(rng.sample(range(count), min(count, batch)))
        torch.autograd.backward(loss)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
    log.info("%s: loss %.3f", name, loss.item())
