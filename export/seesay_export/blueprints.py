"""Export a run in int8 ONNX, and write the blueprint from which `seesay get` builds that same bundle.

Usage: python -m seesay_export.blueprints fast --images DIR --data ANNOTATIONS, whenever the run or export changes.
"""

import argparse
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import onnx
from onnx import numpy_helper
from safetensors import safe_open

from seesay.bundle import Bundle, sha256_of
from seesay.bundle.manifest import MANIFEST_FILE
from seesay.cli.extras import add_paths, extra
from seesay.cli.info import describe_verification
from seesay.errors import SeesayError
from seesay.files import replacing
from seesay.get.blueprint import (
    BLUEPRINT_FILE,
    BLUEPRINTS,
    HUB,
    OUTPUTS_FILE,
    PHOTO_FILE,
    RUNS,
    Blueprint,
    HubFile,
    Rows,
    Weight,
)
from seesay.get.building import build, outputs_for, read_rows
from seesay.get.int8 import quantize
from seesay.readers.scene.search import Floats
from seesay.records import write_json
from seesay_export.bundles import export_bundle
from seesay_export.formats import Storage
from seesay_export.formats.onnx_files import convert, prepare_for_int8
from seesay_export.graphs import TorchGraph
from seesay_export.verification.samples import BUILT_IN_PHOTOS
from seesay_train.model.encoders.weights import find_weights
from seesay_train.runs import Run

# A smaller weight takes less room than the note of where it is from.
_FEWEST_VALUES = 128
# What no file holds stays in the graphs, and the wheel has room for this much.
_MOST_BYTES = 5_000_000


class _Sources:
    """Every row of some safetensors files, found by its content. So no layer need say how it loads its weights."""

    def __init__(self, files: Mapping[str, Path]) -> None:
        self._places: dict[int, Rows] = {}
        self._hashes: dict[tuple[str, str], list[int]] = {}
        for file, path in files.items():
            with safe_open(path, "numpy") as tensors:
                names = tensors.keys()
            for name in names:
                hashes = self._hashes[file, name] = [hash(row.tobytes()) for row in read_rows(path, name)]
                self._places |= {value: Rows(file, name, row, row + 1) for row, value in enumerate(hashes)}

    def find(self, name: str, values: Floats) -> Weight | None:
        if rows := self._runs(values.reshape(-1, values.shape[-1])):
            return Weight(name, rows, False)
        return Weight(name, rows, True) if values.ndim == 2 and (rows := self._runs(values.T)) else None

    def _runs(self, rows: Floats) -> tuple[Rows, ...]:
        runs: list[Rows] = []
        for row in rows:
            value = hash(row.tobytes())
            if runs and [value] == self._hashes[runs[-1].file, runs[-1].tensor][runs[-1].stop : runs[-1].stop + 1]:
                runs[-1] = replace(runs[-1], stop=runs[-1].stop + 1)
            elif value in self._places:
                runs.append(self._places[value])
            else:
                return ()
        return tuple(runs)


class _Writer:
    """Writes a graph as export does, and its float form, less the weights that can be found, in `folder`."""

    def __init__(self, sources: _Sources, folder: Path) -> None:
        self._sources, self._folder = sources, folder
        self.weights: dict[str, tuple[Weight, ...]] = {}

    def __call__(self, graph: TorchGraph, path: Path, storage: Storage, calibration: Sequence[Floats]) -> None:
        if storage is not Storage.DYNAMIC:
            raise SeesayError(f"a blueprint is of dynamic int8, not {storage}")
        model = convert(graph)
        prepare_for_int8(model, calibration)
        onnx.save(quantize(model), path)
        self.weights[path.name] = tuple(filter(None, map(self._take_out, model.graph.initializer)))
        onnx.save(model, self._folder / path.name)

    def _take_out(self, tensor: onnx.TensorProto) -> Weight | None:
        values = numpy_helper.to_array(tensor)
        is_weight = values.dtype == np.float32 and values.size >= _FEWEST_VALUES
        if weight := self._sources.find(tensor.name, values) if is_weight else None:
            tensor.ClearField("raw_data")
        return weight


def write_blueprint(run: Path, out: Path, images: Sequence[Path] = (), data: Sequence[Path] = ()) -> list[str]:
    """Replace `out`, once the blueprint has given back the very bytes that were verified. Returns what was measured."""
    recipe = Run.load(run).record.recipe
    hub_file = find_weights(recipe, recipe.encoder)
    sources = _Sources({HUB: hub_file} | {file.name: file for file in sorted(run.glob("*.safetensors"))})
    out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, replacing(out) as folder:
        folder.mkdir()
        writer = _Writer(sources, folder)
        bundle = export_bundle(run, Path(scratch, "exported"), images=images, data=data, writer=writer)
        needed = {part.file for weights in writer.weights.values() for weight in weights for part in weight.rows}
        needed |= _copy_the_rest(bundle, run, folder)
        # The hub's cache keeps a file in a folder named after its commit.
        revision = hub_file.parent.name if hub_file.parent.parent.name == "snapshots" else "main"
        hub = HubFile(recipe.encoder, revision, "model.safetensors", hub_file.stat().st_size, sha256_of(hub_file))
        run_files = {name: sha256_of(run / name) for name in sorted(needed - {HUB})}
        blueprint = Blueprint(hub, run_files, writer.weights, bundle.size_bytes)
        write_json(folder / BLUEPRINT_FILE, blueprint)
        if (size := sum(file.stat().st_size for file in folder.iterdir())) > _MOST_BYTES:
            raise SeesayError(
                f"the blueprint takes {size / 1e6:.1f} MB, since its graphs have weights that no file has"
            )
        (rebuilt := Path(scratch, "rebuilt")).mkdir()
        if build(blueprint, folder, run, hub_file, rebuilt).manifest != bundle.manifest:
            raise SeesayError("the blueprint does not give the bundle that was exported")
        if (out / BLUEPRINT_FILE).is_file():
            shutil.rmtree(out)
    assert bundle.manifest.verification
    return [*describe_verification(bundle.manifest.verification), f"Wrote {out}: {size / 1e6:.1f} MB"]


def _copy_the_rest(bundle: Bundle, run: Path, folder: Path) -> set[str]:
    """All but the graphs, and the known outputs. Returns the files that were left out because the run has them."""
    sha256 = bundle.manifest.sha256
    in_run = {name for name in sha256 if (run / name).is_file() and sha256_of(run / name) == sha256[name]}
    for name in {MANIFEST_FILE, *sha256} - in_run - {file.name for file in folder.iterdir()}:
        shutil.copyfile(bundle.folder / name, folder / name)
    shutil.copyfile(BUILT_IN_PHOTOS / "cat.jpg", folder / PHOTO_FILE)
    known = {name: values.astype(np.float16) for name, values in outputs_for(bundle, folder / PHOTO_FILE).items()}
    np.savez(folder / OUTPUTS_FILE, allow_pickle=False, **known)
    return in_run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", help="a run in seesay/models/runs")
    add_paths(parser, "--images", "DIR", "photos to smooth and verify on", False)
    add_paths(parser, "--data", "ANNOTATIONS", "their captions", False)
    arguments = parser.parse_args()
    with extra("export"):
        lines = write_blueprint(RUNS / arguments.name, BLUEPRINTS / arguments.name, arguments.images, arguments.data)
    print(*lines, sep="\n")


if __name__ == "__main__":
    main()
