import json
import resource
import sys
import time
import wave

import numpy as np
import pytest

from seesay.speech.sound import Sound, VoiceError
from seesay.speech.speaker import Speaker
from seesay.speech.voice import Voice
from seesay.wording.phrases import PHRASES
from tiny import CAPTIONS, encoded

CAT = CAPTIONS["en"]["cat"]


@pytest.fixture
def caption(seesay, tiny_bundle, photos):
    return lambda *arguments: seesay("caption", "--model", tiny_bundle, "-", *arguments, stdin=encoded(photos["cat"]))


def seconds_of_sound(path):
    with wave.open(str(path)) as file:
        samples = np.frombuffer(file.readframes(file.getnframes()), np.int16)
        assert samples.std() > 500
        return len(samples) / file.getframerate()


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_real_speech_goes_to_a_wav_at_the_rate_asked(caption, tmp_path, lang):
    for rate in (100, 300):
        outcome = caption("--lang", lang, "--wav", tmp_path / f"{rate}.wav", "--rate", rate)
        assert (outcome.status, outcome.out, outcome.err) == (0, [CAPTIONS[lang]["cat"]], [])
    assert 2 * seconds_of_sound(tmp_path / "300.wav") < seconds_of_sound(tmp_path / "100.wav") < 8


def test_speak_says_each_result_and_each_failure(caption, heard):
    assert caption("absent.jpg", "--speak").status == 1
    assert heard() == [CAT, PHRASES["en"]["unreadable"]]


def test_words_are_never_options_or_commands(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Voice("en").write_wav("-w other.wav $(touch made) [[h@loU]]", tmp_path / "said.wav")
    assert [file.name for file in tmp_path.iterdir()] == ["said.wav"]
    assert seconds_of_sound(tmp_path / "said.wav") > 2


def test_with_no_voice_it_prints_and_says_what_to_install(caption, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    spoken, written = caption("--speak"), caption("--wav", tmp_path / "cat.wav")
    assert (spoken.status, spoken.out, written.status, written.out) == (0, [CAT], 1, [CAT])
    [advice] = spoken.err
    assert "apt install espeak-ng" in advice


def test_a_voice_with_no_sound_card_is_reported(caption, program):
    program("espeak-ng", "echo 'error: No such file or directory' >&2")
    outcome = caption("--speak")
    assert outcome.out == [CAT]
    assert "made no sound" in outcome.err[0]


@pytest.mark.parametrize("flag", [("--wav", "cat.jpg"), ("--wav", "absent/cat.wav"), ("--rate", "5")])
def test_a_wrong_option_is_a_usage_error(caption, flag):
    with pytest.raises(SystemExit, match="2"):
        caption(*flag)


def test_a_mac_uses_say(program, monkeypatch, tmp_path):
    program("say", f'echo "$@" "$(cat)" > {tmp_path}/said')
    monkeypatch.setattr(sys, "platform", "darwin")
    Voice("zh", 200).sound("猫").play()
    assert (tmp_path / "said").read_text(encoding="utf-8") == "-f - -v Tingting -r 200 猫\n"


def test_windows_gets_one_fixed_script_and_the_text_as_data(program, monkeypatch, tmp_path):
    program("powershell.exe", f'echo "$@" >> {tmp_path}/scripts; cat > {tmp_path}/job')
    monkeypatch.setattr(sys, "platform", "win32")
    for text, lang, rate, steps in [("猫", "zh", None, 0), ("it's $(5) <b>\"; exit", "en", 450, 9)]:
        Voice(lang, rate).sound(text).play()
        job = json.loads((tmp_path / "job").read_text(encoding="ascii"))
        assert job == {"text": text, "lang": lang, "rate": steps, "wav": None}
    first, second = (tmp_path / "scripts").read_text().splitlines()
    assert first == second


def test_a_full_disk_keeps_the_old_wav_and_is_an_error(tmp_path):
    (wav := tmp_path / "old.wav").write_bytes(b"old")
    voice, before = Voice("en"), resource.getrlimit(resource.RLIMIT_FSIZE)
    speech = voice._record(CAT)
    voice._record = lambda _: speech
    resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, before[1]))
    try:
        with pytest.raises(VoiceError, match=r"old\.wav: file too large"):
            voice.write_wav(CAT, wav)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


def test_a_photo_that_fails_keeps_the_old_wav(caption, tmp_path):
    (wav := tmp_path / "old.wav").write_bytes(b"old")
    outcome = caption("absent.jpg", "--wav", wav)
    assert (outcome.status, wav.read_bytes()) == (1, b"old")
    assert "old.wav is left as it was" in outcome.err[-1]


def test_a_voice_that_gives_nothing_keeps_the_old_wav(caption, program, tmp_path):
    (wav := tmp_path / "old.wav").write_bytes(b"old")
    program("espeak-ng", "true")
    assert (caption("--wav", wav).status, wav.read_bytes()) == (1, b"old")


@pytest.mark.parametrize(
    ("lang", "text"), [("en", CAT), ("en", "777777777 %&# WWW 87.77"), ("en", "一只猫。"), ("zh", "一只猫 7777 mg WWW")]
)
def test_real_speech_is_never_taken_for_a_hang(tmp_path, lang, text):
    voice = Voice(lang, 80)
    voice.write_wav(text * 5, tmp_path / "long.wav")
    assert seconds_of_sound(tmp_path / "long.wav") < voice.sound(text * 5).patience - 5


def test_a_hang_and_a_crash_are_told_and_the_next_sound_plays(tmp_path):
    complaints, failed = [], []
    hang = Sound(["sh", "-c", "sleep 600; true"], patience=0.1)
    crash = Sound([sys.executable, "-c", "import os; os.kill(os.getpid(), 9)"], patience=60)
    speaker = Speaker(complaints.append, failed.append)
    for sound in (hang, hang, crash, Sound(["touch", f"{tmp_path}/next"])):
        speaker.play(sound)
    speaker.wait()
    assert failed == [hang, hang, crash]
    assert [str(error).split("(")[1].split()[1] for error in complaints] == ["hung", "crashed,"]
    assert (tmp_path / "next").exists()


def test_an_interruption_ends_one_sound_and_drops_the_waiting(tmp_path):
    complaints = []
    speaker = Speaker(complaints.append)
    speaker.play(Sound(["sh", "-c", f"touch {tmp_path}/began; sleep 600; true"], patience=600))
    speaker.play(Sound(["touch", f"{tmp_path}/waiting"]))
    while not (tmp_path / "began").exists():
        time.sleep(0.01)
    speaker.interrupt()
    speaker.play(Sound(["touch", f"{tmp_path}/next"]))
    speaker.wait()
    assert (sorted(file.name for file in tmp_path.iterdir()), complaints) == (["began", "next"], [])
