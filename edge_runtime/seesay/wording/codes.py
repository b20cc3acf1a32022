"""What is said of a barcode or a QR code. Anyone can print one, so its text is only ever quoted."""

from seesay.readers.findings import Code
from seesay.wording.code_meaning import MEANING, Meaning, meanings_of, meanings_within
from seesay.wording.phrases import PHRASES, fill, finished, say_date

# A person must type these as they are.
_VERBATIM = ("network", "password")


def say_code(code: Code, lang: str, passwords: bool = False) -> str:
    """Links are cut to their hosts, and a Wi-Fi code's password is left out unless it is asked for."""
    phrase = PHRASES[lang]["code_qr" if "QR" in code.format else "code_bar"]
    return finished(fill(phrase, _say_all(meanings_of(code), lang, passwords)), lang)


def _say_all(meanings: list[Meaning], lang: str, passwords: bool) -> str:
    said = ""
    for part in (_say(meaning, lang, passwords) for meaning in meanings):
        # Text may touch a link, and must not be heard as more of its host.
        said += (PHRASES[lang]["code_pause"] if said[-1:].isalnum() and part[:1].isalnum() else "") + part
    return said


def _say(meaning: Meaning, lang: str, passwords: bool) -> str:
    """A kind's phrase takes its first field, if it has a slot. If not, each field follows in a phrase of its own."""
    if meaning.kind == "text":
        return meaning.fields["text"]
    phrases, said = PHRASES[lang], PHRASES[lang][f"code_{meaning.kind}"]
    if "{}" in said:
        return fill(said, next(iter(meaning.fields.values())))
    for name, value in meaning.fields.items():
        if (name != "password" or passwords) and (name != "currency" or "amount" in meaning.fields):
            said += fill(phrases[f"field_{name}"], _say_value(name, value, lang, passwords))
    return said


def _say_value(name: str, value: str, lang: str, passwords: bool) -> str:
    if name in MEANING.gs1_dates:
        return say_date(value, lang)
    if name == "currency" and f"currency_{value}" in PHRASES[lang]:
        return PHRASES[lang][f"currency_{value}"]
    return value if name in _VERBATIM else _say_all(meanings_within(value), lang, passwords)
