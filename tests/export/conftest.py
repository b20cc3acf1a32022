import shutil

import pytest

from seesay.cli import main
from seesay_export.bundles import export_bundle
from seesay_export.formats import Format


@pytest.fixture(scope="session")
def bundles(tmp_path_factory, tiny_run, tiny_bundle):
    """The tiny run in int8, by format. Each is exported when first asked for."""

    class Bundles(dict):
        def __missing__(self, format):
            self[format] = export_bundle(tiny_run, tmp_path_factory.mktemp(format), format=format).folder
            return self[format]

    return Bundles(onnx=tiny_bundle)


@pytest.fixture
def reuse(monkeypatch):
    """Make export copy the graphs whose names begin a certain way from a bundle, since converting is slow."""
    writer = Format.writer

    def arrange(bundle, names=("encode", "start", "step"), change=lambda path: None):
        def write(kind, graph, path, *options):
            if graph.name.startswith(names):
                (shutil.copytree if kind.name == "coreml" else shutil.copy)(bundle / path.name, path)
            else:
                writer(kind)(graph, path, *options)
            change(path)

        monkeypatch.setattr(Format, "writer", lambda kind: lambda *arguments: write(kind, *arguments))

    return arrange


@pytest.fixture(scope="session")
def train_tiny(tmp_path_factory, data, tiny_settings):
    """Train a recipe, shrunk, on the English captions."""

    def train(recipe, *settings):
        out = tmp_path_factory.mktemp("run")
        files = ["--train", data / "train.en.json", "--val", data / "val.en.json", "--images", data, "--out", out]
        assert main(["train", recipe, *map(str, files), *tiny_settings, *settings]) == 0
        return out

    return train
