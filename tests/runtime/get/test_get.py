"""`seesay get`, with a tiny SigLIP and a hub on this computer."""

import errno
import re
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import numpy as np
import pytest
from filelock import FileLock

import seesay.bundle as bundles
from seesay import BundleError, Captioner
from seesay.get.blueprint import BLUEPRINT_FILE, BLUEPRINTS, OUTPUTS_FILE, RUNS
from seesay.records import read_json, write_json
from seesay_export.blueprints import write_blueprint
from seesay_export.shipping import copy_for_shipping
from tiny import CAPTIONS

REVISION = "0123456789" * 4
PATH = f"/tiny/siglip/resolve/{REVISION}/model.safetensors"


@pytest.fixture(scope="module")
def made(tmp_path_factory, grounded_run, unpaired):
    encoder, blueprint = unpaired / "siglip", tmp_path_factory.mktemp("blueprints") / "fast"
    run = tmp_path_factory.mktemp("runs") / "fast"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("seesay_export.shipping._FEWEST_VALUES", 200)
        copy_for_shipping(grounded_run, run)
    write_blueprint(run, blueprint)
    record = read_json(blueprint / BLUEPRINT_FILE)
    record["hub"] |= {"repository": "tiny/siglip", "revision": REVISION}
    write_json(blueprint / BLUEPRINT_FILE, record)
    return SimpleNamespace(weights=encoder / "model.safetensors", run=run, blueprint=blueprint)


@pytest.fixture
def models(made, tmp_path, monkeypatch):
    """The user's folder of models."""
    monkeypatch.setattr("seesay.get.installing.BLUEPRINTS", made.blueprint.parent)
    monkeypatch.setattr("seesay.get.installing.RUNS", made.run.parent)
    monkeypatch.setenv("SEESAY_MODELS", str(tmp_path / "models"))
    return tmp_path / "models"


@pytest.fixture(autouse=True)
def hub(made, monkeypatch):
    """Each download breaks off after the next of `limits` bytes, and the first requests get the `refusals`."""
    state = SimpleNamespace(content=made.weights.read_bytes(), limits=[], starts=[], refusals=[], takes_ranges=True)
    state.headers, state.tokens = {"X-Repo-Commit": REVISION, "ETag": '"weights"'}, set()
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    monkeypatch.setattr("huggingface_hub.constants.DOWNLOAD_CHUNK_SIZE", 1000)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_DISABLE_TELEMETRY", True)

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            state.tokens.add(self.headers["Authorization"])
            if self.path != PATH or state.refusals:
                return self.send_error(state.refusals.pop(0) if self.path == PATH else 404)
            self.begin(200, len(state.content))

        def do_GET(self):
            asked = self.headers["Range"] if state.takes_ranges else None
            state.starts.append(int(asked.removeprefix("bytes=").rstrip("-")) if asked else 0)
            body = state.content[state.starts[-1] :]
            self.begin(206 if asked else 200, len(body))
            self.wfile.write(body[: state.limits.pop(0) if state.limits else None])

        def begin(self, status, length):
            self.send_response(status)
            for name, value in (state.headers | {"Content-Length": str(length)}).items():
                self.send_header(name, value)
            self.end_headers()

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield state
        server.shutdown()


def left_in(models):
    return sorted(path.name for path in models.iterdir() if path.suffix != ".lock")


def test_it_says_the_size_first_and_builds_a_model_that_opens_by_name(seesay, models, photos):
    outcome = seesay("get", "fast")
    assert outcome.status == 0
    assert outcome.err[0].startswith("seesay: downloading 1 MB from http://127.0.0.1")
    assert "seesay: downloaded 100%" in outcome.err
    assert left_in(models) == ["fast"]
    captioner = Captioner.load("fast")
    said = {lang: {name: captioner.caption(photos[name], lang).caption for name in photos} for lang in CAPTIONS}
    assert said == CAPTIONS


def test_the_blueprint_holds_no_weights(seesay, made, models):
    seesay("get", "fast")
    for graph in made.blueprint.glob("step.*.onnx"):
        assert graph.stat().st_size < (models / "fast" / graph.name).stat().st_size / 2


def test_it_needs_no_torch_and_no_hub(made, models, hub):
    program = f"""
import sys, pathlib
sys.modules.update(dict.fromkeys(["torch", "timm", "seesay_train", "seesay_export"]))
from seesay.get import installing
from seesay.cli import main
installing.BLUEPRINTS = pathlib.Path({str(made.blueprint.parent)!r})
installing.RUNS = pathlib.Path({str(made.run.parent)!r})
sys.exit(main())
"""
    subprocess.run([sys.executable, "-c", program, "get", "fast", "--from", made.weights], check=True)
    assert (left_in(models), hub.starts, made.weights.exists()) == (["fast"], [], True)


@pytest.mark.parametrize(("takes_ranges", "starts"), [(True, [0, 5000, 12000, 12000]), (False, [0, 0, 0, 0])])
def test_a_broken_download_goes_on_where_it_was(seesay, models, hub, takes_ranges, starts):
    hub.limits, hub.takes_ranges = [5000, 7000, 0], takes_ranges
    assert (seesay("get", "fast").status, left_in(models), hub.starts) == (0, ["fast"], starts)


def test_it_waits_for_a_busy_hub_and_shows_it_no_token(seesay, models, hub, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_made_up")
    hub.refusals = [429, 503, 429]
    assert (seesay("get", "fast").status, hub.refusals, hub.tokens) == (0, [], {None})


@pytest.mark.parametrize(
    "trouble",
    [{"refusals": [503] * 20}, {"limits": [0] * 20}, {"headers": {}, "content": b"<h1>Sign in to the Wi-Fi</h1>"}],
)
def test_a_download_that_fails_names_the_way_out_and_spoils_no_later_one(seesay, models, hub, monkeypatch, trouble):
    with monkeypatch.context() as patched:
        for name, value in trouble.items():
            patched.setattr(hub, name, value)
        outcome = seesay("get", "fast")
    assert outcome.status == 1
    assert "--from FILE" in outcome.err[-1]
    assert (seesay("get", "fast").status, left_in(models)) == (0, ["fast"])


@pytest.mark.parametrize("spoil", [lambda content: content[::-1], lambda content: content + b"more"])
def test_a_wrong_download_is_deleted(seesay, models, hub, spoil):
    hub.content = spoil(hub.content)
    assert "SHA-256" in seesay("get", "fast").err[-1]
    assert not [path for path in models.rglob("*") if path.is_file() and path.stat().st_size > 100]


@pytest.mark.parametrize(("length", "cause"), [(None, "SHA-256"), (100, "it has 100 bytes"), (0, "no such file")])
def test_a_wrong_file_is_refused_and_kept(seesay, made, models, tmp_path, length, cause):
    if length != 0:
        (tmp_path / "given").write_bytes(made.weights.read_bytes()[::-1][:length])
    outcome = seesay("get", "fast", "--from", tmp_path / "given")
    assert (outcome.status, left_in(models), (tmp_path / "given").exists()) == (1, [], length != 0)
    assert cause in outcome.err[-1]


def test_too_little_room_is_said_before_any_download(seesay, models, hub, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda folder: SimpleNamespace(free=1000))
    assert "there is no room" in seesay("get", "fast").err[-1]
    assert (left_in(models), hub.starts) == ([], [])


def test_a_disk_that_fills_leaves_no_model_and_costs_no_second_download(seesay, models, hub, monkeypatch):
    def fill(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patched:
        patched.setattr("seesay.get.building.write_json", fill)
        assert seesay("get", "fast").err[-1] == "seesay: no space left on device"
    assert left_in(models) == [".fast.download"]
    assert (seesay("get", "fast").status, hub.starts) == (0, [0])


@pytest.mark.parametrize("name", ["features", "logits.zh"])
def test_a_model_that_computes_wrongly_is_not_kept(seesay, made, models, tmp_path, monkeypatch, name):
    copy = shutil.copytree(made.blueprint, tmp_path / "blueprints" / "fast")
    known = dict(np.load(copy / OUTPUTS_FILE))
    np.savez(copy / OUTPUTS_FILE, **known | {name: known[name][..., ::-1]})
    monkeypatch.setattr("seesay.get.installing.BLUEPRINTS", copy.parent)
    assert f"its {name} are not the known ones" in seesay("get", "fast", "--from", made.weights).err[-1]
    assert left_in(models) == []


def test_a_sound_model_is_left_alone_and_a_damaged_or_older_one_is_replaced(seesay, models, hub, tiny_bundle):
    shutil.copytree(tiny_bundle, models / "fast")
    assert (seesay("get", "fast").status, len(hub.starts)) == (0, 1)
    assert "already here" in seesay("get", "fast").err[0]
    (models / "fast" / "start.onnx").write_bytes(b"")
    assert (seesay("get", "fast").status, len(hub.starts), left_in(models)) == (0, 2, ["fast"])


def test_two_cannot_get_it_at_once(seesay, models):
    models.mkdir()
    with FileLock(models / ".fast.lock"):
        assert "another seesay" in seesay("get", "fast").err[0]


def test_a_start_hashes_only_what_has_changed(seesay, models, monkeypatch):
    seesay("get", "fast")
    hashed, sha256_of = [], bundles.sha256_of
    monkeypatch.setattr(bundles, "sha256_of", lambda path: hashed.append(path.name) or sha256_of(path))
    bundles.open_bundle("fast")
    assert hashed == []
    graph = models / "fast" / "encode.onnx"
    graph.write_bytes(graph.read_bytes()[::-1])
    with pytest.raises(BundleError, match=r"encode\.onnx does not match"):
        bundles.open_bundle("fast")
    assert hashed == ["encode.onnx"]


@pytest.mark.parametrize("file", sorted(BLUEPRINTS.glob(f"*/{BLUEPRINT_FILE}")))
def test_a_shipped_blueprint_is_of_the_shipped_run(file):
    run, wanted = RUNS / file.parent.name, read_json(file)["run_files"]
    assert {name: bundles.sha256_of(run / name) for name in wanted} == wanted
    assert re.fullmatch("[0-9a-f]{40}", read_json(file)["hub"]["revision"])
