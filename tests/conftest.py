import io
import json
import os
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
import skimage.data
from PIL import Image

from drawings import save
from seesay import Captioner
from seesay.backends import load_graph
from seesay.bundle import open_bundle
from seesay.cli import main
from tiny import CAPTIONS, SENTENCES, THINGS, TINY_SETTINGS, write_coco, write_encoder, write_siglip


@pytest.fixture(scope="session", autouse=True)
def feature_cache(tmp_path_factory):
    os.environ["SEESAY_CACHE"] = str(tmp_path_factory.mktemp("cache"))
    os.environ["SEESAY_MODELS"] = str(tmp_path_factory.mktemp("models"))
    os.environ.pop("SEESAY_MODEL", None)


@pytest.fixture(scope="session")
def photos():
    """Real photos that scikit-image ships; NOTICE credits them."""
    arrays = {"cat": skimage.data.chelsea(), "coffee": skimage.data.coffee(), "rocket": skimage.data.rocket()}
    return {name: Image.fromarray(array) for name, array in arrays.items()}


@pytest.fixture(scope="session")
def captioner():
    """The built-in model. Tests show it the same few photos, and the encoder is run once for each."""

    def load(bundle, spec, threads):
        graph = load_graph(bundle, spec, threads)
        return remembering(graph) if spec is bundle.manifest.encode else graph

    return Captioner(open_bundle(), 1, load)


def remembering(encode):
    seen = {}

    def remembered(pixels):
        if (key := hash(pixels.tobytes())) not in seen:
            seen[key] = encode(pixels)
        return seen[key]

    return remembered


@dataclass
class Outcome:
    status: int
    out: list[str]
    err: list[str]

    @property
    def records(self):
        return [json.loads(line) for line in self.out]


@pytest.fixture
def seesay(capsys, monkeypatch):
    """Run the command line in this process."""

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        capsys.readouterr()
        status = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return Outcome(status, out.splitlines(), err.splitlines())

    return run


@pytest.fixture(scope="session")
def encoder_folder(tmp_path_factory):
    return write_encoder(tmp_path_factory.mktemp("encoder"))


@pytest.fixture(scope="session")
def data(tmp_path_factory, photos) -> Path:
    """Crops of the three photos, with train.LANG.json and val.LANG.json. Validation has the whole photos."""
    folder = tmp_path_factory.mktemp("data")
    splits = {"train": {}, "val": {}}
    for name, photo in photos.items():
        for inset in range(0, 36, 4):
            file = f"{name}-{inset}.png"
            photo.crop((inset, inset, photo.width - inset, photo.height - inset)).save(folder / file, compress_level=1)
            splits["train" if inset else "val"][file] = name
    for split, files in splits.items():
        for lang, captions in CAPTIONS.items():
            write_coco(folder / f"{split}.{lang}.json", {file: [captions[name]] for file, name in files.items()})
    return folder


@pytest.fixture(scope="session")
def tiny_settings(encoder_folder):
    """Arguments that shrink any recipe. More settings may follow them."""
    return ["--set", f"encoder={encoder_folder}", *TINY_SETTINGS]


@pytest.fixture(scope="session")
def train_arguments(data, tiny_settings):
    """A `seesay train` command that lacks only --out."""
    return [
        *["train", "default", "--images", str(data)],
        *["--train", str(data / "train.en.json"), str(data / "train.zh.json")],
        *["--val", str(data / "val.en.json"), "--val", str(data / "val.zh.json")],
        *tiny_settings,
    ]


@pytest.fixture(scope="session")
def tiny_run(tmp_path_factory, train_arguments):
    out = tmp_path_factory.mktemp("runs") / "tiny"
    assert main([*train_arguments, "--licence", "Photos: CC0.", "--out", str(out)]) == 0
    return out


@pytest.fixture(scope="session")
def tiny_bundle(tmp_path_factory, tiny_run):
    out = tmp_path_factory.mktemp("bundles") / "tiny"
    assert main(["export", str(tiny_run), "--format", "onnx", "--out", str(out)]) == 0
    return out


@pytest.fixture(scope="session")
def unpaired(tmp_path_factory):
    """A tiny SigLIP, a list of things, sentences with no photos, and close-ups with no captions."""
    folder = tmp_path_factory.mktemp("unpaired")
    write_siglip(folder / "siglip")
    (folder / "things.csv").write_text(THINGS, encoding="utf-8")
    (folder / "sentences.txt").write_text(SENTENCES, encoding="utf-8")
    (folder / "close-ups").mkdir()
    for seed in range(8):
        save(folder / "close-ups", seed)
    return folder


@pytest.fixture(scope="session")
def grounded_arguments(data, unpaired):
    """The files of a `seesay train` command for a model that knows things, and settings that shrink it."""
    return [
        *["--images", data, "--train", data / "train.en.json", data / "train.zh.json"],
        *["--val", data / "val.en.json", data / "val.zh.json"],
        *["--sentences", unpaired / "sentences.txt", "--close-ups", unpaired / "close-ups"],
        *["--set", *TINY_SETTINGS, f"things={unpaired / 'things.csv'}", "close_up_share=0", "epochs=10"],
    ]


@pytest.fixture(scope="session")
def grounded_run(tmp_path_factory, grounded_arguments, unpaired):
    out = tmp_path_factory.mktemp("runs") / "grounded"
    settings = [f"encoder={unpaired / 'siglip'}", "sentence_memory=4", "thing_sentences=2", "self_critical_epochs=1"]
    assert main([str(part) for part in ["train", "best", *grounded_arguments, *settings, "--out", out]]) == 0
    return out


@pytest.fixture(scope="session")
def grounded_bundle(tmp_path_factory, grounded_run):
    out = tmp_path_factory.mktemp("bundles") / "grounded"
    assert main(["export", str(grounded_run), "--precision", "fp32", "--out", str(out)]) == 0
    return out
