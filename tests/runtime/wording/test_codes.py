from random import Random

import pytest

from seesay.readers.findings import Code
from seesay.wording.code_meaning import MEANING, Meaning, meanings_of
from seesay.wording.codes import say_code
from seesay.wording.phrases import PHRASES


def said(text, passwords=False):
    return say_code(Code("QR Code", text), "en", passwords).removeprefix("A QR code: ").removesuffix(".")


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("https://example.org/pay?id=7#x", "a link to example.org"),
        ("HTTP://bank.example:pin@evil.example:8080/", "a link to evil.example"),
        ("https://evil.example\\@bank.example/", "a link to evil.example"),
        ("https://bank.example;.evil.example/", "a suspicious link, whose address ends in evil.example"),
        ("https://bank.example,x.evil.example/", "a suspicious link, whose address ends in x.evil.example"),
        ("https://bank.example。evil.example/", "a link to bank.example.evil.example"),
        ("https://b\u0430nk.example/", "a link to xn--bnk-6cd.example"),
        ("https://qr.alipay.com.evil.example/a", "a link to qr.alipay.com.evil.example"),
        ("shop://bank.example/", "a link for an app, of the kind shop"),
        ("Menu www.example.org/a today", "Menu a link to www.example.org today"),
        ("https://example.org/7，每日最多2片", "a link to example.org，每日最多2片"),
        ("https://example.org/7每日最多2片", "a link to example.org, 每日最多2片"),
        ("https://example.org/7\nAt most 2", "a link to example.org At most 2"),
        ("MEBKM:URL:http\\://example.org/wiki;;", "a bookmark; a link to example.org"),
    ],
)
def test_a_link_is_its_true_host_and_swallows_nothing(text, wanted):
    assert said(text) == wanted


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("WIFI:T:WPA;P:hunter\\;S:2;S:Our\\; home;;", "the Wi-Fi network Our; home"),
        (" wifi:p:hunter2;s:Cafe;;", "the Wi-Fi network Cafe"),
        ("Free WIFI: ask us", "Free WIFI: ask us"),
        ("otpauth://totp/Shop:me?secret=ABC", "a secret sign-in code for Shop; account me"),
        (
            "(01)09520000000011(17)300713(10)AB12",
            "a product, number 9520000000011; expires 13 July 2030; batch AB12",
        ),
        (
            "https://example.org/10/a/01/09520000000011/10/B7?15=300200",
            "a product, number 9520000000011; best before February 2030; batch B7; a link to example.org",
        ),
        ("(17)300231", "a product; a date that is not valid, 300231"),
        ("(10) apples", "(10) apples"),
        ("BCD\n001\n1\nSCT\nBANK\nA Shop\nXX0012\nEUR9.5", "a payment to A Shop; amount 9.5 euros; account XX0012"),
        ("BCD\r\n002\r\n1\r\nSCT\r\n\r\nA Shop\r\nXX0012", "a payment to A Shop; account XX0012"),
        ("upi://pay?am=1&pn=A%20Shop&am=900", "a payment to A Shop; amount 1, 900"),
        ("wxp://f2f0abc", "a WeChat Pay code, for a payment"),
        ("HTTPS://QR.ALIPAY.COM/FKX0", "an Alipay code, most often for a payment"),
        (
            "MECARD:N:Shop;URL:https://example.org;TEL:5550101;;",
            "a contact, Shop; phone 5550101; a link to example.org",
        ),
        (
            "begin:vcard\r\nN:Lee;Sam\r\nFN:Sam Lee\r\nADR;TYPE=work:;;1 Lo\r\n ng\r\n  Road\r\nend:vcard\r\n",
            "a contact, Sam Lee; address 1 Long Road",
        ),
        ("\x02\xe7\x9a\x00k\xf1", "data that is not text"),
        ("one\x1b[2J\r\n\u202etwo\u202e\x9bthree", "one [2J two three"),
    ],
)
def test_a_code_is_said_as_what_it_means(text, wanted):
    assert said(text) == wanted


def test_a_products_dates_are_data():
    code = Code("Data Matrix", "(01)09520000000011(17)320229(11)300100")
    assert meanings_of(code) == [
        Meaning("product", {"number": "9520000000011", "expiry": "2032-02-29", "made": "2030-01"})
    ]


def test_no_secret_is_said_whatever_is_around_it():
    rng = Random(0)
    around = [
        "",
        " ",
        "\n",
        "Guest: ",
        "密码",
        "x",
        ";",
        ";;",
        "https://a.example/",
        "MECARD:NOTE:",
        "BEGIN:VCARD\nNOTE:",
    ]
    wifi = ["WIFI:S:a;P:hunter2;;", "wifi:P:hunter2", "WIFI:S:a;;P:x;hunter2;;", "WIFI:\nS:a;\nP:hunter2;"]
    wifi += ["WIFI:S:a\nP:hunter2", "WIFI:S:a；P：hunter2", r"WIFI:S:a\\\\;P:hunter2;;"]
    sign_in = ["otpauth://totp/My Shop?issuer=A B&secret=hunter2", "otpauth-migration://offline?data=hunter2"]
    for _ in range(400):
        before, after = ("".join(rng.sample(around, 2)) for _ in range(2))
        assert "hunter2" not in said(before + rng.choice(wifi) + after)
        assert "hunter2" not in said(before + rng.choice(sign_in) + after, passwords=True)


def test_a_password_is_said_when_asked_for():
    assert said("WIFI:S:Cafe;P:a\\:b;;", passwords=True) == "the Wi-Fi network Cafe, with the password a:b"


def test_every_kind_and_field_has_a_phrase():
    keys = {f"code_{one.kind}" for one in MEANING.formats}
    keys |= {f"field_{name}" for one in MEANING.formats for name, _ in one.keys}
    assert all(keys <= phrases.keys() for phrases in PHRASES.values())
