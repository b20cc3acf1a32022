"""A floor under the shipped model, on the few photos that the project may hold.

A score of its sentences would jump with every changed word. The loss of good captions moves smoothly, so it can be held
within a few percent. The ceilings are the shipped weights' losses plus 2%. Only new weights that tell more truth on
validation photos may raise one, and their commit must say so.
"""

from statistics import fmean

import numpy as np
import pytest
import skimage.data
from PIL import Image, ImageOps

from seesay import Captioner
from seesay.backends import load_graph
from seesay.bundle import open_bundle
from seesay_train.data.text import split_tokens, to_tokens
from seesay_train.scoring.scores import token_losses

# In nats a word.
CEILINGS = {"en": 1.64, "zh": 2.13}
# Model-labelled.
REFERENCES = {
    "chelsea": (
        ["A close up of an orange cat looking at the camera.", "A striped cat with green eyes."],
        ["一只橙色的猫看着镜头。", "一只猫的脸。"],
    ),
    "coffee": (
        ["A cup of coffee and a spoon on a plate.", "A cup of coffee sitting on a wooden table."],
        ["桌子上放着一杯咖啡。", "盘子上有一个杯子和一把勺子。"],
    ),
    "camera": (
        ["A man in a black coat holding a camera in a field.", "A black and white photo of a man with a camera."],
        ["一个男人在草地上拍照。", "一个穿黑色衣服的男人拿着相机。"],
    ),
    "astronaut": (
        ["A smiling woman in an orange suit next to a flag.", "A woman posing for a picture with a helmet."],
        ["一个穿橙色衣服的女人在微笑。", "一个女人拿着头盔。"],
    ),
    "stereo_motorcycle": (
        ["A red motorcycle parked in a garage.", "A motorcycle parked next to a wooden bench."],
        ["一辆红色的摩托车停在房间里。", "车库里停着一辆摩托车。"],
    ),
}


@pytest.fixture(scope="module")
def views():
    """Each photo whole, mirrored, and cut closer."""
    found = []
    for name in REFERENCES:
        pixels = getattr(skimage.data, name)()
        photo = Image.fromarray(pixels[0] if isinstance(pixels, tuple) else pixels)
        found += [(name, view) for view in (photo, ImageOps.mirror(photo), ImageOps.crop(photo, photo.height // 12))]
    return found


def mean_loss(captioner, views, lang):
    losses = []
    for name, view in views:
        decoding, references = captioner.model.decoding(view, lang), REFERENCES[name][lang == "zh"]
        losses += token_losses(decoding, [to_tokens(split_tokens(r, lang), decoding.vocabulary) for r in references])
    return fmean(losses)


@pytest.mark.parametrize("lang", CEILINGS)
def test_good_captions_are_as_likely_as_they_were(captioner, views, lang):
    assert mean_loss(captioner, views, lang) < CEILINGS[lang]


def test_the_ceiling_notices_a_noisier_encoder(captioner, views):
    rng = np.random.default_rng(0)

    def noisy(bundle, spec, threads):
        graph = load_graph(bundle, spec, threads)

        def encode(pixels):
            features, *others = graph(pixels)
            return [features + features.std() * rng.standard_normal(features.shape, np.float32), *others]

        return encode if spec is bundle.manifest.encode else graph

    assert mean_loss(Captioner(open_bundle(), 1, noisy), views, "en") > CEILINGS["en"]
