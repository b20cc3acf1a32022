"""A GPU for machines that have none: it computes on the CPU, but refuses to mix devices, as CUDA does.

Torch's fake tensors hold no values, and training needs them. So here a tensor is on the GPU if its storage is marked.
"""

import torch
from torch import Tensor
from torch.overrides import TorchFunctionMode
from torch.utils._pytree import tree_leaves

GPU = torch.device("cpu", 1)

# CUDA lets these take tensors of both devices.
_BETWEEN_DEVICES = {"copy_", "__set__", "_has_compatible_shallow_copy_type", "backward"}
_INDEXING = {"__getitem__", "__setitem__"}


def on_gpu(tensor):
    return hasattr(tensor.untyped_storage(), "on_gpu")


def _marked(result):
    for tensor in _tensors(result):
        tensor.untyped_storage().on_gpu = True
    return result


def _tensors(tree):
    return [leaf for leaf in tree_leaves(tree) if isinstance(leaf, Tensor)]


def _moved(tensor, to_gpu):
    if on_gpu(tensor) == to_gpu:
        return tensor
    return _marked(tensor.clone()) if to_gpu else tensor.clone()


class FakeGpu(TorchFunctionMode):
    def __torch_function__(self, func, types, args=(), kwargs=None):
        name, kwargs = getattr(func, "__name__", ""), kwargs or {}
        if func == Tensor.device.__get__:
            return GPU if on_gpu(args[0]) else func(*args)
        if name in ("to", "cpu"):
            return self._to(func, args, kwargs)
        if kwargs.get("device") is not None:
            result = func(*args, **kwargs)
            return _marked(result) if kwargs["device"] == GPU else result
        tensors = _tensors((args, kwargs))
        if name in _BETWEEN_DEVICES or not any(map(on_gpu, tensors)):
            return func(*args, **kwargs)
        if name in ("numpy", "__array__"):
            raise TypeError("can't convert a GPU's tensor to numpy")
        if name in _INDEXING and on_gpu(args[0]):
            tensors = _tensors((args[0], args[2:] if name == "__setitem__" and _tensors(args[1]) else ()))
        # A single number on the CPU may join in arithmetic, but not in a stack.
        if any(not on_gpu(tensor) and (tensor.ndim or name in ("stack", "cat")) for tensor in tensors):
            raise RuntimeError(f"{name} got tensors on both the GPU and the CPU")
        return _marked(func(*args, **kwargs))

    def _to(self, func, args, kwargs):
        targets = [each for each in (*args[1:], *kwargs.values()) if isinstance(each, str | torch.device | Tensor)]
        if func is Tensor.cpu or targets:
            to_gpu = bool(targets) and (on_gpu(targets[0]) if isinstance(targets[0], Tensor) else targets[0] == GPU)
        else:
            to_gpu = on_gpu(args[0])
        return _moved(func(*args, **kwargs), to_gpu)
