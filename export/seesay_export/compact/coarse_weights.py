"""Rounding a tower's weights to so few values that their int8 file deflates to about half its size.

Each output has its own step, finer where noise matters more. Inputs are rounded one after another, and the later ones
make up for the error of the earlier (GPTQ; Frantar et al. 2022).
"""

import math
from collections.abc import Mapping

import torch
from torch import Tensor, nn

from seesay.get.int8 import LARGEST
from seesay_export.compact.statistics import Statistics, linear_layers
from seesay_export.compact.tower import Tower
from seesay_export.formats.onnx_smoothing import channel_scales

# As a share of the standard deviation of an output's weights. Past this, too many round to 0.
_LARGEST_STEP = 0.55
_INPUTS_AT_A_TIME = 128
_TINY = 1e-12


@torch.no_grad()
def smooth(tower: Tower, statistics: Mapping[str, Statistics]) -> None:
    """Scale loud inputs down and their weights up. Once weights are whole steps, it would be too late."""
    layers = linear_layers(tower)
    for name, layer in layers.items():
        owner, _, kind = name.rpartition(".")
        if kind not in ("qkv", "fc1", "fc2", "proj"):
            continue
        own, part = statistics[name], tower.get_submodule(owner)
        scales = torch.from_numpy(channel_scales(own.peaks.numpy(), layer.weight.T.numpy()))
        own.divide_inputs(scales)
        layer.weight *= scales
        if kind == "proj":
            # Attention only averages the values, which are the last outputs of the layer before it.
            before = f"{owner}.kv" if owner == "pool" else f"{owner}.qkv"
            layers[before].weight[-len(scales) :] /= scales[:, None]
            layers[before].bias[-len(scales) :] /= scales
            statistics[before].sensitivity[-len(scales) :] *= scales**2
        else:
            for parameter in ["scales"] if kind == "fc2" else ["norm.weight", "norm.bias"]:
                part.get_parameter(parameter).div_(scales)


@torch.no_grad()
def coarsen(tower: Tower, statistics: Mapping[str, Statistics], bits: float) -> None:
    """Afterwards a weight holds about so many `bits`, on average over the tower."""
    layers = linear_layers(tower)
    feedbacks = {name: _feedback(statistics[name]) for name in layers}
    steps = {
        name: _relative_steps(layer.weight, statistics[name].sensitivity, feedbacks[name][1])
        for name, layer in layers.items()
    }
    factor = _factor_for(bits, layers, steps)
    for name, layer in layers.items():
        rounded = _round(layer.weight, (factor * steps[name]).clamp(*_limits(layer.weight)), *feedbacks[name])
        layer.bias.add_((layer.weight - rounded) @ statistics[name].mean)
        layer.weight.copy_(rounded)


def _feedback(statistics: Statistics) -> tuple[Tensor, Tensor]:
    """The inputs, loudest first, and the upper Cholesky factor of the inverse of their covariance in that order.

    The fewer rows were seen for each input, the less the covariance is trusted.
    """
    covariance = statistics.covariance
    variances = covariance.diagonal().clamp(min=0)
    damping = 0.005 + 0.1 * len(variances) / statistics.rows
    order = variances.argsort(descending=True)
    damped = covariance + torch.diag(damping * (variances + variances.median()) / 2 + _TINY)
    backwards = order.flip(0)
    lower = torch.linalg.cholesky(damped[backwards][:, backwards])
    return order, torch.linalg.solve_triangular(lower.flip(0, 1), torch.eye(len(lower)), upper=True)


def _relative_steps(weight: Tensor, sensitivity: Tensor, feedback: Tensor) -> Tensor:
    """Steps with which a weight of any layer does the same harm, which is the least harm for the bits.

    Within a layer they follow sensitivity only halfway, since deflate gives all its outputs one code.
    """
    sensitivity = sensitivity + 0.1 * sensitivity.median() + _TINY
    steps = (weight.std(dim=1).clamp(min=_TINY) / sensitivity.sqrt()).sqrt()
    harm = (sensitivity * steps**2).mean() * feedback.diagonal().pow(-2).mean()
    return steps / harm.sqrt()


def _limits(weight: Tensor) -> tuple[Tensor, Tensor]:
    """Each output's least and greatest step."""
    least = weight.abs().amax(dim=1) / LARGEST + _TINY
    return least, least.maximum(_LARGEST_STEP * weight.std(dim=1))


def _factor_for(bits: float, layers: Mapping[str, nn.Linear], steps: Mapping[str, Tensor]) -> float:
    """By bisection, on the entropy that normally distributed weights would have."""
    low, high, count = -30.0, 30.0, sum(layer.weight.numel() for layer in layers.values())
    sizes = {name: (layer.weight.std(dim=1), _limits(layer.weight)) for name, layer in layers.items()}
    for _ in range(20):
        middle, total = (low + high) / 2, 0.0
        for name, layer in layers.items():
            spreads = sizes[name][0] / (2**middle * steps[name]).clamp(*sizes[name][1])
            total += layer.weight.numel() * math.log2(2 * math.pi * math.e * spreads.square().mean() + 1) / 2
        low, high = (middle, high) if total > bits * count else (low, middle)
    return float(2**high)


def _round(weight: Tensor, steps: Tensor, order: Tensor, feedback: Tensor) -> Tensor:
    rows = (weight / steps[:, None]).T[order].contiguous()
    for start in range(0, len(rows), _INPUTS_AT_A_TIME):
        stop = min(start + _INPUTS_AT_A_TIME, len(rows))
        errors = torch.empty_like(rows[start:stop])
        for at in range(start, stop):
            wanted = rows[at] - feedback[start:at, at] @ errors[: at - start]
            rows[at] = wanted.round().clamp(-LARGEST, LARGEST)
            errors[at - start] = (wanted - rows[at]) / feedback[at, at]
        rows[stop:] -= feedback[start:stop, stop:].T @ errors
    return rows[order.argsort()].T * steps[:, None]
