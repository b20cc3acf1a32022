"""Listening to a document: it is said block by block as it is read, and keys move through it."""

import threading
from collections.abc import Callable, Sequence
from time import sleep

from seesay.cli.output import complain, say_lines
from seesay.cli.speaking import LiveAnnouncer, Narrator
from seesay.errors import SeesayError
from seesay.live.events import MOVES, Event
from seesay.live.moves import destination
from seesay.result import Result
from seesay.speech.sound import Sound
from seesay.speech.speaker import Speaker
from seesay.wording.blocks import Passage, spoken
from seesay.wording.early import OnPassages
from seesay.wording.phrases import PHRASES

_STEPS = (Event.NEXT, Event.BACK, Event.AGAIN)
_POLL_SECONDS = 0.05


class Playback:
    """One document's passages, and the place in them. Any thread may call it.

    It `is_reading_on` if each passage follows the last unasked. A step by block says that block, and stops.
    """

    def __init__(self, speaker: Speaker, sound: Callable[[str], Sound | None], lang: str) -> None:
        self._speaker, self._sound, self._phrases = speaker, sound, PHRASES[lang]
        self._passages: list[Passage] = []
        self._queued: list[tuple[int, Sound]] = []
        self._place, self._lock = -1, threading.RLock()
        self.is_reading_on, self.is_whole = True, False

    @property
    def is_busy(self) -> bool:
        """Whether it is being said, or has been stopped short of its end."""
        with self._lock:
            return self._speaker.busy or not self.is_reading_on

    def add(self, passages: Sequence[Passage]) -> None:
        with self._lock:
            start = len(self._passages)
            self._passages += passages
            if self.is_reading_on:
                self._queue(start, len(self._passages))

    def stop(self) -> None:
        """Keep the place. The caller silences the speaker."""
        with self._lock:
            unfinished = set(map(id, self._speaker.unfinished))
            heard = [at for at, sound in self._queued if id(sound) in unfinished] or [at for at, _ in self._queued[-1:]]
            self._place, self._queued, self.is_reading_on = heard[0] if heard else self._place, [], False

    def move(self, event: Event) -> str:
        """Return what it begins to say."""
        with self._lock:
            self.stop()
            self._speaker.interrupt()
            count = len(self._passages)
            place = destination(self._passages, self._place, event) if count else count
            if not 0 <= place < count:
                limit = self._phrases["at_start" if place < 0 else "at_end" if self.is_whole else "still_reading"]
                if sound := self._sound(limit):
                    self._speaker.play(sound)
                return limit
            self._place, self.is_reading_on = place, event not in _STEPS
            self._queue(place, count if self.is_reading_on else place + 1)
            return self._passages[place].text

    def _queue(self, start: int, stop: int) -> None:
        for at in range(start, stop):
            if sound := self._sound(spoken([self._passages[at]]).strip()):
                self._queued.append((at, sound))
                self._speaker.play(sound)


class Quit(Exception):
    """The listener has heard enough."""


class Listener(Narrator):
    """For `seesay read --speak`. Keys, if there are any, are posted to `press`."""

    _playback: Playback | None = None
    _has_quit = False

    def start(self) -> OnPassages:
        playback = self._playback = Playback(self._speaker, self._sound, self.lang)

        def hear(passages: Sequence[Passage]) -> None:
            if self._has_quit:
                raise Quit
            playback.add(passages)

        return hear

    def press(self, event: Event) -> None:
        playback = self._playback
        if event is Event.QUIT or (event is Event.DESCRIBE and playback and playback.is_reading_on):
            self._has_quit |= event is Event.QUIT
            if playback:
                playback.stop()
            self._speaker.interrupt()
        elif playback and event in (*MOVES, Event.REPEAT, Event.DESCRIBE):
            playback.move(Event.GO_ON if event is Event.DESCRIBE else event)

    def tell(self, result: Result, explain: bool = False) -> None:
        """Wait until it has been heard to its end. Someone who is stepping through it is waited for."""
        if not self._playback or result.status == "error":
            super().tell(result, explain)
            return
        self._playback.is_whole = True
        while not self._has_quit and self._playback.is_busy:
            sleep(_POLL_SECONDS)
        if self._has_quit:
            raise Quit

    def _give_up(self, failed: Sound) -> None:
        super()._give_up(failed)
        self._speaker.interrupt()


class LiveListener(LiveAnnouncer):
    """For `seesay live`."""

    _playback: Playback | None = None

    def start(self) -> OnPassages:
        self._playback = Playback(self._speaker, self._sound, self.lang)
        return self._playback.add

    def hush(self) -> None:
        if self._playback:
            self._playback.stop()
        super().hush()

    def announce(self, phrase: str, cause: SeesayError | None = None) -> None:
        if self._playback and cause:
            self._playback.is_whole = True
        super().announce(phrase, cause)

    def tell(self, result: Result) -> None:
        """A reading has been said as it came. Any other result is said now, and its blocks can be moved through."""
        if self._playback and not self._playback.is_whole:
            self._begun = result.text
        else:
            self._playback = Playback(self._speaker, self._sound, self.lang)
            self._playback.stop()
            self._playback.add([Passage(**block) for block in result.blocks or []] or [Passage("note", result.text)])
        self._playback.is_whole = True
        super().tell(result)

    def move(self, event: Event) -> None:
        if self._playback:
            (complain if self._as_json else say_lines)(self._playback.move(event))
        else:
            self.announce("nothing_yet")
