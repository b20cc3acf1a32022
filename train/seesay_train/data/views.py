"""Other views of whole batches of photos. Pixels are [batch, 3, side, side]."""

import math

import torch
from torch import Tensor
from torch.nn import functional

_LEAST_CROP, _MOST_TILT = 0.55, 0.3
_TURNED_SHARE = 0.4


def retake(pixels: Tensor) -> Tensor:
    """The same thing as someone who can't see it might take it: nearer, askew, soft, in other light. From 0 to 1."""
    kept, stretch = _uniform(pixels, _LEAST_CROP, 1.1), _uniform(pixels, -0.2, 0.2).exp()
    width, height = kept * stretch, kept / stretch
    across, down = (_uniform(pixels, -1, 1) * (1 - side).abs() for side in (width, height))
    quarters = torch.randint_like(kept, 1, 4) * (_uniform(pixels, 0, 1) < _TURNED_SHARE)
    angle = quarters * math.pi / 2 + _uniform(pixels, -_MOST_TILT, _MOST_TILT)
    cos, sin = angle.cos(), angle.sin()
    affine = torch.stack([cos * width, -sin * width, across, sin * height, cos * height, down], dim=1)
    grid = functional.affine_grid(affine.view(-1, 2, 3), list(pixels.shape), align_corners=False)
    pixels = functional.grid_sample(pixels, grid, "bicubic", "reflection", align_corners=False)
    soft = functional.avg_pool2d(pixels, 3, 1, 1, count_include_pad=False)
    gain = _uniform(pixels, -0.5, 0.2).exp() * (1 + 0.05 * torch.randn_like(pixels[:, :, :1, :1]))
    return (torch.lerp(pixels, soft, _uniform(pixels, -0.5, 1)) * gain).clamp(0, 1)


def turn(pixels: Tensor, quarters: Tensor) -> Tensor:
    """Turn each photo anticlockwise, so that it needs its number of `quarters` clockwise to stand upright."""
    turned = pixels
    for count in (1, 2, 3):
        turned = torch.where(quarters.view(-1, 1, 1, 1) == count, pixels.rot90(count, (2, 3)), turned)
    return turned


def _uniform(pixels: Tensor, least: float, most: float) -> Tensor:
    """One number for each photo, [batch, 1, 1, 1]."""
    return pixels.new_empty(len(pixels), 1, 1, 1).uniform_(least, most)
