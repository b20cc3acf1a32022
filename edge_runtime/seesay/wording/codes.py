"""What is said of a barcode or a QR code. Anyone can print one, so its text is only ever quoted."""

import re

from seesay.readers.findings import Code
from seesay.rules import read_rules
from seesay.wording.phrases import PHRASES, fill, finished

_RULES = read_rules("codes")
# Control characters, and those that hide text or reverse its direction.
_UNSEEN = re.compile(_RULES["unseen"])
# The host follows the last @, as a browser has it. A bookmark code writes its colon as \:.
_LINK = re.compile(_RULES["link"], re.IGNORECASE | re.ASCII)
_WIFI_FIELD = re.compile(_RULES["wifi_field"])


def say_code(code: Code, lang: str, passwords: bool = False) -> str:
    """Links are cut to their hosts, and a Wi-Fi code's password is left out unless it is asked for."""
    phrases = PHRASES[lang]
    kind = phrases["code_qr" if "QR" in code.format else "code_bar"]
    text = _UNSEEN.sub(" ", code.text).strip()
    if text.upper().startswith("WIFI:"):
        fields = _wifi_fields(text[len("WIFI:") :])
        said = fill(phrases["code_wifi"], fields.get("S", ""))
        if passwords and fields.get("P"):
            said += fill(phrases["code_password"], fields["P"])
    else:
        said = _LINK.sub(lambda link: fill(phrases["code_link"], link[1]), text)
    return finished(fill(kind, said), lang)


def _wifi_fields(text: str) -> dict[str, str]:
    parts = (field.partition(":") for field in _WIFI_FIELD.findall(text))
    return {key.strip().upper(): re.sub(r"\\(.)", r"\1", value) for key, _, value in parts}
