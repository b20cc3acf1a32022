"""Where frames come from: Picamera2, or a USB camera or a video file through OpenCV. All give uint8 RGB."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from seesay.errors import SeesayError, first_line, install_hint
from seesay.messages import Message

Frame = NDArray[np.uint8]

# Enough for a label's print. A USB camera gives its nearest size.
_WIDTH, _USB_HEIGHT = 1280, 720
_PATIENCE_SECONDS = 3.0
# A camera's first frames are dark, until its exposure has settled.
_SETTLING_FRAMES = 10
_CONTINUOUS_FOCUS = 2
_MOST_BAD_FRAMES = 1000

# These count only if set before the drivers are imported, and the reader of print may import OpenCV first.
# Both drivers would else fill stderr at every look for a camera that is not there.
os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
os.environ.setdefault("LIBCAMERA_LOG_LEVELS", "ERROR")
# With these transforms, Windows's Media Foundation is very slow to open some cameras.
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")


class SetupError(SeesayError):
    """A fault that waiting will not cure. `phrase` names what to say of it."""

    def __init__(self, phrase: str, message: Message) -> None:
        super().__init__(message)
        self.phrase = phrase


class Camera(Protocol):
    def read(self) -> Frame | None:
        """Wait for the next frame. None is the end of a video. A camera that has gone raises."""

    def close(self) -> None: ...


def camera_opener(source: str | None) -> Callable[[], Camera]:
    """`source` is "pi", a USB camera's number or device, or a video file. None is the Pi's camera, or else number 0."""
    if source == "pi":
        return partial(_PiCamera, _driver("picamera2"))
    if source is None and find_spec("picamera2"):
        with suppress(SetupError):
            return partial(_any_camera, _driver("picamera2"))
        # Picamera2 is broken, as by numpy 2. That is no reason to do without a USB camera.
        return partial(_usb_camera_instead, _driver("cv2"))
    cv2 = _driver("cv2")
    if source is None or source.isdecimal() or source.startswith("/dev/"):
        open_camera = partial(_UsbCamera, cv2, source or "0")
        return _first_opened_here(open_camera) if sys.platform == "darwin" else open_camera
    # OpenCV would also take a URL, and seesay makes no network call.
    if not os.path.isfile(source):
        raise SetupError("no_video", Message("video_absent", file=source))
    video = _Video(cv2, source)
    try:
        if video.read() is None:
            raise SetupError("no_video", Message("video_unreadable", file=source))
    finally:
        video.close()
    return partial(_Video, cv2, source)


def _first_opened_here(open_camera: Callable[[], Camera]) -> Callable[[], Camera]:
    """macOS asks for leave to use the camera only from the main thread. Once it is given, any thread may."""
    opened = []
    with suppress(OSError):
        opened.append(open_camera())
    return lambda: opened.pop() if opened else open_camera()


def _driver(name: str) -> Any:
    try:
        return import_module(name)
    except Exception as error:  # A build for another numpy fails in many ways.
        remedy = install_hint("pi") if name == "cv2" else Message("see_page", page="docs/raspberry-pi.md")
        message = Message("camera_needs_package", package=name, cause=first_line(error), remedy=remedy)
        raise SetupError("no_driver", message) from error


def _any_camera(picamera2: Any) -> Camera:
    """Picamera2 lists USB cameras too, but can't give their frames as RGB."""
    if any("/usb" not in camera["Id"] for camera in picamera2.Picamera2.global_camera_info()):
        return _PiCamera(picamera2)
    return _UsbCamera(_driver("cv2"), "0")


def _usb_camera_instead(cv2: Any) -> Camera:
    try:
        return _UsbCamera(cv2, "0")
    except OSError as error:
        raise SeesayError.of("camera_absent") from error


def _settle(camera: Camera) -> None:
    try:
        for _ in range(_SETTLING_FRAMES):
            camera.read()
    except BaseException:
        camera.close()
        raise


def _open_picamera(picamera2: Any) -> Any:
    """Picamera2 makes a pipe before it opens the camera, and leaves the pipe open if that fails."""
    if not picamera2.Picamera2.global_camera_info():
        raise OSError("no camera is connected")
    camera = object.__new__(picamera2.Picamera2)
    try:
        camera.__init__()
    except Exception:
        with suppress(AttributeError):  # It may have failed before it made the pipe.
            camera.close()
            if not camera.notifymeread.closed:
                camera.notifymeread.close()
                os.close(camera.notifyme_w)
        raise
    return camera


class _PiCamera:
    def __init__(self, picamera2: Any) -> None:
        self._camera = camera = _open_picamera(picamera2)
        try:
            # Picamera2's BGR888 is R, G, B in memory. It crops a frame that is not of the sensor's shape,
            # and half the sensor's size keeps its whole field of view.
            width, height = camera.sensor_resolution
            main = {"format": "BGR888", "size": (_WIDTH, 2 * round(_WIDTH * height / width / 2))}
            raw = {"size": (width // 2, height // 2)}
            controls = {"AfMode": _CONTINUOUS_FOCUS} if "AfMode" in camera.camera_controls else {}
            camera.configure(camera.create_preview_configuration(main, raw=raw, controls=controls, queue=False))
            camera.start()
        except BaseException:
            camera.close()
            raise
        _settle(self)

    def read(self) -> Frame:
        frame: Frame = self._camera.wait(self._camera.capture_array("main", wait=False), timeout=_PATIENCE_SECONDS)
        return frame

    def close(self) -> None:
        with suppress(AttributeError):  # Older releases lack it.
            self._camera.cancel_all_and_flush()
        self._camera.close()


class _UsbCamera:
    def __init__(self, cv2: Any, device: str) -> None:
        self._cv2, self._capture = cv2, cv2.VideoCapture(int(device) if device.isdecimal() else device)
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, _WIDTH)
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, _USB_HEIGHT)
        _settle(self)

    def read(self) -> Frame:
        if (frame := _read_rgb(self._cv2, self._capture)) is None:
            raise OSError("the camera gave no frame")
        return frame

    def close(self) -> None:
        self._capture.release()


class _Video:
    """Plays at its own speed, as a camera would."""

    def __init__(self, cv2: Any, path: str) -> None:
        self._cv2, self._capture = cv2, cv2.VideoCapture(os.path.abspath(path))
        rate = self._capture.get(cv2.CAP_PROP_FPS)
        self._seconds, self._due = 1 / (rate if rate > 0 else 30), time.monotonic()

    def read(self) -> Frame | None:
        """OpenCV gives nothing for a frame that it can't decode, just as it does at the end."""
        time.sleep(max(0, self._due - time.monotonic()))
        self._due += self._seconds
        frames = (_read_rgb(self._cv2, self._capture) for _ in range(_MOST_BAD_FRAMES))
        return next((frame for frame in frames if frame is not None), None)

    def close(self) -> None:
        self._capture.release()


def _read_rgb(cv2: Any, capture: Any) -> Frame | None:
    """OpenCV gives B, G, R."""
    found, frame = capture.read()
    return cv2.cvtColor(frame, cv2.COLOR_BGR2RGB) if found else None
