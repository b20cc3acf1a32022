"""An answer about a screenshot or an old photo, where advice about a lens or a light would mislead."""

import re

from seesay.readers.quality import CAMERA_FAULTS
from seesay.wording.phrases import PHRASES

# Each of these phrases says what is wrong, and then how to take the photo again.
_ADVISING = (*CAMERA_FAULTS, "unknown")


def without_advice(text: str, lang: str) -> str:
    for key in _ADVISING:
        phrase = PHRASES[lang][key]
        text = text.replace(phrase, re.split(r"(?<=[.。])", phrase)[0])
    return text
