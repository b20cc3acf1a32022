"""One optimizer step at a time, on any device, with a state that can be saved and restored exactly."""

import math
import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, islice

import torch
from torch import Tensor, nn
from torch.nn import functional

from seesay_train.data.examples import Example, count_batches, make_batches, pad_tokens
from seesay_train.data.features import FeatureCache, read_pixels
from seesay_train.data.mentions import Mentions
from seesay_train.data.text import SPECIAL_TOKENS
from seesay_train.data.texts import Texts
from seesay_train.devices import ProcessGroup
from seesay_train.model.decoder import Decoder
from seesay_train.model.encoders import Encoder
from seesay_train.training.self_critical import Critic, draw_batches, policy, sample

_WARM_UP_SHARE = 0.05
_RATE_AFTER_A_SETBACK = 0.25
_MAX_GRADIENT_NORM = 1.0
# Brings the self-critical loss to about the scale of a loss per word.
_USUAL_WORDS = 10


class _Model(nn.Module):
    """All that learns. The encoder stays in eval mode: batches of like captions would skew its batch norms."""

    def __init__(self, decoder: Decoder, encoder: nn.Module | None) -> None:
        super().__init__()
        self.decoder = decoder
        self.encoder = encoder

    def forward(self, photos: Tensor, tokens: Tensor, lang: str, rows: Tensor | None = None) -> Tensor:
        logits: Tensor = self.decoder(self.features(photos), tokens, lang, rows)
        return logits

    def features(self, photos: Tensor) -> Tensor:
        """`photos` are features already, or pixels [batch, 3, size, size] to fine-tune on."""
        features: Tensor = self.encoder(photos) if self.encoder and photos.ndim == 4 else photos
        return features


class Trainer:
    """All randomness in a step comes from the seed and the step's number, so there is none to save."""

    def __init__(
        self,
        decoder: Decoder,
        encoder: Encoder,
        cache: FeatureCache,
        examples: Sequence[Example],
        processes: ProcessGroup,
        texts: Texts | None = None,
        mentions: Mentions | None = None,
        rate: float | None = None,
    ) -> None:
        self._texts, self._anchor = texts, dict[str, Tensor]()
        self.recipe = recipe = decoder.recipe
        self.steps_per_epoch = count_batches(examples, recipe.batch_size)
        self._encoder, self._cache, self._processes, self._examples = encoder, cache, processes, examples
        self._critic = (
            Critic([e for e in examples if not e.imitated], processes.device, mentions, recipe.invention_penalty)
            if recipe.self_critical_epochs
            else None
        )
        # A fixed divisor, so that a word weighs the same in a batch of short captions as in one of long ones.
        self._usual_weight = sum(e.weight * (len(e.tokens) - 1) for e in examples) / self.steps_per_epoch
        tuned = encoder.network.requires_grad_() if recipe.fine_tune_epochs else None
        self._model = _Model(decoder, tuned).to(processes.device)
        self._parallel_model = processes.wrap(self._model)
        self._dtype = processes.dtype(recipe.precision)
        self._scaler = torch.GradScaler(processes.device.type, enabled=self._dtype == torch.float16)
        groups = _groups(decoder, rate or recipe.learning_rate, recipe.weight_decay)
        self._decoder_groups = len(groups)
        groups += _groups(tuned, recipe.encoder_learning_rate, 0.0) if tuned else []
        self._optimizer = torch.optim.AdamW(groups, betas=(0.9, recipe.beta2), fused=True)

    def batches(self, epoch: int) -> list[list[Example]]:
        rng = random.Random(f"{self.recipe.seed} {epoch}")
        if self.recipe.is_self_critical(epoch):
            imitated = make_batches([e for e in self._examples if e.imitated], self.recipe.batch_size, rng)
            batches = list(islice(cycle(imitated), int(self.recipe.imitation_share * self.steps_per_epoch)))
            judged = [example for example in self._examples if not example.imitated]
            batches += draw_batches(judged, self.steps_per_epoch - len(batches), self.recipe, rng)
            return rng.sample(batches, len(batches)) if imitated else batches
        return make_batches(self._examples, self.recipe.batch_size, rng)

    def step(self, number: int, batch: list[Example], setbacks: int = 0) -> Tensor:
        """Take the run's step `number`, counted from 0, and return this process's part of the batch's loss.

        In a self-critical epoch, that is minus the samples' mean reward. Reading it waits for the GPU.
        """
        torch.manual_seed(random.Random(f"{self.recipe.seed} {number} {self._processes.rank}").getrandbits(63))
        epoch = number // self.steps_per_epoch + 1
        self._set_rates(number, self.recipe.is_self_critical(epoch), setbacks)
        # A process with no example must still take part in averaging the gradients.
        share = self._processes.share(batch) or [replace(batch[0], weight=0.0)]
        inputs = self._inputs(share, epoch)
        if self.recipe.anchor_share and self.recipe.is_self_critical(epoch) and not self._anchor:
            self._anchor = {name: value.detach().clone() for name, value in self._model.decoder.named_parameters()}
        self._model.decoder.train()
        judged = self.recipe.is_self_critical(epoch) and not batch[0].imitated
        objective = self._self_critical_loss if judged else self._likelihood_loss
        loss, reported = objective(inputs, share)
        torch.autograd.backward(self._scaler.scale(loss * self._processes.size))
        self._scaler.unscale_(self._optimizer)
        nn.utils.clip_grad_norm_(self._model.parameters(), _MAX_GRADIENT_NORM)
        self._scaler.step(self._optimizer)
        self._scaler.update()
        self._optimizer.zero_grad()
        self._model.decoder.eval()
        if self._anchor and number + 1 == self.recipe.epochs * self.steps_per_epoch:
            for name, value in self._model.decoder.named_parameters():
                value.data.lerp_(self._anchor[name].to(value.device), self.recipe.anchor_share)
        return reported

    def state(self) -> dict[str, Tensor]:
        """The weights at full precision, Adam's moments and the loss scale."""
        tensors = {f"model/{name}": value for name, value in self._model.state_dict().items()}
        tensors |= {f"anchor/{name}": value for name, value in self._anchor.items()}
        for index, moments in self._optimizer.state_dict()["state"].items():
            tensors |= {f"adam/{index}/{name}": value for name, value in moments.items()}
        for name, value in self._scaler.state_dict().items():
            tensors[f"scaler/{name}"] = torch.tensor(value, dtype=torch.float64 if type(value) is float else None)
        return tensors

    def restore(self, tensors: dict[str, Tensor]) -> None:
        def under(prefix: str) -> dict[str, Tensor]:
            return {name.removeprefix(prefix): value for name, value in tensors.items() if name.startswith(prefix)}

        self._model.load_state_dict(under("model/"))
        self._anchor = under("anchor/")
        moments = {int(index): under(f"adam/{index}/") for index in {name.split("/")[0] for name in under("adam/")}}
        self._optimizer.load_state_dict({**self._optimizer.state_dict(), "state": moments})
        if scale := under("scaler/"):
            self._scaler.load_state_dict({name: value.item() for name, value in scale.items()})

    def _inputs(self, batch: Sequence[Example], epoch: int) -> Tensor:
        photos = [example.photo for example in batch]
        if self._texts and not batch[0].has_photo:
            return self._texts.read(photos)
        return read_pixels(photos, self._encoder) if self.recipe.fine_tunes(epoch) else self._cache.read(photos)

    def _set_rates(self, number: int, self_critical: bool, setbacks: int) -> None:
        """The self-critical epochs have a schedule of their own. A linear one climbs, then falls to nothing."""
        recipe = self.recipe
        turn = max(0, recipe.epochs - recipe.self_critical_epochs) * self.steps_per_epoch
        first, last = (turn, recipe.epochs * self.steps_per_epoch) if self_critical else (0, turn)
        warm_up = math.ceil((last - first) * _WARM_UP_SHARE)
        linear = min((number - first + 1) / warm_up, (last - number) / (last - first + 1 - warm_up))
        share = {"linear": linear, "constant": 1.0, "plateau": _RATE_AFTER_A_SETBACK**setbacks}[recipe.schedule]
        for index, group in enumerate(self._optimizer.param_groups):
            own_rate = self_critical and index < self._decoder_groups
            rate = recipe.self_critical_learning_rate if own_rate else group["full_rate"]
            group["lr"] = rate * share

    def _likelihood_loss(self, photos: Tensor, batch: Sequence[Example]) -> tuple[Tensor, Tensor]:
        tokens = pad_tokens(batch).to(photos.device, non_blocking=True)
        with self._mixed_precision():
            logits = self._parallel_model(photos, tokens[:, :-1], batch[0].lang)
        loss = _weighted_cross_entropy(logits.float(), tokens, batch, self.recipe.label_smoothing) / self._usual_weight
        return loss, loss.detach()

    def _self_critical_loss(self, photos: Tensor, batch: Sequence[Example]) -> tuple[Tensor, Tensor]:
        assert self._critic
        decoder, lang, count = self._model.decoder, batch[0].lang, self.recipe.sampled_photos * self.recipe.samples
        # No dropout, so that the decoder which learns is the one that sampled. cuDNN needs the cells in train mode.
        decoder.injection.eval()
        with torch.no_grad(), self._mixed_precision():
            sentences = sample(decoder, self._model.features(photos), lang)
        attempts = self._critic.judge(batch, sentences)
        tokens = pad_tokens(attempts.examples).to(photos.device, non_blocking=True)
        rows = torch.tensor(attempts.rows).to(photos.device, non_blocking=True)
        with self._mixed_precision():
            logits = self._parallel_model(photos, tokens[:, :-1], lang, rows)
        loss = _weighted_cross_entropy(
            policy(logits.float(), self.recipe.sample_temperature), tokens, attempts.examples
        )
        return loss / (count * _USUAL_WORDS), loss.new_full((), -attempts.total_reward / count)

    def _mixed_precision(self) -> torch.autocast:
        return torch.autocast(self._processes.device.type, self._dtype, enabled=self._dtype != torch.float32)


def _weighted_cross_entropy(logits: Tensor, tokens: Tensor, batch: Sequence[Example], smoothing: float = 0.0) -> Tensor:
    """Each example's cross-entropy, summed over its words, times its weight."""
    losses = functional.cross_entropy(
        logits.flatten(0, 1),
        tokens[:, 1:].flatten(),
        ignore_index=SPECIAL_TOKENS["pad"],
        reduction="none",
        label_smoothing=smoothing,
    )
    weights = torch.tensor([example.weight for example in batch]).to(tokens.device, non_blocking=True)
    return losses.view(len(batch), -1).sum(dim=1) @ weights


def _groups(module: nn.Module, rate: float, decay: float) -> list[dict[str, object]]:
    """Only matrices decay."""
    return [
        {"params": [p for p in module.parameters() if p.ndim > 1], "full_rate": rate, "weight_decay": decay},
        {"params": [p for p in module.parameters() if p.ndim <= 1], "full_rate": rate, "weight_decay": 0.0},
    ]
