"""Copy a run for shipping, with its large matrices in int8, which is how they all fit in one wheel.

Usage: python -m seesay_export.shipping RUN OUT
"""

import argparse
import shutil
from pathlib import Path

import torch
from torch import Tensor

from seesay.get.blueprint import STEPS
from seesay.get.int8 import LARGEST
from seesay_train.runs.files import HEADS_FILE, WEIGHTS_FILE, check_vacant, read_tensors, write_tensors

_FEWEST_VALUES = 50_000
_FINEST = 127


def copy_for_shipping(run: Path, out: Path) -> None:
    check_vacant(out)
    shutil.copytree(run, out, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.png"))
    for name in (WEIGHTS_FILE, HEADS_FILE):
        if (run / name).is_file():
            write_rounded(run / name, out / name)


def write_rounded(source: Path, out: Path) -> None:
    """The decoder's layers take the very steps that export gives them. The rest are rounded twice, so more finely."""
    stored: dict[str, Tensor] = {}
    for name, values in read_tensors(source).items():
        if values.ndim != 2 or values.numel() < _FEWEST_VALUES:
            stored[name] = values
            continue
        levels = LARGEST if name.startswith(("cells.", "words.", "injection.")) else _FINEST
        steps = (values.float().abs().amax(dim=1, keepdim=True) / levels).clamp(min=torch.finfo().tiny)
        stored |= {name: (values / steps).round().to(torch.int8), name + STEPS: steps}
    write_tensors(out, stored)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path)
    parser.add_argument("out", type=Path)
    arguments = parser.parse_args()
    copy_for_shipping(arguments.run, arguments.out)


if __name__ == "__main__":
    main()
