"""Fetching one file from the Hugging Face hub, or from the mirror in HF_ENDPOINT. The client does the retrying."""

import errno
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from huggingface_hub import hf_hub_download, hf_hub_url
from huggingface_hub.utils.tqdm import tqdm

from seesay import __version__
from seesay.errors import SeesayError, first_line
from seesay.get.blueprint import HubFile

_PROGRESS_LINES = 10


def url_of(file: HubFile) -> str:
    return hf_hub_url(file.repository, file.name, revision=file.revision, endpoint=_endpoint())


def download(file: HubFile, folder: Path, tell: Callable[[str], None]) -> None:
    """Put the file in `folder`, under its own name. It appears there only when it is whole."""
    try:
        hf_hub_download(
            file.repository,
            file.name,
            revision=file.revision,
            endpoint=_endpoint(),
            local_dir=folder,
            # The file is public, so a mirror has no need to see the user's token.
            token=False,
            library_name="seesay",
            library_version=__version__,
            tqdm_class=_progress_in_lines(file.size_bytes, tell),
        )
    except Exception as error:  # The client passes on its HTTP library's errors as well as its own.
        if isinstance(error, OSError) and error.errno == errno.ENOSPC:
            raise
        raise SeesayError(
            f"cannot download {url_of(file)}: {first_line(error.__cause__ or error).rstrip('.')}. "
            "Check the connection, and sign in to the network if it asks; then run the command again. "
            "Or fetch that file elsewhere and give --from FILE"
        ) from error


def _endpoint() -> str | None:
    """The client itself reads this only when it is imported."""
    return os.environ.get("HF_ENDPOINT", "").rstrip("/") or None


def _progress_in_lines(size_bytes: int, tell: Callable[[str], None]) -> type[tqdm]:
    """A screen reader would speak each redrawing of a bar. The client may keep two bars; the further one is told."""
    told = 0

    class Progress(tqdm):
        def __init__(self, **settings: Any) -> None:
            super().__init__(**settings | {"disable": True})  # type: ignore[no-untyped-call]

        def update(self, n: float | None = 1) -> None:
            nonlocal told
            self.n += n or 0
            if told < (reached := min(int(_PROGRESS_LINES * self.n / size_bytes), _PROGRESS_LINES)):
                told = reached
                tell(f"downloaded {100 * reached // _PROGRESS_LINES}%")

    return Progress
