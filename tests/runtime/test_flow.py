import re
import weakref
from pathlib import Path

import pytest
from PIL import Image

from seesay import Captioner
from seesay.backends import load_graph
from seesay.bundle import open_bundle
from seesay.readers.registry import READERS
from seesay.wording.phrases import PHRASES

ROOT = Path(__file__).parents[2]
BUNDLE = ROOT / "tests" / "released" / "format-1" / "bundle"


@pytest.fixture
def watched():
    """A captioner, and the graphs that it has loaded."""
    loaded = []

    def loader(bundle, spec, threads):
        loaded.append(spec.file)
        return load_graph(bundle, spec, threads)

    return Captioner(open_bundle(BUNDLE), 1, loader), loaded


def test_reading_loads_no_graph_of_the_bundle(watched):
    captioner, loaded = watched
    assert captioner.read(Image.new("RGB", (64, 64), "white")).lines == []
    assert loaded == []


def test_a_graph_is_loaded_once_and_only_for_the_language_in_use(watched, photos):
    captioner, loaded = watched
    for photo in photos.values():
        captioner.caption(photo, read="never")
    assert loaded == ["encode.onnx", "start.onnx", "step.en.onnx"]


def test_a_model_that_keeps_no_graphs_has_let_them_go_before_print_is_read(photos):
    graphs, alive = [], []

    def loader(*arguments):
        graphs.append(weakref.ref(graph := load_graph(*arguments)))
        return graph

    captioner = Captioner(open_bundle(), 1, loader)
    captioner.model.keeps_graphs = False
    captioner.caption(photos["cat"], on_description=lambda _: alive.extend(graph() for graph in graphs))
    assert alive == [None] * 3


def test_the_docs_steps_add_a_reader(photos, tmp_path, monkeypatch):
    [source] = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "development.md").read_text("utf-8"), re.DOTALL)
    (tmp_path / "shape.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(READERS, "shape", "shape:ShapeReader")
    monkeypatch.setitem(PHRASES["en"], "shape_wide", "It is wide.")
    assert Captioner.load(BUNDLE).caption(photos["cat"], read="never").text == "A cat looks at the camera. It is wide."
