"""Measure the answers to questions, and write results/asking.csv.

Usage: python -m benchmarks.quality.asking DATA, where DATA holds answers/ and vizwiz/. Each miss is printed.
The display reader's settings were chosen on every other meter and pump, so the two halves are counted apart.
"""

import argparse
import csv
import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.recording import record
from seesay import Captioner, Result
from seesay.records import read_json
from seesay.wording.answers.questions import understand

Row = dict[str, object]

_QUESTIONS = {
    "packets": "when does it expire",
    "receipts": "how much is it",
    "meters": "what does the display say",
    "pumps": "what does the display say",
}
_UNRECOGNIZABLE_VOTES = 3
_TOPICS = Path(__file__).with_name("question_topics.csv")


def _is_right(kind: str, value: str | None, truth: str | None) -> bool:
    """A pump shows hundredths, but its truth is in whole litres, rounded either way."""
    if kind != "pumps" or value is None or truth is None:
        return value == truth
    return value[-3:-2] == "." and ":" not in value and abs(float(value) - float(truth)) < 1


def _row(name: str, marked: Sequence[tuple[bool, Result]]) -> Row:
    return {
        "set": name,
        "count": len(marked),
        "right": sum(right for right, _ in marked),
        "right and ok": sum(right and result.status == "ok" for right, result in marked),
        "wrong and ok": sum(not right and result.status == "ok" for right, result in marked),
    }


def answers(captioner: Captioner, folder: Path, kind: str) -> Iterator[Row]:
    marked = []
    for name, truth in read_json(folder / "truth.json").items():
        if name.startswith(kind):
            result = captioner.ask(folder / "images" / name, _QUESTIONS[kind])
            marked.append((_is_right(kind, result.value, truth), result))
            if not marked[-1][0]:
                print(f"{name}, {truth}: {result.status}: {result.text}", flush=True)
    if kind in ("meters", "pumps"):
        yield from (_row(f"{kind}, tuning half", marked[::2]), _row(f"{kind}, other half", marked[1::2]))
    else:
        yield _row(kind, marked)


def unrecognizable(captioner: Captioner, folder: Path) -> Row:
    """Here the right answer has no value."""
    votes = read_json(folder / "quality.json")
    photos = [folder / "images" / name for name in votes if votes[name]["unrecognizable"] >= _UNRECOGNIZABLE_VOTES]
    results = [captioner.ask(photo, question) for photo in photos for question in dict.fromkeys(_QUESTIONS.values())]
    return _row("unrecognizable photos, three questions each", [(result.value is None, result) for result in results])


def topics(folder: Path) -> Row:
    """The table has a question's line in questions.jsonl, from 0, and the topics that a model judged right for it."""
    questions = [json.loads(line)["question"] for line in (folder / "questions.jsonl").read_bytes().splitlines()]
    with _TOPICS.open(encoding="utf-8", newline="") as table:
        labels = [(questions[int(row["line"])], row["topics"]) for row in csv.DictReader(table)]
    wrong = [(text, right) for text, right in labels if (understand(text).topic or "none") not in right.split()]
    for text, right in wrong:
        print(f"{text}: {understand(text).topic}, not {right}")
    return {"set": "questions", "count": len(labels), "right": len(labels) - len(wrong)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data, captioner = parser.parse_args().data, Captioner.load(threads=1)
    rows = [row for kind in _QUESTIONS for row in answers(captioner, data / "answers", kind)]
    record("asking.csv", [*rows, unrecognizable(captioner, data / "vizwiz"), topics(data / "vizwiz")])


if __name__ == "__main__":
    main()
