"""What a line's own letters tell of whether it goes on from the one before."""

import re
from collections.abc import Sequence

from seesay.layout.rules import LAYOUT

TICKED, UNTICKED = "☑☒✅🗹🗷", "☐□"
# Chinese and Japanese, with their punctuation, have no letter case and no spaces.
_UNCASED = re.compile(r"[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]")
_ITEM = re.compile(
    rf"[•·●○▪■◦*{TICKED}{UNTICKED}]|[-–] |\(?(\d{{1,2}}|[a-z])[.)] |[(（]?[\d一二三四五六七八九十]+[、）]"
)
_SENTENCE_END = re.compile(r"[.!?:。！？：][\"'”’)）]?$")
_BROKEN_WORD = re.compile(r"[^\W\d_]{2}[-‐\u00ad]$")


def is_uncased(text: str) -> bool:
    return _UNCASED.search(text) is not None


def begins_item(text: str) -> bool:
    """Whether it has a list's bullet or number, or a tick box."""
    return _ITEM.match(text) is not None


def is_marker(text: str) -> bool:
    """Whether it is nothing but what begins an item."""
    return _ITEM.fullmatch(text) is not None or _ITEM.fullmatch(f"{text} ") is not None


def has_tick_box(text: str) -> bool:
    return any(box in text for box in TICKED + UNTICKED)


def ends_sentence(text: str) -> bool:
    return _SENTENCE_END.search(text) is not None and not leads_on(text)


def leads_on(text: str) -> bool:
    """Whether its end calls for more."""
    return text.endswith((",", "，", "、")) or text.rpartition(" ")[2].lower() in LAYOUT.paragraphs.leading_words


def runs_on(text: str, following: str) -> bool:
    """Whether the letters show that one sentence spans both."""
    return not begins_item(following) and (following[:1].islower() or leads_on(text))


def run_together(texts: Sequence[str], pause: str = "; ") -> str:
    """Lines as one text. A broken word is mended. Two numbers get a `pause`, or they would sound like one."""
    whole = ""
    for text in texts:
        if _BROKEN_WORD.search(whole[-3:]) and text[:1].islower():
            whole = whole[:-1]
        elif whole.rstrip(".,")[-1:].isdecimal() and text[:1].isdecimal():
            whole += pause
        elif whole and not (is_uncased(whole[-1]) and is_uncased(text[:1])):
            whole += " "
        whole += text
    return whole
