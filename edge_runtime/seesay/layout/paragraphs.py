"""Where one paragraph ends and the next begins, and which are headings."""

from seesay.layout.blocks import Block, BlockKind, Cell
from seesay.layout.rows import Placed, shared_width
from seesay.layout.rules import LAYOUT
from seesay.layout.text import begins_item, ends_sentence, is_uncased, leads_on, runs_on

_RULES = LAYOUT.paragraphs


def find_paragraphs(lines: list[Placed], usual_height: float) -> list[Block]:
    """`lines` are in reading order."""
    paragraphs: list[list[Placed]] = []
    for item in lines:
        if paragraphs and _continues(paragraphs[-1], item):
            paragraphs[-1].append(item)
        else:
            paragraphs.append([item])
    return [Block(_kind(own, usual_height), (Cell(tuple(item.line for item in own)),)) for own in paragraphs]


def _kind(paragraph: list[Placed], usual_height: float) -> BlockKind:
    is_large = min(item.height for item in paragraph) >= _RULES.heading_size * usual_height
    return "heading" if is_large and len(paragraph) <= _RULES.heading_lines else "paragraph"


def _continues(paragraph: list[Placed], item: Placed) -> bool:
    last = paragraph[-1]
    text, following = last.line.text, item.line.text
    if not (text and following) or begins_item(following):
        return False
    low, high = sorted([last.height, item.height])
    step = item.y - last.y
    if step < low / 2:
        return True
    if shared_width(last, item) < -high:
        return False
    if leads_on(text) and not text.endswith(","):
        return step <= _RULES.wide_line_gap * high
    if high > _RULES.same_size * low:
        return False
    if runs_on(text, following) and not ends_sentence(text):
        return step <= (_RULES.wide_line_gap if following[0].islower() else _RULES.line_gap) * high
    before = last.y - paragraph[-2].y if len(paragraph) > 1 else 0.0
    if step > (_RULES.wider * before if before > low / 2 else _RULES.line_gap * high):
        return False
    return not _was_ended(paragraph, item)


def _was_ended(paragraph: list[Placed], item: Placed) -> bool:
    """Whether the last line stops where its writer ended it, and not where the margin did."""
    last, text, following = paragraph[-1], paragraph[-1].line.text, item.line.text
    right = max(other.right for other in [*paragraph, item])
    is_short = right - last.right > _RULES.short * last.height
    if ends_sentence(text):
        return is_short or (len(paragraph) > 1 and item.left - last.left > _RULES.indent * last.height)
    is_narrow = max(last.width, item.width) < _RULES.narrow * last.height
    if is_uncased(text):
        # Narrow lines with no punctuation at all are a list of notices.
        is_new = "：" in following[: _RULES.least_uncased + 1] or (is_narrow and (text + following).isalnum())
        return len(text) >= _RULES.least_uncased and (is_short or is_new)
    # Capitals throughout tell nothing, unless a label's colon or a figure shows that each line stands alone.
    is_new = following[0].isupper() and (not following.isupper() or ":" in following or text[-1].isdecimal())
    return is_new and (is_short or is_narrow)
