"""Train the display network and write it as ONNX. It needs Debian's fonts-dseg, fonts-dejavu and fonts-liberation."""

import argparse
from pathlib import Path

import torch
from tqdm import tqdm

from seesay.files import replacing
from seesay_train.display.drawing import HEIGHT, WIDTH
from seesay_train.display.fitting import fit
from seesay_train.display.network import DisplayNetwork, WithProbabilities


def export(network: DisplayNetwork, out: Path) -> None:
    """For strips of any width."""
    with replacing(out) as fresh:
        torch.onnx.export(
            WithProbabilities(network).eval(),
            (torch.zeros(1, 1, HEIGHT, WIDTH),),
            fresh,
            input_names=["x"],
            output_names=["columns"],
            dynamic_axes={"x": {3: "width"}, "columns": {0: "columns"}},
            opset_version=17,
            dynamo=False,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="the file to write; seesay reads models/display.onnx in its package")
    parser.add_argument("--steps", type=int, default=4200)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    torch.manual_seed(arguments.seed)
    torch.set_flush_denormal(True)
    network = DisplayNetwork().to(memory_format=torch.channels_last)
    progress = tqdm(fit(network, arguments.steps, arguments.seed), total=arguments.steps)
    for loss in progress:
        progress.set_postfix(loss=loss, refresh=False)
    export(network, arguments.out)


if __name__ == "__main__":
    main()
