"""Where training runs: this process's CPU or GPU, alone or among the processes that torchrun started."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import TypeVar

import torch
from torch import distributed, nn

Item = TypeVar("Item")

# One process may wait for another through all of feature caching.
_LONGEST_WAIT = timedelta(hours=24)
_DTYPES = {"fp32": torch.float32, "bf16": torch.bfloat16, "fp16": torch.float16}


@dataclass(frozen=True)
class ProcessGroup:
    """This process among all that train one run. The `local_` fields count within its machine."""

    device: torch.device
    rank: int = 0
    size: int = 1
    local_rank: int = 0
    local_size: int = 1

    @property
    def leads(self) -> bool:
        """Only the leader writes and talks."""
        return self.rank == 0

    def share(self, items: Sequence[Item]) -> Sequence[Item]:
        return items[self.rank :: self.size]

    def gather(self, item: Item) -> list[Item]:
        """Wait for every process, and return what each gave."""
        items = [item] * self.size
        if self.size > 1:
            distributed.all_gather_object(items, item)
        return items

    def wait(self) -> None:
        self.gather(None)

    def wrap(self, model: nn.Module) -> nn.Module:
        """The model with its gradients averaged over the processes."""
        if self.size == 1:
            return model
        # A batch uses one language's words, and the encoder only while it is fine-tuned.
        return nn.parallel.DistributedDataParallel(model, find_unused_parameters=True)

    def dtype(self, precision: str) -> torch.dtype:
        """`auto` is mixed precision on a GPU: bf16 where the card has it, else fp16."""
        if precision != "auto":
            return _DTYPES[precision]
        if self.device.type != "cuda":
            return torch.float32
        return torch.bfloat16 if torch.cuda.is_bf16_supported(including_emulation=False) else torch.float16


def best_device(index: int = 0) -> torch.device:
    if not torch.cuda.is_available():
        return torch.device("cpu")
    # TF32 is several times faster, and as fine as the float16 in which features and weights are kept.
    torch.set_float32_matmul_precision("high")
    return torch.device("cuda", index)


@contextmanager
def join_process_group() -> Iterator[ProcessGroup]:
    """Join the processes that torchrun's variables name, if there are any."""
    size, local_rank = int(os.environ.get("WORLD_SIZE", 1)), int(os.environ.get("LOCAL_RANK", 0))
    device = best_device(local_rank)
    if device.type == "cuda":
        torch.cuda.set_device(device)
    if size == 1:
        yield ProcessGroup(device)
        return
    distributed.init_process_group("nccl" if device.type == "cuda" else "gloo", timeout=_LONGEST_WAIT)
    try:
        yield ProcessGroup(device, distributed.get_rank(), size, local_rank, int(os.environ.get("LOCAL_WORLD_SIZE", 1)))
    finally:
        distributed.destroy_process_group()
