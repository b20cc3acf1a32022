"""A thread that keeps a camera's newest frame, and no other, and finds the camera again if it goes."""

import threading
from collections.abc import Callable
from contextlib import closing

from seesay.errors import SeesayError, first_line
from seesay.live.cameras import Camera, Frame
from seesay.live.events import Event, Post

_RETRY_SECONDS = 1.0


class Feed:
    """`newest` is None while there is no camera, and `cause` then says why. A video's last frame stays."""

    def __init__(self, open_camera: Callable[[], Camera], post: Post) -> None:
        self.newest: Frame | None = None
        self.cause: SeesayError | None = None
        self._open_camera, self._post = open_camera, post
        self._state: Event | None = None
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stopping.set()
        self._thread.join(timeout=5)

    def _work(self) -> None:
        while not self._stopping.is_set():
            try:
                with closing(self._open_camera()) as camera:
                    while not self._stopping.is_set() and (frame := camera.read()) is not None:
                        self.newest = frame
                        self._report(Event.CAMERA_FOUND)
                return self._report(Event.VIDEO_ENDED)
            except Exception as error:  # The drivers' errors share no base class.
                self.newest, self.cause = None, _explained(error)
                self._report(Event.CAMERA_LOST)
                self._stopping.wait(_RETRY_SECONDS)

    def _report(self, state: Event) -> None:
        if state is not self._state:
            self._state = state
            self._post(state)


def _explained(error: Exception) -> SeesayError:
    return error if isinstance(error, SeesayError) else SeesayError.of("camera_gave_nothing", cause=first_line(error))
