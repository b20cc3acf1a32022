"""The findings of a file's pages, gathered into one."""

from collections.abc import Sequence
from dataclasses import replace

from seesay.readers.findings import Findings, Pages


def numbered(findings: Findings, number: int, count: int) -> Findings:
    """A reader sees a page as it would any photo, so its lines are given their number here."""
    if count == 1:
        return findings
    if (printed := findings.print) and printed.lines is not None:
        lines, pending = (tuple(replace(x, page=number) for x in own) for own in (printed.lines, printed.pending))
        printed = replace(printed, lines=lines, pending=pending)
    return replace(findings, print=printed, pages=Pages(count, (number,)))


def gathered(pages: Sequence[Findings]) -> Findings:
    """The lines and codes of all, and otherwise the first page's. A code on every page is said once."""
    first = pages[0]
    if not first.pages or len(pages) == 1:
        return first
    lines = tuple(line for page in pages for line in page.lines)
    codes = tuple(dict.fromkeys(code for page in pages if page.codes for code in page.codes.found))
    return replace(
        first,
        print=first.print and replace(first.print, lines=lines),
        codes=first.codes and replace(first.codes, found=codes),
        pages=Pages(first.pages.count, tuple(number for page in pages if page.pages for number in page.pages.read)),
    )
