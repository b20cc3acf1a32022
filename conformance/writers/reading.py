"""What is said of print. Finding them is the engines' job."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from seesay.languages import LANGUAGES
from seesay.readers.findings import Code, Codes, Display, Findings, Line, Name, Pages, Print, Scene, Shown, Things
from seesay.readers.print.code_digits import without_code_digits
from seesay.readers.print.lookalikes import with_rn, without_lookalikes
from seesay.readers.print.networks import Character
from seesay.readers.print.recognition import Recognised
from seesay.request import Request
from seesay.wording.compose import compose

_SIZE = (1000, 1000)
_BARCODE = Code("EAN-13", "4006381333931")
_WIFI = Code("QR Code", "WIFI:T:WPA;S:Home;P:secret;;")


def cases() -> dict[str, list[Any]]:
    return {
        "answers": [
            {"request": request, "findings": findings, "answer": compose(findings, request)}
            for lang in LANGUAGES
            for findings, request in [*_readings(lang), *_descriptions(lang)]
        ],
        "confidence": [_confidence(text) for text in ("mg", "Take 25 mg", "5 ml", "-1.5", "No: 1", "...")],
        "rn": [{"text": text, "mended": with_rn(text)} for text in ("Waming: retumn by moming", "modem, warming")],
        "lookalikes": [{"lines": lines, "checked": without_lookalikes(lines)} for lines in _lookalikes()],
        "digits": [
            {"lines": _UNDER_BARS, "codes": codes, "kept": without_code_digits(_UNDER_BARS, codes)}
            for codes in ((_BARCODE,), (_WIFI,))
        ],
    }


def _line(text: str, x: int, y: int, width: int = 300, height: int = 30, confidence: float = 0.95) -> Line:
    return Line(text, confidence, ((x, y), (x + width, y), (x + width, y + height), (x, y + height)))


_LABEL = (
    _line("Basil", 300, 300, height=90),
    _line("leaves", 300, 400, height=80),
    _line("Net 25", 300, 600, confidence=0.7),
    _line("2.5 g", 300, 640),
    _line("罗勒叶", 300, 800, height=12),
)
_PAGE = tuple(_line(f"Line {word},", 100, 100 + 40 * row) for row, word in enumerate("abcdefg"))
_NOISE = (_line("~l", 500, 500, confidence=0.3),)
_GUESSES = [
    Things((), tuple(Name(0, key, key, role, 0.85, True, key) for key, role in lineage), close_up=True)
    for lineage in (
        [("chalk", "object"), ("stationery", "object")],
        [("milk", "contents"), ("carton", "object")],
        [("cup of coffee", "object")],
        [("box of medicine", "medicine"), ("box", "object")],
    )
]
_UNDER_BARS = (
    _line("4", 80, 500, 20),
    _line("006381 338931", 110, 500),
    _line("$3.81", 110, 540),
    _line("Lot 5502977", 110, 580),
    _line("2", 800, 500, 20),
)


def _confidence(text: str) -> dict[str, Any]:
    """Marks are the least sure, and then letters."""
    characters = [Character(one, 0.99 if one.isdecimal() else 0.95 if one.isalpha() else 0.9, 0.5) for one in text]
    found = Recognised(np.zeros((4, 2), np.float32), characters)
    return {"characters": [one._asdict() for one in characters], "confidence": found.confidence}


def _lookalikes() -> Iterator[list[Line]]:
    for texts in (("CMETAHA", "MYKA", "20%"), ("TOYOTA", "Service"), ("TAKE", "HOME"), ("CaxaP", "Coca")):
        yield [_line(text, 0, 0) for text in texts]
    weak = [_line(text, 0, 0, confidence=0.5) for text in ("亭30是", "2027.03.04 外")]
    yield [replace(_line("", 0, 0, confidence=0), cause="script"), _line("CAXAP", 0, 0), _line("冷藏", 0, 0), *weak]


def _print(lines: tuple[Line, ...], cover: float = 0.0, flat: float = 0.0) -> Print:
    return Print(_SIZE, lines, cover, cover, flat)


def _readings(lang: str) -> Iterator[tuple[Findings, Request]]:
    plain, aimed = (Request("read", lang, "always", aim=aim) for aim in (False, True))
    yield Findings(print=_print(())), plain
    yield Findings(quality="dark", print=_print(())), plain
    yield Findings(quality="blurred", print=_print(_LABEL), codes=Codes((_BARCODE, _WIFI))), aimed
    for edges in (("bottom",), ("top", "left", "right"), ("top", "bottom", "left", "right")):
        yield Findings(print=_print(_PAGE), sheet=edges), aimed
    on_pages = (replace(_LABEL[0], page=2), replace(_LABEL[1], page=4))
    yield Findings(print=_print(on_pages), codes=Codes((_BARCODE,)), pages=Pages(9, (2, 3, 4))), plain
    yield Findings(quality="blank", print=_print(()), pages=Pages(2, (1, 2))), plain
    for x, y in ((0, 500), (700, 500), (300, 1), (300, 970), (0, 0)):
        yield Findings(print=_print((_line("Cut off", x, y),))), aimed


def _descriptions(lang: str) -> Iterator[tuple[Findings, Request]]:
    sure, doubtful, page = (Scene("A jar.", 0.75), Scene("A jar.", 0.25, True), Scene("A jar.", 0.75, is_page=True))
    jar = Things(lineage=(Name(1, "jar", "a jar", "object", 0.9, True),), close_up=True)
    auto = Request(lang=lang)
    yield Findings(sure, print=_print(_LABEL, 0.1), codes=Codes((_BARCODE,))), auto
    yield Findings(sure, print=_print(_LABEL, 0.1)), Request(lang=lang, read="always")
    drink, rows = _line("DRINK", 300, 300, height=90), range(400, 800, 40)
    for above in ("DO NOT", ""):
        yield Findings(sure, print=_print((_line(above, 300, 270, height=20), drink, *_PAGE[:1]))), auto
    small = tuple(_line(f"Small print at {y} of a label", 300, y) for y in rows)
    for lines in (small, (drink, *small)):
        yield Findings(sure, print=_print(lines)), auto
    yield Findings(sure, print=_print(_LABEL, 0.4)), auto
    yield Findings(sure, things=jar, print=_print(_LABEL, 0.4)), auto
    yield Findings(sure, print=_print(_LABEL[:1], flat=0.9)), auto
    yield Findings(sure, things=jar, print=_print((), flat=0.9), codes=Codes((_BARCODE,))), auto
    yield Findings(sure, print=_print(_PAGE, 0.1)), auto
    crowded = (_line("Acme", 300, 60, height=60), *(replace(line, confidence=0.5) for line in _PAGE))
    yield from ((Findings(sure, things=guess, print=_print(crowded, 0.1)), auto) for guess in _GUESSES)
    for thing, confidence in product((_GUESSES[0], None), (0.85, 0.5)):
        reading = Shown("0145.7", _line("0145.7", 300, 380, height=90, confidence=confidence))
        meter = Findings(sure, things=thing, print=_print(crowded[1:], 0.1))
        yield meter.with_found("display", Display((reading,))), auto
    for guess, words in product(_GUESSES, ("24 Tablets", "Soy MILK", "纯牛奶", "Coffee", "Acme")):
        yield Findings(sure, things=guess, print=_print((_line(words, 300, 300, height=90),), 0.1)), auto
    yield Findings(sure, print=_print(_LABEL, 0.4), pages=Pages(3, (1,))), auto
    yield Findings(sure, print=_print(()), pages=Pages(3, (1,))), auto
    yield Findings(doubtful, print=_print(_LABEL, 0.1)), auto
    yield Findings(page, print=_print(_PAGE)), auto
    yield Findings(page, print=_print(_NOISE)), auto
    yield Findings(page), Request(lang=lang, read="missing")
