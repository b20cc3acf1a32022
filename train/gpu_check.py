"""Train each kind of recipe for a few steps on a GPU, export it, and print a report to paste into a bug report.

It makes up its own captions for three built-in photos, and downloads the encoders, about 1 GB.
"""

import argparse
import io
import platform
import sys
import tempfile
import traceback
from collections.abc import Iterator, Sequence
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from time import perf_counter

import torch
from PIL import Image

import drawings
import seesay
from seesay.cli import main as run_command
from seesay_export.verification.samples import BUILT_IN_PHOTOS

# Model-labelled.
_CAPTIONS = {
    "cat": ("A cat looks at the camera.", "一只猫看着镜头。"),
    "coffee": ("A cup of coffee on a table.", "桌子上有一杯咖啡。"),
    "rocket": ("A rocket stands between towers.", "火箭在发射台上。"),
}
_THINGS = "en,zh\na cat,猫\na cup,杯子\na rocket,火箭\n"
_SENTENCES = "A hand holds a red cup.\t一只手拿着一个杯子。\nA toy rocket on a desk.\t桌上有一个火箭。\n"
_FILES = "--train captions.csv@train --val captions.csv@val --images photos"
_SHORT = "epochs=2 batch_size=8"
_CLOSE_UPS = "--sentences sentences.txt --close-ups close-ups"
_WITH_THINGS = "things=things.csv thing_sentences=1 turned_photos=32 self_critical_epochs=1"

# Each kind's recipe, options and settings. A later one may start from an earlier one's run.
KINDS = {
    "attention": "default --set {dinov2} min_word_count=1",
    "int8": "default --int8 --set {dinov2} min_word_count=1 precision=fp16",
    "fine-tuned": "default --set {dinov2} min_word_count=1 fine_tune_epochs=1 self_critical_epochs=1",
    "adapted": "default --set start_from=attention",
    "paper": "nic --set {inception} min_word_count=1 language_model_epochs=1",
    "inception": "inception --int8 --set {inception} decoder_from=attention",
    "things": f"best {_CLOSE_UPS} --set {{siglip}} min_word_count=1 sentence_memory=2 {_WITH_THINGS}",
    "student": f"student {_CLOSE_UPS} --set {{dinov2}} {{teacher}} decoder_from=attention taught_by=things "
    f"imitation_share=0.5 {_WITH_THINGS}",
}


def write_data() -> None:
    """Into the current folder."""
    rows = ["file,English,Chinese,split"]
    for folder in ("photos", "close-ups"):
        Path(folder).mkdir()
    for name, captions in _CAPTIONS.items():
        with Image.open(BUILT_IN_PHOTOS / f"{name}.jpg") as photo:
            for inset in range(0, 20, 4):
                photo.crop((inset, inset, photo.width - inset, photo.height - inset)).save(f"photos/{name}{inset}.jpg")
                rows.append(",".join([f"{name}{inset}.jpg", *captions, "train" if inset else "val"]))
    for seed in range(4):
        drawings.save(Path("close-ups"), seed)
    for name, text in [("captions.csv", "\n".join(rows)), ("things.csv", _THINGS), ("sentences.txt", _SENTENCES)]:
        Path(name).write_text(text, encoding="utf-8")


def commands(dinov2: str = "", siglip: str = "", inception: str = "") -> Iterator[tuple[str, list[str]]]:
    """Each step's title and its arguments to `seesay`. An encoder that is named takes the place of the usual one."""
    names = {"dinov2": dinov2, "siglip": siglip, "inception": inception}
    encoders = {family: name and f"encoder={name} grid=2" for family, name in names.items()}
    for kind, words in KINDS.items():
        recipe = words.format(**encoders, teacher=siglip and f"teacher={siglip}")
        yield f"train {kind}", f"train {recipe} {_SHORT} {_FILES} --out {kind}".split()
        yield f"export {kind}", f"export {kind} --out {kind}-bundle".split()
    yield "average", f"average attention adapted {_FILES} --out average".split()
    yield "eval", ["eval", "things", "--data", "captions.csv@val", "--images", "photos", "--lang", "en", "--no-java"]


def _attempt(arguments: Sequence[str]) -> str:
    """The end of what a command said if it failed, or else nothing."""
    said = io.StringIO()
    try:
        with redirect_stdout(said), redirect_stderr(said):
            status = run_command(list(arguments))
    except Exception:
        return traceback.format_exc(limit=-6)
    return "\n".join([*said.getvalue().splitlines()[-6:], f"exit status {status}"]) if status else ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cpu", action="store_true", help="go on although there is no GPU, to try the check itself")
    for family in ("dinov2", "siglip", "inception"):
        parser.add_argument(f"--{family}", default="", metavar="ENCODER", help="a hub name or absolute path to use")
    arguments = parser.parse_args()
    if not (torch.cuda.is_available() or arguments.cpu):
        sys.exit(f"torch {torch.__version__} finds no CUDA GPU; --cpu runs the same steps without one")
    device = f"{torch.cuda.get_device_name()}, CUDA {torch.version.cuda}" if torch.cuda.is_available() else "no GPU"
    print(f"seesay {seesay.__version__}, torch {torch.__version__}, Python {platform.python_version()}")
    print(f"{platform.platform()}, {device}")
    failures = 0
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        write_data()
        for title, command in commands(arguments.dinov2, arguments.siglip, arguments.inception):
            began, fault = perf_counter(), _attempt(command)
            print(f"{title:20}{'FAILED' if fault else 'ok':8}{perf_counter() - began:6.1f} s", flush=True)
            if fault:
                print(fault)
                failures += 1
    print(f"{failures} steps failed" if failures else "Every step passed")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
