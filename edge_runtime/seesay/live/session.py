"""What a live session does at each press, and at each change of the scene or the camera."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from queue import SimpleQueue
from time import monotonic
from typing import Protocol

from seesay.errors import SeesayError
from seesay.live.cameras import Camera, Frame, SetupError
from seesay.live.changes import Action, ChangeDetector
from seesay.live.events import MOVES, QUESTIONS, Event
from seesay.live.feed import Feed
from seesay.live.presses import Presses
from seesay.result import Result

_LOOK_SECONDS = 0.1
_LOOKS = (Event.DESCRIBE, Event.READ, *QUESTIONS)
_PRESSES = (*_LOOKS, Event.REPEAT, Event.SWITCH_MODE, Event.QUIT)


class Announcer(Protocol):
    """How the person is told. No call waits for speech to end."""

    @property
    def busy(self) -> bool: ...

    def hush(self) -> None:
        """Stop speaking, but let a click finish."""

    def click(self) -> None: ...

    def announce(self, phrase: str, cause: SeesayError | None = None) -> None: ...

    def tell(self, result: Result) -> None: ...

    def move(self, event: Event) -> None:
        """Go to another block of what was last told, or is being read."""


@dataclass(frozen=True)
class Actions:
    """`describe`, `read` and `ask` answer presses. Continuous mode has `preview`, with no print, and `scan`."""

    describe: Action
    read: Action
    preview: Action
    scan: Action | None = None
    ask: Callable[[Frame, str], Result] | None = None


class Session:
    """With `has_button`, or in continuous mode, it goes on when the keyboard's input has ended."""

    def __init__(
        self, actions: Actions, announcer: Announcer, continuous: bool = False, has_button: bool = False
    ) -> None:
        self._actions, self._announcer = actions, announcer
        self._continuous, self._has_button = continuous, has_button
        self._events = Presses()
        self._camera_news: SimpleQueue[Event] = SimpleQueue()
        self._last: Result | None = None
        self._forget_scene()
        self._camera: Event | None = None
        self._was_ready = False

    def post(self, event: Event) -> None:
        """From any thread. A press is answered here, even while a photo is being described."""
        if event in MOVES:
            self._announcer.move(event)
            return
        if event in _PRESSES:
            self._announcer.hush()
        if event in _LOOKS:
            self._announcer.click()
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
        event = self._events.get(timeout=_LOOK_SECONDS)
        if event in _PRESSES:
            # What began to be said while this press waited is out of date too.
            self._announcer.hush()
        if event in (Event.DESCRIBE, Event.READ):
            self._on_press(feed.newest, self._actions.read if event is Event.READ else self._actions.describe)
        elif event in QUESTIONS and (ask := self._actions.ask):
            self._on_press(feed.newest, lambda frame: ask(frame, QUESTIONS[event]))
        elif event is Event.REPEAT and self._last:
            self._announcer.tell(self._last)
        elif event is Event.REPEAT:
            self._announcer.announce("nothing_yet")
        elif event is Event.SWITCH_MODE:
            self._continuous = not self._continuous
            self._forget_scene()
            self._announcer.announce("continuous_on" if self._continuous else "continuous_off")
        elif event is None and self._continuous and not self._announcer.busy:
            self._on_look(feed.newest)
        return event is not Event.QUIT and (event is not Event.KEYS_ENDED or self._continuous or self._has_button)

    def _hear(self, news: Event, feed: Feed) -> None:
        if news is Event.CAMERA_FOUND:
            self._announcer.announce("camera_back" if self._camera else "ready")
            self._was_ready = True
            self._forget_scene()
        elif news is Event.CAMERA_LOST:
            self._announcer.announce("camera_lost" if self._camera else "no_camera", feed.cause)
        else:
            self._announcer.announce("video_ended")
        self._camera = news

    def _forget_scene(self) -> None:
        self._changes = ChangeDetector(self._actions.preview, self._actions.scan)

    def _on_press(self, frame: Frame | None, action: Action) -> None:
        if frame is None:
            self._announcer.announce("no_camera")
        elif result := self._attempt(lambda: action(frame)):
            self._tell(result)
            self._changes.note(frame, result, monotonic())

    def _on_look(self, frame: Frame | None) -> None:
        if frame is not None and (result := self._attempt(lambda: self._changes.news(frame, monotonic()))):
            self._tell(result)

    def _attempt(self, look: Callable[[], Result | None]) -> Result | None:
        try:
            return look()
        except SeesayError as error:
            self._announcer.announce(error.phrase if isinstance(error, SetupError) else "failed", error)
            return None

    def _tell(self, result: Result) -> None:
        self._last = result
        self._announcer.tell(result)
