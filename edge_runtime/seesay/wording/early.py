"""What can be said of a document while the rest is still being read."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import takewhile

from seesay.layout import lay_out
from seesay.layout.blocks import Block
from seesay.photo.rules import DOCUMENTS
from seesay.readers.findings import Findings, Print
from seesay.request import Request
from seesay.wording.blocks import Passage, with_pauses
from seesay.wording.compose import Answer
from seesay.wording.reading import read_out

OnPassages = Callable[[Sequence[Passage]], None]


class EarlyPassages:
    """Gives `listener` each passage of a reading once, as soon as it is settled."""

    def __init__(self, request: Request, listener: OnPassages | None) -> None:
        self._request, self._listener = request, listener
        self._given: Counter[tuple[int, str]] = Counter()
        self._lines = 0

    def hear(self, findings: Findings) -> None:
        """`findings` are those of one page so far."""
        printed = findings.print
        if not (self._listener and printed and printed.lines is not None):
            return
        if not printed.pending:
            self._lines = 0
            if findings.pages:
                self._give(read_out(lay_out(printed.lines), findings, self._request))
        elif len(printed.lines) >= DOCUMENTS.early_growth * self._lines:
            # Advice on aiming goes by the boxes, read or not.
            whole = replace(findings, print=replace(printed, lines=printed.lines + printed.pending, pending=()))
            settled = _settled(printed)
            self._give(read_out(settled, whole, self._request, is_done=False))
            # Layout is slow on a long page, so it is done ever less often once there is something to listen to.
            self._lines = len(printed.lines) if settled else 0

    def finish(self, answer: Answer) -> None:
        self._give(answer.passages or [Passage("note", answer.text)])

    def _give(self, passages: Sequence[Passage]) -> None:
        new, counts = [], Counter[tuple[int, str]]()
        for passage in passages:
            counts[key := (passage.page, passage.text)] += 1
            if counts[key] > self._given[key]:
                self._given[key] += 1
                new.append(passage)
        if new and self._listener:
            self._listener(with_pauses(new, self._request.lang))


def _settled(printed: Print) -> list[Block]:
    """Not the last block before the unread lines, which may go on, nor a table there, whose later rows bear on it."""
    pending = set(printed.pending)
    blocks = lay_out((printed.lines or ()) + printed.pending)
    done = list(takewhile(lambda block: pending.isdisjoint(block.lines), blocks))[:-1]
    while done and done[-1].kind in ("row", "unread"):
        done.pop()
    return done
