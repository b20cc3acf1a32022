"""What sort of thing a photo is of, and whether its print bears out the guess at it."""

import re
from dataclasses import dataclass, replace

from seesay.readers.findings import Findings, Name, Things
from seesay.records import load_rules
from seesay.wording.print import is_doubtful, largest_words

# Looks alone suggest these too easily.
KNOWN_BY_LABEL = ("contents", "medicine")


@dataclass(frozen=True)
class DescriptionRules:
    """Things are listed by their English names. In the first two lists, each stands for its narrower kinds too."""

    # Their colour is said.
    worn: tuple[str, ...]
    # Their largest words are said.
    packets: tuple[str, ...]
    # They show a scene that is not there: covers and screens.
    pictures: tuple[str, ...]
    # A true sentence often names one of these twice.
    repeated: tuple[str, ...]
    # The least confidence of a guess that has no sure kind behind it, and of one that print can't overrule.
    lone_guess_from: float
    beyond_doubt: float
    # The least confidence of a sentence about a photo with no likely subject. Chinese confidences run lower.
    no_subject_from: dict[str, float]
    # The least confidence of an unhedged name that the decoder's sentence does not have too.
    alone_from: float
    # Patterns. One finds, in any line, that this is medicine; the others find what the largest words call the contents.
    medicine: str
    contents: dict[str, str]
    # By language, each pattern in a sentence and what takes its place.
    mends: dict[str, dict[str, str]]


RULES = load_rules("description", DescriptionRules)


def is_among(things: Things, keys: tuple[str, ...]) -> bool:
    return any(name.key in keys for name in things.lineage)


def is_guess(things: Things) -> bool:
    """Whether print could overrule the subject's name."""
    if not things.lineage:
        return False
    subject = things.lineage[0]
    is_open = subject.confidence < RULES.beyond_doubt and not is_among(things, RULES.packets)
    return is_open or subject.role in KNOWN_BY_LABEL


def checked_by_print(things: Things, findings: Findings) -> Things:
    """If the print names contents and the guess is none of them, no more is kept than the kind of packet."""
    if not (is_guess(things) and findings.print and findings.print.coarse_cover):
        return things
    largest = " ".join(line.text for line in largest_words(findings.lines, findings.print.size)).lower()
    printed = [key for key, pattern in RULES.contents.items() if re.search(pattern, largest, re.ASCII)]
    sure_lines = [line.text.lower() for line in findings.lines if not is_doubtful(line)]
    is_medicine = any(re.search(RULES.medicine, text, re.ASCII) for text in sure_lines)
    if not (printed or is_medicine) or _is_borne_out(things.lineage[0], largest, printed, is_medicine):
        return things
    return replace(things, lineage=tuple(name for name in things.lineage if name.key in RULES.packets))


def _is_borne_out(guess: Name, largest: str, printed: list[str], is_medicine: bool) -> bool:
    if is_medicine:
        return guess.role == "medicine"
    # "Coffee" bears out a cup of coffee, but "milk" does not bear out soy milk.
    return guess.key in printed or guess.name.lower() in largest or guess.key.rpartition(" of ")[2] in printed
