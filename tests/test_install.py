"""seesay as a user gets it: installed alone, outside the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.network

ROOT = Path(__file__).parents[1]
CAT = ROOT / "examples" / "cat.jpg"
ENVIRONMENT = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "ORT_DISABLE_TELEMETRY")}


def run(*command, cwd, check=True, env=ENVIRONMENT):
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, encoding="utf-8")
    assert not check or done.returncode == 0, done.stderr
    return done


@pytest.fixture(scope="module", params=["wheel", "git"])
def programs(request, tmp_path_factory):
    """The bin folder of a new environment. The source that it was installed from is gone."""
    folder = tmp_path_factory.mktemp(request.param)
    source = folder / "source"
    for name in ("edge_runtime", "train", "export"):
        shutil.copytree(ROOT / name, source / name)
    for name in ("pyproject.toml", "README.md", "LICENSE", "NOTICE", ".gitignore", ".gitattributes"):
        shutil.copy(ROOT / name, source)
    if request.param == "wheel":
        run(sys.executable, "-m", "build", "--wheel", "--outdir", folder, cwd=source)
        [target] = folder.glob("*.whl")
        assert target.stat().st_size < 100 * 2**20, "PyPI would refuse the wheel"
    else:
        run("git", "init", cwd=source)
        run("git", "add", ".", cwd=source)
        run("git", "-c", "user.name=test", "-c", "user.email=", "commit", "--no-gpg-sign", "-m", "test", cwd=source)
        target = f"git+{source.as_uri()}"
    run(sys.executable, "-m", "venv", "venv", cwd=folder)
    run(folder / "venv/bin/pip", "install", "--no-compile", target, cwd=folder)
    shutil.rmtree(source)
    return folder / "venv/bin"


def test_it_captions_with_no_torch(programs, tmp_path):
    assert "No module named 'torch'" in run(programs / "python", "-c", "import torch", cwd=tmp_path, check=False).stderr
    assert " cat " in run(programs / "seesay", "caption", CAT, cwd=tmp_path).stdout.replace(".", " ")
    assert "猫" in run(programs / "seesay", "caption", CAT, "--lang", "zh", cwd=tmp_path).stdout


def test_the_model_card_is_installed(programs, tmp_path):
    card = run(programs / "seesay", "info", cwd=tmp_path).stdout.splitlines()[-1].removeprefix("Model card: ")
    assert Path(card).is_file()


def test_the_photos_that_export_verifies_on_are_installed(programs):
    assert len(list(programs.parent.glob("lib/*/site-packages/seesay_export/verification/photos/*.jpg"))) == 3


@pytest.mark.parametrize(
    ("command", "extra"),
    [
        ("train default --train a --val b --images c --out d", "train"),
        ("eval default --data a --images b", "train"),
        ("export default --format onnx --out a", "export"),
    ],
)
def test_a_command_without_its_extra_names_it(programs, tmp_path, command, extra):
    done = run(programs / "seesay", *command.split(), cwd=tmp_path, check=False)
    [line] = done.stderr.splitlines()
    assert done.returncode == 1
    assert f"seesay[{extra}]" in line


@pytest.mark.skipif(not shutil.which("strace"), reason="needs strace")
def test_it_opens_no_socket_and_keeps_no_telemetry(programs, tmp_path):
    """ONNX Runtime uploads late, but it makes its device id at once, and not at all if it sees that it is in CI."""
    home, trace = tmp_path / "home", tmp_path / "trace"
    home.mkdir()
    command = ["strace", "-f", "-o", trace, "-e", "trace=network", programs / "seesay", "caption", CAT]
    run(*command, cwd=tmp_path, env={"HOME": str(home), "PATH": os.environ["PATH"]})
    assert "AF_INET" not in trace.read_text()
    assert list(home.iterdir()) == []
