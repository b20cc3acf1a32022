"""Speech for the commands. With no voice, they still print, and say once what to install."""

from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

from seesay.cli.output import complain, ring_bell, say, say_json, say_lines
from seesay.errors import SeesayError
from seesay.result import Result
from seesay.speech.sound import Sound, VoiceError, alarm, click
from seesay.speech.speaker import Speaker
from seesay.speech.voice import Voice
from seesay.wording.phrases import PHRASES


class _Speech:
    """A text's start may be said early, while its print is still being read."""

    def __init__(self, lang: str, rate: int | None, silent: bool, on_failure: Callable[[Sound], None]) -> None:
        self.lang, self._rate, self._begun = lang, rate, ""
        self._speaker = Speaker(self._complain, on_failure)
        self._has_voice = not silent and self._find_voice()

    def begin(self, text: str) -> None:
        """Say the start of the next result's text, and do not wait."""
        self._speak(text)
        self._begun = text

    def wait(self) -> None:
        self._speaker.wait()

    def _speak(self, text: str) -> None:
        rest, self._begun = text.removeprefix(self._begun).strip(), ""
        if rest and (sound := self._sound(rest)):
            self._speaker.play(sound)

    def _sound(self, text: str) -> Sound | None:
        return Voice(self.lang, self._rate).sound(text) if self._has_voice else None

    def _find_voice(self) -> bool:
        try:
            Voice(self.lang)
        except VoiceError as error:
            self._complain(error)
            return False
        return True

    def _complain(self, error: SeesayError) -> None:
        complain(error.text(self.lang))


class Narrator(_Speech):
    """For `seesay caption` and `read`: says each result to its end, or gathers them all into one WAV file."""

    def __init__(self, lang: str, rate: int | None, wav: Path | None) -> None:
        super().__init__(lang, rate, False, self._give_up)
        self._wav, self._texts = wav, list[str]()

    def begin(self, text: str) -> None:
        if not self._wav:
            super().begin(text)

    def tell(self, result: Result, explain: bool = False) -> None:
        """An error's cause starts with a path, which is tiresome to hear, so it is said only to `explain`."""
        self.say(PHRASES[result.lang]["unreadable"] if result.status == "error" and not explain else result.text)

    def say(self, text: str) -> None:
        if self._wav:
            self._texts.append(text)
        else:
            self._speak(text)
            self.wait()

    def finish(self, failed: bool) -> None:
        """If any photo `failed`, a WAV file that is there already is kept."""
        if self._wav and not self._has_voice:
            raise VoiceError.of("wav_not_written", file=self._wav)
        if self._wav and failed and self._wav.exists():
            self._complain(VoiceError.of("wav_kept", file=self._wav))
        elif self._wav:
            Voice(self.lang, self._rate).write_wav("\n\n".join(self._texts), self._wav)

    def _give_up(self, _: Sound) -> None:
        """A voice that hangs would else delay every photo of a folder."""
        self._has_voice = False


class LiveAnnouncer(_Speech):
    """For `seesay live`: prints and speaks without waiting. With `as_json`, stdout has only results."""

    def __init__(self, lang: str, rate: int | None, as_json: bool, silent: bool) -> None:
        super().__init__(lang, rate, silent, self._sound_alarm)
        self._as_json, self._silent = as_json, silent
        self._click, self._alarm = click(), alarm()

    @property
    def busy(self) -> bool:
        return self._speaker.busy

    def hush(self) -> None:
        self._speaker.interrupt(but=self._click)

    def click(self) -> None:
        self._play(self._click)

    def announce(self, phrase: str, cause: SeesayError | None = None) -> None:
        text = PHRASES[self.lang][phrase]
        self._speak(text)
        (complain if self._as_json else say)(text)
        if cause:
            self._complain(cause)

    def tell(self, result: Result) -> None:
        self._speak(result.text)
        if self._as_json:
            say_json(asdict(result))
        else:
            say_lines(result.text)

    def _sound_alarm(self, failed: Sound) -> None:
        if failed not in (self._click, self._alarm):
            self._play(self._alarm)

    def _play(self, tone: Sound | None) -> None:
        if tone and not self._silent:
            self._speaker.play(tone)
        elif not self._silent:
            ring_bell()
