"""The rows or the section of the print that have a word. Not finding it is never taken to mean "no"."""

import re
from collections.abc import Sequence
from dataclasses import replace

from seesay.layout import lay_out
from seesay.layout.blocks import Block
from seesay.readers.findings import Findings
from seesay.request import Request
from seesay.wording.answers.common import not_found, pattern, plain, say
from seesay.wording.answers.questions import QUESTIONS
from seesay.wording.blocks import say_blocks
from seesay.wording.compose import Answer
from seesay.wording.phrases import PHRASES, finished, joined
from seesay.wording.print import is_doubtful


def answer_find(findings: Findings, request: Request) -> Answer:
    question, lang, blocks = request.question, request.lang, lay_out(findings.lines)
    assert question
    subjects = [subject for subject in QUESTIONS.subjects if subject.names["en"] in question.subjects]
    sought = [(subject.names[lang], subject.printed, subject.section) for subject in subjects]
    sought += [(say(lang, "find_word", word=word), _word_pattern(word), False) for word in question.words]
    chosen: dict[int, bool] = {}
    missing = []
    for name, source, is_section in sought:
        hits = [at for at, block in enumerate(blocks) if pattern(source).search(plain(block.text))]
        missing += [] if hits else [name]
        for at in hits:
            chosen.setdefault(at, False)
            chosen |= dict.fromkeys(_section(blocks, at) if is_section else _setting(blocks, at), True)
    unseen = say(lang, "find_none", words=PHRASES[lang]["ask_or"].join(missing)) if missing else None
    if not chosen:
        return not_found(findings, request, unseen or "", "find_advice")
    wanted = pattern("|".join(source for _, source, _ in sought))
    texts = [_quote(blocks[at], None if chosen[at] else wanted, lang) for at in sorted(chosen)]
    count = max(1, sum(len("".join(texts[: at + 1])) <= QUESTIONS.longest_answer for at in range(len(texts))))
    said = [blocks[at] for at in sorted(chosen)[:count]]
    lines = [line for block in said for line in block.lines]
    is_unsure = any(map(is_doubtful, lines)) or any(block.doubtful for block in said)
    quoted = say(lang, "find_says", text=joined(texts[:count], lang))
    text = joined([quoted, say(lang, "print_more") if count < len(texts) else None, unseen], lang)
    return Answer("unsure" if is_unsure else "ok", text, min(line.confidence for line in lines))


def _word_pattern(word: str) -> str:
    """Singular or plural, and with or without its spaces. A question's words have no punctuation to escape."""
    if not word.isascii():
        return word.replace(" ", " ?")
    stem = re.sub("(?<=...)(ies|es|s|y|e)$", "", word)
    return r"\b" + stem.replace(" ", r"\W*") + r"(?:ies|es|s|y|e)?\b"


def _section(blocks: Sequence[Block], start: int) -> range:
    """Up to the next heading or label. A block that says more than its label, and ends, is a section by itself."""
    first, end = blocks[start], start + 1
    is_open = _is_title(first) or not plain(first.text).endswith((".", "。"))
    while is_open and end < len(blocks):
        is_first_text = end == start + 1 and _is_title(first)
        has_label = pattern(QUESTIONS.label).search(plain(blocks[end].text))
        if not is_first_text and (blocks[end].kind == "heading" or (has_label and _is_new_subject(blocks[end]))):
            break
        end += 1
    return range(start, end)


def _is_title(block: Block) -> bool:
    return block.kind == "heading" or plain(block.text).endswith((":", "】")) or len(block.text.encode()) <= 24


def _is_new_subject(block: Block) -> bool:
    """As "Warning:" is, and "Adults:" is not."""
    label = pattern(QUESTIONS.label).findall(plain(block.text))[0]
    sections = [subject for subject in QUESTIONS.subjects if subject.section]
    return not label.isascii() or any(pattern(subject.printed).search(label) for subject in sections)


def _setting(blocks: Sequence[Block], at: int) -> list[int]:
    """What a block needs around it to be understood: "Free from" over a list, or the value under a label."""
    block, around = blocks[at], []
    for before in range(at - 1, max(-1, at - 9), -1):
        text = plain(blocks[before].text)
        if pattern(QUESTIONS.list_title).search(text) or (before == at - 1 and text.endswith(":")):
            around.append(before)
            break
        if len(text) > QUESTIONS.longest_whole / 4:
            break
    is_label = plain(block.text).endswith(":") or block.kind == "heading"
    return around + ([at + 1] if is_label and at + 1 < len(blocks) else [])


def _quote(block: Block, wanted: re.Pattern[str] | None, lang: str) -> str:
    """A row has its columns' headings. A sentence is never cut, since its "no" may be far from the word."""
    text = say_blocks([replace(block, sparse=True)], lang)[0].text
    if wanted and len(text) > QUESTIONS.longest_whole and not any(map(is_doubtful, block.lines)):
        sentences = [sentence.strip() for sentence in pattern(QUESTIONS.sentence).findall(text)]
        text = joined([sentence for sentence in sentences if wanted.search(plain(sentence))], lang) or text
    return text if text.endswith((":", "：", ",", "，")) else finished(text, lang)
