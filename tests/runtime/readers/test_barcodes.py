import numpy as np
import pytest
import zxingcpp
from PIL import Image

from seesay.readers.barcodes import read_codes
from seesay.readers.findings import Code


def scanned(content, kind=zxingcpp.BarcodeFormat.QRCode, **options):
    drawn = zxingcpp.create_barcode(content, kind, **options).to_image(scale=3)
    return list(read_codes(Image.fromarray(np.asarray(drawn))))


def test_a_upc_e_has_the_digits_that_are_printed_under_it():
    assert scanned("01234565", zxingcpp.BarcodeFormat.UPCE) == [Code("UPC-E", "01234565")]


@pytest.mark.parametrize("options", [{}, {"eci": 0}])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [("生产日期：见瓶底", "gbk"), ("你好", "gbk"), ("每日2片", "gbk"), ("你好", "utf-8"), ("Größe", "latin-1")],
)
def test_text_is_read_though_the_code_names_no_encoding(text, encoding, options):
    assert scanned(text.encode(encoding), **options) == [Code("QR Code", text)]


def test_binary_data_is_kept_whole():
    data = bytes(range(0, 256, 7))
    assert scanned(data) == [Code("QR Code", data.decode("latin-1"))]
