"""Numbers written so that espeak-ng's Mandarin voice says them rightly."""

import re

_NUMBER = re.compile(r"([0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)((?:\.[0-9]+)*)")
_SAID_RIGHTLY = re.compile(r"0|(?=.{1,4}$)[1-9]+0*")
_CHINESE = str.maketrans("0123456789.", "零一二三四五六七八九点")


def for_espeak_mandarin(text: str) -> str:
    """That voice skips a decimal point, says 105 as 150 is said, and miscounts from ten thousand up."""

    def rewritten(number: re.Match[str]) -> str:
        whole = number[1].replace(",", "")
        return (whole if _SAID_RIGHTLY.fullmatch(whole) else whole.translate(_CHINESE)) + number[2].translate(_CHINESE)

    return _NUMBER.sub(rewritten, text)
