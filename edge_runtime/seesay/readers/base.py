"""What every reader is, and what it is given."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from time import perf_counter

from seesay.model import Encoding, Model
from seesay.photo.loading import DecodedPhoto
from seesay.readers.findings import Findings
from seesay.request import Request


@dataclass
class Context:
    """One photo, what is asked of it, and the `findings` so far."""

    photo: DecodedPhoto
    request: Request
    model: Model
    findings: Findings = field(default_factory=Findings)
    encode_seconds: float = 0.0
    _encoding: Encoding | None = None

    @property
    def encoding(self) -> Encoding:
        """One pass of the encoder serves every reader, and is made only if one asks."""
        if self._encoding is None:
            began = perf_counter()
            self._encoding = self.model.encode_photo(self.photo)
            self.encode_seconds = perf_counter() - began
        return self._encoding

    @property
    def is_thorough(self) -> bool:
        """Whether all print and codes are wanted, and not only those that stand out."""
        scene = self.findings.scene
        return self.request.read == "always" or bool(scene and scene.is_page)


class Reader(ABC):
    """One object serves every photo, from any thread. It loads what it needs when it is first used."""

    def __init__(self, threads: int | None = None) -> None:
        self.threads = threads

    def is_wanted(self, request: Request) -> bool:
        return request.task == "describe"

    def variant(self, request: Request) -> str:
        """What its finding depends on in a question, besides the photo. One of the same variant is not read again."""
        return ""

    @abstractmethod
    def read(self, context: Context) -> Iterator[object]:
        """Yield plain data, at least once. A slow reader yields a quick finding first, and then each better one."""
