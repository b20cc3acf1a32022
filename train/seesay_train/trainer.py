"""One optimizer step at a time, on any device, with a state that can be saved and restored exactly."""

import math
import random
from collections.abc import Sequence
from dataclasses import replace

import torch
from torch import Tensor, nn
from torch.nn import functional

from seesay_train.decoder import Decoder
from seesay_train.devices import Team
from seesay_train.encoders import Encoder
from seesay_train.examples import Example, count_batches, pad_tokens
from seesay_train.features import FeatureCache, read_pixels
from seesay_train.text import SPECIAL_TOKENS

_WARM_UP_SHARE = 0.05
_MAX_GRADIENT_NORM = 1.0


class _Model(nn.Module):
    """All that learns. The encoder stays in eval mode: batches of like captions would skew its batch norms."""

    def __init__(self, decoder: Decoder, encoder: nn.Module | None) -> None:
        super().__init__()
        self.decoder = decoder
        self.encoder = encoder

    def forward(self, photos: Tensor, tokens: Tensor, lang: str) -> Tensor:
        """`photos` are features [batch, tokens, width], or pixels [batch, 3, size, size] to fine-tune on."""
        features = self.encoder(photos) if self.encoder and photos.ndim == 4 else photos
        logits: Tensor = self.decoder(features, tokens, lang)
        return logits


class Trainer:
    """All randomness in a step comes from the seed and the step's number, so there is none to save."""

    def __init__(
        self, decoder: Decoder, encoder: Encoder, cache: FeatureCache, examples: Sequence[Example], team: Team
    ) -> None:
        self.recipe = recipe = decoder.recipe
        self.steps_per_epoch = count_batches(examples, recipe.batch_size)
        self._encoder, self._cache, self._team = encoder, cache, team
        # A fixed divisor, so that a word weighs the same in a batch of short captions as in one of long ones.
        self._usual_weight = sum(e.weight * (len(e.tokens) - 1) for e in examples) / self.steps_per_epoch
        tuned = encoder.network.requires_grad_() if recipe.fine_tune_epochs else None
        self._model = _Model(decoder, tuned).to(team.device)
        self._team_model = team.wrap(self._model)
        self._dtype = team.dtype(recipe.precision)
        self._scaler = torch.GradScaler(team.device.type, enabled=self._dtype == torch.float16)
        groups = _groups(decoder, recipe.learning_rate, recipe.weight_decay)
        groups += _groups(tuned, recipe.encoder_learning_rate, 0.0) if tuned else []
        self._optimizer = torch.optim.AdamW(groups, betas=(0.9, recipe.beta2), fused=True)

    def step(self, number: int, batch: list[Example]) -> float:
        """Take the run's step `number`, counted from 0, and return this process's part of the batch's loss."""
        torch.manual_seed(random.Random(f"{self.recipe.seed} {number} {self._team.rank}").getrandbits(63))
        for group in self._optimizer.param_groups:
            group["lr"] = group["full_rate"] * self._share_of_full_rate(number)
        # A process with no example must still take part in averaging the gradients.
        share = self._team.share(batch) or [replace(batch[0], weight=0.0)]
        self._model.decoder.train()
        loss = self._loss(share, self.recipe.fine_tunes(number // self.steps_per_epoch + 1))
        torch.autograd.backward(self._scaler.scale(loss * self._team.size))
        self._scaler.unscale_(self._optimizer)
        nn.utils.clip_grad_norm_(self._model.parameters(), _MAX_GRADIENT_NORM)
        self._scaler.step(self._optimizer)
        self._scaler.update()
        self._optimizer.zero_grad()
        self._model.decoder.eval()
        return loss.item()

    def state(self) -> dict[str, Tensor]:
        """The weights at full precision, Adam's moments and the loss scale."""
        tensors = {f"model/{name}": value for name, value in self._model.state_dict().items()}
        for index, moments in self._optimizer.state_dict()["state"].items():
            tensors |= {f"adam/{index}/{name}": value for name, value in moments.items()}
        for name, value in self._scaler.state_dict().items():
            tensors[f"scaler/{name}"] = torch.tensor(value, dtype=torch.float64 if type(value) is float else None)
        return tensors

    def restore(self, tensors: dict[str, Tensor]) -> None:
        def under(prefix: str) -> dict[str, Tensor]:
            return {name.removeprefix(prefix): value for name, value in tensors.items() if name.startswith(prefix)}

        self._model.load_state_dict(under("model/"))
        moments = {int(index): under(f"adam/{index}/") for index in {name.split("/")[0] for name in under("adam/")}}
        self._optimizer.load_state_dict({**self._optimizer.state_dict(), "state": moments})
        if scale := under("scaler/"):
            self._scaler.load_state_dict({name: value.item() for name, value in scale.items()})

    def _share_of_full_rate(self, number: int) -> float:
        """The linear schedule climbs in a line, then falls in a line to nothing."""
        if self.recipe.schedule == "constant":
            return 1.0
        steps = self.recipe.epochs * self.steps_per_epoch
        warm_up = math.ceil(steps * _WARM_UP_SHARE)
        return min((number + 1) / warm_up, (steps - number) / (steps + 1 - warm_up))

    def _loss(self, batch: Sequence[Example], fine_tune: bool) -> Tensor:
        device, photos = self._team.device, [example.photo for example in batch]
        inputs = read_pixels(photos, self._encoder) if fine_tune else self._cache.read(photos)
        tokens = pad_tokens(batch).to(device)
        with torch.autocast(device.type, self._dtype, enabled=self._dtype != torch.float32):
            logits = self._team_model(inputs.to(device), tokens[:, :-1], batch[0].lang)
        losses = functional.cross_entropy(
            logits.flatten(0, 1).float(),
            tokens[:, 1:].flatten(),
            ignore_index=SPECIAL_TOKENS["pad"],
            reduction="none",
            label_smoothing=self.recipe.label_smoothing,
        )
        weights = torch.tensor([example.weight for example in batch], device=device)
        return losses.view(len(batch), -1).sum(dim=1) @ weights / self._usual_weight


def _groups(module: nn.Module, rate: float, decay: float) -> list[dict[str, object]]:
    """Only matrices decay."""
    return [
        {"params": [p for p in module.parameters() if p.ndim > 1], "full_rate": rate, "weight_decay": decay},
        {"params": [p for p in module.parameters() if p.ndim <= 1], "full_rate": rate, "weight_decay": 0.0},
    ]
