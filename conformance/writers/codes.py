"""What a code's bytes say, and what is said of that. Finding a code is the engines' job."""

from typing import Any

from seesay.languages import LANGUAGES
from seesay.readers.barcodes import decode_text
from seesay.readers.findings import Code
from seesay.wording.codes import say_code

_TEXTS = (
    "Hello!",
    "你好",
    "two\r\nlines\x1b[31m \u202ereversed\u200b\u3000",
    "$1 \\ {} <speak>",
    "padded\0\0\0\0",
    "\x02\xe7\x9a\x00k\xf1\x80\xc3",
    "https://example.org/a/long/path?token=1",
    "HTTP://EXAMPLE.ORG:8080",
    "https://bank.example@other.example/sign-in",
    "https://a@bank.example@other.example/",
    "https://other.example\\@bank.example/",
    "https://bank.example;.other.example/",
    "https://bank.example。other.example/",
    "https://bank.example%2eother.example/",
    "https://b\u0430nk.example/",
    "https://[2001:db8::1]/a",
    "https://example.org:99999/",
    "See www.example.org/menu and ftp://files.example/a today",
    "网址https://example.org/菜单",
    "详情见https://example.org/275，每日最多2片",
    "https://example.org每日最多2片",
    "https://example.org/a,max 2 a day. See https://example.com.",
    "shop://item/12",
    "MEBKM:TITLE:Menu;URL:http\\://example.org/menu;;",
    "WIFI:T:WPA;S:Home\\;2;P:secret\\:1;;",
    "wifi:p:secret;s:咖啡馆;",
    "WIFI:T:nopass;;",
    "Guest: WIFI:S:Cafe;;P:a;b;; Welcome",
    "Free WIFI: ask us",
    "otpauth://totp/Shop:me%40example.org?secret=ABCDEFGH&issuer=My%20Shop",
    "Scan otpauth-migration://offline?data=ABCDEFGH",
    "(01)09520000000011(17)300713(10)AB12(21)7(240)X",
    "(01)19520000000018(15)300200(11)290230",
    "https://id.example.org/01/09520000000011/10/AB%2F12?17=320229&3103=000750",
    "BCD\r\n002\r\n1\r\nSCT\r\n\r\nA Shop\r\nXX0012345678\r\nEUR12.5\r\n\r\n\r\nInvoice 7",
    "upi://pay?pa=shop@example&pn=A+Shop%20Ltd&am=12.50&cu=INR",
    "upi://pay?pa=shop@example&cu=INR",
    "wxp://f2f0abc",
    "https://qr.alipay.com/fkx0abc",
    "MECARD:N:Lee,Sam;URL:https://example.org;TEL:5550101;TEL:5550102;NOTE:a\\;b;;",
    "BEGIN:VCARD\r\nN:Lee;Sam\r\nFN:Sam Lee\r\nitem1.TEL;TYPE=CELL:5550101\r\nADR:;;1 Long\r\n  Road;Town\r\nEND:VCARD",
    "BEGIN:VCARD\nN;ENCODING=QUOTED-PRINTABLE:=E5=BC=\n=A0;=E4=B8=89\nNOTE:WIFI:S:Home\\;P:secret\\;\\;\nEND:VCARD",
)
# A text, its encoding, and what a scanner guesses that to be.
_ENCODED = (
    ("生产日期：见瓶底", "gbk", "latin-1"),
    ("每日2片", "gbk", None),
    ("你好", "gbk", "shift_jis"),
    ("你好", "utf-8", None),
    ("Größe", "latin-1", "latin-1"),
    ("Crème brûlée", "utf-8", "utf-8"),
    ("こんにちは", "shift_jis", "shift_jis"),
    ("\x02\xe7\x9a\x00\xff", "latin-1", None),
)


def cases() -> dict[str, list[Any]]:
    codes = [Code("EAN-13", "4006381333931"), Code("Data Matrix", "10ABC"), *(Code("QR Code", text) for text in _TEXTS)]
    asked = [(code, False) for code in codes] + [(code, True) for code in codes if "secret" in code.text]
    return {
        "said": [
            {"lang": lang, "code": code, "passwords": passwords, "text": say_code(code, lang, passwords)}
            for lang in LANGUAGES
            for code, passwords in asked
        ],
        "decoded": [_decoded(text.encode(encoding), guessed) for text, encoding, guessed in _ENCODED],
    }


def _decoded(data: bytes, guessed: str | None) -> dict[str, Any]:
    guess = data.decode(guessed) if guessed else None
    return {"bytes": list(data), "guess": guess, "text": decode_text(data, guess)}
