"""Runs and checkpoints of every released format, brought to today's as they are read. No file is rewritten.

1. Only the attention design, with all its parts at the top of the decoder.
2. The photo's way into the decoder is a module, `injection`.
3. Adds heads, things and the projector, under the name `bridge`.
4. Names it `projector`, and `likeness_weight` `similarity_weight`. The shipped run `default` becomes `fast`.
"""

import re
from collections.abc import Collection, Mapping
from typing import Any

from torch import Tensor

# No name of today matches a pattern, so these apply to a file of any format.
_RENAMED = {r"\bbridge\.": "projector.", r"\.likeness_weight$": ".similarity_weight"}
_OTHER_RUNS = ("start_from", "decoder_from", "taught_by")


def upgrade_record(data: dict[str, Any], weight_names: Collection[str]) -> dict[str, Any]:
    """`data` is a run's record as JSON, and `weight_names` are those of its decoder or its checkpoint."""
    if data["format_version"] >= 4 or not isinstance(recipe := data.get("recipe"), dict):
        return data
    recipe = recipe | {setting: "fast" for setting in _OTHER_RUNS if recipe.get(setting) == "default"}
    if not any("injection.reduce." in name for name in weight_names):
        # Format 2's attention design ignored this setting.
        recipe = recipe | {"reduce_features": False}
    return data | {"recipe": recipe, "has_projector": data.get("bridged", False)}


def upgrade_decoder(weights: Mapping[str, Tensor], format_version: int) -> dict[str, Tensor]:
    if format_version == 1:
        weights = {_from_format_1(name): value for name, value in weights.items()}
    return upgrade_names(weights)


def upgrade_names(tensors: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """For the tensors of a decoder, of heads or of a checkpoint."""
    for pattern, new in _RENAMED.items():
        tensors = {re.sub(pattern, new, name): value for name, value in tensors.items()}
    return dict(tensors)


def _from_format_1(name: str) -> str:
    if name.startswith("grus."):
        return re.sub(r"^grus\.(\d+)", r"cells.\1.rnn", name)
    return name if name.startswith("words.") else f"injection.{name}"
