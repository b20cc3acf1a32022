import os
import subprocess
import sys

import pytest

from tiny import CAPTIONS, encoded

CAT, COFFEE = CAPTIONS["en"]["cat"], CAPTIONS["en"]["coffee"]


@pytest.fixture
def caption(seesay, tiny_bundle, photos, tmp_path, monkeypatch):
    """`seesay caption` with the tiny model, in a folder that has cat.jpg and coffee.png."""
    monkeypatch.chdir(tmp_path)
    photos["cat"].save("cat.jpg")
    photos["coffee"].save("coffee.png")
    return lambda *arguments, **options: seesay("caption", "--model", tiny_bundle, *arguments, **options)


def test_one_photo_prints_only_its_sentence(caption):
    outcome = caption("cat.jpg")
    assert (outcome.status, outcome.out, outcome.err) == (0, [CAT], [])


def test_language_beam_and_threads(caption):
    assert caption("cat.jpg", "--lang", "ZH", "--beam", "1", "--threads", "1").out == [CAPTIONS["zh"]["cat"]]


def test_a_bad_photo_does_not_stop_the_rest(caption, tmp_path):
    (tmp_path / "empty.jpg").touch()
    outcome = caption("cat.jpg", "empty.jpg", "absent.jpg", "coffee.png")
    assert outcome.status == 1
    assert outcome.out == [f"cat.jpg: {CAT}", f"coffee.png: {COFFEE}"]
    assert outcome.err == ["seesay: empty.jpg: the file is empty", "seesay: absent.jpg: no such file or directory"]


def test_json_has_one_line_per_input_in_order(caption):
    bad, good = caption("absent.jpg", "./cat.jpg", "--json").records
    first = {"image", "status", "caption", "text", "lang", "confidence", "timings_ms"}
    assert (
        good.keys()
        == bad.keys()
        == first | {"reason", "things", "turned", "lines", "codes", "colour", "blocks", "topic", "value"}
    )
    assert [good[key] for key in ("image", "status", "caption", "text", "lang")] == ["./cat.jpg", "ok", CAT, CAT, "en"]
    assert 0 < good["confidence"] <= 1
    assert [bad[key] for key in ("image", "status", "caption", "confidence")] == ["absent.jpg", "error", None, 0]
    assert bad["text"] == "absent.jpg: no such file or directory"
    assert list(good["timings_ms"]) == list(bad["timings_ms"]) == ["load_image", "encode", "decode", "total"]


def test_a_folder_gives_its_photos_and_passes_over_other_files(caption, photos, tmp_path):
    (tmp_path / "notes.txt").write_text("BMW service, Monday")
    (tmp_path / "._cat.jpg").write_bytes(b"\0\5\26\7")
    (tmp_path / "sub.jpg").mkdir()
    (tmp_path / "BROKEN.JPG").write_text("x")
    kinds = ["AVIF", "BMP", "GIF", "JPEG", "PNG", "TIFF", "WEBP"]
    for kind in kinds:
        (tmp_path / f"猫{kind}").write_bytes(encoded(photos["cat"], kind))
    found = [(record["image"], record["caption"]) for record in caption(".", "--json").records]
    assert found[:3] == [("./BROKEN.JPG", None), ("./cat.jpg", CAT), ("./coffee.png", COFFEE)]
    assert found[3:] == [(f"./猫{kind}", CAT) for kind in kinds]


def test_a_folder_with_no_photos_is_an_error(caption, tmp_path):
    (tmp_path / "album").mkdir()
    outcome = caption("album", "cat.jpg")
    assert (outcome.status, outcome.out) == (1, [f"cat.jpg: {CAT}"])
    assert "album: the folder has no photos" in outcome.err[0]


def test_stdin(caption, photos):
    assert caption("-", stdin=encoded(photos["coffee"])).out == [COFFEE]
    assert caption("-").err == ["seesay: stdin: the file is empty"]


@pytest.mark.parametrize("name", ["two\nlines.jpg", "\x1b[2Jcat.jpg", "a\u2028b.jpg", os.fsdecode(b"\xc3\xa8\xff.jpg")])
def test_any_file_name_stays_one_line_of_text(caption, name):
    os.rename("cat.jpg", name)
    line, _ = caption(name, "coffee.png").out
    assert line.isprintable()
    assert line.endswith(f".jpg: {CAT}")
    assert caption(name, "--json").records[0]["image"] == name


@pytest.mark.parametrize("flag", [("--beam", "0"), ("--beam", "1000"), ("--threads", "-1"), ("--lang", "fr")])
def test_a_wrong_option_is_a_usage_error(caption, flag):
    with pytest.raises(SystemExit, match="2"):
        caption("cat.jpg", *flag)


def test_a_bad_bundle_is_one_line(seesay, tmp_path):
    outcome = seesay("info", "--model", tmp_path)
    assert (outcome.status, outcome.out) == (1, [])
    assert outcome.err == [f"seesay: the bundle {tmp_path} is incomplete: manifest.json is missing"]


def test_info(seesay, tiny_bundle):
    lines = seesay("info", "--model", tiny_bundle).out
    assert "Format: onnx, int8, version 3" in lines
    assert "Language: English (en), 15 words, beam 3" in lines
    assert "Licence: Photos: CC0." in lines
    [record] = seesay("info", "--model", tiny_bundle, "--json").records
    assert record["size_bytes"] == sum(file.stat().st_size for file in tiny_bundle.iterdir())


def test_chinese_prints_whatever_the_locale(caption, tiny_bundle, photos):
    command = [sys.executable, "-m", "seesay", "caption", "/dev/stdin", "--lang", "zh", "--model", tiny_bundle]
    environment = {**os.environ, "PYTHONIOENCODING": "ascii"}
    done = subprocess.run(command, input=encoded(photos["cat"]), env=environment, capture_output=True, check=True)
    assert (done.stdout.decode(), done.stderr) == (CAPTIONS["zh"]["cat"] + "\n", b"")
