"""What a caller gets: the answer, and the findings behind it as plain JSON values."""

from dataclasses import dataclass, field
from typing import Any

from seesay.layout import in_reading_order, lay_out
from seesay.readers.findings import Findings, Print
from seesay.records import to_json
from seesay.request import Request
from seesay.wording.blocks import say_blocks
from seesay.wording.compose import Answer
from seesay.wording.description import Status
from seesay.wording.phrases import PHRASES


@dataclass(frozen=True)
class Result:
    """`caption` is the model's own sentence, and `text` is what the person is told. See docs/captioning.md."""

    status: Status
    caption: str | None
    text: str
    lang: str
    confidence: float
    timings_ms: dict[str, float]
    reason: str | None = None
    things: list[dict[str, Any]] = field(default_factory=list)
    turned: int = 0
    lines: list[dict[str, Any]] | None = None
    codes: list[dict[str, str]] | None = None
    colour: str | None = None
    blocks: list[dict[str, Any]] | None = None
    topic: str | None = None
    value: str | None = None


def to_result(answer: Answer, findings: Findings, request: Request, timings: dict[str, float]) -> Result:
    lang = request.lang
    scene, printed, colour = findings.scene, findings.print, findings.colour
    candidates = findings.things.candidates if findings.things else ()
    print_turned = printed.turned if printed and printed.lines else 0
    return Result(
        status=answer.status,
        caption=scene.caption if scene else None,
        text=answer.text,
        lang=lang,
        confidence=answer.confidence,
        timings_ms=timings,
        reason=answer.reason,
        things=[{"name": thing.name, "confidence": thing.confidence} for thing in candidates],
        turned=scene.turned if scene and not answer.is_print else print_turned,
        lines=_lines(printed) if printed else None,
        codes=to_json(findings.codes.found) if findings.codes else None,
        colour=PHRASES[lang][f"colour_{colour.name}"] if colour and not colour.is_lamplit else None,
        blocks=_blocks(printed, lang) if printed else None,
        topic=request.topic,
        value=answer.value,
    )


def _lines(printed: Print) -> list[dict[str, Any]] | None:
    """Those that have words, with their boxes in the photo as it was given."""
    if printed.lines is None:
        return None
    return [
        {
            "text": line.text,
            "confidence": line.confidence,
            "box": [[printed.size[0] - x if printed.mirrored else x, y] for x, y in line.box],
            "page": line.page,
        }
        for line in in_reading_order(printed.lines)
        if line.text
    ]


def _blocks(printed: Print, lang: str) -> list[dict[str, Any]] | None:
    if printed.lines is None:
        return None
    said = say_blocks(lay_out(printed.lines), lang)
    return [{"kind": passage.kind, "text": passage.text, "page": passage.page} for passage in said]


def timings_ms(load_image: float, encode: float = 0.0, decode: float = 0.0) -> dict[str, float]:
    """A result's timings, from each stage's seconds."""
    seconds = {"load_image": load_image, "encode": encode, "decode": decode, "total": load_image + encode + decode}
    return {stage: round(1000 * value, 2) for stage, value in seconds.items()}
