import re
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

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
@pytest.mark.parametrize(("name", "lang"), [("coffee", "zh"), ("rocket", "en"), ("rocket", "zh")])
def test_it_hedges_the_photos_that_it_gets_wrong(captioner, photos, name, lang, beam):
    assert captioner.caption(photos[name], lang, beam, read="never").status == "unsure"


@pytest.mark.parametrize(("name", "lang"), [("cat", "en"), ("cat", "zh")])
def test_it_is_sure_of_an_easy_photo(captioner, photos, name, lang):
    result = captioner.caption(photos[name], lang)
    assert (result.status, result.text) == ("ok", result.caption)


def test_every_kind_of_input_gives_the_same_result(captioner, photos, tmp_path):
    cat, path = photos["cat"], tmp_path / "cat.png"
    cat.save(path)
    results = [captioner.caption(photo) for photo in (cat, np.asarray(cat), encoded(cat), path, str(path))]
    assert len({(result.caption, result.confidence) for result in results}) == 1


@pytest.mark.parametrize(("lang", "space"), [("en", " "), ("zh", "")])
def test_stream_gives_the_greedy_caption(captioner, photos, lang, space):
    for photo in photos.values():
        assert space.join(captioner.stream(photo, lang)) == captioner.caption(photo, lang, beam=1).caption[:-1].lower()


def test_threads_can_share_a_captioner(captioner, photos):
    jobs = list(photos.values()) * 2
    with ThreadPoolExecutor(3) as pool:
        together = [result.caption for result in pool.map(captioner.caption, jobs)]
    assert together == [captioner.caption(photo).caption for photo in jobs]


def test_the_bundle_is_int8_and_at_most_40_mb():
    bundle = open_bundle()
    assert bundle.manifest.precision == "int8"
    assert bundle.size_bytes <= 40_000_000
