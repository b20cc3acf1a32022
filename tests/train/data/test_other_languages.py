import pytest

from seesay_train.data.other_languages import in_other_languages
from seesay_train.data.sentences import read_sentences

FOREIGN = {
    "Un perro corre en la playa.": "Spanish",
    "Dos niños juegan al fútbol": "Spanish",
    "Une tasse de café sur une table.": "French",
    "Eine Katze schaut in die Kamera.": "German",
}
ENGLISH = ["A pizza box", "a croissant", "Red mug", "Pasta carbonara on a plate", "A cup of café au lait"]


@pytest.fixture
def sheet(tmp_path, photos):
    def write(captions):
        photos["cat"].reduce(8).save(tmp_path / "a.png")
        (tmp_path / "a.csv").write_text("file,caption\n" + "".join(f"a.png,{text}\n" for text in captions), "utf-8")
        return tmp_path / "a.csv"

    return write


def test_short_captions_count_as_foreign_only_in_a_foreign_file():
    assert in_other_languages([*ENGLISH, *FOREIGN, "Un perro."]) == FOREIGN
    assert in_other_languages([*FOREIGN, "Un perro."]) == FOREIGN | {"Un perro.": "Spanish"}


def test_foreign_captions_are_left_out_and_counted(seesay, sheet):
    outcome = seesay("data", sheet([*ENGLISH, *FOREIGN]), "--json")
    assert [record["caption"] for record in outcome.records] == ENGLISH
    [warning] = outcome.err
    assert "a.csv: left out 4 of 9 captions that seem to be in Spanish (2), French (1), German (1)" in warning
    assert "only English and Chinese" in warning


def test_a_file_of_them_is_refused(seesay, sheet):
    outcome = seesay("data", sheet(FOREIGN))
    assert (outcome.status, "left out 4 of 4" in outcome.err[0]) == (1, True)


def test_foreign_sentences_with_no_photos_are_left_out(tmp_path, caplog):
    (tmp_path / "a.txt").write_text("A cup of tea on a desk.\nUn perro corre en la playa.\n", "utf-8")
    assert [group.sentences for group in read_sentences(tmp_path / "a.txt")] == [{"en": ("A cup of tea on a desk.",)}]
