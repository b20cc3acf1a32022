"""What a voice is given in place of signs and numbers that it would say wrongly."""

from typing import Any

from seesay.languages import LANGUAGES
from seesay.speech.spelling import spell_out

_TEXTS = """
    -$45.20 | $-45.20 | Refund 45.20- | $1 | $5 million | €5,99 | £3.50 | ¥12 | $4⁹⁹ | $5-$10 | −5 | - 5 | 2 -5.00
    HK$5 | US$ 5,90 | Total: - $4.20 | £1.50/kg | a < b
    1,5 mg | 1,500 mg | 0,125 | 1.234,56 | pages 1,2,3 | .5 mg | 2·5 | No.5 | １２．５％ | 40063813 | 1000000
    <5 g | > 2 | ≤0.1 | ≥ 3 | ±2 | ~5 | ≈5 | 5‰ | 2×10 | 2 x 10 | 0x10 | 6÷2 | 5+3=8 | 10⁸ | 10⁻³ | 5 m² | 2 cm³
    2–10 | 1-2 tablets | 5mg-10mg | 2°C - 8°C | -20~-10 ℃ | 5-10% | 9:00-17:00 | 200g - 5.48 | 12-25 | COVID-19
    2030-07-13 | 555-0105 | 1:1000 | 12:30 | ½ | 3½ | ¾ | ⅝ | 1 1/2 tablets | page 1/2 | 25 µg | 5 mg/ml | ①2片
    .5毫克 | 1-2片 | 1片-2片 | 2×10片 | 温度-18℃ | 3次/日 | 每次1/2片 | 1、2 | example.org | A cat on a bed.
"""


def cases() -> dict[str, list[Any]]:
    texts = [text.strip() for text in _TEXTS.strip().replace("\n", "|").split("|")]
    return {
        "spelled": [{"lang": lang, "text": text, "said": spell_out(text, lang)} for lang in LANGUAGES for text in texts]
    }
