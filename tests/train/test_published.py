"""The scripts that rebuild the shipped models and the papers' tables, on tiny sets in the published layouts."""

import csv
import os
import runpy
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from benchmarks import recording
from benchmarks.papers import finish, plot_injection, tables
from published import DATA_SETS, lay_out
from seesay import SeesayError
from seesay.cli import main
from seesay_train.data.annotations import read_annotations
from seesay_train.runs import Run
from seesay_train.training import head_fitting
from tiny import CAPTIONS, write_coco

ROOT = Path(__file__).parents[2]
SMALL = ["image_size=56", "grid=2", "hidden_size=24", "heads=2", "min_word_count=1", "precision=fp32"]
MODULES = {module.__name__: module for module in (tables, finish, plot_injection)}


@pytest.fixture(scope="module")
def downloads(tmp_path_factory, photos):
    data, subjects = tmp_path_factory.mktemp("downloads"), list(photos) * 20

    def write(path, text):
        (data / path).parent.mkdir(parents=True, exist_ok=True)
        (data / path).write_text(text, encoding="utf-8")
        return data / path

    def save(path, number):
        photos[subjects[number]].crop((number, number, 300, 280)).reduce(4).save(write(path, ""))

    def caption(lang, number):
        return CAPTIONS[lang][subjects[number]]

    for split, numbers in [("train", range(6)), ("val", range(6, 12))]:
        for number in numbers:
            save(f"coco/{split}2017/{number:012}.jpg", number)
        captions = {f"{number:012}.jpg": [caption("en", number)] * 5 for number in numbers}
        write_coco(write(f"coco/annotations/captions_{split}2017.json", ""), captions)
    chinese = "".join(f"COCO_val2014_{number:012}#0\t{caption('zh', number)}\n" for number in range(12))
    write("coco-cn-version1805v1.1/imageid.human-written-caption.txt", chinese)

    names = {number: f"{number}_a1b2.jpg" for number in range(12, 24)}
    for number, name in names.items():
        save(f"Flicker8k_Dataset/{name}", number)
    lines = [f"{name}#{n}\t{caption('en', number)}\n" for number, name in names.items() for n in range(5)]
    write("Flickr8k.token.txt", "".join(lines) + "99_ffff.jpg.1#0\tThe real file names a photo that is not there .\n")
    lines = [f"{name}#zhc#0 {caption('zh', number)}\n" for number, name in names.items()]
    write("flickr8kcn/data/flickr8kzhc.caption.txt", "".join(lines))
    for split, numbers in [("train", range(12, 18)), ("dev", range(18, 21)), ("test", range(21, 24))]:
        write(f"Flickr_8k.{split}Images.txt", "".join(names[number] + "\n" for number in numbers))

    sentences = {"VizWiz_train_0.jpg": ["A hand holds a cup of coffee."], "VizWiz_train_1.jpg": ["A cat on a table."]}
    write_coco(write("vizwiz/annotations/train.json", ""), sentences)
    for number, source in enumerate(["shop", "home"], 24):
        save(f"close-ups/{source}/1.jpg", number)
    return data


@pytest.fixture
def run_script(tmp_path, monkeypatch):
    """The script only lists its commands. They then run in this process, which has imported torch already.

    They lose `--int8`, since converting an encoder takes seconds.
    """
    (programs := tmp_path / "bin").mkdir()
    for name in ("python", "seesay"):
        (programs / name).write_text(f'#!/bin/sh\nprintf "%s\\t" {name} "$@"\necho\n')
        (programs / name).chmod(0o755)
    monkeypatch.chdir(ROOT)
    monkeypatch.setattr(head_fitting, "_LEAST_STEPS", 20)

    def run(script, *arguments, edit=lambda command: command):
        environment = {**os.environ, "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}
        for line in subprocess.check_output([ROOT / script, *arguments], env=environment, text=True).splitlines():
            program, *command = edit(line.replace("--int8\t", "").rstrip("\t").split("\t"))
            monkeypatch.setattr(sys, "argv", command[command[0] == "-m" :])
            if program == "seesay":
                assert main(command) == 0
            elif command[0] == "-m":
                MODULES[command[1]].main()
            else:
                runpy.run_path(command[0], run_name="__main__")

    return run


def test_both_languages_of_a_photo_land_in_one_split(downloads, tmp_path):
    before = sorted(downloads.rglob("*"))
    lay_out(downloads, tmp_path / "once", DATA_SETS)
    lay_out(tmp_path / "once", tmp_path / "twice", DATA_SETS)
    for name in ("coco", "flickr8k"):
        folder = tmp_path / "twice" / name
        for split, count in [("train", 6), ("val", 3), ("test", 3)]:
            [english], [chinese] = (
                read_annotations(folder / f"{split}.{lang}.json", [folder / "images"]) for lang in CAPTIONS
            )
            assert len(english.captions) == count
            pairs = {(english.captions[photo][0], *chinese.captions[photo]) for photo in english.captions}
            assert pairs <= set(zip(CAPTIONS["en"].values(), CAPTIONS["zh"].values(), strict=True))
            assert all(photo.is_file() for photo in english.captions)
    assert sorted(downloads.rglob("*")) == before


def test_all_that_is_missing_is_named_with_where_to_get_it(downloads, tmp_path):
    with pytest.raises(SeesayError) as refusal:
        lay_out(downloads / "coco", tmp_path / "out", ["coco-cn", "vizwiz"])
    assert [line.split()[-1] for line in str(refusal.value).splitlines()[1:]] == [
        *["imageid.human-written-caption.txt", "https://github.com/li-xirong/coco-cn"],
        *["annotations/train.json", "https://vizwiz.cs.colorado.edu/VizWiz_final/caption/annotations.zip"],
    ]
    assert not (tmp_path / "out").exists()


def test_the_scripts_go_from_nothing_to_each_model(run_script, downloads, encoder_folder, unpaired, tmp_path):
    scenes, best, small, inception = (tmp_path / name for name in ("inception-scenes", "best", "small", "inception"))
    tiny, things = [f"encoder={encoder_folder}", *SMALL, "max_words=8"], f"things={unpaired / 'things.csv'}"

    def shrunk(command):
        if "start_from" in " ".join(command):
            return [*command, "--set", "image_size=56", "max_words=8", "precision=fp32"]
        return [*command, "--set", *tiny] if command[:2] == ["seesay", "train"] else command

    run_script("train/train-inception.sh", downloads, inception, "--from", "nothing", edit=shrunk)
    siglip, parent = unpaired / "siglip", ["--from", scenes, *tiny, things]
    run_script("train/train-best.sh", downloads, best, *parent, f"encoder={siglip}", "sentence_memory=2")
    run_script("train/train-fast.sh", downloads, small, *parent, f"teacher={siglip}", f"taught_by={best}")
    recipes = [Run.load(run).record.recipe for run in (inception, best, small)]
    assert [(recipe.name, recipe.decoder_from) for recipe in recipes] == [
        (name, str(scenes)) for name in ("inception", "best", "student")
    ]
    run_script("train/refit-best.sh", downloads, tmp_path / "refitted", "--from", best, "epochs=1", edit=shrunk)
    assert Run.load(tmp_path / "refitted").record.averaged[str(best)] == 0.5
    assert all(Run.load(run).centroids for run in (inception, best, small, tmp_path / "refitted"))


def test_the_papers_script_marks_a_design_that_costs_too_much(
    run_script, downloads, encoder_folder, tmp_path, monkeypatch
):
    injection = tables.STUDIES["injection"]
    designs = {
        name: injection.designs[name] for name in ("init-inject-1", "par-inject-1-fc", "par-inject-1-fc with seed 1")
    }
    monkeypatch.setitem(tables.STUDIES, "injection", replace(injection, designs=designs))
    monkeypatch.setattr(tables, "estimated_minutes", lambda recipe, *_: 21 if recipe.injection == "init" else 19)
    monkeypatch.setattr(tables, "in_int8", lambda encoder, _: encoder)
    monkeypatch.setattr(tables, "_log_as", lambda _: None)
    for module, name in [(recording, "RESULTS"), (plot_injection, "RESULTS"), (plot_injection, "DOCS")]:
        monkeypatch.setattr(module, name, tmp_path)

    def quick(command):
        return [*command, "--skip", "java", "timing"] if finish.__name__ in command else command

    arguments = [
        downloads / "coco",
        tmp_path / "work",
        "injection",
        "--set",
        f"encoder={encoder_folder}",
        *SMALL,
        "epochs=1",
    ]
    run_script("benchmarks/papers/run.sh", *arguments, edit=quick)
    rows = list(csv.DictReader((tmp_path / "injection.csv").read_text().splitlines()))
    assert [(row["seed"], row["all_data"], row["captions"]) for row in rows] == [
        ("0", "False", "6"),
        ("0", "True", "30"),
        ("1", "True", "30"),
    ]
    assert (tmp_path / "injection.png").is_file()
    monkeypatch.setattr(tables, "measure", lambda *_: pytest.fail("a finished design was trained again"))
    run_script("benchmarks/papers/run.sh", *arguments, edit=quick)
