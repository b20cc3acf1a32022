"""Languages, the clipboard, and how the command fails."""

import re
import shutil
import signal
import subprocess
import sys

import pytest
import torch
from PIL import Image

from seesay import SeesayError
from seesay.cli.extras import extra
from seesay.wording.phrases import PHRASES
from tiny import CAPTIONS, encoded


@pytest.fixture
def caption(seesay, tiny_bundle, photos, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    photos["cat"].save("猫.png")
    return lambda *arguments: seesay("caption", "--model", tiny_bundle, "--read", "never", *arguments)


def is_chinese(line):
    """Commands, flags and names may stand in it, but no two English words in a row."""
    return bool(re.search(r"[\u4e00-\u9fff]{2}", line)) and not re.search(r"[a-z]+ [a-z]+", line)


@pytest.mark.parametrize("tag", ["zh-CN", "zh_CN", "zh_CN.UTF-8", "zh-Hans"])
def test_a_language_tag_from_the_flag_the_environment_or_a_program(caption, captioner, monkeypatch, tag):
    assert caption("猫.png", "--lang", tag).out == [CAPTIONS["zh"]["cat"]]
    monkeypatch.setenv("SEESAY_LANG", tag)
    assert caption("猫.png").out == [CAPTIONS["zh"]["cat"]]
    assert caption("猫.png", "--lang", "en-GB").out == [CAPTIONS["en"]["cat"]]
    assert captioner.language(tag) == "zh"


def test_a_wrong_language_in_the_environment_is_named(caption, monkeypatch, capsys):
    monkeypatch.setenv("SEESAY_LANG", "fr")
    with pytest.raises(SystemExit, match="2"):
        caption("猫.png")
    assert "SEESAY_LANG" in capsys.readouterr().err


@pytest.mark.parametrize("command", ["caption", "read"])
def test_a_photos_errors_are_chinese(seesay, tiny_bundle, photos, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    for name, content in {"空": b"", "文": b"a list", "半": encoded(photos["cat"], "JPEG")[:3000]}.items():
        (tmp_path / name).write_bytes(content)
    (tmp_path / "夹").mkdir()
    outcome = seesay(command, *"空文半夹无-", "--model", tiny_bundle, "--lang", "zh", "--json")
    assert [f"seesay: {record['text']}" for record in outcome.records] == outcome.err
    assert len(outcome.err) == 6
    assert not re.search("[a-z]", "".join(record["text"] for record in outcome.records))


@pytest.mark.parametrize("arguments", [["--beam", "0"], ["--wav", "a.jpg"], ["--no"], ["--clipboard"], ["--rate"]])
def test_wrong_usage_is_chinese_and_names_the_flag(caption, capsys, arguments):
    with pytest.raises(SystemExit, match="2"):
        caption("猫.png", "--lang", "zh", *arguments)
    [line] = capsys.readouterr().err.splitlines()
    assert is_chinese(line)
    assert arguments[0] in line


@pytest.mark.parametrize("command", [["caption", "-", "--speak"], ["read", "-", "--speak"], ["live"]])
def test_a_models_errors_are_printed_and_spoken_in_chinese(seesay, tiny_bundle, tmp_path, monkeypatch, heard, command):
    monkeypatch.chdir(tmp_path)
    (shutil.copytree(tiny_bundle, tmp_path / "坏") / "start.onnx").write_bytes(b"damaged")
    for model in ("没有", ".", "坏"):
        [cause] = seesay(*command, "--model", model, "--lang", "zh").err
        assert is_chinese(cause)
    assert [is_chinese(line) for line in heard()] == [True] * 3


def test_lives_causes_are_chinese(seesay, tiny_bundle):
    for camera in ("没有.avi", "/dev/video-that-is-absent"):
        [cause] = seesay("live", "--model", tiny_bundle, "--camera", camera, "--lang", "zh", "--silent").err
        assert is_chinese(cause)


def test_the_clipboard(caption, program, heard, monkeypatch):
    monkeypatch.setenv("WAYLAND_DISPLAY", "a mock")
    program("wl-paste", "cat 猫.png")
    [record] = caption("--clipboard", "--json").records
    assert (record["image"], record["text"]) == ("clipboard", CAPTIONS["en"]["cat"])
    program("wl-paste", "echo Nothing is copied >&2; exit 1")
    outcome = caption("--clipboard", "--speak", "--lang", "zh")
    assert (outcome.status, heard()) == (1, ["剪贴板：里面没有图片；请先复制图片或截图"])
    monkeypatch.setenv("PATH", "")
    assert "apt install wl-clipboard" in caption("--clipboard").err[0]


def test_an_empty_screenshot_on_the_clipboard_gets_no_advice_about_a_camera(caption, monkeypatch):
    monkeypatch.setattr("PIL.ImageGrab.grabclipboard", lambda: Image.new("RGB", (64, 48)))
    assert caption("--clipboard").out == [PHRASES["en"]["nothing_copied"]]


def test_a_file_copied_on_windows_is_opened(caption, monkeypatch):
    monkeypatch.setattr("PIL.ImageGrab.grabclipboard", lambda: ["猫.png"])
    assert caption("--clipboard").out == [CAPTIONS["en"]["cat"]]


@pytest.mark.parametrize(("lang", "space"), [("en", " "), ("zh", "")])
def test_a_checked_stream_gives_advice_for_a_black_frame(captioner, lang, space):
    pieces = list(captioner.stream(Image.new("RGB", (64, 48)), lang))
    assert len(pieces) > 2
    assert space.join(pieces) == PHRASES[lang]["dark"]


def test_settings_that_do_not_fit_in_memory_are_named():
    with pytest.raises(SeesayError, match="not enough memory; lower batch_size"), extra("train"):
        torch.empty(2**60, dtype=torch.uint8)


INTERRUPTING = """
import runpy, signal, sys

class Library:
    "Is interrupted while it is imported, and hides that, as compiled ones do."

    def find_spec(self, name, path, target):
        if name == "{}":
            try:
                signal.raise_signal(signal.SIGINT)
            except KeyboardInterrupt:
                raise ImportError("initialization failed") from None

signal.signal(signal.SIGINT, signal.default_int_handler)
sys.meta_path.insert(0, Library())
runpy.run_module("seesay", run_name="__main__")
"""


@pytest.mark.parametrize("library", ["numpy", "onnxruntime"])
def test_ctrl_c_during_imports_is_quiet(tiny_bundle, library):
    command = [sys.executable, "-c", INTERRUPTING.format(library), "caption", "-", "--model", tiny_bundle]
    done = subprocess.run(command, input=b"", capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (128 + signal.SIGINT, b"")
