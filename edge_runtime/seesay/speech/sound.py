"""A program that makes a sound, and the two tones."""

import io
import os
import shutil
import signal
import subprocess
import sys
import wave
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from seesay.errors import SeesayError, first_line
from seesay.messages import Message

_TONE_RATE = 22050
# To start, and to wake a loudspeaker.
STARTING_SECONDS = 5.0


class VoiceError(SeesayError):
    """There is no voice, or it could not be heard."""


@dataclass(frozen=True)
class Sound:
    """`feed` is its stdin. If it runs for longer than `patience` seconds, it has hung."""

    command: list[str]
    feed: bytes = b""
    patience: float = STARTING_SECONDS

    def start(self) -> subprocess.Popen[bytes]:
        pipe, group = subprocess.PIPE, 0 if os.name == "posix" else None
        try:
            return subprocess.Popen(self.command, stdin=pipe, stdout=pipe, stderr=pipe, process_group=group)
        except OSError as error:
            raise self._failure(Message("voice_did_not_start", cause=first_line(error))) from error

    def finish(self, process: subprocess.Popen[bytes]) -> bytes:
        """Wait for the end, and return its stdout."""
        with process:
            try:
                out, complaints = process.communicate(self.feed, self.patience)
            except subprocess.TimeoutExpired as error:
                raise self._failure(Message("voice_hung", seconds=self.patience)) from error
            finally:
                stop(process)
        if process.returncode < 0:
            raise self._failure(Message("voice_crashed", signal=-process.returncode))
        # espeak-ng exits with 0 even when it has no sound card, so its complaints count too.
        lines = complaints.decode(errors="replace").splitlines()
        faults = [line for line in lines if line.lower().startswith(("error", "can't"))]
        if process.returncode or faults:
            raise self._failure(
                Message("voice_failed", cause=(faults or lines or [f"status {process.returncode}"])[-1])
            )
        return out

    def play(self) -> bytes:
        return self.finish(self.start())

    def _failure(self, fault: Message) -> VoiceError:
        return VoiceError.of("voice_silent", program=self.command[0], fault=fault)


def stop(process: subprocess.Popen[bytes]) -> None:
    """With its children, since a voice may be a script that starts a player."""
    if process.returncode is None and os.name == "posix":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()


def click() -> Sound | None:
    """Answers a press. None if the system has no player for it."""
    return _tone(1000, 0.06, "Tink")


def alarm() -> Sound | None:
    """Stands in for a sentence that the voice failed to say."""
    return _tone(300, 0.5, "Basso")


def _tone(hertz: int, seconds: float, on_mac: str) -> Sound | None:
    if sys.platform == "darwin":
        return Sound(["afplay", f"/System/Library/Sounds/{on_mac}.aiff"])
    if not shutil.which("aplay"):
        return None
    times = np.arange(int(seconds * _TONE_RATE)) / _TONE_RATE
    samples = 12000 * np.sin(2 * np.pi * hertz * times) * np.hanning(len(times))
    return Sound(["aplay", "-q", "-"], to_wav(samples.astype(np.int16).tobytes(), _TONE_RATE))


def to_wav(samples: bytes, rate: int, channels: int = 1, width: int = 2) -> bytes:
    data = io.BytesIO()
    with wave.open(data, "wb") as file:
        file.setparams((channels, width, rate, 0, "NONE", ""))
        file.writeframes(samples)
    return data.getvalue()
