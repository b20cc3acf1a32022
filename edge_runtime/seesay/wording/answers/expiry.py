"""When a thing expires, or when it was made."""

from collections.abc import Sequence

from seesay.layout import in_reading_order, lay_out
from seesay.readers.findings import Findings, Line
from seesay.request import Request
from seesay.wording.answers.common import answer_from, not_found, pattern, plain, say
from seesay.wording.answers.dates import DATES, ShelfLife, find_shelf_lives
from seesay.wording.answers.stamps import Stamp, coded_stamps, find_stamps
from seesay.wording.compose import Answer
from seesay.wording.phrases import PHRASES, joined, say_date
from seesay.wording.print import is_doubtful

_LAST_DAYS = [label.kind for label in DATES.labels if label.kind not in ("made", "other")]


def answer_date(findings: Findings, request: Request) -> Answer:
    lines, lang = [line for line in in_reading_order(findings.lines) if not line.crossed_out], request.lang
    stamps = _distinct(_with_coded(find_stamps(lines), coded_stamps(findings.codes.found if findings.codes else ())))
    made, bare = ([stamp for stamp in stamps if stamp.kind == kind] for kind in ("made", None))
    lives = _shelf_lives(lines)
    if len(bare) == len(stamps) == 1 and _stamps_day_made(lines, has_shelf_life=bool(lives)):
        made, bare = bare, []
    if request.question and request.question.about == "made":
        if made or bare:
            return _labelled(made, "made", lang) if made else _unlabelled(bare, lang, is_last_wanted=False)
        return not_found(findings, request, say(lang, "date_no_made"), "date_advice")
    for kind in _LAST_DAYS:
        if own := [stamp for stamp in stamps if stamp.kind == kind]:
            return _last_day(own, made + bare, lang)
    if len(made) == 1 and lives:
        return _with_shelf_life(made[0], lives, lang)
    if later := [stamp for stamp in bare if not any(_is_before(stamp, other) for other in made)]:
        return _unlabelled(later, lang, is_sure=not (lives and len(later) == 1))
    known = [say(lang, "date_made", date=_said(stamp, lang)) for stamp in made[:1]]
    known += [_say_life(life, lang) for life in list(lives)[:1]]
    text = joined([say(lang, "date_no_last" if known else "date_none"), *known], lang)
    return not_found(findings, request, text, "date_advice")


def _with_coded(printed: list[Stamp], coded: list[Stamp]) -> list[Stamp]:
    """A code is checked as it is read, so print adds to it only where it is clear, and says something else."""

    def adds(stamp: Stamp) -> bool:
        pairs = [(ours, other.date.printed) for ours in stamp.date.means for other in coded]
        agrees = any(ours.startswith(theirs) or theirs.startswith(ours) for ours, theirs in pairs)
        return bool(pairs and stamp.line and not is_doubtful(stamp.line) and not agrees)

    return [*coded, *filter(adds, printed)] if coded else printed


def _lines(stamps: Sequence[Stamp]) -> list[Line]:
    return [stamp.line for stamp in stamps if stamp.line]


def _stamps_day_made(lines: Sequence[Line], has_shelf_life: bool) -> bool:
    """As with "Date of production: see the seal", which is how most Chinese packets have it."""
    page = plain(" ".join(line.text for line in lines))
    names_last_day = any(pattern(label.pattern).search(page) for label in DATES.labels if label.kind in _LAST_DAYS)
    return bool(pattern(DATES.made_somewhere).search(page)) and (has_shelf_life or not names_last_day)


def _said(stamp: Stamp, lang: str) -> str:
    return say_date(stamp.date.value, lang) if stamp.date.value else stamp.date.printed


def _listed(stamps: Sequence[Stamp], lang: str) -> str:
    return PHRASES[lang]["ask_and"].join(_said(stamp, lang) for stamp in stamps[:3])


def _distinct(stamps: list[Stamp]) -> list[Stamp]:
    """Of a date that is printed twice, the better read. A day with no year gives way to a whole date."""
    best: dict[tuple[object, str | None], Stamp] = {}
    for stamp in stamps:
        key = stamp.date.means or stamp.date.printed, stamp.kind
        if key not in best or _confidence(stamp) > _confidence(best[key]):
            best[key] = stamp
    has_whole = any(stamp.date.means for stamp in stamps)
    return [stamp for stamp in best.values() if stamp.kind or stamp.date.means or not has_whole]


def _confidence(stamp: Stamp) -> float:
    return stamp.line.confidence if stamp.line else 1.0


def _is_before(stamp: Stamp, other: Stamp) -> bool:
    """Or on the same day, however either is read."""
    return bool(stamp.date.means and other.date.means) and stamp.date.means[-1] <= other.date.means[0]


def _last_day(own: list[Stamp], others: list[Stamp], lang: str) -> Answer:
    """A stamp can land beside the wrong label, so a later date anywhere is said too."""
    later = [other for other in others if _is_before(own[0], other) and other.date.means != own[0].date.means]
    if later:
        return _unlabelled(own + later, lang, is_sure=False)
    assert own[0].kind
    return _labelled(own, own[0].kind, lang)


def _labelled(stamps: list[Stamp], kind: str, lang: str) -> Answer:
    text, lines = say(lang, f"date_{kind}", date=_listed(stamps, lang)), _lines(stamps)
    if len(stamps) > 1:
        return answer_from(lines, text, lang, None, is_sure=False)
    return answer_from(lines, joined([text, _caveat(stamps, lang)], lang), lang, stamps[0].date.value)


def _unlabelled(stamps: list[Stamp], lang: str, is_last_wanted: bool = True, is_sure: bool = True) -> Answer:
    """Of two dates with no label, the later is the last day and the earlier the day of making."""
    lines = _lines(stamps)
    if len(stamps) == 1:
        text = joined([say(lang, "date_bare", date=_said(stamps[0], lang)), _caveat(stamps, lang)], lang)
        return answer_from(lines, text, lang, stamps[0].date.value, is_sure and is_last_wanted)
    if not all(stamp.date.value for stamp in stamps):
        text = joined([say(lang, "date_several", dates=_listed(stamps, lang)), _caveat(stamps, lang)], lang)
        return answer_from(lines, text, lang, None, is_sure)
    first, *rest = sorted(stamps, key=lambda stamp: stamp.date.means, reverse=is_last_wanted)
    key = "date_latest" if is_last_wanted else "date_earliest"
    text = say(lang, key, date=_said(first, lang), others=_listed(rest, lang))
    return answer_from(lines, text, lang, first.date.value, is_sure and len(rest) == 1)


def _caveat(stamps: Sequence[Stamp], lang: str) -> str | None:
    return say(lang, "date_ambiguous") if any(len(stamp.date.means) > 1 for stamp in stamps) else None


def _shelf_lives(lines: Sequence[Line]) -> dict[ShelfLife, list[Line]]:
    """Each, with the lines that give it. Its label may be in another line or cell than its count."""
    lives = {life: [line] for line in lines for life in find_shelf_lives(plain(line.text))}
    if lives:
        return lives
    blocks = lay_out(tuple(lines))
    return {life: list(block.lines) for block in blocks for life in find_shelf_lives(plain(block.text))}


def _say_life(life: ShelfLife, lang: str) -> str:
    unit = life.unit.removesuffix("s") if life.count == 1 else life.unit
    return say(lang, "date_life", life=say(lang, f"life_{unit}", count=life.count))


def _with_shelf_life(made: Stamp, lives: dict[ShelfLife, list[Line]], lang: str) -> Answer:
    """Of several, as for a fridge and a freezer, the shortest is given, in doubt."""
    start = made.date.value
    life = min(lives, key=lambda life: life.after("2000-01-01") or "")
    last = life.after(start) if start else None
    parts = [say(lang, "date_made", date=_said(made, lang)), _say_life(life, lang)]
    parts.append(say(lang, "date_leads_to", date=say_date(last, lang)) if last else _caveat([made], lang) or "")
    return answer_from(_lines([made]) + lives[life], joined(parts, lang), lang, last, len(lives) == 1)
