import pickle
import re
from pathlib import Path

import pytest

import seesay
from seesay import PhotoError
from seesay.languages import LANGUAGES
from seesay.messages import messages


@pytest.mark.parametrize("section", ["phrases", "errors"])
@pytest.mark.parametrize("lang", LANGUAGES.keys() - {"en"})
def test_every_language_has_every_message(lang, section):
    assert messages(lang, section).keys() == messages("en", section).keys()


def test_every_error_that_the_code_names_has_a_text():
    source = "".join(file.read_text("utf-8") for file in Path(seesay.__file__).parent.rglob("*.py"))
    named = set(re.findall(r'(?:(?:Error|cls|refusal)\.of|Message)\(\s*"(\w+)"', source))
    assert "photo_damaged" in named
    assert named <= messages("en", "errors").keys()


def test_a_file_name_stays_text_and_an_error_crosses_processes():
    error = pickle.loads(pickle.dumps(PhotoError.of("file_empty").about("{cause}{0}.jpg")))
    assert (str(error), error.text("zh")) == ("{cause}{0}.jpg: the file is empty", "{cause}{0}.jpg：文件是空的")
    assert error.text("fr") == error.text(None) == str(error)
