"""Letters that pass for others, where only spelling tells: СМЕТАНА is read as CMETAHA, and a tight rn as m."""

import re
from collections.abc import Sequence
from dataclasses import replace

from seesay.readers.findings import Line
from seesay.readers.print.networks import TWINS, Character
from seesay.readers.print.rules import PRINT

_RULES = PRINT.lookalikes
_ENGLISH = frozenset(_RULES.english.split())
_CHINESE_PHRASE = re.compile("[\u3040-\u9fff]{3}")


def with_rn(text: str) -> str:
    """In a few common words, which with an m are no words."""
    for stem in _RULES.rn_stems.split():
        before, after = stem.split("rn")
        text = re.sub(rf"\b([{before[0]}{before[0].upper()}]{before[1:]})mn?(?={after})", r"\1rn", text, flags=re.A)
    return text


def with_letters(characters: Sequence[Character]) -> list[Character]:
    """As in "S1ip" and "0live", where the recogniser wavered between a digit and a letter."""
    text, mended = "".join(one.text for one in characters), list(characters)
    for at in (match.start() for match in re.finditer(_RULES.in_word, text)):
        if (digit := characters[at]).twin >= _RULES.least_twin:
            is_capital = digit.text == "0" and (text[at + 1].isupper() or not text[:at][-1:].isalpha())
            letter = "O" if is_capital else TWINS[digit.text]
            mended[at] = digit._replace(text=letter, chance=min(1.0, digit.chance + digit.twin))
    return mended


def without_lookalikes(lines: Sequence[Line], earlier: Sequence[Line] = ()) -> list[Line]:
    """Among English, such a word is a name. Alone it is in doubt, and among print in another script it is unread."""
    seen = [*earlier, *lines]
    sure = [line for line in seen if line.confidence >= PRINT.wording.sure]
    words = [word for line in sure for word in _words(line) if not _may_be_cyrillic(word)]
    foreign = sum(line.cause == "script" and not line.text for line in seen)
    if foreign > sum(bool(_CHINESE_PHRASE.search(line.text)) for line in sure):
        lines = [_as_foreign(line, True) if _passes_for_chinese(line, foreign) else line for line in lines]
    letters = sum(len(word) for line in seen if _passes_for_latin(line) for word in _words(line))
    if len(words) > foreign or letters < _RULES.least_letters:
        return list(lines)
    return [_as_foreign(line, foreign > 0) if _passes_for_latin(line) else line for line in lines]


def _words(line: Line) -> list[str]:
    return re.findall(r"[A-Za-z]{3,}", line.text)


def _may_be_cyrillic(word: str) -> bool:
    """Small Cyrillic letters are read as capitals in the middle of a word."""
    return all(letter in _RULES.letters for letter in word) and not word[1:].islower() and word.upper() not in _ENGLISH


def _passes_for_latin(line: Line) -> bool:
    words = _words(line)
    return bool(words) and all(map(_may_be_cyrillic, words))


def _passes_for_chinese(line: Line, foreign: int) -> bool:
    """Some Korean syllables are read as Chinese characters, though seldom surely or in a phrase. A date is kept."""
    is_weak = line.confidence < PRINT.wording.sure or (foreign > 1 and not _CHINESE_PHRASE.search(line.text))
    return is_weak and bool(re.search("[\u3040-\u9fff]", line.text)) and not re.search(r"(\d\d[./-] ?){2}\d", line.text)


def _as_foreign(line: Line, is_sure: bool) -> Line:
    if is_sure:
        return replace(line, text="", confidence=0.0, cause="script")
    return replace(line, confidence=min(line.confidence, PRINT.checks.failed), cause="script")
