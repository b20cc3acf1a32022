"""Sounds played one after another in the background, until they are interrupted."""

import atexit
import subprocess
import threading
from collections import deque
from collections.abc import Callable

from seesay.speech.sound import Sound, VoiceError, stop


class Speaker:
    """One at a time, since a Pi's sound device may take only one.

    `complain` hears of each program's first failure, and `on_failure` of every sound that failed.
    """

    def __init__(
        self, complain: Callable[[VoiceError], None], on_failure: Callable[[Sound], None] = lambda _: None
    ) -> None:
        self._complain, self._on_failure, self._failed = complain, on_failure, set[str]()
        self._waiting: deque[Sound] = deque()
        self._playing: tuple[Sound, subprocess.Popen[bytes]] | None = None
        self._interrupted = False
        self._changed = threading.Condition()
        self._worker: threading.Thread | None = None
        # A sound is in a process group of its own, which Ctrl-C does not reach.
        atexit.register(self.interrupt)

    @property
    def busy(self) -> bool:
        return self._worker is not None

    @property
    def unfinished(self) -> list[Sound]:
        """The sound that is playing, and those that wait."""
        with self._changed:
            return [*([self._playing[0]] if self._playing and not self._interrupted else []), *self._waiting]

    def play(self, sound: Sound) -> None:
        with self._changed:
            self._waiting.append(sound)
            if not self._worker:
                self._worker = threading.Thread(target=self._work, daemon=True)
                self._worker.start()

    def interrupt(self, but: Sound | None = None) -> None:
        """Stop and forget every sound but one kind."""
        with self._changed:
            self._waiting = deque([but] if but and but in self._waiting else [])
            if self._playing and self._playing[0] != but:
                self._interrupted = True
                stop(self._playing[1])

    def wait(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self.busy)

    def _work(self) -> None:
        while True:
            try:
                with self._changed:
                    self._playing, self._interrupted = None, False
                    if not self._waiting:
                        self._worker = None
                        self._changed.notify_all()
                        return
                    sound = self._waiting.popleft()
                    process = sound.start()
                    self._playing = sound, process
                sound.finish(process)
            except VoiceError as error:
                if not self._interrupted:
                    self._report(sound, error)

    def _report(self, sound: Sound, error: VoiceError) -> None:
        if sound.command[0] not in self._failed:
            self._failed.add(sound.command[0])
            self._complain(error)
        self._on_failure(sound)
