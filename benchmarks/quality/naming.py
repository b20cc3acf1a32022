"""The table `naming`: whether `text` names the thing in a photo, on sources that no training or tuning saw."""

import csv
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Literal

from benchmarks.quality.answers import Answer
from benchmarks.quality.lexicon import Lexicon, read_table
from benchmarks.quality.study import Row, Study, mean

# "wrong" is any other unhedged answer, so a true sentence that passes over the thing counts against the model.
Verdict = Literal["named", "kind only", "wrong", "hedged or withheld"]

# train-fast.sh shows the last one's photos, without their labels, so only the first two are a test of `fast`.
HELD_OUT = ("ewaste", "clothing", "caltech101")
# Training leaves out every second photo of this source, from the second.
VALIDATION = "imagen"


def naming(study: Study) -> Iterator[Row]:
    sources = (VALIDATION,) if study.validation else HELD_OUT
    labels = {source: _labels(study, source) for source in sources}
    pools = [(source,) for source in sources] + ([] if study.validation else [HELD_OUT[:2], HELD_OUT])
    for lang in study.answers.languages:
        for pool in pools:
            judged = [
                (judge(answer, source, labels[source][photo], lang), answer.status)
                for source in pool
                for photo, answer in study.ask(labels[source], lang).items()
            ]
            yield {
                "sources": " + ".join(pool),
                "lang": lang,
                "photos": len(judged),
                "named": mean([verdict == "named" for verdict, _ in judged]),
                "named unhedged": mean([pair == ("named", "ok") for pair in judged]),
                "kind only": mean([verdict == "kind only" for verdict, _ in judged]),
                "wrong unhedged": mean([verdict == "wrong" for verdict, _ in judged]),
                "withheld": mean([status == "unusable" for _, status in judged]),
            }


def judge(answer: Answer, source: str, label: str, lang: str) -> Verdict:
    """Advice names nothing, though it may speak of a light or a camera."""
    things, kinds, kind_of = _lexicons(source, lang)
    if answer.status == "unusable":
        return "hedged or withheld"
    named = things.named(answer.text)
    if label in named:
        return "named"
    # 花 is in 花瓶, and "machine" in "washing machine": a kind counts only where no other label is named.
    if not named and kind_of[label] in kinds.named(answer.text):
        return "kind only"
    return "wrong" if answer.status == "ok" else "hedged or withheld"


@cache
def _lexicons(source: str, lang: str) -> tuple[Lexicon, Lexicon, Mapping[str, str]]:
    """Of a source's labels and of broad kinds, then each label's kind."""
    rows = [row for row in read_table("thing_labels.csv") if row["source"] == source]
    kinds = Lexicon({row["kind"]: row[lang] for row in read_table("broad_kinds.csv")}, lang)
    return Lexicon({row["label"]: row[lang] for row in rows}, lang), kinds, {row["label"]: row["kind"] for row in rows}


def _labels(study: Study, source: str) -> dict[Path, str]:
    """A short run takes photos from all through the file, which is in order of label."""
    folder = study.data / "things"
    with (folder / "labels.csv").open(newline="", encoding="utf-8") as table:
        rows = [row for row in csv.DictReader(table) if row["source"] == source]
    rows = rows[1::2] if source == VALIDATION else rows
    rows = rows[:: max(1, len(rows) // (study.most_photos or len(rows)))][: study.most_photos]
    return {folder / "images" / row["file"]: row["label"] for row in rows}
