"""Fitting an attention decoder to another encoder by least squares, so that it keeps what it has learned."""

import random

import torch
from torch import Tensor, nn
from torch.nn import functional

from seesay_train.data.corpus import Corpus
from seesay_train.fitting import ridge
from seesay_train.runs import Run

_MOST_PHOTOS = 1200
# One map serves every token, and the whole photo's would else be drowned by the patches.
_FIRST_TOKEN_WEIGHT = 3.0
# As shares of the inputs' mean variance. The first state has only one example a photo.
_TOKEN_RIDGE, _STATE_RIDGE = 0.02, 0.5
# A bias that puts most values where GELU passes them through.
_NEARLY_LINEAR = 1.0


@torch.no_grad()
def refitted_layers(run: Run, parent: Run, corpus: Corpus) -> dict[str, Tensor]:
    """Weights with which the corpus's features give about the memory and first state that the parent's own gave."""
    photos = random.Random(0).sample(corpus.photos, min(len(corpus.photos), _MOST_PHOTOS))
    theirs = corpus.cache.for_encoder(parent.load_encoder())
    theirs.encoder.network.to(corpus.cache.encoder.device)
    theirs.encode(photos)
    known = {name.removeprefix("injection."): value for name, value in parent.decoder.state_dict().items()}
    old, new = theirs.read(photos), corpus.cache.read(photos)
    old = functional.layer_norm(old, old.shape[2:], known["feature_norm.weight"], known["feature_norm.bias"])
    old = _on_grid(old + known["positions"], parent.record.recipe.grid, run.record.recipe.grid)
    reduce = run.decoder.get_submodule("injection.reduce")
    if run.record.recipe.reduce_features:
        _fit_reduction(reduce, old, new)
    new = reduce(new)
    new = functional.layer_norm(new, new.shape[2:])

    inputs, targets = new - new.mean(dim=0), old - old.mean(dim=0)
    for side in (inputs, targets):
        side[:, 0] *= _FIRST_TOKEN_WEIGHT
    to_old = ridge(inputs.flatten(0, 1), targets.flatten(0, 1), _TOKEN_RIDGE)
    # Each token's position takes up what the map leaves of its mean.
    offset = (old.mean(dim=0) - new.mean(dim=0) @ to_old).mean(dim=0)
    positions = ridge(to_old.T, (old.mean(dim=0) - new.mean(dim=0) @ to_old - offset).T, _TOKEN_RIDGE).T

    whole, wanted = _whole(new + positions), functional.linear(_whole(old), known["to_hidden.weight"])
    to_state = ridge(whole - whole.mean(dim=0), wanted - wanted.mean(dim=0), _STATE_RIDGE)
    layers = {
        "feature_norm.weight": torch.ones_like(positions[0]),
        "feature_norm.bias": torch.zeros_like(positions[0]),
        "positions": positions,
        "to_memory.weight": known["to_memory.weight"] @ to_old.T,
        "to_memory.bias": known["to_memory.bias"] + known["to_memory.weight"] @ offset,
        "to_hidden.weight": to_state.T,
        "to_hidden.bias": known["to_hidden.bias"] + (wanted - whole @ to_state).mean(dim=0),
    }
    layers |= {f"reduce.{name}": value for name, value in reduce.state_dict().items()}
    return {f"injection.{name}": value for name, value in layers.items()}


def _on_grid(features: Tensor, theirs: int, ours: int) -> Tensor:
    patches = torch.unflatten(features[:, 1:].transpose(1, 2), 2, (theirs, theirs))
    return torch.cat([features[:, :1], functional.adaptive_avg_pool2d(patches, ours).flatten(2).transpose(1, 2)], dim=1)


def _fit_reduction(reduce: nn.Module, old: Tensor, new: Tensor) -> None:
    """Keep those directions of the new features that tell most about the old ones."""
    [layer] = [part for part in reduce.children() if isinstance(part, nn.Linear)]
    inputs, targets = functional.layer_norm(new, new.shape[2:]).flatten(0, 1), (old - old.mean(dim=0)).flatten(0, 1)
    mean = inputs.mean(dim=0)
    to_old = ridge(inputs - mean, targets, _STATE_RIDGE)
    directions = torch.linalg.svd(((inputs - mean) @ to_old).T.cov())[0][:, : layer.out_features]
    weight = (to_old @ directions).T
    weight /= ((inputs - mean) @ weight.T).std(dim=0).sqrt()[:, None].clamp(min=1e-3)
    layer.weight[: len(weight)] = weight
    layer.bias.copy_(_NEARLY_LINEAR - layer.weight @ mean)


def _whole(features: Tensor) -> Tensor:
    return torch.cat([features[:, 0], features[:, 1:].mean(dim=1)], dim=1)
