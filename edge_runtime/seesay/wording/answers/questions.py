"""What a question asks, by the patterns of rules/questions.json."""

import re
from dataclasses import dataclass

from seesay.errors import SeesayError
from seesay.records import load_rules
from seesay.request import Question, Topic
from seesay.wording.answers.common import pattern, plain


@dataclass(frozen=True)
class Route:
    """A question that `pattern` fits has this topic, or is turned away if there is none.

    A route of `find` seeks the subject that it is `about`, or else those that are asked for; one that needs a `known`
    subject is passed over if there is none. If it `catches` words, its pattern's groups are sought too.
    """

    topic: Topic | None
    pattern: str
    about: str | None = None
    known: bool = False
    catches: bool = False


@dataclass(frozen=True)
class Subject:
    """Something that people look for, as it is `asked` and as it is `printed`. A `section` runs on past its row."""

    names: dict[str, str]
    asked: str
    printed: str
    section: bool = False


@dataclass(frozen=True)
class QuestionRules:
    longest: int
    courtesies: str
    routes: tuple[Route, ...]  # The first that fits is taken.
    fillers: str  # These are dropped from the words to find, and `alternatives` part them.
    alternatives: str
    asked_as: str  # A word to find names a subject if it would when asked for so.
    subjects: tuple[Subject, ...]
    label: str  # Print that begins so starts a new section.
    list_title: str  # This changes the meaning of the short blocks under it.
    sentence: str
    longest_whole: int  # Of a longer paragraph, in characters, only the sentences with the word are said.
    longest_answer: int


QUESTIONS = load_rules("questions", QuestionRules)


def understand(question: str) -> Question:
    """Raises SeesayError if it is too long to be one."""
    if len(question) > QUESTIONS.longest:
        raise SeesayError.of("question_too_long", limit=QUESTIONS.longest)
    text = _bare(question)
    caught = {word: QUESTIONS.asked_as.replace("{}", word) for word in _caught(text)}
    subjects = _subjects_in(" ".join([text, *caught.values()]))
    words = tuple(word for word, asked in caught.items() if not _subjects_in(asked))
    for route in QUESTIONS.routes:
        match = pattern(route.pattern).search(text)
        if not match or (route.known and not subjects):
            continue
        if route.topic != "find":
            return Question(route.topic, route.about)
        known = (route.about,) if route.about else subjects
        if known or words:
            return Question("find", subjects=known, words=words)
    return Question(None)


def _bare(question: str) -> str:
    """As it would be dictated: in lower case, with no punctuation, and with no greeting."""
    text = " ".join(re.sub(r"[\W_]", " ", re.sub("['’]", "", plain(question).lower())).split())
    return " ".join(pattern(QUESTIONS.courtesies).sub(" ", text).split())


def _caught(text: str) -> list[str]:
    """The words to find, as "nuts" and "sesame" in "does it contain nuts or sesame"."""
    matches = (pattern(route.pattern).search(text) for route in QUESTIONS.routes if route.catches)
    caught = next(("".join(match.groups("")) for match in matches if match), "")
    parts = pattern(QUESTIONS.alternatives).split(pattern(QUESTIONS.fillers).sub(" ", caught))
    return [" ".join(part.split()) for part in parts if part.strip()]


def _subjects_in(text: str) -> tuple[str, ...]:
    return tuple(subject.names["en"] for subject in QUESTIONS.subjects if pattern(subject.asked).search(text))
