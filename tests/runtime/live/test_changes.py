"""Continuous mode, on a clock that the test keeps. The describer never says the same twice, as at its worst."""

import math
from itertools import count

import numpy as np
import pytest
from PIL import Image

from seesay import Result
from seesay.live.changes import ChangeDetector


def result(text, status="ok", codes=None):
    return Result(status, None, text, "en", 1, {}, codes=codes)


def times_of_news(detector, frame_at, seconds):
    return [tick / 4 for tick in range(4 * seconds) if detector.news(np.asarray(frame_at(tick / 4)), tick / 4)]


@pytest.fixture
def detector():
    numbers = count()
    return ChangeDetector(lambda frame: result(str(next(numbers))))


@pytest.fixture(scope="module")
def small(photos):
    return {name: photo.resize((320, 240)) for name, photo in photos.items()}


@pytest.mark.parametrize("name", ["cat", "coffee", "rocket"])
def test_a_hand_held_camera_on_one_thing_speaks_once(detector, small, name):
    grain = np.random.default_rng(0).normal(0, 8, (168, 224, 3))

    def swaying(now):
        left, top = 48 + 24 * math.sin(2 * now), 36 + 14 * math.sin(1.5 * now + 2)
        view = small[name].rotate(4 * math.sin(1.3 * now)).crop((left, top, left + 224, top + 168)).resize((224, 168))
        return (np.asarray(view) * (1 + 0.05 * math.sin(now)) + grain).clip(0, 255).astype(np.uint8)

    assert times_of_news(detector, swaying, 20) == [0]


def test_another_scene_is_news_at_once_and_so_is_the_way_back(detector, small):
    names = ["cat", "coffee", "cat", "rocket"]
    assert times_of_news(detector, lambda now: small[names[int(now)]], 4) == [0, 1, 2, 3]


def test_a_thing_put_down_is_news_but_a_passing_hand_is_not(detector):
    table = Image.new("RGB", (320, 240), "tan")
    with_box = table.copy()
    with_box.paste("navy", (100, 70, 230, 170))
    assert times_of_news(detector, lambda now: with_box if 1 <= now < 2 or now >= 4 else table, 8) == [0, 5.5]


def test_advice_is_given_once_and_the_scene_is_described_when_it_clears(small):
    answers = iter([result("blurred", "unusable"), result("dark", "unusable"), result("a cat")])
    assert times_of_news(ChangeDetector(lambda frame: next(answers)), lambda now: small["cat"], 6) == [0, 2]


def test_a_code_is_news_again_only_after_a_long_absence():
    def scan(frame):
        return result("a code", codes=[{"text": "42"}] if frame.any() else [])

    detector, frame = ChangeDetector(lambda frame: result("a shelf"), scan), np.zeros((48, 48, 3), np.uint8)
    news = times_of_news(detector, lambda now: frame + (2 <= now < 5 or 9 <= now < 12 or now >= 45), 47)
    assert news == [0, 2, 45]
