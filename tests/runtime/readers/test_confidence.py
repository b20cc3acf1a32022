import json
import math
import shutil
from dataclasses import replace

import pytest
import skimage.data
from PIL import Image

from seesay import BundleError, Captioner
from seesay.bundle import open_bundle
from seesay.readers.scene.calibration import Fit, Signals
from seesay.readers.scene.search import Hypothesis
from seesay.readers.scene.vocabulary import Vocabulary
from seesay.wording.gender import remove_gender
from seesay.wording.phrases import PHRASES
from tiny import CAPTIONS, encoded


@pytest.fixture
def edited(tiny_bundle, tmp_path):
    """A copy of the tiny bundle, once a function has changed its manifest."""

    def edit(change):
        folder = shutil.copytree(tiny_bundle, tmp_path / "bundle")
        manifest = json.loads((folder / "manifest.json").read_text())
        change(manifest)
        (folder / "manifest.json").write_text(json.dumps(manifest))
        return folder

    return edit


def test_confidence_is_a_logistic_curve_on_which_familiarity_levels_off():
    fit = Fit(bias=1, weights=Signals(2, 1, 0.5, 4), familiar_from=0.5, unsure_below=0.5, photos=1)
    assert fit.confidence(Signals(-1, -2, 4, 0.25)) == 0.5
    for familiarity in (0.5, 0.9):
        assert fit.confidence(Signals(-1, -2, 4, familiarity)) == pytest.approx(0.7311, abs=1e-4)
    assert replace(fit, bias=-1e6).confidence(Signals(0, 0, 0, 0)) == 0


def test_certainty_and_rarity_pass_over_function_words():
    vocabulary = Vocabulary("en", ["<start>", "<end>", "a", "cat", "naps"], {"start": 0, "end": 1})
    signals = Signals.of(Hypothesis((2, 3, 4), -2, 4, (9, 1, 2)), vocabulary, 0.7)
    assert signals.inputs() == pytest.approx([-0.5, -1.5, math.log(4 * 5) / 2, 0.7])


def test_the_manifest_decides_when_a_sentence_is_hedged(edited, photos):
    folder = edited(lambda manifest: manifest["calibration"]["languages"]["zh"].update(bias=-99))
    english, chinese = (Captioner.load(folder).caption(photos["cat"], lang) for lang in ("en", "zh"))
    assert (english.status, english.text) == ("ok", CAPTIONS["en"]["cat"])
    assert (chinese.status, chinese.caption) == ("unsure", CAPTIONS["zh"]["cat"])
    assert chinese.text == PHRASES["zh"]["unsure"] + chinese.caption


def test_a_bundle_without_calibration_is_never_unsure_but_still_checks_pixels(edited, photos):
    captioner = Captioner.load(edited(lambda manifest: manifest.pop("calibration")))
    assert captioner.caption(photos["cat"]).status == "ok"
    assert captioner.caption(photos["cat"].point(lambda value: 0)).status == "unusable"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda calibration: calibration.update(scenes=9999), "landmarks.bin does not fit"),
        (lambda calibration: calibration.update(file="../other"), "no SHA-256 for ../other"),
        (lambda calibration: calibration["languages"].pop("zh"), "lacks the language zh"),
    ],
)
def test_a_damaged_calibration_is_refused(edited, change, cause):
    with pytest.raises(BundleError, match=cause):
        open_bundle(edited(lambda manifest: change(manifest["calibration"])))


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_shipped_model_hedges_or_withholds_what_is_unlike_its_photos(captioner, photos, lang):
    stained_tissue = captioner.caption(skimage.data.immunohistochemistry(), lang)
    openings = {"unsure": PHRASES[lang]["unsure"], "unusable": PHRASES[lang]["unknown"]}
    assert stained_tissue.status in openings
    assert stained_tissue.text.startswith(openings[stained_tissue.status])
    assert stained_tissue.confidence < captioner.caption(photos["cat"], lang).confidence


def test_text_guesses_no_gender_unless_asked(seesay):
    photo = encoded(Image.fromarray(skimage.data.camera()))
    [plain], [gendered] = (
        seesay("caption", "-", "--json", *flag, stdin=photo).records for flag in ([], ["--gendered"])
    )
    assert plain["caption"] == gendered["caption"]
    assert "man" in plain["caption"]
    assert gendered["text"].endswith(plain["caption"])
    assert plain["text"].endswith(remove_gender(plain["caption"], "en"))
    assert "man" not in plain["text"]
