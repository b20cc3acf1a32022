"""`seesay caption --recursive --csv`, with a person and a spreadsheet at work between the runs."""

import csv
import errno
import io
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from seesay import Captioner
from seesay.alt_text.sheet import as_text

BUNDLE = Path(__file__).parents[2] / "released" / "format-3" / "bundle"
COMMAND = ["caption", "--model", BUNDLE, "--read", "never", "--threads", "1", "--recursive"]
NAMES = ["library/cat.png", "library/trip/coffee.png", "library/trip/火箭.png"]
TABLE = Path("alt.csv")


@pytest.fixture(autouse=True)
def library(photos, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("library/trip").mkdir(parents=True)
    for name, photo in zip(NAMES, photos.values(), strict=True):
        photo.resize((96, 64)).save(name)


@pytest.fixture
def run(seesay):
    """The outcome's `done` has the names of the files that were described."""

    def run(*more, folder="library", table=TABLE):
        outcome = seesay(*COMMAND, folder, "--csv", table, "--json", *more)
        outcome.done = [Path(record["image"]).name for record in outcome.records]
        return outcome

    return run


def rows(**dialect):
    with TABLE.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, **dialect))


def save(table, encoding="utf-8", title="", **dialect):
    with TABLE.open("w", encoding=encoding, newline="") as file:
        file.write(title)
        writer = csv.DictWriter(file, list(table[0]), **dialect)
        writer.writeheader()
        writer.writerows(table)


def repaint(name):
    Image.open(name).transpose(Image.Transpose.FLIP_LEFT_RIGHT).save(name)


def test_a_library_gets_a_row_a_photo_and_its_photos_are_untouched(seesay):
    Path("library/.trash").mkdir()
    shutil.copy(NAMES[0], "library/.trash")
    Path("library/trip/up").symlink_to("..")
    before = [(Path(name).read_bytes(), os.stat(name).st_mtime_ns) for name in NAMES]
    outcome = seesay(*COMMAND, "library", "--csv", TABLE, "--lang", "zh")
    assert (outcome.status, outcome.out, outcome.err[0]) == (0, [], "seesay: 找到 3 张照片，要描述 3 张")
    captioner = Captioner.load(BUNDLE, threads=1)
    texts = [captioner.caption(name, "zh", read="never").text for name in NAMES]
    assert [(row["image"], row["text"]) for row in rows()] == list(zip(NAMES, texts, strict=True))
    assert TABLE.read_bytes().startswith(b"\xef\xbb\xbfimage,text,")
    assert before == [(Path(name).read_bytes(), os.stat(name).st_mtime_ns) for name in NAMES]


def test_only_what_is_new_or_changed_is_done_again(run, monkeypatch):
    run()
    written = TABLE.stat().st_mtime_ns
    assert (run().done, TABLE.stat().st_mtime_ns) == ([], written)
    repaint(NAMES[0])
    os.utime(NAMES[1], (0, 0))
    shutil.copy(NAMES[1], "library/new.png")
    os.rename(NAMES[2], "library/moved.png")
    assert run().done == ["cat.png", "new.png"]
    assert [row["image"] for row in rows()] == [*NAMES[:2], "library/moved.png", "library/new.png"]
    assert len(run("--lang", "zh").done) == len(rows()) == 4
    monkeypatch.chdir("library")
    assert run("--lang", "zh", folder=".", table="../alt.csv").done == []


def test_a_persons_text_and_columns_are_never_lost(run):
    run()
    table = [row | {"note": f"=note({number})"} for number, row in enumerate(rows())]
    table[0]["text"], table[1]["text"], table[2]["text"] = "Our cat.", "Breakfast.", ""
    save(table)
    repaint(NAMES[1])
    outcome = run("--lang", "zh")
    assert outcome.done == ["coffee.png", "火箭.png"]
    assert sum("earlier_text" in line for line in outcome.err) == 1
    assert [row["earlier_text"] for row in rows()] == ["", "Breakfast.", ""]
    assert [row["note"] for row in rows()] == [row["note"] for row in table]
    assert rows()[0]["text"] == "Our cat."


@pytest.mark.parametrize(
    "form",
    [
        {"delimiter": ";"},
        {"delimiter": "\t", "encoding": "utf-16"},
        {"quoting": csv.QUOTE_ALL, "lineterminator": "\n"},
        {"title": "Our photos;;\r\n\r\n", "delimiter": ";"},
    ],
)
def test_a_file_keeps_the_form_that_a_spreadsheet_gave_it(run, form):
    run()
    table = [{f" {name.upper()}": cell for name, cell in reversed(row.items())} for row in reversed(rows())]
    save([*table, {}], **form)
    repaint(NAMES[0])
    assert (run().done, run().done) == (["cat.png"], [])
    text = TABLE.read_bytes().decode(form.get("encoding", "utf-8-sig"))
    assert text.startswith(form.get("title", ""))
    after = csv.reader(io.StringIO(text.removeprefix(form.get("title", ""))), delimiter=form.get("delimiter", ","))
    assert [cells[-1].strip() for cells in after] == ["IMAGE", *reversed(NAMES), ""]


def test_a_save_during_a_run_is_kept(run, monkeypatch):
    caption = Captioner.caption

    def caption_and_edit(self, photo, **options):
        if photo == NAMES[1]:
            save([rows()[0] | {"text": "Our cat."}], delimiter=";")
        return caption(self, photo, **options)

    monkeypatch.setattr(Captioner, "caption", caption_and_edit)
    run()
    assert ([row["image"] for row in rows(delimiter=";")], rows(delimiter=";")[0]["text"]) == (NAMES, "Our cat.")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: b"name,price\r\ntea,2\r\n", "no header"),
        (lambda text: text.encode("gbk"), "CSV UTF-8"),
        (lambda text: text.replace("cat.png,", "cat.png,,").encode(), "line 2"),
        (lambda text: text.replace("library/cat", '"library/cat').encode(), "line 2"),
    ],
)
def test_a_file_that_is_not_understood_is_left_as_it_is(run, spoil, cause):
    run()
    TABLE.write_bytes(spoiled := spoil(TABLE.read_text("utf-8-sig")))
    outcome = run()
    assert (outcome.status, outcome.done, TABLE.read_bytes()) == (1, [], spoiled)
    assert cause in outcome.err[-1]


def test_a_file_that_a_spreadsheet_has_locked_is_told_before_any_work(run, monkeypatch):
    def refuse(*_):
        raise PermissionError(errno.EACCES, "Access is denied")

    monkeypatch.setattr(Path, "replace", refuse)
    outcome = run()
    assert (outcome.status, outcome.done) == (1, [])
    assert "close it" in outcome.err[-1]


def test_a_photo_is_not_taken_for_the_file(run):
    with pytest.raises(SystemExit):
        run(table=NAMES[0])


def test_names_and_texts_stay_text(run):
    names = ["=1+1.png", "-2.png", "1.10", "a;=1+1.png", "two\nlines.png", os.fsdecode(b"\xff.png")]
    for name in names:
        shutil.copy(NAMES[0], name)
    run(folder=".")
    cells = {"./=1+1.png", "./-2.png", "./1.10", "a; =1+1.png", r"two\nlines.png", r"./\udcff.png"}
    assert {row["image"] for row in rows()} == cells | set(NAMES)
    assert run(folder=".").done == []
    texts = ["=1+1", "@a", "\t=1", "0012", "It says: a;\nb;=1"]
    assert list(map(as_text, texts)) == ["'=1+1", "'@a", r"'\t=1", "'0012", "It says: a; b; =1"]


def test_a_broken_photo_is_tried_again_and_a_dark_one_gets_no_advice(run):
    Path("library/bad.jpg").touch()
    Image.new("RGB", (64, 48)).save("library/black.png")
    assert run().status == 1
    assert run().done == ["bad.jpg"]
    assert [(row["status"], row["text"]) for row in rows()[:2]] == [
        ("error", "library/bad.jpg: the file is empty"),
        ("unusable", "It's too dark to see."),
    ]


@pytest.mark.parametrize("kept", [3, len("library/trip/") + 1, 30, -10])
def test_a_last_row_that_was_cut_short_is_done_again(run, kept):
    run()
    *whole, last = (before := TABLE.read_bytes()).splitlines(keepends=True)
    TABLE.write_bytes(b"".join(whole) + last[:kept])
    assert (run().done, TABLE.read_bytes()) == (["火箭.png"], before)


def test_a_kill_loses_no_finished_row(run):
    for number in range(200):
        shutil.copy(NAMES[0], f"library/{number}.png")
    command = [sys.executable, "-m", "seesay", *COMMAND, "library", "--csv", TABLE, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        told = [process.stdout.readline() for _ in range(20)]
        process.kill()
        told += process.stdout.readlines()
    finished = rows()
    assert len(told) <= len(finished) < 203
    assert len(run().done) == 203 - len(finished)
    assert (rows()[: len(finished)], len(rows())) == (finished, 203)
