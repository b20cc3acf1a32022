"""The part of a run that knows things: their list, and the heads that look for them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import get_args

import torch
from torch import Tensor

from seesay.files import replacing
from seesay.readers.things.catalogue import THINGS_FILE, Catalogue, Role
from seesay.readers.things.thresholds import GroundingLimits, ThingThresholds
from seesay.records import read_json, to_record, write_json
from seesay_train.model.heads import Heads
from seesay_train.recipes import Recipe
from seesay_train.runs.files import HEADS_FILE, read_tensors, write_tensors
from seesay_train.runs.migrations import upgrade_names
from seesay_train.things.catalogue import Entry

_CLOSE_UP_ABOVE = 0.5


@dataclass(frozen=True)
class KnownThings:
    entries: Sequence[Entry]
    heads: Heads

    @classmethod
    def load(cls, folder: Path, tokens: int, width: int, embedding_width: int) -> "KnownThings":
        entries = [to_record(Entry, entry) for entry in read_json(folder / THINGS_FILE)]
        heads = Heads(len(entries), tokens, width, embedding_width).eval().requires_grad_(False)
        heads.load_state_dict(upgrade_names(read_tensors(folder / HEADS_FILE)))
        return cls(entries, heads)

    def save(self, folder: Path) -> None:
        with replacing(folder / THINGS_FILE) as partial:
            write_json(partial, self.entries, compact=True)
        write_tensors(folder / HEADS_FILE, {name: value.half() for name, value in self.heads.state_dict().items()})

    @cached_property
    def catalogue(self) -> Catalogue:
        return Catalogue([entry.thing for entry in self.entries])

    def unknown(self, entries: Sequence[Entry]) -> list[Entry]:
        """Those whose looks the heads have no embedding for."""
        known = {entry.prompts for entry in self.entries}
        return [entry for entry in entries if entry.prompts not in known]

    @torch.no_grad()
    def with_list(self, entries: Sequence[Entry], embeddings: Tensor) -> "KnownThings":
        """The same heads for another list. `embeddings` are those of its `unknown` entries."""
        names, presence = self.heads.names, self.heads.presence
        row_of = {entry.prompts: row for row, entry in enumerate([*self.entries, *self.unknown(entries)])}
        rows = [row_of[entry.prompts] for entry in entries]
        keys = names.scale * (embeddings - names.text_mean)
        checks = presence.rows_for(keys)
        added = {
            "names.keys": keys,
            "names.bias": keys @ names.photo_mean,
            "presence.keys": checks[:, :-1],
            "presence.bias": checks[:, -1],
        }
        weights = self.heads.state_dict()
        heads = Heads(len(entries), *self.heads.sizes).eval().requires_grad_(False)
        heads.load_state_dict(weights | {name: torch.cat([weights[name], new])[rows] for name, new in added.items()})
        return KnownThings(entries, heads)


def thresholds_of(recipe: Recipe, languages: Sequence[str]) -> ThingThresholds:
    """A role or a language with no setting of its own takes that of `object`, or of English."""
    sure, likely = (
        {role: own.get(role, own["object"]) for role in get_args(Role)}
        for own in (recipe.sure_from, recipe.likely_from)
    )
    grounded = recipe.grounded_from
    limits = {lang: GroundingLimits(grounded.get(lang, grounded["en"]), recipe.withhold_below) for lang in languages}
    return ThingThresholds(
        THINGS_FILE, sure, likely, recipe.present_from, _CLOSE_UP_ABOVE, recipe.grounding_weight, limits
    )
