"""All the print of a photo or a document, with what is said before it and at each new page."""

from collections.abc import Sequence
from itertools import groupby

from seesay.layout.blocks import Block
from seesay.readers.findings import Findings
from seesay.request import Request
from seesay.wording.blocks import Passage, say_blocks
from seesay.wording.phrases import PHRASES, fill
from seesay.wording.print import print_advice
from seesay.wording.sheet import sheet_advice


def notes(texts: Sequence[str | None], page: int = 1) -> list[Passage]:
    return [Passage("note", text, page) for text in texts if text]


def quoted(blocks: Sequence[Block], lang: str) -> list[Passage]:
    return [*notes([PHRASES[lang]["print_says"]]), *say_blocks(blocks, lang)] if blocks else []


def page_count(findings: Findings, request: Request) -> list[str]:
    """A description is of the first page alone."""
    if not findings.pages:
        return []
    phrases = PHRASES[request.lang]
    count = fill(phrases["pages_count"], str(findings.pages.count))
    return [count, phrases["pages_first"]] if request.task == "describe" else [count]


def read_out(blocks: Sequence[Block], findings: Findings, request: Request, is_done: bool = True) -> list[Passage]:
    """Until it `is_done`, a page with no blocks may yet have some."""
    lang, sheet = request.lang, sheet_advice(findings, request.lang)
    advice = [sheet, *(print_advice(findings.print, lang, request.aim and not sheet) if findings.print else [])]
    if not findings.pages or request.task == "describe":
        return notes(advice) + quoted(blocks, lang)
    passages = notes([*page_count(findings, request), *advice])
    by_page = {page: list(own) for page, own in groupby(blocks, key=lambda block: block.page)}
    for page in findings.pages.read:
        own = by_page.get(page, [])
        passages += notes(
            [fill(PHRASES[lang]["page_empty" if is_done and not own else "page_number"], str(page))], page
        )
        passages += say_blocks(own, lang)
    return passages
