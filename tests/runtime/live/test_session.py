"""A session with a camera whose frames the test chooses."""

import threading
import time
from queue import SimpleQueue

import numpy as np
import pytest
from gpiozero import Device
from gpiozero.pins.mock import MockFactory

from seesay import Result
from seesay.errors import SeesayError
from seesay.live import feed
from seesay.live.controls import KEYS, button
from seesay.live.events import Event
from seesay.live.session import Actions, Session
from seesay.wording.answers.questions import understand


class Rig:
    """The camera, the model and the announcer at once. A frame is one grey level, and its sentence is that number."""

    def __init__(self):
        self.level, self.busy, self.hushes, self.reads = 10, False, 0, 0
        self.told, self.described = SimpleQueue(), []

    def read(self):
        time.sleep(0.002)
        self.reads += 1
        if self.level is None:
            raise OSError("unplugged")
        return np.full((48, 64, 3), self.level, np.uint8)

    def close(self):
        pass

    def show(self, level):
        self.level, reads = level, self.reads
        while self.reads < reads + 3:
            time.sleep(0.002)

    def describe(self, frame):
        self.described.append(level := int(frame[0, 0, 0]))
        if level == 13:
            raise SeesayError("the model gave no sentence")
        return Result("ok", "", str(min(level, 200)), "en", 1, {})

    def read_print(self, frame):
        return Result("ok", None, f"print {frame[0, 0, 0]}", "en", 1, {})

    def ask(self, frame, question):
        return Result("ok", None, f"{understand(question).topic} {frame[0, 0, 0]}", "en", 1, {})

    def hush(self):
        self.hushes += 1

    def click(self):
        self.told.put("click")

    def announce(self, phrase, cause=""):
        self.told.put(phrase)

    def tell(self, result):
        self.told.put(result.text)

    def hears(self, *expected):
        assert tuple(self.told.get(timeout=20) for _ in expected) == expected


@pytest.fixture
def rig(monkeypatch):
    monkeypatch.setattr(feed, "_RETRY_SECONDS", 0.01)
    rig = Rig()
    rig.session = Session(Actions(rig.describe, rig.read_print, rig.describe, ask=rig.ask), rig, has_button=True)
    rig.post, thread = rig.session.post, threading.Thread(target=rig.session.run, args=[lambda: rig], daemon=True)
    rig.start = thread.start
    yield rig
    rig.post(Event.QUIT)
    thread.join()
    assert rig.told.empty()


def test_a_press_hushes_clicks_and_describes_the_newest_frame(rig):
    rig.start()
    rig.post(Event.REPEAT)
    rig.hears("ready", "nothing_yet")
    rig.show(77)
    before = rig.hushes
    rig.post(Event.DESCRIBE)
    assert rig.hushes > before
    rig.hears("click", "77")
    rig.show(150)
    rig.post(Event.REPEAT)
    rig.hears("77")


def test_gpio_buttons_describe_and_repeat_with_no_keyboard(rig, monkeypatch):
    monkeypatch.setattr(Device, "pin_factory", MockFactory())
    rig.start()
    rig.post(Event.KEYS_ENDED)
    with button("17", Event.DESCRIBE, rig.post), button("GPIO27", Event.REPEAT, rig.post):
        rig.hears("ready")
        Device.pin_factory.pin(17).drive_low()
        rig.hears("click", "10")
        Device.pin_factory.pin(17).drive_high()
        Device.pin_factory.pin(27).drive_low()
        rig.hears("10")


def test_a_read_button_reads_and_what_was_read_can_be_repeated(rig, monkeypatch):
    monkeypatch.setattr(Device, "pin_factory", MockFactory())
    rig.start()
    with button("22", Event.READ, rig.post):
        rig.hears("ready")
        Device.pin_factory.pin(22).drive_low()
        rig.hears("click", "print 10")
    rig.post(Event.REPEAT)
    rig.hears("print 10")


def test_a_burst_of_presses_is_answered_once(rig):
    rig.click = lambda: None
    for event in [Event.DESCRIBE, Event.SWITCH_MODE] * 90:
        rig.post(event)
    rig.start()
    rig.hears("ready", "10")


def test_a_camera_that_comes_and_goes_is_announced_and_no_old_frame_is_described(rig):
    rig.level = None
    rig.start()
    rig.hears("no_camera")
    rig.show(50)
    rig.hears("camera_back")
    rig.show(None)
    rig.hears("camera_lost")
    rig.post(Event.DESCRIBE)
    rig.hears("click", "no_camera")
    rig.show(90)
    rig.hears("camera_back")
    rig.post(Event.DESCRIBE)
    rig.hears("click", "90")


def test_a_failed_caption_is_announced_and_the_session_goes_on(rig):
    rig.level = 13
    rig.start()
    rig.hears("ready")
    rig.post(Event.DESCRIBE)
    rig.hears("click", "failed")
    rig.show(60)
    rig.post(Event.DESCRIBE)
    rig.hears("click", "60")


def test_continuous_mode_tells_only_news_and_skips_what_passed_while_it_spoke(rig):
    rig.start()
    rig.post(Event.SWITCH_MODE)
    rig.hears("ready", "continuous_on", "10")
    rig.busy = True
    for level in (80, 140, 200):
        rig.show(level)
    rig.busy = False
    rig.hears("200")
    rig.show(255)  # Another scene, in the same words.
    while rig.described[-1] != 255:
        time.sleep(0.01)
    rig.show(30)
    rig.hears("30")
    assert rig.described == [10, 200, 255, 30]


def test_the_number_keys_ask_of_the_newest_frame(rig):
    rig.start()
    rig.hears("ready")
    for key, topic in zip("123456", ["what", "date", "total", "display", "colour", "light"], strict=True):
        rig.show(20 + int(key))
        rig.post(KEYS[key])
        rig.hears("click", f"{topic} 2{key}")
