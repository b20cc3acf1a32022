"""What a caller wants to know of a photo. It decides which readers run, and how their findings are worded."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Literal

# "scan" looks for codes alone, and "look" runs no network.
Task = Literal["describe", "read", "scan", "look"]
Topic = Literal["what", "read", "date", "total", "display", "find", "colour", "light", "code"]
ReadMode = Literal["auto", "always", "never"]

_TASKS: dict[Topic | None, Task] = {"what": "describe", "code": "scan", "colour": "look", "light": "look", None: "look"}


@dataclass(frozen=True)
class Question:
    """One with no `topic` is turned away. It may be `about` "safety", a "screen", or the day a thing was "made".

    `subjects` of rules/questions.json, by their English names, and other `words` are what "find" looks for.
    """

    topic: Topic | None
    about: str | None = None
    subjects: tuple[str, ...] = ()
    words: tuple[str, ...] = ()

    @property
    def task(self) -> Task:
        return _TASKS.get(self.topic, "read")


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
    pages: Container[int] | None = None
    question: Question | None = None
    remember: bool = False

    @property
    def uses_memory(self) -> bool:
        """A description's findings serve a later question only if they were sought as a question's would be."""
        return bool(self.question) or (self.remember and self.beam is None and self.read != "auto")

    @property
    def topic(self) -> Topic | None:
        return self.question.topic if self.question else None

    @property
    def wants_codes(self) -> bool:
        return self.read in ("auto", "always")

    @property
    def wants_print(self) -> bool:
        return self.wants_codes and self.task != "scan"
