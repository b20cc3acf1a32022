"""Letters that pass for others, where only spelling tells: СМЕТАНА is read as CMETAHA, and a tight rn as m."""

import re
from collections.abc import Sequence
from dataclasses import replace

from seesay.readers.findings import Line
from seesay.readers.print.rules import PRINT

_RULES = PRINT.lookalikes
_ENGLISH = frozenset(_RULES.english.split())


def with_rn(text: str) -> str:
    """In a few common words, which with an m are no words."""
    for stem in _RULES.rn_stems.split():
        before, after = stem.split("rn")
        text = re.sub(rf"\b([{before[0]}{before[0].upper()}]{before[1:]})mn?(?={after})", r"\1rn", text, flags=re.A)
    return text


def without_lookalikes(lines: Sequence[Line]) -> list[Line]:
    """Among English, such a word is a name. Alone it is in doubt, and among print in another script it is unread."""
    sure = [line for line in lines if line.confidence >= PRINT.wording.sure]
    words = [word for line in sure for word in _words(line) if word.upper() in _ENGLISH or not _is_lookalike(word)]
    foreign = sum(line.cause == "script" for line in lines)
    if foreign:
        lines = [_as_foreign(line, True) if _passes_for_chinese(line) else line for line in lines]
    if len(words) > foreign:
        return list(lines)
    return [_as_foreign(line, foreign > 0) if _passes_for_latin(line) else line for line in lines]


def _words(line: Line) -> list[str]:
    return re.findall(r"[A-Za-z]{3,}", line.text)


def _is_lookalike(word: str) -> bool:
    """Small Cyrillic letters are read as capitals in the middle of a word."""
    return all(letter in _RULES.letters for letter in word) and not word[1:].islower()


def _passes_for_latin(line: Line) -> bool:
    words = _words(line)
    is_odd = all(_is_lookalike(word) and word.upper() not in _ENGLISH for word in words)
    return is_odd and len("".join(words)) >= _RULES.least_letters


def _passes_for_chinese(line: Line) -> bool:
    """Some Korean syllables are read as Chinese characters, though seldom surely. A date among them is kept."""
    is_weak = line.confidence < PRINT.wording.sure
    return is_weak and bool(re.search("[\u3040-\u9fff]", line.text)) and not re.search(r"(\d\d[./-] ?){2}\d", line.text)


def _as_foreign(line: Line, is_sure: bool) -> Line:
    if is_sure:
        return replace(line, text="", confidence=0.0, cause="script")
    return replace(line, confidence=min(line.confidence, PRINT.checks.failed), cause="script")
