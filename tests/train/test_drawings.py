from random import Random

import pytest

from drawings import FAMILIES, draw


def test_a_seed_always_gives_the_same_square():
    first = [draw(seed) for seed in range(12)]
    assert {(image.mode, image.size) for image in first} == {("RGB", (224, 224))}
    assert [draw(seed).tobytes() for seed in reversed(range(12))] == [image.tobytes() for image in reversed(first)]


@pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.__name__)
def test_every_family_draws_varied_pictures(family):
    images = [family(Random(seed)) for seed in range(12)]
    assert {image.mode for image in images} == {"RGB"}
    assert len({image.tobytes() for image in images}) == len(images)
    assert len({image.size for image in images}) > 3
