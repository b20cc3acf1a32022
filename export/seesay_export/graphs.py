"""A run cut into the bundle's graphs: `encode`, `start`, and a `step` per language."""

from dataclasses import dataclass, replace
from typing import Any

import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from seesay.bundle.manifest import BEAMS, GraphSpec, TensorSpec
from seesay.photo.pixels import Preprocessing
from seesay.readers.things.thresholds import OUTPUTS
from seesay_train.model.decoder import Decoder
from seesay_train.model.encoders import Encoder
from seesay_train.model.heads import Heads
from seesay_train.model.projector import Projector
from seesay_train.runs import Run

# Tracing with one beam would fix the number of beams at one.
_TRACED_BEAMS = 3
_FURTHER_OUTPUTS = (*OUTPUTS, "turns")


@dataclass(frozen=True)
class TorchGraph:
    """A module, example inputs in order, and its outputs' names. `per_beam` tensors have a row per beam."""

    name: str
    module: nn.Module
    inputs: dict[str, Tensor]
    outputs: tuple[str, ...]
    per_beam: bool = False

    def __call__(self, *inputs: NDArray[Any]) -> list[NDArray[Any]]:
        """Run in float, as a backend would run the saved file."""
        return [result.detach().numpy() for result in self._run(*map(torch.from_numpy, inputs)).values()]

    def spec(self, file: str) -> GraphSpec:
        outputs = self._run(*self.inputs.values()).items()
        return GraphSpec(
            file,
            tuple(self._tensor_spec(name, tensor) for name, tensor in self.inputs.items()),
            tuple(self._tensor_spec(name, tensor) for name, tensor in outputs),
        )

    def with_one_row(self) -> "TorchGraph":
        return replace(self, inputs={name: rows[:1].clone() for name, rows in self.inputs.items()}, per_beam=False)

    def by_name(self, results: Tensor | tuple[Tensor, ...]) -> dict[str, Tensor]:
        """Name what the module returned."""
        return dict(zip(self.outputs, results if isinstance(results, tuple) else [results], strict=True))

    def _run(self, *inputs: Tensor) -> dict[str, Tensor]:
        with torch.no_grad():
            return self.by_name(self.module(*inputs))

    def _tensor_spec(self, name: str, tensor: Tensor) -> TensorSpec:
        rows = BEAMS if self.per_beam else len(tensor)
        return TensorSpec(name, str(tensor.dtype).removeprefix("torch."), (rows, *tensor.shape[1:]))


class _Encode(nn.Module):
    """The encoder behind its own normalisation, so that a port feeds every model plain RGB from 0 to 1."""

    def __init__(self, encoder: Encoder, channels_last: bool, heads: Heads | None, projector: Projector | None) -> None:
        super().__init__()
        self.heads, self.projector = heads, projector
        self.network, self.channels_last = encoder.network, channels_last
        shape = (3,) if channels_last else (3, 1, 1)
        self.mean = nn.Buffer(torch.tensor(encoder.preprocessing.mean, dtype=torch.float32).view(shape))
        self.std = nn.Buffer(torch.tensor(encoder.preprocessing.std, dtype=torch.float32).view(shape))

    def forward(self, pixels: Tensor) -> Tensor | tuple[Tensor, ...]:
        pixels = (pixels - self.mean) / self.std
        features: Tensor = self.network(pixels.permute(0, 3, 1, 2) if self.channels_last else pixels)
        if not (self.heads and self.projector):
            return features
        outputs = self.heads(features, self.projector)
        return features, *(outputs[name] for name in _FURTHER_OUTPUTS)


class _Start(nn.Module):
    def __init__(self, decoder: Decoder) -> None:
        super().__init__()
        self.decoder = decoder

    def forward(self, features: Tensor) -> tuple[Tensor, Tensor]:
        return self.decoder.start(features)


class _Step(nn.Module):
    def __init__(self, decoder: Decoder, lang: str) -> None:
        super().__init__()
        self.decoder = decoder
        self.lang = lang

    def forward(self, token: Tensor, memory: Tensor, hidden: Tensor) -> tuple[Tensor, Tensor]:
        return self.decoder.step(token, memory, hidden, self.lang)


def graph_input(encoder: Encoder, channels_last: bool = False) -> Preprocessing:
    """What `encode_graph` takes."""
    own = encoder.preprocessing
    return Preprocessing(own.size, layout="NHWC" if channels_last else "NCHW", jpeg_pass=own.jpeg_pass)


def encode_graph(encoder: Encoder, channels_last: bool = False, run: Run | None = None) -> TorchGraph:
    """With a `run` that knows things, the graph has its heads' outputs too."""
    pixels = torch.zeros(graph_input(encoder, channels_last).shape)
    heads, projector = (run.things.heads, run.decoder.projector) if run and run.things else (None, None)
    outputs = ("features", *(_FURTHER_OUTPUTS if heads else ()))
    return TorchGraph("encode", _Encode(encoder, channels_last, heads, projector).eval(), {"pixels": pixels}, outputs)


def start_graph(decoder: Decoder) -> TorchGraph:
    features = torch.zeros(1, *decoder.feature_shape)
    return TorchGraph("start", _Start(decoder).eval(), {"features": features}, ("memory", "hidden"))


def step_graph(decoder: Decoder, lang: str) -> TorchGraph:
    with torch.no_grad():
        memory, hidden = decoder.start(torch.zeros(_TRACED_BEAMS, *decoder.feature_shape))
    inputs = {"token": torch.zeros(_TRACED_BEAMS, dtype=torch.int32), "memory": memory, "hidden": hidden}
    return TorchGraph(f"step.{lang}", _Step(decoder, lang).eval(), inputs, ("logits", "next_hidden"), per_beam=True)
