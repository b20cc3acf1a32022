"""What is said of a page's blocks, as passages that a listener can move between."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

from seesay.languages import LANGUAGES
from seesay.layout.blocks import Block, BlockKind, Cell
from seesay.layout.text import TICKED, UNTICKED, run_together
from seesay.readers.findings import Line
from seesay.wording.phrases import PHRASES, fill, finished
from seesay.wording.print import say_line, unread_phrase

_PUNCTUATION = tuple(".,;:!?…。，、；：！？")
_BOX = re.compile(f"([{TICKED}{UNTICKED}])")
# The dots or the rule that lead the eye from a label to its value.
_LEADER = re.compile(r"(?<=\S)(?: ?[._…]){4,} (?=[^\s._…])")
# A longer passage has a line of the output to itself, as every row has.
_LONG = 80


@dataclass(frozen=True)
class Passage:
    """A block as it is said, or a "note" in seesay's own words. `pause` is what stands between it and the next.

    A row's `cells` are its columns as printed. It is a `header` if it names the columns of the rows after it.
    """

    kind: BlockKind | Literal["note"]
    text: str
    page: int = 1
    cells: tuple[str, ...] = ()
    header: bool = False
    pause: str = ""


def say_blocks(blocks: Sequence[Block], lang: str) -> list[Passage]:
    """Each kind of gap is told of in full once on a page, and after that in a word."""
    told: dict[int, set[bool]] = {}
    return [_say_block(block, lang, told.setdefault(block.page, set())) for block in blocks]


def _say_block(block: Block, lang: str, told: set[bool]) -> Passage:
    phrases = PHRASES[lang]
    if block.kind == "unread":
        return Passage("unread", _say_gap(block.lines, lang, told), block.page)
    cells = tuple(_say_cell(cell, lang, told) for cell in block.cells)
    if block.kind != "row":
        return Passage(block.kind, cells[0], block.page)
    said = list(cells)
    if block.sparse:
        said[1:] = [_headed(cell, text, lang, told) for cell, text in zip(block.cells[1:], cells[1:], strict=True)]
    text = _listed(said, phrases["row_pause"])
    if block.doubtful:
        text, cells = (
            fill(phrases["row_doubtful"], text),
            (*cells[:-1], fill(phrases["row_doubtful"], cells[-1]).strip()),
        )
    return Passage("row", text, block.page, cells, block.is_header)


def _headed(cell: Cell, text: str, lang: str, told: set[bool]) -> str:
    if not (text and cell.heading):
        return text
    return _say_cell(cell.heading, lang, told) + PHRASES[lang]["row_heading_pause"] + text


def _say_gap(lines: Sequence[Line], lang: str, told: set[bool]) -> str:
    """`told` has whether each gap so far was in another script."""
    key = unread_phrase(lines)
    is_new = (is_script := key == "print_script") not in told
    told.add(is_script)
    return PHRASES[lang][key if is_new else "print_unread_again"]


def _say_cell(cell: Cell, lang: str, told: set[bool]) -> str:
    texts = []
    for is_read, run in groupby(cell.lines, key=lambda line: bool(line.text)):
        lines = list(run)
        texts += [say_line(line, lang) for line in lines] if is_read else [_say_gap(lines, lang, told)]
    text = run_together(texts, PHRASES[lang]["print_pause"])
    return _with_ticks(_LEADER.sub(PHRASES[lang]["row_pause"], text), lang)


def _with_ticks(text: str, lang: str) -> str:
    """A box is said after its label, on whichever side it stands: "Peanuts: ticked"."""
    phrases, parts = PHRASES[lang], [part.strip() for part in _BOX.split(text)]
    if len(parts) == 1:
        return text
    labels, states = parts[::2], [phrases["box_ticked" if box in TICKED else "box_unticked"] for box in parts[1::2]]
    lead = [labels.pop(0) if labels[-1] else labels.pop()]
    said = [
        label.rstrip(":：") + phrases["row_heading_pause"] + state if label else state
        for label, state in zip(labels, states, strict=True)
    ]
    return _listed(lead + said, phrases["print_pause"])


def _listed(texts: Sequence[str], pause: str) -> str:
    whole = ""
    for text in filter(None, texts):
        whole += text if not whole else (" " if whole.endswith(_PUNCTUATION) else pause) + text
    return whole


def with_pauses(passages: Sequence[Passage], lang: str) -> tuple[Passage, ...]:
    """Their texts and pauses, one after another, are then the whole answer."""
    followers: list[Passage | None] = [*passages[1:], None]
    return tuple(replace(one, pause=_pause(one, after, lang)) for one, after in zip(passages, followers, strict=False))


def _pause(passage: Passage, following: Passage | None, lang: str) -> str:
    mark = "" if passage.text.endswith(_PUNCTUATION) or passage.kind == "note" else PHRASES[lang]["print_pause"].strip()
    if passage.kind != "note" and (following is None or following.kind == "note"):
        mark = finished(passage.text, lang)[len(passage.text) :]
    if following is None:
        return mark
    is_apart = passage.page != following.page or any(map(_has_own_line, (passage, following)))
    return mark + ("\n" if is_apart else LANGUAGES[lang].space)


def _has_own_line(passage: Passage) -> bool:
    return passage.kind == "row" or (passage.kind != "note" and len(passage.text) > _LONG)


def spoken(passages: Sequence[Passage]) -> str:
    return "".join(passage.text + passage.pause for passage in passages)
