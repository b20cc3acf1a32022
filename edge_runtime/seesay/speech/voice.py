"""The system's offline voice: espeak-ng, `say` on macOS, or Windows' own. Text goes in on stdin, as data."""

import io
import json
import math
import re
import shutil
import sys
import tempfile
import wave
from pathlib import Path

from seesay.files import replacing
from seesay.speech.mandarin import for_espeak_mandarin
from seesay.speech.sound import STARTING_SECONDS, Sound, VoiceError, to_wav
from seesay.speech.spelling import spell_out

# espeak-ng's plain `cmn` reads much of a Chinese sentence as English.
_ESPEAK_VOICES = {"en": "en-us", "zh": "cmn-latn-pinyin"}
_MAC_VOICES = {"en": [], "zh": ["-v", "Tingting"]}
_USUAL_RATE = 175
# espeak-ng obeys what follows a control character.
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f]")
_SPELLED_OUT = re.compile(r"[^a-z\s\u4e00-\u9fff]")

# This never changes. All that does comes as JSON, whose escapes also keep Chinese clear of the console's code page.
_WINDOWS_SCRIPT = "; ".join(
    [
        "$ErrorActionPreference = 'Stop'",
        "$job = [Console]::In.ReadToEnd() | ConvertFrom-Json",
        "Add-Type -AssemblyName System.Speech",
        "$speaker = New-Object System.Speech.Synthesis.SpeechSynthesizer",
        "$all = @($speaker.Voice) + @($speaker.GetInstalledVoices() | Where-Object Enabled | ForEach-Object VoiceInfo)",
        "$voice = $all | Where-Object { $_.Culture.TwoLetterISOLanguageName -eq $job.lang } | Select-Object -First 1",
        "if (-not $voice) { [Console]::Error.WriteLine('error: Windows has no voice for this language'); exit 1 }",
        "$speaker.SelectVoice($voice.Name)",
        "$speaker.Rate = $job.rate",
        "if ($job.wav) { $speaker.SetOutputToWaveFile($job.wav) }",
        "$speaker.Speak([string]$job.text)",
        "$speaker.Dispose()",
    ]
)


class Voice:
    """`rate` is in words a minute. Raises VoiceError if no voice is installed."""

    def __init__(self, lang: str, rate: int | None = None) -> None:
        self._lang, self._rate, self._system = lang, rate, sys.platform
        if self._system not in ("darwin", "win32") and not shutil.which("espeak-ng"):
            raise VoiceError.of("voice_absent")

    def sound(self, text: str) -> Sound:
        return self._sound(text, None)

    def write_wav(self, text: str, path: Path) -> None:
        """A failure leaves any file that was there. espeak-ng would not report a full disk, so we do the writing."""
        try:
            with wave.open(io.BytesIO(self._record(text))) as speech:
                channels, width, rate, frames, *_ = speech.getparams()
                # Written again, since a header that went down a pipe has no true length.
                wav = to_wav(speech.readframes(frames), rate, channels, width)
            with replacing(path) as partial:
                partial.write_bytes(wav)
        except OSError as error:
            raise VoiceError.from_system(error).about(path) from error
        except (wave.Error, EOFError) as error:
            raise VoiceError.of("voice_gave_nothing").about(path) from error

    def _record(self, text: str) -> bytes:
        if self._system not in ("darwin", "win32"):
            return self._sound(text, "-").play()
        with tempfile.TemporaryDirectory() as scratch:
            file = Path(scratch, "speech.wav")
            self._sound(text, str(file)).play()
            return file.read_bytes()

    def _sound(self, text: str, wav: str | None) -> Sound:
        # espeak-ng and `say` take what is in double brackets as commands.
        text, rate = _CONTROL.sub(" ", text).replace("[", "("), self._rate
        text = spell_out(text, self._lang)
        if self._lang == "zh" and self._system not in ("darwin", "win32"):
            text = for_espeak_mandarin(text)
        patience = STARTING_SECONDS + _longest_seconds(text) * _USUAL_RATE / (rate or _USUAL_RATE)
        if self._system == "win32":
            # Its rates run from -10 to 10, a third of the usual speed to three times it.
            steps = round(10 * math.log((rate or _USUAL_RATE) / _USUAL_RATE, 3))
            job = json.dumps({"text": text, "lang": self._lang, "rate": steps, "wav": wav})
            command = ["powershell.exe", "-NoProfile", "-NonInteractive", "-Command", _WINDOWS_SCRIPT]
            return Sound(command, job.encode(), patience + 2 * STARTING_SECONDS)
        if self._system == "darwin":
            command = ["say", "-f", "-", *_MAC_VOICES[self._lang], *(["-r", str(rate)] if rate else [])]
            command += ["--data-format=LEI16@22050", "-o", wav] if wav else []
        else:
            command = ["espeak-ng", "--stdin", "-b", "1", "-v", _ESPEAK_VOICES[self._lang]]
            command += [*(["-s", str(rate)] if rate else []), *(["--stdout"] if wav else [])]
        return Sound(command, text.encode(errors="replace"), patience)


def _longest_seconds(text: str) -> float:
    """About twice what it takes at the usual rate. A digit, a capital or a sign may be a word or two of its own."""
    return 0.15 * len(text.encode(errors="replace")) + 1.0 * len(_SPELLED_OUT.findall(text))
