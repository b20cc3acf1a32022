"""Core ML's ops in torch. Each takes the op's inputs by the names that Core ML gives them."""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional


def _padding(x: Tensor, kernel: Sequence[int], strides: Sequence[int], pad_type: str, pad: Sequence[int]) -> list[int]:
    """Left, right, top and bottom, in torch's order."""
    if pad_type == "custom":
        return [*pad[2:], *pad[:2]]
    if pad_type == "valid":
        return [0] * 4
    totals = [max(k - (size % step or step), 0) for size, k, step in zip(x.shape[2:], kernel, strides, strict=True)]
    sides = [(total // 2, total - total // 2)[:: 1 if pad_type == "same" else -1] for total in totals]
    return [*sides[1], *sides[0]]


def _conv(x: Tensor, weight: Tensor, dilations: list[int], groups: int, bias: Any = None, **window: Any) -> Tensor:
    kernel = [(size - 1) * dilation + 1 for size, dilation in zip(weight.shape[2:], dilations, strict=True)]
    padded = functional.pad(x, _padding(x, kernel, **window))
    return functional.conv2d(padded, weight, bias, window["strides"], 0, dilations, groups)


def _max_pool(x: Tensor, kernel_sizes: list[int], ceil_mode: bool, **window: Any) -> Tensor:
    padded = functional.pad(x, _padding(x, kernel_sizes, **window), value=-torch.inf)
    return functional.max_pool2d(padded, kernel_sizes, window["strides"], ceil_mode=ceil_mode)


def _avg_pool(
    x: Tensor, kernel_sizes: list[int], ceil_mode: bool, exclude_padding_from_average: bool, **window: Any
) -> Tensor:
    def pool(values: Tensor) -> Tensor:
        padded = functional.pad(values, _padding(x, kernel_sizes, **window))
        return functional.avg_pool2d(padded, kernel_sizes, window["strides"], ceil_mode=ceil_mode)

    return pool(x) / pool(torch.ones_like(x)) if exclude_padding_from_average else pool(x)


def _pad(x: Tensor, pad: list[int], mode: str, constant_val: Tensor) -> Tensor:
    last_axis_first = [side for start in range(len(pad) - 2, -1, -2) for side in pad[start : start + 2]]
    return functional.pad(x, last_axis_first, mode, float(constant_val))


def _layer_norm(x: Tensor, axes: list[int], epsilon: Tensor, gamma: Any = None, beta: Any = None) -> Tensor:
    last = list(range(-len(axes), 0))
    moved = x.movedim(axes, last)
    return functional.layer_norm(moved, moved.shape[last[0] :], gamma, beta, float(epsilon)).movedim(last, axes)


def _batch_norm(x: Tensor, mean: Tensor, variance: Tensor, epsilon: Tensor, gamma: Any = None, beta: Any = None) -> Any:
    return functional.batch_norm(x, mean, variance, gamma, beta, eps=float(epsilon))


def _slice_by_index(x: Tensor, begin: list[int], end: list[int], **options: Any) -> Tensor:
    def option(name: str, axis: int) -> Any:
        return options[name][axis] if name in options else None

    def part(axis: int) -> int | slice:
        first = 0 if option("begin_mask", axis) else begin[axis]
        last = None if option("end_mask", axis) else end[axis]
        return first if option("squeeze_mask", axis) else slice(first, last, option("stride", axis))

    return x[tuple(map(part, range(x.ndim)))]


def _split(x: Tensor, axis: int, num_splits: int = 0, split_sizes: list[int] | None = None) -> tuple[Tensor, ...]:
    return tuple(torch.split(x, split_sizes or x.shape[axis] // num_splits, axis))


def _gather(x: Tensor, indices: Any, axis: int, **_: Any) -> Tensor:
    whole: list[slice | Tensor] = [slice(None)] * (axis % x.ndim)
    return x[(*whole, torch.as_tensor(indices))]


def _expand_dims(x: Tensor, axes: list[int]) -> Tensor:
    for axis in sorted(axis % (x.ndim + len(axes)) for axis in axes):
        x = x.unsqueeze(axis)
    return x


def _quantize(input: Tensor, scale: Tensor, output_dtype: str, zero_point: int = 0) -> Tensor:
    limits = torch.iinfo(getattr(torch, output_dtype))
    return (torch.round(input / scale) + zero_point).clamp(limits.min, limits.max)


def _matmul(x: Tensor, y: Tensor, transpose_x: bool, transpose_y: bool) -> Tensor:
    return (x.mT if transpose_x else x) @ (y.mT if transpose_y else y)


def _gelu(x: Tensor, mode: str) -> Tensor:
    if mode == "SIGMOID_APPROXIMATION":
        return x * torch.sigmoid(1.702 * x)
    return functional.gelu(x, approximate="none" if mode == "EXACT" else "tanh")


OPS: dict[str, Callable[..., Any]] = {
    "add": lambda x, y: x + y,
    "avg_pool": _avg_pool,
    "batch_norm": _batch_norm,
    # Every result is cast to its declared type.
    "cast": lambda x, dtype: x,
    "clip": lambda x, alpha, beta: x.clamp(alpha, beta),
    "concat": lambda values, axis, interleave: (
        torch.stack(values, axis % values[0].ndim + 1).flatten(axis % values[0].ndim, axis % values[0].ndim + 1)
        if interleave
        else torch.cat(values, axis)
    ),
    "conv": _conv,
    "dequantize": lambda input, scale, zero_point=0: (input - zero_point) * scale,
    "equal": lambda x, y: x == y,
    "expand_dims": _expand_dims,
    "gather": _gather,
    "gelu": _gelu,
    "greater": lambda x, y: x > y,
    "greater_equal": lambda x, y: x >= y,
    "identity": lambda x: x,
    "inverse": lambda x, epsilon: 1 / (x + epsilon),
    "layer_norm": _layer_norm,
    "linear": lambda x, weight, bias=None: functional.linear(x, weight, bias),
    "log": lambda x, epsilon: torch.log(x + epsilon),
    "matmul": _matmul,
    "max_pool": _max_pool,
    "mul": lambda x, y: x * y,
    "pad": _pad,
    "quantize": _quantize,
    "real_div": lambda x, y: x / y,
    "reduce_argmax": lambda x, axis, keep_dims: x.argmax(axis, keep_dims),
    "reduce_max": lambda x, keep_dims, axes: x.amax(axes, keep_dims),
    "reduce_mean": lambda x, keep_dims, axes=None: x.mean(axes, keep_dims),
    "reduce_sum": lambda x, keep_dims, axes=None: x.sum(axes, keep_dims),
    "relu": lambda x: x.relu(),
    "relu6": lambda x: x.clamp(0, 6),
    "reshape": lambda x, shape: x.reshape(shape),
    "rsqrt": lambda x, epsilon: torch.rsqrt(x + epsilon),
    "select": lambda cond, a, b: torch.where(cond, a, b),
    "sigmoid": lambda x: x.sigmoid(),
    "sigmoid_hard": lambda x, alpha, beta: (alpha * x + beta).clamp(0, 1),
    "silu": lambda x: functional.silu(x),
    "slice_by_index": _slice_by_index,
    "softmax": lambda x, axis: x.softmax(axis),
    "split": _split,
    "squeeze": lambda x, axes=None: x.squeeze() if axes is None else x.squeeze(axes),
    "stack": lambda values, axis: torch.stack(values, axis),
    "sub": lambda x, y: x - y,
    "tanh": lambda x: x.tanh(),
    "thresholded_relu": lambda x, alpha: x * (x >= alpha),
    "tile": lambda x, reps: x.repeat(reps),
    "topk": lambda x, k, axis, ascending, sort, return_indices: tuple(x.topk(k, axis, not ascending)),
    "transpose": lambda x, perm: x.permute(perm),
}
