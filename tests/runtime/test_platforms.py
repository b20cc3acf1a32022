"""What differs on Windows, macOS and the Raspberry Pi, against stand-ins that behave as their docs or source say."""

import os
import subprocess
import sys
import threading
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from packaging.requirements import Requirement
from PIL import Image

from seesay import BundleError, Captioner
from seesay.live.cameras import camera_opener
from seesay.photo.clipboard import paste
from seesay.platforms import why_unavailable

ROOT = Path(__file__).parents[2]
BUNDLE = ROOT / "tests" / "released" / "format-3" / "bundle"


def test_a_file_copied_in_finder_gives_its_path_and_not_its_icon(program, monkeypatch):
    picture = Image.new("RGB", (16, 16))
    monkeypatch.setattr("seesay.photo.clipboard.sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr("PIL.ImageGrab.grabclipboard", lambda: picture)
    program("osascript", "echo '/Users/a/猫 1.jpg'")
    assert paste() == "/Users/a/猫 1.jpg"
    program("osascript", "true")
    assert paste() is picture


def test_a_mac_opens_its_camera_first_on_the_main_thread(monkeypatch):
    threads = []

    def capture(number):
        threads.append(threading.current_thread())
        frame = np.zeros((2, 2, 3), np.uint8)
        return SimpleNamespace(set=lambda *_: None, read=lambda: (True, frame))

    monkeypatch.setattr("seesay.live.cameras.sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(cv2, "VideoCapture", capture)
    with ThreadPoolExecutor() as feed:
        open_camera = camera_opener("0")
        assert feed.submit(open_camera).result().read().shape == (2, 2, 3)
        assert threads == [threading.current_thread()]
        feed.submit(open_camera).result()
        assert len(threads) == 2


def test_media_foundations_slow_transforms_are_off_before_opencv_is_imported(tmp_path):
    (tmp_path / "cv2.py").write_text("import os; print(os.getenv('OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS')); exit()")
    clean = {name: value for name, value in os.environ.items() if not name.startswith("OPENCV")}
    command = [sys.executable, "-m", "seesay", "live", "--silent", "--model", BUNDLE]
    assert subprocess.run(command, cwd=tmp_path, env=clean, capture_output=True, text=True).stdout == "0\n"


@pytest.mark.parametrize("connected", [[], [{"Id": "imx708"}]])
def test_a_pi_camera_that_is_absent_or_busy_leaks_no_file(monkeypatch, connected):
    class Picamera2:
        global_camera_info = staticmethod(lambda: connected)

        def __init__(self):
            self.notifyme_r, self.notifyme_w = os.pipe()
            self.notifymeread = os.fdopen(self.notifyme_r, "rb")
            raise RuntimeError("Camera __init__ sequence did not complete.")

        def close(self):
            """It does nothing for a camera that never opened."""

    monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=Picamera2))
    before = len(os.listdir("/dev/fd"))
    for _ in range(20):
        with pytest.raises(RuntimeError if connected else OSError):
            camera_opener("pi")()
    assert len(os.listdir("/dev/fd")) <= before


def test_a_missing_visual_cpp_runtime_is_named(seesay, tmp_path, monkeypatch):
    (tmp_path / "onnxruntime.py").write_text("raise ImportError('DLL load failed while importing it', name='it')")
    monkeypatch.syspath_prepend(tmp_path)
    for module in ("onnxruntime", "seesay.backends.onnx"):
        monkeypatch.delitem(sys.modules, module, raising=False)
    with pytest.raises(BundleError, match=r"Visual C\+\+"):
        Captioner.load(BUNDLE)
    monkeypatch.setattr("seesay.cli.read.open_bundle", lambda *_, **__: __import__("onnxruntime"))
    for command in ("caption", "read"):
        [line] = seesay(command, "--model", BUNDLE, "photo.jpg").err
        assert "Visual C++" in line


@pytest.mark.parametrize("minor", [13, 14])
@pytest.mark.parametrize(("system", "machine"), [("darwin", "x86_64"), ("darwin", "arm64"), ("linux", "x86_64")])
def test_whatever_is_left_out_of_an_install_has_its_reason(monkeypatch, system, machine, minor):
    monkeypatch.setattr("seesay.platforms.sys", SimpleNamespace(platform=system, version_info=(3, minor)))
    monkeypatch.setattr("platform.machine", lambda: machine)
    computer = {"sys_platform": system, "platform_machine": machine, "python_version": f"3.{minor}"}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    groups = project["optional-dependencies"] | {"onnxruntime": project["dependencies"]}
    # Export names each converter that it lacks.
    for name in groups.keys() - {"dev", "export"}:
        left_out = any(need.marker and not need.marker.evaluate(computer) for need in map(Requirement, groups[name]))
        assert left_out == bool(why_unavailable(name)), name
