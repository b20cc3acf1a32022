"""What a caller wants to know of a photo. It decides which readers run, and how their findings are worded."""

from dataclasses import dataclass
from typing import Literal

# "scan" looks for codes alone.
Task = Literal["describe", "read", "scan"]
ReadMode = Literal["auto", "always", "never"]


@dataclass(frozen=True)
class Request:
    """`read` is how much print a description takes in. It is "missing" if "auto" needs an extra that is absent."""

    task: Task = "describe"
    lang: str = "en"
    read: ReadMode | Literal["missing"] = "auto"
    beam: int | None = None
    gendered: bool = False
    aim: bool = False
    passwords: bool = False

    @property
    def wants_codes(self) -> bool:
        return self.read in ("auto", "always")

    @property
    def wants_print(self) -> bool:
        return self.wants_codes and self.task != "scan"
