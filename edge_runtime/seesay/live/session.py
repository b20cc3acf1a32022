"""What a live session does at each press, and at each change of the scene or the camera."""

from collections.abc import Callable
from contextlib import closing, suppress
from queue import Empty, SimpleQueue
from typing import Protocol

from seesay.captioner import Result
from seesay.errors import SeesayError
from seesay.live.cameras import Camera, Frame
from seesay.live.events import Event
from seesay.live.feed import Feed
from seesay.live.scenes import Scene

_LOOK_SECONDS = 0.1
_PRESSES = (Event.DESCRIBE, Event.REPEAT, Event.SWITCH_MODE, Event.QUIT)


class Teller(Protocol):
    """How the person is told. No call waits for speech to end."""

    @property
    def busy(self) -> bool: ...

    def hush(self) -> None:
        """Stop speaking, but let a click finish."""

    def click(self) -> None: ...

    def announce(self, phrase: str, cause: str = "") -> None: ...

    def tell(self, result: Result) -> None: ...


class Session:
    """With `has_button`, or in continuous mode, it goes on when the keyboard's input has ended."""

    def __init__(
        self, describe: Callable[[Frame], Result], teller: Teller, continuous: bool = False, has_button: bool = False
    ) -> None:
        self._describe, self._teller = describe, teller
        self._continuous, self._has_button = continuous, has_button
        self._events: SimpleQueue[Event] = SimpleQueue()
        self._camera_news: SimpleQueue[Event] = SimpleQueue()
        self._last: Result | None = None
        self._scene: Scene | None = None
        self._camera: Event | None = None
        self._was_ready = False

    def post(self, event: Event) -> None:
        """From any thread. A press is answered here, even while a photo is being described."""
        if event in _PRESSES:
            self._teller.hush()
        if event is Event.DESCRIBE:
            self._teller.click()
        self._events.put(event)

    def run(self, open_camera: Callable[[], Camera]) -> bool:
        """Until told to quit, or the video ends. Return whether there was ever a camera."""
        with closing(Feed(open_camera, self._camera_news.put)) as feed:
            self._hear(self._camera_news.get(), feed)
            while self._camera is not Event.VIDEO_ENDED and self._act(feed):
                while not self._camera_news.empty():
                    self._hear(self._camera_news.get(), feed)
        return self._was_ready

    def _act(self, feed: Feed) -> bool:
        """Answer the next press, or look at the scene if none comes. Return whether to go on."""
        event = None
        with suppress(Empty):
            event = self._events.get(timeout=_LOOK_SECONDS)
        if event in _PRESSES:
            # What began to be said while this press waited is out of date too.
            self._teller.hush()
        if event is Event.DESCRIBE:
            self._on_press(feed)
        elif event is Event.REPEAT and self._last:
            self._teller.tell(self._last)
        elif event is Event.REPEAT:
            self._teller.announce("nothing_yet")
        elif event is Event.SWITCH_MODE:
            self._continuous, self._scene = not self._continuous, None
            self._teller.announce("continuous_on" if self._continuous else "continuous_off")
        elif event is None and self._continuous and not self._teller.busy:
            self._on_look(feed.newest)
        return event is not Event.QUIT and (event is not Event.KEYS_ENDED or self._continuous or self._has_button)

    def _hear(self, news: Event, feed: Feed) -> None:
        if news is Event.CAMERA_FOUND:
            self._teller.announce("camera_back" if self._camera else "ready")
            self._was_ready, self._scene = True, None
        elif news is Event.CAMERA_LOST:
            self._teller.announce("camera_lost" if self._camera else "no_camera", feed.cause)
        else:
            self._teller.announce("video_ended")
        self._camera = news

    def _on_press(self, feed: Feed) -> None:
        if (frame := feed.newest) is None:
            self._teller.announce("no_camera")
        elif result := self._caption(frame):
            self._tell(result)

    def _on_look(self, frame: Frame | None) -> None:
        """A scene that has changed, but is still described in the same words, is no news."""
        if frame is None or (self._scene and not Scene(frame).differs_from(self._scene)):
            return
        told = self._last.text if self._last and self._scene else None
        if (result := self._caption(frame)) and result.text != told:
            self._tell(result)

    def _caption(self, frame: Frame) -> Result | None:
        self._scene = Scene(frame)
        try:
            return self._describe(frame)
        except SeesayError as error:
            self._teller.announce("failed", str(error))
            return None

    def _tell(self, result: Result) -> None:
        self._last = result
        self._teller.tell(result)
