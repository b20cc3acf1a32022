import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from seesay import Captioner
from seesay.bundle import open_bundle
from tiny import encoded


@pytest.mark.parametrize("beam", [None, 1])
@pytest.mark.parametrize(
    ("name", "lang", "subject"), [("cat", "en", r"\bcat\b"), ("cat", "zh", "猫"), ("coffee", "en", "coffee|cup")]
)
def test_it_names_the_subject_of_a_real_photo(captioner, photos, name, lang, subject, beam):
    result = captioner.caption(photos[name], lang, beam)
    assert re.search(subject, result.text)
    assert re.fullmatch(r"[A-Z][a-z' -]+[a-z]\." if lang == "en" else r"[\u4e00-\u9fff，]{6,}。", result.caption)
    assert result.lang == lang


@pytest.mark.parametrize("beam", [None, 1])
@pytest.mark.parametrize(("lang", "subject"), [("en", "rocket"), ("zh", "火箭")])
def test_it_names_or_hedges_a_photo_whose_sentence_is_wrong(captioner, photos, lang, subject, beam):
    result = captioner.caption(photos["rocket"], lang, beam, read="never")
    assert subject not in result.caption
    assert subject in result.text or result.status == "unsure"


@pytest.mark.parametrize(("name", "lang"), [("coffee", "en"), ("cat", "en"), ("cat", "zh")])
def test_it_is_sure_of_an_easy_photo(captioner, photos, name, lang):
    result = captioner.caption(photos[name], lang)
    assert result.status == "ok"


def test_every_kind_of_input_gives_the_same_result(captioner, photos, tmp_path):
    cat, path = photos["cat"], tmp_path / "cat.png"
    cat.save(path)
    results = [captioner.caption(photo) for photo in (cat, np.asarray(cat), encoded(cat), path, str(path))]
    assert len({(result.caption, result.confidence) for result in results}) == 1


@pytest.mark.parametrize(("lang", "space"), [("en", " "), ("zh", "")])
def test_stream_gives_the_greedy_caption(captioner, photos, lang, space):
    for photo in photos.values():
        words = captioner.stream(photo, lang, checked=False)
        assert space.join(words) == captioner.caption(photo, lang, beam=1).caption[:-1].lower()


def test_threads_can_share_a_captioner(captioner, photos):
    jobs = list(photos.values())
    with ThreadPoolExecutor(3) as pool:
        together = [result.caption for result in pool.map(Captioner.load(threads=1).caption, jobs)]
    assert together == [captioner.caption(photo).caption for photo in jobs]


@pytest.mark.parametrize(("lang", "cat"), [("en", r"\bcat\b"), ("zh", "猫")])
def test_the_example_is_an_unhedged_cat(captioner, lang, cat):
    result = captioner.caption(Path(__file__).parents[2] / "examples/cat.jpg", lang, read="never")
    assert result.status == "ok"
    assert re.search(cat, result.text)


def test_the_bundle_is_int8_and_has_no_file_that_a_git_host_refuses():
    bundle = open_bundle()
    assert bundle.manifest.precision == "int8"
    assert max(file.stat().st_size for file in bundle.folder.iterdir()) < 100_000_000
