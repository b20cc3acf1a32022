"""`seesay live` on a real video file, and its cameras."""

import configparser
import os
import pty
import shlex
import subprocess
import sys
import termios
import threading
import wave
from pathlib import Path
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
import zxingcpp
from gpiozero import Device
from gpiozero.pins.mock import MockFactory
from PIL import Image, ImageDraw, ImageFont

from seesay.cli import _parser
from seesay.errors import SeesayError
from seesay.live import controls
from seesay.live.cameras import camera_opener
from seesay.live.events import Event
from seesay.wording.phrases import PHRASES
from tiny import CAPTIONS

SAYS, CAT = PHRASES["en"], CAPTIONS["en"]["cat"]


@pytest.fixture
def film(photos, tmp_path):
    def write(names, seconds, photos=photos):
        path = tmp_path / "film.avi"
        writer = cv2.VideoWriter(str(path), cv2.VideoWriter_fourcc(*"MJPG"), 5, (320, 240))
        for name in names:
            for _ in range(5 * seconds):
                writer.write(np.asarray(photos[name].resize((320, 240)))[:, :, ::-1])
        writer.release()
        return path

    return write


@pytest.fixture
def live(seesay, tiny_bundle):
    return lambda *arguments, **options: seesay("live", "--model", tiny_bundle, *arguments, **options)


def test_continuous_mode_says_each_scene_of_a_video_once_and_stores_nothing(live, film, heard, tmp_path, monkeypatch):
    (empty := tmp_path / "empty").mkdir()
    monkeypatch.chdir(empty)
    outcome = live("--camera", film(["cat", "coffee"], 2), "--continuous", "--lang", "zh")
    says, captions = PHRASES["zh"], CAPTIONS["zh"]
    assert outcome.out == [says["ready"], captions["cat"], captions["coffee"], says["video_ended"], says["stopped"]]
    assert heard() == outcome.out
    assert (outcome.status, outcome.err, list(empty.iterdir())) == (0, [], [])


def test_lines_from_a_pipe_are_presses_and_json_has_only_results(live, film, heard, tmp_path):
    outcome = live("--camera", film(["cat"], 20), "--json", stdin=b"\nR\n")
    assert [record["text"] for record in outcome.records] == [CAT, CAT]
    assert heard()[-2:] == [CAT, SAYS["stopped"]]
    with wave.open(str(tmp_path / "click.wav")) as click:
        assert 0 < click.getnframes() / click.getframerate() < 0.1


@pytest.mark.parametrize("stop", ["q", "signal"])
def test_a_terminals_keys_need_no_enter_and_the_terminal_is_put_back(tiny_bundle, film, stop):
    keys, terminal = pty.openpty()
    before = termios.tcgetattr(terminal)
    command = [
        sys.executable,
        "-m",
        "seesay",
        "live",
        "--silent",
        "--model",
        tiny_bundle,
        "--camera",
        film(["cat"], 30),
    ]
    with subprocess.Popen(command, stdin=terminal, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline().strip() == SAYS["ready"]
        for key in (b" ", b"r"):
            os.write(keys, key)
            assert process.stdout.readline().strip() == CAT
        os.write(keys, b"q") if stop == "q" else process.terminate()
        assert process.stdout.read().strip() == SAYS["stopped"]
    assert (process.returncode, termios.tcgetattr(terminal)) == (0, before)
    os.close(keys), os.close(terminal)


def test_a_terminal_that_hangs_up_ends_it_cleanly(tiny_bundle, film, heard):
    keys, terminal = pty.openpty()
    command = [sys.executable, "-m", "seesay", "live", "--model", tiny_bundle, "--camera", film(["cat"], 30)]
    with subprocess.Popen(command, stdin=terminal, stdout=terminal, stderr=subprocess.PIPE) as process:
        assert os.read(keys, 5) == b"Ready"
        os.close(keys), os.close(terminal)
        assert process.stderr.read() == b""
    assert (process.returncode, heard()[-1]) == (0, SAYS["stopped"])


def test_a_held_key_acts_when_pressed_and_when_let_go():
    (keys, typed), posted = os.pipe(), []
    os.write(typed, b" " * 90 + b"t")
    os.close(typed)
    controls._read_keys(keys, threading.Event(), posted.append)
    os.close(keys)
    assert posted == [Event.DESCRIBE, Event.DESCRIBE, Event.READ, Event.QUIT]


def test_a_voice_that_crashes_gets_a_tone_and_one_complaint(live, film, heard, program):
    program("espeak-ng", "kill -9 $$")
    outcome = live("--camera", film(["cat"], 1), "--continuous")
    [complaint] = outcome.err
    assert "espeak-ng made no sound (it crashed" in complaint
    assert heard() == ["click"] * len(outcome.out)


def test_t_reads_and_says_which_way_to_move(live, film):
    label = Image.new("RGB", (320, 240), "white")
    ImageDraw.Draw(label).text((130, 100), "Take one tablet daily", "black", ImageFont.load_default(32))
    _, read, _ = live("--camera", film(["label"], 60, {"label": label}), "--silent", stdin=b"t\n").out
    assert read.startswith(SAYS["aim_right"])
    assert "Take one" in read


def test_reading_with_no_extra_says_so_and_goes_on(live, film, monkeypatch):
    monkeypatch.setattr("seesay.cli.live.can_read", lambda: False)
    outcome = live("--camera", film(["cat"], 20), "--silent", stdin=b"t\n\n")
    assert outcome.out[1:3] == [SAYS["no_reading"], CAT]
    assert "seesay[read]" in outcome.err[0]


def test_continuous_mode_says_a_code_once_though_the_scene_changes(live, film, photos):
    code = Image.fromarray(np.asarray(zxingcpp.create_barcode("shelf nine", zxingcpp.QRCode).to_image(scale=4)))
    scenes = {name: photos[name].resize((320, 240)) for name in ("cat", "coffee")}
    for scene in scenes.values():
        scene.paste(code, (10, 10))
    lines = live("--camera", film(scenes, 2, scenes), "--silent", "--continuous").out
    assert sum("shelf nine" in line for line in lines) == 1


def test_faults_of_setting_up_are_spoken(live, seesay, film, heard, tmp_path, monkeypatch):
    monkeypatch.setattr(Device, "pin_factory", MockFactory())
    monkeypatch.setitem(sys.modules, "picamera2", None)
    (tmp_path / "notes.avi").write_text("not a video")
    outcomes = [
        live("--camera", tmp_path / "absent.avi"),
        live("--camera", tmp_path / "notes.avi"),
        live("--camera", "pi"),
        live("--camera", film(["cat"], 1), "--button", "99"),
        seesay("live", "--model", tmp_path),
    ]
    assert [(outcome.status, len(outcome.err)) for outcome in outcomes] == [(1, 1)] * 5
    assert heard() == [SAYS[name] for name in ("no_video", "no_video", "no_driver", "no_button", "no_model")]


def test_a_missing_usb_camera_is_spoken(live, heard):
    outcome = live("--camera", "/dev/video-that-is-absent")
    assert (outcome.status, heard()) == (1, [SAYS["no_camera"], SAYS["stopped"]])


def test_a_video_gives_rgb(film, photos):
    camera = camera_opener(str(film(["coffee"], 1)))()
    assert camera.read().mean(axis=(0, 1)) == pytest.approx(np.mean(photos["coffee"], axis=(0, 1)), abs=4)
    camera.close()


class Picamera2:
    """Looks at something red. Its manual says that BGR888 is [R, G, B], RGB888 [B, G, R], and XBGR8888 the default."""

    sensor_resolution, camera_controls = (4608, 2592), ("AfMode",)

    @staticmethod
    def global_camera_info():
        return [{"Id": "/base/soc/i2c0mux/i2c@1/imx708@1a"}]

    def create_preview_configuration(self, main, raw, controls, queue):
        return {"format": "XBGR8888", **main}

    def configure(self, configuration):
        self.configuration = configuration

    def start(self):
        red = {"BGR888": [255, 0, 0], "RGB888": [0, 0, 255], "XBGR8888": [255, 0, 0, 255]}
        self.frame = np.tile(np.uint8(red[self.configuration["format"]]), (*self.configuration["size"][::-1], 1))

    def capture_array(self, name, wait):
        return "a job"

    def wait(self, job, timeout):
        return self.frame


def test_the_pi_camera_gives_rgb_in_the_sensors_shape_and_is_the_default(monkeypatch):
    monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=Picamera2, __spec__="found"))
    for source in ("pi", None):
        frame = camera_opener(source)().read()
        assert (frame.shape, frame[0, 0].tolist()) == ((720, 1280, 3), [255, 0, 0])


def test_a_broken_picamera2_leaves_the_usb_camera(film, tmp_path, monkeypatch):
    (tmp_path / "picamera2.py").write_text("raise ValueError('numpy.dtype size changed')")
    monkeypatch.syspath_prepend(tmp_path)
    capture, video = cv2.VideoCapture, str(film(["cat"], 5))
    monkeypatch.setattr(cv2, "VideoCapture", lambda number: capture(video))
    assert camera_opener(None)().read().shape == (240, 320, 3)
    monkeypatch.setattr(cv2, "VideoCapture", lambda number: capture())
    with pytest.raises(SeesayError, match="picamera2 can't be imported"):
        camera_opener(None)()


def test_the_pi_guide_keeps_numpy_1_and_names_the_units_log():
    guide = (Path(__file__).parents[3] / "docs" / "raspberry-pi.md").read_text(encoding="utf-8")
    installs = [line for line in guide.splitlines() if "pip install" in line]
    assert installs
    assert all('"numpy<2"' in line for line in installs)
    assert "journalctl --user-unit seesay" in guide


def test_the_systemd_unit_runs_a_command_that_exists():
    unit = configparser.ConfigParser(interpolation=None)
    unit.read(Path(__file__).parents[3] / "edge_runtime" / "seesay.service")
    program, *arguments = shlex.split(unit["Service"]["ExecStart"])
    assert (Path(program).name, _parser().parse_args(arguments).button) == ("seesay", "17")


def test_a_bad_frame_does_not_end_a_video(film):
    path = film(["cat", "coffee"], 1)
    data = bytearray(path.read_bytes())
    start = data.index(b"\xff\xd8\xff", data.index(b"\xff\xd8\xff") + 1)
    end = data.index(b"\xff\xd9", start)
    data[start:end] = bytes(end - start)
    path.write_bytes(data)
    camera = camera_opener(str(path))()
    assert sum(1 for _ in iter(lambda: camera.read() is None, True)) == 9
