"""What a person is told: pure functions of the findings and the request."""

from dataclasses import dataclass

from seesay.layout import lay_out
from seesay.readers.colour import COLOUR
from seesay.readers.findings import Findings, Line
from seesay.readers.print.rules import PRINT
from seesay.request import Request
from seesay.wording.blocks import Passage, spoken, with_pauses
from seesay.wording.codes import say_code
from seesay.wording.description import Description, Status, describe
from seesay.wording.phrases import PHRASES, fill, joined
from seesay.wording.print import has_clear_print, is_doubtful, largest_words, prominent
from seesay.wording.reading import notes, page_count, quoted, read_out
from seesay.wording.subjects import RULES, is_among

# These leave no colour to speak of.
_COLOURLESS = ("bright", "noise", "text")


@dataclass(frozen=True)
class Answer:
    """`reason` says why it is `unusable`. It `is_print` if print has taken the description's place.

    Where all the print is said, `passages` are the parts of `text`.
    """

    status: Status
    text: str
    confidence: float = 0.0
    reason: str | None = None
    is_print: bool = False
    value: str | None = None
    passages: tuple[Passage, ...] = ()


def compose(findings: Findings, request: Request) -> Answer:
    return _describing(findings, request) if request.task == "describe" else _reading(findings, request)


def opening(findings: Findings, request: Request) -> str | None:
    """How `compose` will begin whatever the print proves to say, or None if that may take the description's place."""
    if not (findings.scene and findings.print and findings.print.lines is None):
        return None
    described = describe(findings, request)
    if _gives_way(described, findings) or (described.guessed and findings.print.coarse_cover):
        return None
    return joined(_description(described, findings, request), request.lang)


def _describing(findings: Findings, request: Request) -> Answer:
    """The description and then the print, or the print alone if the picture is mostly that."""
    described, lang = describe(findings, request), request.lang
    if _has_read(findings) and _gives_way(described, findings):
        first = [*page_count(findings, request), described.picture or _kind(findings, lang), *_remarks(findings, lang)]
        return _all_read(first, findings, request)
    parts = _description(described, findings, request)
    if findings.print:
        lines = findings.lines
        said = lines if request.read == "always" else _worth_saying(described, findings, findings.print.size)
        unsaid = not said and described.reason != "text" and has_clear_print(lines, findings.print.size)
        parts += [
            spoken(with_pauses(quoted(lay_out(tuple(said)), lang), lang)),
            PHRASES[lang]["print_more"] if 0 < len(said) < len(lines) else None,
            PHRASES[lang]["picture_print"] if unsaid else None,
        ]
    parts += _codes(findings, request)
    return Answer(described.status, joined(parts, lang), described.confidence, described.reason)


def _worth_saying(described: Description, findings: Findings, size: tuple[int, int]) -> list[Line]:
    """The largest print. A device's sure reading is said even if the print around it is too doubtful to be."""
    if described.labelled and findings.things and is_among(findings.things, RULES.packets):
        return largest_words(findings.lines, size)
    shown = findings.display.shown if findings.display and described.labelled else ()
    chosen = [*prominent(findings.lines, size), *(one.line for one in shown if not is_doubtful(one.line))]
    return [line for line in findings.lines if line in chosen]


def _reading(findings: Findings, request: Request) -> Answer:
    """All the print and then the codes. A fault of quality counts only if there is neither."""
    phrases, fault = PHRASES[request.lang], None if findings.pages else findings.quality
    if not (findings.lines or _has_codes(findings)):
        text = joined([*page_count(findings, request), phrases["no_print"], fault and phrases[fault]], request.lang)
        return Answer("unusable", text, reason=fault or "no_print")
    return _all_read([], findings, request)


def _has_codes(findings: Findings) -> bool:
    return bool(findings.codes and findings.codes.found)


def _has_read(findings: Findings) -> bool:
    return _has_codes(findings) or not all(map(is_doubtful, findings.lines))


def _is_flat(findings: Findings) -> bool:
    return bool(findings.print and findings.print.flat >= PRINT.wording.flat)


def _gives_way(described: Description, findings: Findings) -> bool:
    """Whether print, if any is read, is said in place of the description. A jar stays a jar, however big its label."""
    limits = PRINT.wording
    if described.status == "unusable" or _is_flat(findings):
        return True
    if described.labelled:
        return False
    # Never more than the coarse passes saw, so that what `opening` said still holds.
    parts = [part for part in (findings.print, findings.codes) if part]
    cover = min(sum(part.cover for part in parts), sum(part.coarse_cover for part in parts))
    return cover >= (limits.cover if described.status == "ok" else limits.cover_in_doubt)


def _kind(findings: Findings, lang: str) -> str | None:
    """What the print itself shows of the kind of picture. A code names its own kind."""
    if not findings.lines:
        return None
    few = "picture_flat" if _is_flat(findings) else "picture_print"
    read = [line for line in findings.lines if line.text]
    return PHRASES[lang]["picture_page" if len(read) >= PRINT.wording.page_lines else few]


def _description(described: Description, findings: Findings, request: Request) -> list[str | None]:
    phrases, text, colour = PHRASES[request.lang], described.text, findings.colour
    if described.reason == "text" and request.read == "missing":
        text = phrases["text_no_extra"]
    elif described.reason == "text" and findings.print and findings.print.lines is not None:
        text = phrases["text_unread"]
    parts = [*page_count(findings, request), described.picture, text]
    says_little = described.plain or (described.reason is not None and described.reason not in _COLOURLESS)
    if says_little and colour and colour.share >= COLOUR.plain_share:
        parts.append(fill(phrases["colour"], phrases[f"colour_{colour.name}"]))
    return parts + _remarks(findings, request.lang)


def _remarks(findings: Findings, lang: str) -> list[str | None]:
    return [PHRASES[lang][f"{reader}_{word}"] for reader, word in findings.remarks.items()]


def _all_read(first: list[str | None], findings: Findings, request: Request) -> Answer:
    """It is as sure as its least sure line."""
    lines, lang = findings.lines, request.lang
    codes = notes(_codes(findings, request), findings.pages.read[-1] if findings.pages else 1)
    passages = with_pauses([*notes(first), *read_out(lay_out(lines), findings, request), *codes], lang)
    is_unsure = any(map(is_doubtful, lines)) or any(block.doubtful for block in lay_out(lines))
    confidence = min((line.confidence for line in lines), default=1.0)
    return Answer("unsure" if is_unsure else "ok", spoken(passages), confidence, is_print=True, passages=passages)


def _codes(findings: Findings, request: Request) -> list[str]:
    codes = findings.codes.found if findings.codes else ()
    return [say_code(code, request.lang, request.passwords) for code in codes]
