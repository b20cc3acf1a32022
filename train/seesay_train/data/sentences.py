"""Sentences with no photos, from which a decoder learns a field's words. docs/things.md describes the files."""

import json
import logging
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from seesay.errors import SeesayError, first_line
from seesay_train.data.caption_files.text_files import read_lines
from seesay_train.data.cleaning import clean
from seesay_train.data.other_languages import describe, in_other_languages
from seesay_train.data.text import language_of

log = logging.getLogger(__name__)

# Some 300,000 sentences, which take a minute to clean.
MAX_BYTES = 20_000_000
# SigLIP's text tower reads 64 tokens.
MAX_CHARACTERS = 1000
_CHINESE_AFTER_A_COMMA = re.compile(r'[,;]\s*"?[\u3400-\u9fff][^a-z]*$')
_HEADER_WORDS = {"en", "zh", "english", "chinese", "sentence", "sentences", "caption", "captions", "英文", "中文"}


@dataclass(frozen=True)
class SentenceGroup:
    """Sentences about one unseen photo, by language. There is always an English one, since the text tower needs it."""

    sentences: dict[str, tuple[str, ...]]


def read_sentences(path: Path) -> list[SentenceGroup]:
    """Read and clean a text file, or JSON lines. Raises SeesayError, which names the line at fault."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise ValueError(f"it is larger than the limit of {MAX_BYTES // 10**6} MB for a file of sentences")
        written = list(_written_groups(read_lines(path), path.suffix.lower() in (".json", ".jsonl")))
    except (OSError, ValueError) as error:
        raise SeesayError(f"{path}: {first_line(error)}") from error
    texts = [text for sentences in written for text in sentences]
    if others := in_other_languages([text for text in texts if language_of(text) == "en"]):
        log.warning("%s: %s", path, describe(texts, others))
        written = [[text for text in sentences if text not in others] for sentences in written]
    fates: Counter[str] = Counter()
    groups = [group for sentences in written if (group := _cleaned(sentences, fates))]
    if not groups:
        raise SeesayError(f"{path}: it has no sentence that describes a photo")
    log.info(
        "%s: %d sentences; shortened %d and dropped %d, as filler or as print that a model can't read",
        *(path, fates.total(), fates["changed"], fates["dropped"]),
    )
    return groups


def _written_groups(lines: list[str], is_json: bool) -> Iterator[list[str]]:
    for number, line in enumerate(lines, 1):
        if not line.strip() or line.startswith("#"):
            continue
        cells = _json_sentences(line, number) if is_json or line.startswith('{"') else map(_unquoted, line.split("\t"))
        sentences = [text for text in cells if any(map(str.isalpha, text)) and text.lower() not in _HEADER_WORDS]
        if any(len(sentence) > MAX_CHARACTERS for sentence in sentences):
            raise ValueError(f"line {number} has a sentence of over {MAX_CHARACTERS} characters; give each a line")
        if sentences and "en" not in map(language_of, sentences):
            raise ValueError(f"line {number} has no English sentence; write the English, a tab, then the Chinese")
        if any(language_of(text) == "en" and _CHINESE_AFTER_A_COMMA.search(text) for text in sentences):
            raise ValueError(f"line {number} has a comma or a semicolon before its Chinese; put a tab there")
        yield sentences


def _json_sentences(line: str, number: int) -> list[str]:
    try:
        sentences = json.loads(line)["captions"]
    except (ValueError, KeyError, TypeError, RecursionError):
        sentences = None
    if not isinstance(sentences, list) or not all(isinstance(sentence, str) for sentence in sentences):
        raise ValueError(f'line {number} is not of the form {{"captions": ["A sentence.", "Another."]}}')
    return sentences


def _unquoted(cell: str) -> str:
    """A spreadsheet puts quotes around a cell that holds a comma or a quote."""
    cell = cell.strip()
    return cell[1:-1].replace('""', '"') if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell


def _cleaned(sentences: Sequence[str], fates: Counter[str]) -> SentenceGroup | None:
    """Counts in `fates` what became of each sentence."""
    pairs = [(language_of(sentence), sentence) for sentence in sentences]
    results = [(lang, sentence, clean(sentence, lang)) for lang, sentence in pairs]
    has_english = any(lang == "en" and text for lang, _, text in results)
    kept: dict[str, tuple[str, ...]] = {}
    for lang, sentence, text in results:
        if text and has_english:
            kept[lang] = (*kept.get(lang, ()), text)
            fates["kept" if text == " ".join(sentence.split()) else "changed"] += 1
        else:
            fates["dropped"] += 1
    return SentenceGroup(kept) if kept else None
