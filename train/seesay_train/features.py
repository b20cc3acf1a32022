"""A frozen encoder's features, cached on disk with one small file per photo.

A file's name is the hash of the photo's bytes, and its folder's name the hash of all else that decides
the features. So nothing is served stale, a moved photo is not encoded again, and a killed job loses nothing.
"""

import hashlib
import json
import os
import uuid
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from tqdm import tqdm

from seesay.bundle import sha256_of
from seesay.errors import PhotoError, first_line
from seesay.image import LOADER_REVISION, load_pixels
from seesay_train.annotations import CaptionSet
from seesay_train.encoders import Encoder

_BATCH = 8


def default_cache_folder() -> Path:
    """$SEESAY_CACHE, or `seesay` in the user's cache folder."""
    user_cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return Path(os.environ.get("SEESAY_CACHE") or user_cache / "seesay")


class FeatureCache:
    """The features of one encoder. Call `add` for photos, then `read` for batches of them."""

    def __init__(self, encoder: Encoder, root: Path | None = None) -> None:
        identity = [encoder.weights_sha256, encoder.tokens, asdict(encoder.preprocessing), LOADER_REVISION]
        key = hashlib.sha256(json.dumps(identity, sort_keys=True).encode()).hexdigest()[:24]
        self._folder = (root or default_cache_folder()) / "features" / key
        self._encoder = encoder
        self._entries: dict[Path, Path] = {}

    def add(self, found: CaptionSet) -> CaptionSet:
        """Encode the set's photos that are not cached yet. Return the set without its unreadable photos."""
        self._folder.mkdir(parents=True, exist_ok=True)
        unreadable: dict[Path, str] = {}
        pending: dict[Path, Tensor] = {}
        for photo in tqdm(found.captions, desc=f"features of {found.name}", unit="photo", disable=None):
            try:
                entry = self._folder / f"{_digest(photo)}.f16"
                if not self._is_whole(entry):
                    pending[entry] = torch.from_numpy(load_pixels(photo, self._encoder.preprocessing))
                self._entries[photo] = entry
            except PhotoError as error:
                unreadable[photo] = str(error)
            if len(pending) == _BATCH:
                self._encode(pending)
                pending = {}
        if pending:
            self._encode(pending)
        return found.without_unreadable(unreadable)

    def read(self, photos: Sequence[Path]) -> Tensor:
        """Return float32 [photos, tokens, width]."""
        rows = np.stack([np.fromfile(self._entries[photo], "<f2") for photo in photos])
        return torch.from_numpy(rows).float().view(len(photos), self._encoder.tokens, self._encoder.width)

    def _is_whole(self, entry: Path) -> bool:
        return entry.is_file() and entry.stat().st_size == 2 * self._encoder.tokens * self._encoder.width

    def _encode(self, pixels: dict[Path, Tensor]) -> None:
        with torch.inference_mode():
            features = self._encoder.network(torch.cat(list(pixels.values())))
        for entry, row in zip(pixels, features.numpy().astype("<f2"), strict=True):
            partial = entry.with_suffix(f".{uuid.uuid4().hex}")
            row.tofile(partial)
            partial.replace(entry)


def _digest(photo: Path) -> str:
    try:
        return sha256_of(photo)[:32]
    except (OSError, ValueError) as error:
        raise PhotoError(f"{photo}: {first_line(error)}") from error
